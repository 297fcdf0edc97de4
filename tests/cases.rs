//! Every file in `cases/` and `rule-cases/` against the values in the `expected.json` beside it.

use std::fs;
use std::path::{Path, PathBuf};

use lifeboard::{Budget, Cell, Engine, Format, Pattern, RuleBook, Stop, Universe};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// The first 16 hex digits of SHA-256.
fn digest(lines: impl Iterator<Item = String>) -> String {
    format!("{:x}", Sha256::digest(lines.collect::<String>()))[..16].into()
}

/// An `x,y` line for each live cell, counted from the corner and in reading order.
fn live_digest(pattern: &Pattern) -> String {
    let list = pattern.export(Format::Coords).unwrap();
    digest(list.lines().filter_map(|line| line.split_once(',')).map(|(y, x)| format!("{x},{y}\n")))
}

/// An `x,y,state` line for each cell in any state but 0, likewise.
fn state_lines(pattern: &Pattern) -> Vec<String> {
    let Some(cells) = pattern.extent() else { return Vec::new() };
    let places = (0..cells.height() as i64).flat_map(|y| (0..cells.width() as i64).map(move |x| (x, y)));
    let states = places.map(|(x, y)| (x, y, pattern.state(Cell::new(cells.left + x, cells.top + y))));
    states.filter(|&(_, _, state)| state != 0).map(|(x, y, state)| format!("{x},{y},{state}\n")).collect()
}

fn assert_matches(pattern: &Pattern, expected: &Value, file: &str) {
    let (left, top, width, height) =
        pattern.envelope().map_or((0, 0, 0, 0), |r| (r.left, r.top, r.width(), r.height()));
    let actual = json!({
        "rule": pattern.rule().to_string(), "generation": pattern.generation(), "population": pattern.population(),
        "left": left, "top": top, "width": width, "height": height, "digest": live_digest(pattern),
    });
    for (name, value) in actual.as_object().unwrap().iter().filter(|(name, _)| expected.get(name).is_some()) {
        assert_eq!(value, &expected[name], "{name} of {file}");
    }
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// The cases of a folder with their patterns, less those that are rightly refused.
fn opened(name: &str) -> Vec<(Value, Pattern)> {
    let folder = folder(name);
    let mut book = RuleBook::default();
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "rule") {
            book.add(fs::read(path).unwrap()).unwrap();
        }
    }
    let cases: Vec<Value> = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let open = |case: Value| {
        let file = case["file"].as_str().unwrap();
        let pattern = Pattern::parse_with(fs::read(folder.join(file)).unwrap(), &book);
        if let Some(cause) = case["refuse"].as_str() {
            let message = pattern.expect_err(file).to_string();
            assert!(message.contains(cause), "{file}: {message}");
            return None;
        }
        let pattern = pattern.unwrap_or_else(|error| panic!("{file}: {error}"));
        Some((case, pattern))
    };
    cases.into_iter().filter_map(open).collect()
}

fn on_each_engine(pattern: &Pattern, generations: &Value) -> [Pattern; 2] {
    [Engine::Tiles, Engine::HashLife].map(|engine| {
        let mut universe = Universe::default();
        universe.set_engine(Some(engine));
        universe.load(pattern).unwrap();
        assert_eq!(universe.advance(generations.as_u64().unwrap(), Budget::unlimited()).stop, Stop::Done);
        universe.to_pattern()
    })
}

#[test]
fn every_case_of_a_format_holds() {
    for (case, pattern) in opened("cases") {
        let file = case["file"].as_str().unwrap();
        assert_matches(&pattern, &case, file);
        for later in on_each_engine(&pattern, &case["after"]["generations"]) {
            assert_matches(&later, &case["after"], file);
        }
    }
}

#[test]
fn every_case_of_a_rule_holds() {
    for (case, pattern) in opened("rule-cases") {
        let (file, warnings) = (&case["file"], pattern.warnings().collect::<String>());
        let is_as_warned =
            case["warn"].as_str().map_or(warnings.is_empty(), |words| warnings.contains(words));
        assert!(is_as_warned, "{file}: {warnings:?}");
        for later in on_each_engine(&pattern, &case["generations"]) {
            let lines = state_lines(&later);
            assert_eq!(case["cells"], lines.len(), "{file}");
            assert_eq!(case["digest"], digest(lines.into_iter()), "{file}");
        }
    }
}
