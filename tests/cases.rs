//! Every file in `cases/` against the values in `cases/expected.json`.

use std::path::Path;

use lifeboard::{Budget, Engine, Format, Pattern, Stop, Universe};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// The first 16 hex digits of SHA-256 over `x,y` lines, counted from the corner and in reading order.
fn digest(pattern: &Pattern) -> String {
    let mut hash = Sha256::new();
    for (y, x) in pattern.export(Format::Coords).unwrap().lines().filter_map(|line| line.split_once(',')) {
        hash.update(format!("{x},{y}\n"));
    }
    format!("{:x}", hash.finalize())[..16].into()
}

fn assert_matches(pattern: &Pattern, expected: &Value, file: &str) {
    let (left, top, width, height) =
        pattern.envelope().map_or((0, 0, 0, 0), |r| (r.left, r.top, r.width(), r.height()));
    let actual = json!({
        "rule": pattern.rule().to_string(), "generation": pattern.generation(), "population": pattern.population(),
        "left": left, "top": top, "width": width, "height": height, "digest": digest(pattern),
    });
    for (name, value) in actual.as_object().unwrap().iter().filter(|(name, _)| expected.get(name).is_some()) {
        assert_eq!(value, &expected[name], "{name} of {file}");
    }
}

#[test]
fn every_case_holds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for case in &cases {
        let file = case["file"].as_str().unwrap();
        let pattern = Pattern::parse(std::fs::read(folder.join(file)).unwrap());
        let other_family = (case["needs"] == "generations").then_some("Generations");
        if let Some(cause) = case["refuse"].as_str().or(other_family) {
            let message = pattern.expect_err(file).to_string();
            assert!(message.contains(cause), "{file}: {message}");
            continue;
        }
        let pattern = pattern.unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_matches(&pattern, case, file);

        for engine in [Engine::Tiles, Engine::HashLife] {
            let mut universe = Universe::default();
            universe.set_engine(Some(engine));
            universe.load(&pattern).unwrap();
            assert_eq!(
                universe.advance(case["after"]["generations"].as_u64().unwrap(), Budget::unlimited()).stop,
                Stop::Done
            );
            assert_matches(&universe.to_pattern(), &case["after"], file);
        }
    }
}
