//! Random rules of every family, on every grid, against `bgolly`.

// The engine tests use the definitions too. Here only the spellings matter.
#[allow(dead_code)]
#[path = "engine/random_grids.rs"]
mod random_grids;
#[allow(dead_code)]
#[path = "engine/random_rules.rs"]
mod random_rules;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;
use lifeboard::{Budget, Cell, Format, Pattern, RuleBook, Stop, Universe};
use random_grids::{PLAIN_SHAPES, SHAPES, grid};
use random_rules::Definition;

fn installed_rules() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let program =
        std::env::split_paths(&path).map(|folder| folder.join("bgolly")).find(|program| program.exists());
    program
        .expect("bgolly is on PATH")
        .canonicalize()
        .unwrap()
        .parent()
        .unwrap()
        .join("../share/golly/Rules/")
}

/// The runs alone, since Golly leaves out the position.
fn runs_of(pattern: &Pattern) -> String {
    let text = pattern.export(Format::Rle).unwrap();
    let runs = text.lines().skip_while(|line| !line.starts_with("x =")).skip(1).collect::<String>();
    runs.split_once('!').unwrap().0.into()
}

/// One soup on an endless board, and one on each of so many shapes of grid.
fn compare(rule: &Definition, algorithm: &str, shapes: usize, random: &mut Rng) {
    let folder = tempfile::tempdir().unwrap();
    let mut book = RuleBook::default();
    if let Some(file) = &rule.file {
        fs::write(folder.path().join(format!("{}.rule", rule.spelling)), file).unwrap();
        book.add(file).unwrap();
    }
    for shape in 0..=shapes {
        let grid = (shape < shapes).then(|| grid(random, shape, 9));
        let (width, height) = grid.as_ref().map_or((20, 20), |grid| (grid.width, grid.height));
        let spelling = format!("{}{}", rule.spelling, grid.map(|grid| grid.spelling).unwrap_or_default());
        let mut universe = Universe::new(book.find(&spelling).unwrap());
        for _ in 0..width * height / 2 {
            let cell = Cell::new(random.i64(0..width) - width / 2, random.i64(0..height) - height / 2);
            let state = if random.u8(..8) == 0 { random.usize(..rule.states) as u8 } else { 1 };
            universe.set_state(cell, state).unwrap();
        }
        let (start, end) = (folder.path().join("start.rle"), folder.path().join(format!("{shape}.rle")));
        fs::write(&start, universe.to_pattern().export(Format::Rle).unwrap()).unwrap();
        let generations = random.u64(8..20);
        // Only with a step of one does it join the edges.
        let mut golly = Command::new("bgolly");
        golly.args(["-q", "-q", "-i", "1", "-a", algorithm, "-m", &generations.to_string()]);
        let rules = if rule.file.is_some() { folder.path().join("") } else { installed_rules() };
        golly.arg("-s").arg(rules).arg("-o").arg(&end).arg(&start);
        let said = golly.output().unwrap();
        let theirs = fs::read_to_string(&end).unwrap_or_else(|_| panic!("{spelling}: {said:?}"));
        assert!(
            theirs.contains(&format!("rule = {}\n", universe.rule())),
            "{} is not {theirs:.200}",
            universe.rule()
        );

        assert_eq!(universe.advance(generations, Budget::unlimited()).stop, Stop::Done);
        let (_, runs) = theirs.split_once('\n').unwrap();
        let theirs = Pattern::parse(format!("x = 0, y = 0, rule = //{}\n{runs}", rule.states)).unwrap();
        assert!(runs_of(&universe.to_pattern()) == runs_of(&theirs), "{spelling}");
    }
}

fn check(family: fn(&mut Rng) -> Definition, algorithm: &str, shapes: usize) {
    let mut random = Rng::with_seed(21);
    (0..10).for_each(|_| compare(&family(&mut random), algorithm, shapes, &mut random));
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn two_state_rules() {
    check(random_rules::life_like, "QuickLife", SHAPES);
    check(random_rules::with_b0, "QuickLife", SHAPES);
    check(random_rules::wolfram, "QuickLife", SHAPES);
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn generations() {
    check(random_rules::generations, "Generations", SHAPES);
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn larger_than_life() {
    check(random_rules::larger_than_life, "Larger than Life", PLAIN_SHAPES);
}

/// Wide enough to lie in many patches or tiles, and long enough to thin out.
#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn large_soups() {
    let folder = tempfile::tempdir().unwrap();
    let (start, end) = (folder.path().join("start.rle"), folder.path().join("end.rle"));
    for (algorithm, rule) in [
        ("Larger than Life", "R5,C0,M1,S34..58,B34..45,NM"),
        ("Larger than Life", "R6,C0,M1,S38..66,B38..52,NC:T520,520"),
        ("Larger than Life", "R7,C3,M1,S33..57,B34..45,NN:P520,520"),
        ("Generations", "23/3/3"),
    ] {
        let soup = Pattern::random(520, 520, 0.5, 1).unwrap().with_rule(rule.parse().unwrap());
        fs::write(&start, soup.export(Format::Rle).unwrap()).unwrap();
        let options = ["-q", "-q", "-i", "1", "-m", "200", "-a", algorithm, "-o"];
        Command::new("bgolly").args(options).arg(&end).arg(&start).output().unwrap();
        let mut universe = Universe::default();
        universe.load(&soup).unwrap();
        assert_eq!(universe.advance(200, Budget::unlimited()).stop, Stop::Done);
        let theirs = Pattern::parse(fs::read(&end).unwrap()).unwrap();
        assert!(theirs.population() > 0, "{rule}");
        assert!(runs_of(&universe.to_pattern()) == runs_of(&theirs), "{rule}");
    }
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn trees() {
    check(random_rules::tree, "RuleLoader", SHAPES);
}

#[test]
#[ignore = "needs Golly; scripts/test installs it"]
fn history_and_super() {
    let usage = Command::new("bgolly").args(["-a", "Super", "none"]).output().unwrap();
    if String::from_utf8_lossy(&[usage.stdout, usage.stderr].concat()).contains("No such algorithm") {
        // Before version 4 there is only Life's History, as a table.
        let of_life =
            |random: &mut Rng| Definition { spelling: "LifeHistory".into(), ..random_rules::history(random) };
        check(of_life, "RuleLoader", SHAPES);
    } else {
        check(random_rules::history, "Super", SHAPES);
        let as_super = |random: &mut Rng| {
            let history = random_rules::history(random);
            Definition { spelling: history.spelling.replace("History", "Super"), states: 26, ..history }
        };
        check(as_super, "Super", SHAPES);
    }
}
