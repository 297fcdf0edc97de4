//! Lifeboard against `bgolly`, on random rules and on the pattern collection installed with it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use lifeboard::{Budget, Bundle, Engine, ErrorKind, Format, Pattern, RuleBook, Stop, Universe};
use serde_json::Value;

/// As many as Golly 3.3 has. Later releases have more.
const LEAST_PATTERNS: usize = 341;
const LEAST_ZIPS: usize = 10;
const GENERATIONS: u64 = 100;

/// Debian puts it under `share`, and Golly's own download beside the program.
fn golly_folder(name: &str) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let program =
        std::env::split_paths(&path).map(|folder| folder.join("bgolly")).find(|program| program.exists());
    let program = program.expect("bgolly is on PATH").canonicalize().unwrap();
    let folders = ["../share/golly", "."].map(|path| program.parent().unwrap().join(path).join(name));
    folders.into_iter().find(|folder| folder.exists()).expect("Golly's collection is installed")
}

/// The file that Golly writes after running `file` to `generation`, with the first algorithm that takes it.
fn in_golly(file: &Path, rule: &str, rules: &Path, generation: u64, is_tree: bool) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join(if is_tree { "out.mc" } else { "out.rle" });
    let algorithms =
        ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "Super", "RuleLoader"];
    algorithms[usize::from(is_tree)..].iter().find_map(|algorithm| {
        let mut command = Command::new("bgolly");
        command.args(["-q", "-q", "-a", algorithm, "-m", &generation.to_string()]);
        // A longer step would not join the edges of a bounded grid.
        command.args(if rule.contains(':') { &["-i", "1"][..] } else { &[] });
        command.arg("-s").arg(rules.join("")).arg("-o").arg(&output).arg(file).output().unwrap();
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

/// The cells and states of a file. Runs are compared as they are written, without the position that Golly
/// leaves out. A tree can be written in many ways, so it is read and written again, and compared in place.
fn cells(file: &str) -> String {
    let is_data = |line: &&str| !line.starts_with(['#', '[']) && !line.starts_with("x =");
    let data = file.lines().filter(is_data).take_while(|line| !line.starts_with("@RULE"));
    if file.starts_with("[M2]") {
        let tree =
            Pattern::parse(format!("[M2]\n#R //256\n{}\n", data.collect::<Vec<_>>().join("\n"))).unwrap();
        tree.export(Format::Macrocell).unwrap()
    } else {
        data.collect::<String>().replace('b', ".").replace('o', "A")
    }
}

fn cells_of(pattern: &Pattern, format: Format) -> String {
    cells(&pattern.export(format).unwrap())
}

/// A rule that Golly 3.3 runs, as a user might type it.
fn random_rule(random: &mut Rng) -> String {
    let rule = match random.u8(..8) {
        0 => format!("W{}", random.u8(..128) * 2),
        1 => random_map(random) + random.choice(["", "/3"]).unwrap(),
        2 | 3 => {
            let [birth, survival, suffix] = random_conditions(random, 1);
            format!("{survival}/{birth}/{}{suffix}", random.choice([3, 4, 9, 30, 256]).unwrap())
        }
        _ => {
            let [birth, survival, suffix] = random_conditions(random, 0);
            format!("B{birth}/S{survival}{suffix}")
        }
    };
    rule + &random_grid(random)
}

fn random_conditions(random: &mut Rng, least_birth: usize) -> [String; 3] {
    const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    let (suffix, most, is_isotropic) = random
        .choice([("", 8, false), ("", 8, true), ("", 8, true), ("H", 6, false), ("V", 4, false)])
        .unwrap();
    let mut side = |least: usize| -> String {
        let mut condition = |count: usize| {
            let letters: String =
                LETTERS[count.min(8 - count)].chars().filter(|_| is_isotropic && random.bool()).collect();
            let minus = if !letters.is_empty() && random.bool() { "-" } else { "" };
            if random.bool() { format!("{count}{minus}{letters}") } else { String::new() }
        };
        (least..=most).map(&mut condition).collect()
    };
    [side(least_birth), side(0), suffix.into()]
}

/// The first digit keeps empty space empty, and the last has no bits to spare.
fn random_map(random: &mut Rng) -> String {
    let length = random.choice([4, 20, 84]).unwrap();
    format!("MAPB{}A", std::iter::repeat_with(|| random.alphanumeric()).take(length).collect::<String>())
}

fn random_grid(random: &mut Rng) -> String {
    let (width, height) = (random.u8(10..35) * 2, random.u8(20..70));
    match random.u8(..12) {
        0 => format!(":T{width},{height}"),
        1 => format!(":P{width},{height}"),
        2 => format!(":T0,{height}"),
        3 => format!(":T{width}+{},{height}", random.u8(1..9)),
        4 => format!(":K{width},{height}*"),
        5 => format!(":K{width}*+1,{height}"),
        6 => format!(":C{width},{height}"),
        7 => format!(":S{height}"),
        _ => String::new(),
    }
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn random_rules_run_and_are_spelled_as_in_golly() {
    let (mut random, folder) = (Rng::with_seed(1), tempfile::tempdir().unwrap());
    for seed in 0..250 {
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
        let theirs = in_golly(&file, &rule, folder.path(), generations, false).expect(&rule);
        assert!(
            theirs.contains(&format!("rule = {}\n", soup.rule())),
            "{rule} is not {}: {theirs:.200}",
            soup.rule()
        );
        for engine in [Engine::Tiles, Engine::HashLife] {
            let ours = advanced(&advanced(&soup, 7, engine), generations - 7, engine);
            assert!(cells_of(&ours, Format::Rle) == cells(&theirs), "{rule} on {engine}");
        }
    }
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn golly_reads_what_we_write() {
    use Format::{Life106, Macrocell, Plaintext, Rle};
    let folder = tempfile::tempdir().unwrap();
    let soup = Pattern::random(90, 70, 0.3, 1).unwrap().export(Rle).unwrap();
    let soup = Pattern::parse(format!("#N Soup\n#O Somebody\n#C x = 1! o$\n#CXRLE Gen=5\n{soup}")).unwrap();
    for (rule, formats) in [
        ("Life", &[Rle, Plaintext, Life106, Macrocell][..]),
        ("LifeHistory", &[Rle, Macrocell]),
        ("345/2/256", &[Rle, Macrocell]),
        ("WireWorld", &[Rle, Macrocell]),
    ] {
        // By then the cells are in all of the rule's states.
        let pattern = advanced(&soup.clone().with_rule(rule.parse().unwrap()), 260, Engine::Tiles);
        for &format in formats {
            let (file, is_tree) = (folder.path().join("ours"), format == Macrocell);
            fs::write(&file, pattern.export(format).unwrap()).unwrap();
            let start = Pattern::parse(fs::read(&file).unwrap()).unwrap().generation();
            let theirs = in_golly(&file, rule, &golly_folder("Rules"), start + 10, is_tree).unwrap();
            let ours =
                cells_of(&advanced(&pattern, 10, Engine::Tiles), if is_tree { Macrocell } else { Rle });
            assert!(ours == cells(&theirs), "{rule} as {format:?}");
        }
    }
}

/// The files of the collection that have one of these endings.
fn collection(endings: &[&str]) -> Vec<PathBuf> {
    fn files_under(folder: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
    }
    let mut files = files_under(&golly_folder("Patterns"));
    files.retain(|file| endings.iter().any(|ending| file.to_string_lossy().ends_with(ending)));
    files.sort();
    files
}

/// Runs a file on the command line and in Golly, and says how they differ.
fn compare(file: &Path) -> Result<(), String> {
    let (name, rules) = (file.file_name().unwrap().to_string_lossy(), golly_folder("Rules"));
    let is_tree = name.ends_with(".mc") || name.ends_with(".mc.gz");
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join(if is_tree { "out.mc" } else { "out.rle" });

    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    command.args(["run", "--json", "--generations", &GENERATIONS.to_string()]);
    let run = command.arg("--rules").arg(&rules).arg("--output").arg(&output).arg(file).output().unwrap();
    let said = String::from_utf8_lossy(&run.stderr);
    let report: Value =
        serde_json::from_slice(&run.stdout).map_err(|_| format!("{name} is refused: {said}"))?;
    // A sound file gets no warning, but for the reminder that comes with a tree under a rule file.
    if said.lines().any(|line| !line.contains("RLE carries the rule")) {
        return Err(format!("{name}: {said}"));
    }

    let (rule, generation) = (report["rule"].as_str().unwrap(), report["generation"].as_u64().unwrap());
    let theirs = in_golly(file, rule, &rules, generation, is_tree);
    let theirs = theirs.ok_or(format!("{name}: Golly cannot run it"))?;
    match cells(&fs::read_to_string(output).unwrap()) == cells(&theirs) {
        true => Ok(()),
        false => Err(format!("{name}: the cells differ under {rule}. {said}")),
    }
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn every_pattern_of_the_collection_agrees_in_cells_and_states() {
    let files = collection(&[".rle", ".mc", ".mcl", ".lif", ".gz"]);
    assert!(files.len() >= LEAST_PATTERNS, "there are only {} patterns", files.len());
    let faults: Vec<String> = files.iter().filter_map(|file| compare(file).err()).collect();
    assert!(faults.is_empty(), "{} of {}: {faults:#?}", faults.len(), files.len());
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn every_zip_of_the_collection_opens() {
    let zips = collection(&[".zip"]);
    assert!(zips.len() >= LEAST_ZIPS, "there are only {} zips", zips.len());
    let fetch =
        |name: &str| Some((name.into(), fs::read(golly_folder("Rules").join(format!("{name}.rule"))).ok()?));
    for zip in zips {
        let (name, mut book) = (zip.file_name().unwrap().to_string_lossy(), RuleBook::default());
        let bundle = Bundle::read(vec![(name.to_string(), fs::read(&zip).unwrap())], &mut book);
        // It holds a script and nothing else.
        if name == "unit-fraction-orthogonal-spaceships.zip" {
            assert_eq!(bundle.err().map(|error| error.kind()), Some(ErrorKind::NotAPattern));
            continue;
        }
        let bundle = bundle.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(bundle.names().len() > 0 && bundle.warnings().count() == 0, "{name}");
        for (index, inner) in bundle.names().enumerate() {
            let pattern = bundle.open_fetching(index, &book, None, &fetch);
            let pattern = pattern.unwrap_or_else(|error| panic!("{inner} in {name}: {error}"));
            assert!(pattern.population() > 0 && pattern.warnings().count() == 0, "{inner} in {name}");
        }
    }
}
