//! Lifeboard against `bgolly`, on random rules and on the pattern collection installed with it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use lifeboard::{Budget, Engine, ErrorKind, Format, Pattern, Stop, Universe};

fn golly_folder() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let program =
        std::env::split_paths(&path).map(|folder| folder.join("bgolly")).find(|program| program.exists());
    program.expect("bgolly is on PATH").canonicalize().unwrap().parent().unwrap().join("../share/golly")
}

/// The file that Golly writes after running `file` to `generation`, with the first algorithm that takes it.
fn in_golly(file: &Path, generation: u64, is_tree: bool) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let (output, rules) =
        (folder.path().join(if is_tree { "out.mc" } else { "out.rle" }), golly_folder().join("Rules/"));
    ["QuickLife", "HashLife", "RuleLoader"][usize::from(is_tree)..].iter().find_map(|algorithm| {
        let mut command = Command::new("bgolly");
        command
            .args(["-q", "-q", "-a", algorithm, "-m", &generation.to_string(), "-s"])
            .arg(&rules)
            .arg("-o")
            .arg(&output);
        command.arg(file).output().unwrap();
        Some(String::from_utf8_lossy(&fs::read(&output).ok()?).into_owned())
    })
}

fn advanced(pattern: &Pattern, generations: u64, engine: Engine) -> Pattern {
    let mut universe = Universe::default();
    universe.set_engine(Some(engine));
    universe.load(pattern).unwrap();
    assert_eq!(universe.advance(generations, Budget::unlimited()).stop, Stop::Done);
    universe.to_pattern()
}

/// The cells without their position, which Golly leaves out of an RLE. A tree is compared in place.
fn shape(pattern: &Pattern, is_tree: bool) -> String {
    let text = pattern.export(if is_tree { Format::Macrocell } else { Format::Rle }).unwrap();
    text.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

fn random_rule(random: &mut Rng) -> String {
    const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    let (suffix, most, is_isotropic) = random
        .choice([("", 8, false), ("", 8, true), ("", 8, true), ("H", 6, false), ("V", 4, false)])
        .unwrap();
    let mut side = || -> String {
        let mut condition = |count: usize| {
            let letters: String =
                LETTERS[count.min(8 - count)].chars().filter(|_| is_isotropic && random.bool()).collect();
            let minus = if !letters.is_empty() && random.bool() { "-" } else { "" };
            if random.bool() { format!("{count}{minus}{letters}") } else { String::new() }
        };
        (0..=most).map(&mut condition).collect()
    };
    let rule = format!("B{}/S{}{suffix}", side(), side());
    let (width, height) = (random.u8(20..70), random.u8(20..70));
    rule + &random
        .choice([
            String::new(),
            String::new(),
            format!(":T{width},{height}"),
            format!(":P{width},{height}"),
            format!(":T0,{height}"),
        ])
        .unwrap()
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn random_rules_run_and_are_spelled_as_in_golly() {
    let (mut random, folder) = (Rng::with_seed(1), tempfile::tempdir().unwrap());
    for seed in 0..150 {
        let rule = random_rule(&mut random);
        let soup = Pattern::random(20, 20, 0.4, seed).unwrap().with_rule(rule.parse().unwrap());
        let file = folder.path().join("soup.rle");
        // Golly is given the rule as it was typed, not as it was understood.
        fs::write(
            &file,
            soup.export(Format::Rle).unwrap().replace(&format!("= {}", soup.rule()), &format!("= {rule}")),
        )
        .unwrap();
        let generations = random.u64(30..50);
        let theirs = in_golly(&file, generations, false).unwrap();
        assert!(
            theirs.contains(&format!("rule = {}\n", soup.rule())),
            "{rule} is not {}: {theirs:.200}",
            soup.rule()
        );
        let theirs = Pattern::parse(theirs.replace(&soup.rule().to_string(), "Life")).unwrap();
        for engine in [Engine::Tiles, Engine::HashLife] {
            let ours = advanced(&advanced(&soup, 7, engine), generations - 7, engine);
            assert!(shape(&ours, false) == shape(&theirs, false), "{rule} on {engine}");
        }
    }
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn golly_reads_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let soup = Pattern::random(90, 70, 0.1, 1).unwrap().export(Format::Rle).unwrap();
    let pattern =
        Pattern::parse(format!("#N Soup\n#O Somebody\n#C x = 1! o$\n#CXRLE Gen=5\n{soup}")).unwrap();
    for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
        let (file, is_tree) = (folder.path().join("ours"), format == Format::Macrocell);
        fs::write(&file, pattern.export(format).unwrap()).unwrap();
        let start = Pattern::parse(fs::read(&file).unwrap()).unwrap().generation();
        let theirs = Pattern::parse(in_golly(&file, start + 10, is_tree).unwrap()).unwrap();
        assert!(
            shape(&theirs, is_tree) == shape(&advanced(&pattern, 10, Engine::Tiles), is_tree),
            "{format:?}"
        );
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn each_pattern_of_the_collection_agrees_or_is_refused_by_name() {
    let (mut agreed, mut refused, mut wrong) = (0, 0, Vec::new());
    for file in files_under(&golly_folder().join("Patterns")) {
        let name = file.file_name().unwrap().to_string_lossy();
        let pattern = match Pattern::parse(fs::read(&file).unwrap()) {
            Ok(pattern) => pattern,
            Err(error) => {
                let is_pattern = !name.ends_with(".lua") && !name.ends_with(".zip");
                if is_pattern && error.kind() != ErrorKind::Unsupported {
                    wrong.push(format!("{name}: {error}"));
                }
                refused += 1;
                continue;
            }
        };
        let is_tree = name.contains(".mc") && !name.contains(".mcl");
        let theirs = in_golly(&file, pattern.generation() + 100, is_tree)
            .unwrap_or_else(|| panic!("Golly cannot run {name}"));
        // Reading it as endless keeps Golly's own centring out of the comparison.
        let theirs = Pattern::parse(
            theirs.lines().map(|line| line.split(':').next().unwrap()).collect::<Vec<_>>().join("\n"),
        )
        .unwrap();
        let ours = advanced(&pattern, 100, if is_tree { Engine::HashLife } else { Engine::Tiles });
        if shape(&ours, is_tree) == shape(&theirs, is_tree) {
            agreed += 1;
        } else {
            wrong.push(format!("{name}: {ours:?} but {theirs:?}; {:?}", pattern.warnings().next()));
        }
    }
    println!("{agreed} agree and {refused} are refused");
    assert!(wrong.is_empty() && agreed >= 190, "{wrong:#?}");
}
