//! Rule files and the built-in rules, against `bgolly` and the rule files installed with it.

#[allow(dead_code, reason = "the naive model in the library's tests uses the rest")]
#[path = "support/tables.rs"]
mod tables;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use lifeboard::{Budget, Cell, Format, Pattern, Rule, RuleBook, Stop, Universe};
use tables::{RandomTable, RandomTree, SHAPES};

/// Beside `bgolly` where it was built, or where a package puts it.
fn gollys_rules() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let program = std::env::split_paths(&path).map(|folder| folder.join("bgolly")).find(|file| file.exists());
    let program = program.expect("bgolly is on PATH").canonicalize().unwrap();
    let folders = ["Rules", "../share/golly/Rules"].map(|folder| program.with_file_name(folder));
    folders.into_iter().find(|folder| folder.is_dir()).expect("Golly's rules are installed")
}

fn all_states(rule: Rule) -> Vec<u8> {
    (0..=u8::MAX).take(rule.states()).collect()
}

/// It thins out downwards, since in many rules a crowded cell does nothing of interest.
fn soup(rule: Rule, states: &[u8], side: i64) -> Universe {
    let (mut random, mut universe) = (Rng::with_seed(1), Universe::new(rule));
    for (x, y) in (0..side * side).map(|place| (place % side, place / side)) {
        if random.i64(0..side) >= y {
            universe.set_state(Cell::new(x, y), *random.choice(states).unwrap()).unwrap();
        }
    }
    universe
}

/// The runs of an RLE, which leave out the position and the rule.
fn shape(pattern: &Pattern) -> String {
    let text = pattern.export(Format::Rle).unwrap();
    text.lines()
        .take_while(|line| !line.starts_with('@'))
        .filter(|line| !line.starts_with(['#', 'x']))
        .collect()
}

fn assert_agrees(mut universe: Universe, generations: u64, algorithm: &str, rules: &Path) {
    let rule = *universe.rule();
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.rle"), folder.path().join("out.rle"));
    let text = universe.to_pattern().export(Format::Rle).unwrap();
    // Golly is to read the rule from its own file, and not from the copy at the end of ours.
    fs::write(&input, text.split("@RULE").next().unwrap()).unwrap();
    let mut golly = Command::new("bgolly");
    golly.args(["-q", "-q", "-a", algorithm, "-m", &generations.to_string(), "-s"]).arg(rules.join(""));
    let said = golly.arg("-o").arg(&output).arg(&input).output().unwrap();
    let theirs = fs::read_to_string(output).unwrap_or_else(|_| panic!("{rule}: {said:?}"));

    // Golly may have a file for a rule that is built in here.
    let mut book = RuleBook::default();
    if let Ok(file) = fs::read(rules.join(format!("{rule}.rule"))) {
        book.add(file).unwrap();
    }
    assert_eq!(universe.advance(generations, Budget::unlimited()).stop, Stop::Done);
    assert!(
        shape(&universe.to_pattern()) == shape(&Pattern::parse_with(theirs, &book).unwrap()),
        "{rule} differs"
    );
}

fn assert_file_agrees(file: &str, states: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Random.rule"), file).unwrap();
    assert_agrees(soup(RuleBook::default().add(file).unwrap(), states, 30), 2, "RuleLoader", folder.path());
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn random_tables_of_every_neighbourhood_and_symmetry() {
    let mut random = Rng::with_seed(5);
    for &(neighbourhood, places, symmetries) in SHAPES {
        for symmetry in symmetries.split(' ') {
            let table = RandomTable::new(&mut random, neighbourhood, places.len(), symmetry);
            assert_file_agrees(&table.file, &table.states);
        }
    }
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn random_trees() {
    let mut random = Rng::with_seed(6);
    for neighbours in [4, 8] {
        assert_file_agrees(&RandomTree::new(&mut random, 3, neighbours).file, &[0, 1, 2]);
    }
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn every_rule_file_of_gollys_loads_and_agrees() {
    let rules = gollys_rules();
    let files = fs::read_dir(&rules).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "rule")) {
        let read = RuleBook::default().add(fs::read(&file).unwrap());
        let rule = read.unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        // The file for Life gives B3/S23, under which name Golly would not find it.
        if rule != Rule::LIFE {
            assert_agrees(soup(rule, &all_states(rule), 30), 2, "RuleLoader", &rules);
        }
        count += 1;
    }
    assert!(count > 40, "{count}");
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn built_in_rules() {
    for (name, algorithm, side) in [
        ("WireWorld", "RuleLoader", 60),
        ("Langtons-Ant", "RuleLoader", 100),
        ("LangtonsAnt_LLRR", "RuleLoader", 100),
        ("JvN29", "JvN", 400),
        ("Nobili32", "JvN", 400),
        ("Hutton32", "JvN", 400),
    ] {
        let rule = name.parse().unwrap();
        assert_agrees(soup(rule, &all_states(rule), side), 2, algorithm, &gollys_rules());
    }
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn investigator_rules() {
    // Older versions of Golly lack them, and then there is nothing to compare with.
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("probe.rle");
    fs::write(&file, "x = 1, y = 1, rule = B36/S23Investigator\nA!\n").unwrap();
    if !Command::new("bgolly").args(["-a", "Super", "-m", "0"]).arg(file).output().unwrap().status.success() {
        return eprintln!("skipped: this Golly has no Investigator rules");
    }
    for base in ["Life", "B2/S34H", "B13/S012V", "B2-a3/S12-k", "B0123478/S01234678"] {
        let rule = format!("{base}Investigator").parse().unwrap();
        let states = [all_states(rule), vec![1; 20]].concat();
        assert_agrees(soup(rule, &states, 120), 3, "Super", &gollys_rules());
    }
}

/// Golly has files for two turn strings only, so the others are checked against an ant that walks.
#[test]
fn an_ant_turns_as_its_string_says() {
    for turns in ["RL", "RLR", "LRRRRRLLR", "RNUL", &"LRR".repeat(17)] {
        let colours = turns.len() as u8;
        let mut universe = Universe::new(format!("LangtonsAnt_{turns}").parse().unwrap());
        universe.set_state(Cell::new(0, 0), colours).unwrap();
        assert_eq!(universe.advance(500, Budget::unlimited()).stop, Stop::Done);

        let (mut squares, mut place, mut facing) = (vec![0; 200 * 200], 100 * 200 + 100_usize, 0);
        for _ in 0..500 {
            let turn = turns.chars().nth(usize::from(squares[place])).unwrap();
            facing = (facing + "NRUL".find(turn).unwrap()) % 4;
            squares[place] = (squares[place] + 1) % colours;
            place = [place - 200, place + 1, place + 200, place - 1][facing];
        }
        squares[place] = colours + 4 * squares[place] + facing as u8;
        assert!(universe.read_states(-100, -100, 200, 200).unwrap() == squares, "{turns}");
    }
}
