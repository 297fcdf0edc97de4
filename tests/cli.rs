//! The command line, as a user runs it.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use lifeboard::Pattern;
use serde_json::{Value, json};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn lifeboard(args: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    let mut child = command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // Bad usage ends the program before it reads.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn json_of(args: &[&str], input: &str) -> Value {
    let run = lifeboard(&[args, &["--json"]].concat(), input);
    assert_eq!(run.status, 0, "{}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn json_has_exactly_the_documented_fields() {
    let mut result = json_of(&["run", "-", "--generations", "2^3"], "#CXRLE Pos=-5,7 Gen=100\nbo$2bo$3o!");
    assert!(result.as_object_mut().unwrap().remove("seconds").unwrap().is_number());
    let expected = json!({
        "rule": "B3/S23", "generation": 108, "population": 5, "left": -3, "top": 9, "width": 3, "height": 3, "engine": "tiles",
    });
    assert_eq!(result, expected);
    assert_eq!(json_of(&["run", "-", "-g", "1"], "o!")["width"], 0);
}

#[test]
fn a_seed_always_gives_the_same_soup() {
    let soup = lifeboard(&["run", "--random", "8x3", "--seed", "7", "--density", "0.3", "--output", "-"], "");
    assert_eq!(soup.out, "#CXRLE Pos=-4,-1\nx = 8, y = 3, rule = B3/S23\nob3o2bo$b3o$2bo3b2o!\n");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let soup = |threads| {
        lifeboard(&["run", "--random", "1800x1800", "-g", "20", "--threads", threads, "-o", "-"], "").out
    };
    assert!(soup("1").len() > 1 << 20 && soup("1") == soup("3"));
}

#[test]
fn a_job_that_does_not_fit_names_the_limit() {
    for job in ["--random 32768x32768", "--random 32x32 --rule B2/S -g 1e9"] {
        let run = lifeboard(&format!("run {job} --max-memory 1").split(' ').collect::<Vec<_>>(), "");
        assert!(run.status == 1 && run.err.contains("1 MiB; --max-memory raises it"), "{job}: {}", run.err);
    }
}

#[test]
fn an_engine_that_cannot_be_used_is_reported() {
    let warning =
        |rule| lifeboard(&["run", "-", "-g", "1", "--engine", "hashlife", "--rule", rule], "3o!").err;
    assert!(warning("B3/S23:T8,8").contains("ran on tiles") && warning("B3/S23").is_empty());
}

#[test]
fn a_shell_is_told_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish"] {
        let script = lifeboard(&["completions", shell], "").out;
        assert!(
            ["census", "max-memory", "D4_x4", "aurora"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}

#[test]
fn a_rule_can_be_replaced() {
    let result = json_of(&["run", "-", "--rule", "b2/s", "-g", "1"], "2o!");
    assert_eq!((&result["rule"], &result["population"]), (&json!("B2/S"), &json!(4)));
    assert_eq!(json_of(&["identify", "-", "--rule", "B/S1"], "2o!")["kind"], "still life");
    assert_eq!(json_of(&["census", "-", "-r", "B/S1", "-g", "3"], "2o!")[0]["apgcode"], "xs2_3");
}

#[test]
fn output_can_be_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("later.RLE");
    let first = json_of(&["run", "-", "-g", "100", "-o", path.to_str().unwrap()], "b2o$2o$bo!");
    let second = json_of(&["run", path.to_str().unwrap()], "");
    for field in ["generation", "population", "left", "top"] {
        assert_eq!(first[field], second[field]);
    }
}

#[test]
fn bad_input_is_status_1_with_no_output_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    let at_the_edge = format!("#CXRLE Pos={},0\nbo$2bo$3o!", (1i64 << 62) - 4);
    for (input, cause) in
        [("x = 3, y = 1\n\n3o?!", "line 3: unexpected character \"?\""), (&at_the_edge, "edge of the board")]
    {
        let run = lifeboard(&["run", "-", "-g", "99", "--output", path.to_str().unwrap()], input);
        assert_eq!((run.status, run.out.as_str(), path.exists()), (1, "", false));
        assert!(run.err.contains(cause), "{}", run.err);
    }
    assert_eq!(lifeboard(&["run", "no-such-file.rle"], "").status, 1);
}

#[test]
fn bad_usage_is_status_2() {
    for args in [
        "",
        "run - -g many",
        "run --random 5xq",
        "run - --random 5x5",
        "run - -o a.png",
        "run - --seed 3",
        "run - -o - --json",
        "run - --threads 0",
        "completions teletype",
        "run --random 5x5 --pick a.rle",
    ] {
        assert_eq!(lifeboard(&args.split_whitespace().collect::<Vec<_>>(), "o!").status, 2, "{args}");
    }
}

#[test]
fn a_refusal_shows_the_way_forward() {
    for (args, status, advice) in [
        ("run - -o a.PNG", 2, "use lifeboard render"),
        ("run - -o a --format gif", 2, "use lifeboard render"),
        ("run - -o a.txt", 2, "end it in .rle"),
        ("render - -o a.mc.gz", 2, "use lifeboard run"),
        ("run --random 9 --seed k_mine", 2, "lifeboard soup --seed"),
        ("run - --threads all", 2, "from 1 to 1024"),
        ("render - -o a.gif --fps fast", 2, "like 10"),
        ("render - -o a.gif --area a,b,9x9", 2, "like -10,-5,40x30"),
        ("run --random 9 --rule Absent", 1, "Put Absent.rule in the working folder"),
        ("search --seed a --soups 1 --rule Codd", 1, "cannot use a .rule file"),
        ("soup --seed a --rule Critters 0", 1, "cannot use a .rule file"),
    ] {
        let run = lifeboard(&args.split(' ').collect::<Vec<_>>(), "o!");
        assert!(run.status == status && run.err.contains(advice), "{args}: {}", run.err);
    }
}

#[test]
fn run_reads_standard_input_if_it_is_given_no_file() {
    assert_eq!(json_of(&["run"], "3o!")["population"], 3);
    assert!(lifeboard(&["run", "--help"], "").out.contains("with - or none"));
}

#[test]
fn a_search_says_when_it_drops_marks() {
    let search = |rule| lifeboard(&["search", "--seed", "a", "--soups", "1", "--rule", rule], "");
    let (marked, plain) = (search("LifeHistory"), search("Life"));
    assert!(marked.status == 0 && marked.err.contains("LifeHistory is taken as B3/S23"), "{}", marked.err);
    assert_eq!(plain.err, "");
}

#[test]
fn identify_says_why_a_pattern_is_unknown() {
    let line = "100001o!";
    let told = lifeboard(&["identify", "-"], line).out;
    assert_eq!(told, "Unknown\nToo large to identify: the limit is 100,000 cells\n");
    assert_eq!(json_of(&["identify", "-"], line)["exceeded_limit"], 100_000);
    let explosion = lifeboard(&["identify", "-", "--rule", "B2/S", "--max-memory", "1"], "2o$2bo$o!").out;
    assert!(explosion.contains("Nothing was proved"), "{explosion}");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    let mut child =
        command.args(["run", "--random", "2000", "-o", "-"]).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn identify_gives_the_documented_fields() {
    let expected =
        json!({ "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153", "name": "glider" });
    let glider = json_of(&["identify", "-"], "bo$2bo$3o!");
    assert!(expected.as_object().unwrap().iter().all(|(field, value)| glider[field] == *value), "{glider}");
    assert_eq!(glider["catagolue"], "https://catagolue.hatsya.com/object/xq4_153/b3s23");
    assert!(
        lifeboard(&["identify", "-"], "3o!").out.starts_with("Blinker: oscillator, period 2\nxp2_7\nHeat 4")
    );
    let fate = json_of(&["identify", "-"], "b2o$2o$bo!");
    assert_eq!((&fate["kind"], &fate["lifespan"]), (&json!("settles"), &json!(1103)));
    assert_eq!(fate["census"], json_of(&["census", "-", "--generations", "1103"], "b2o$2o$bo!"));
    let gun = json_of(&["identify", "-"], include_str!("cases/rle-gun.rle"));
    assert_eq!((&gun["kind"], &gun["period"]), (&json!("gun"), &json!(30)));
    assert_eq!(gun["emits"], json!([{ "apgcode": "xq4_153", "name": "glider", "count": 1 }]));
    assert_eq!(lifeboard(&["identify", "-"], "not a pattern").status, 1);
}

#[test]
fn census_counts_what_is_left() {
    let rows = json_of(&["census", "-", "--generations", "1103"], "b2o$2o$bo!");
    assert_eq!(rows[0], json!({ "apgcode": "xs4_33", "name": "block", "count": 8 }));
    assert_eq!(
        json_of(&["census", "-"], "b2o$2o$bo!"),
        json!([{ "apgcode": null, "name": "active", "count": 1 }])
    );
    assert_eq!(
        lifeboard(&["census", "-", "--csv"], "2ob2o$2ob2o!").out,
        "apgcode,name,count\nxs4_33,block,2\n"
    );
    let ship = "x = 2, y = 2, rule = /2/3\n2A$2B!";
    assert_eq!(
        lifeboard(&["census", "-", "--csv"], ship).out,
        "apgcode,name,count\n,spaceship of period 1,1\n"
    );
    assert_eq!(lifeboard(&["census", "-", "--csv", "--json"], "o!").status, 2);
    let blocks = format!("{0}${0}4$", "2o3b".repeat(200)).repeat(200) + "!";
    assert_eq!(lifeboard(&["census", "-", "--csv"], &blocks).out, "apgcode,name,count\nxs4_33,block,40000\n");
    assert_eq!(lifeboard(&["census", "-", "--max-memory", "1"], &blocks).status, 1);
}

/// The file of a rule under which nothing changes.
fn still_rule(name: &str, states: usize) -> String {
    format!("@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n")
}

#[test]
fn a_rule_is_looked_for_beside_the_pattern_and_then_in_the_folders() {
    let [home, rules] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (file, folder) = (home.path().join("p.rle"), rules.path().to_str().unwrap());
    fs::write(&file, "x = 2, y = 1, rule = Still\nAC!").unwrap();
    let file = file.to_str().unwrap();

    let missing = lifeboard(&["run", file, "--rules", folder], "");
    assert!(
        missing.status == 1 && missing.err.contains("Put Still.rule beside the pattern"),
        "{}",
        missing.err
    );
    assert!(missing.err.contains("--rules DIR"));

    fs::write(rules.path().join("STILL.rule"), still_rule("Still", 4)).unwrap();
    assert_eq!(json_of(&["run", file, "--rules", folder, "-g", "9"], "")["population"], 2);
    assert_eq!(json_of(&["identify", file, "--rules", folder], "")["kind"], "still life");
    assert_eq!(
        json_of(&["run", "--random", "9", "--rules", folder, "--rule", "Still:T20"], "")["rule"],
        "Still:T20,20"
    );

    for (text, cause) in [
        (still_rule("Still", 3), "\"C\" is a cell state"),
        (still_rule("Still", 999), "\"Still.rule\": line 3: "),
        (still_rule("Other", 4), "holds the rule \"Other\""),
    ] {
        fs::write(home.path().join("Still.rule"), text).unwrap();
        let run = lifeboard(&["run", file, "--rules", folder], "");
        assert!(run.status == 1 && run.err.contains(cause), "{}", run.err);
    }
    assert_eq!(lifeboard(&["run", "-", "--rules", "no-such-folder"], "3o!").status, 1);
}

#[test]
fn a_rule_file_comes_before_a_built_in_name_but_only_from_the_folders() {
    let home = tempfile::tempdir().unwrap();
    let inner = home.path().join("inner");
    fs::create_dir(&inner).unwrap();
    fs::write(home.path().join("Seeds.rule"), still_rule("Seeds", 2)).unwrap();
    let under = |rule: &str| format!("x = 2, y = 1, rule = {rule}\n2o!");
    let args = |folder| ["run", "-", "-g", "1", "--rules", folder];
    assert_eq!(json_of(&args(home.path().to_str().unwrap()), &under("Seeds"))["population"], 2);
    assert_eq!(json_of(&args(inner.to_str().unwrap()), &under("Seeds"))["population"], 4);
    let outside = lifeboard(&args(inner.to_str().unwrap()), &under("../Seeds"));
    assert!(outside.status == 1 && !outside.err.contains("holds the rule"), "{}", outside.err);
}

#[test]
fn a_rule_that_is_replaced_need_not_be_at_hand() {
    let result = json_of(&["run", "-", "--rule", "Life"], "x = 2, y = 1, rule = Absent\nAB!");
    assert_eq!((&result["rule"], &result["population"]), (&json!("B3/S23"), &json!(2)));
}

#[test]
fn a_zip_with_several_patterns_lists_them_to_pick_from() {
    let zip = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rule-cases/several.zip");
    for args in [&["run", zip][..], &["run", zip, "--pick", "small.rle"], &["census", zip, "--pick", "none"]]
    {
        let run = lifeboard(args, "");
        assert_eq!(run.status, 1);
        assert!(
            run.err.ends_with("\n  still/small.rle\n  moving/small.rle\n  moving/blinker.cells\n"),
            "{}",
            run.err
        );
    }
    assert_eq!(json_of(&["identify", zip, "--pick", "moving/small.rle"], "")["name"], "glider");
    assert_eq!(json_of(&["run", zip, "--pick", "blinker.cells"], "")["population"], 3);
}

#[test]
fn warnings_go_to_standard_error() {
    for (input, format, warning) in [
        ("x = 3, y = 3\nbo$2bo", "rle", "looks cut off"),
        ("x = 2, y = 1, rule = LifeHistory\nAB!", "cells", "cannot hold the marks"),
        ("#CXRLE Pos=3000000000,0\n3o!", "rle", "Golly will wrap"),
    ] {
        let run = lifeboard(&["run", "-", "--output", "-", "--format", format], input);
        assert!(
            run.status == 0 && run.err.contains(warning) && Pattern::parse(run.out).is_ok(),
            "{}",
            run.err
        );
    }
}
