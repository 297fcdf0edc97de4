//! What a load really allocates. The allocator counts for the whole process, so there is one test.

use lifeboard::{Budget, Engine, ErrorKind, Pattern, Universe};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const LIMIT: usize = 8 << 20;

fn soup(side: u64, rule: &str) -> Pattern {
    Pattern::random(side, side, 0.4, side).unwrap().with_rule(rule.parse().unwrap())
}

/// A board that uses most of the limit, after a run on each of `engines` in turn.
fn crowded(side: u64, engines: &[(Engine, u64)]) -> Universe {
    let mut universe = Universe::default();
    universe.set_memory_limit(LIMIT);
    universe.load(&soup(side, "Life")).unwrap();
    for &(engine, generations) in engines {
        universe.set_engine(Some(engine));
        _ = universe.advance(generations, Budget::unlimited());
    }
    assert!(universe.memory_used() > LIMIT / 2, "{engines:?}: {}", universe.memory_used());
    universe
}

#[test]
fn a_load_stays_within_the_limit() {
    let patterns = [
        (soup(3600, "Life"), Engine::Tiles, None),
        (soup(3600, "Life:T3600"), Engine::Tiles, None),
        (soup(5000, "Life"), Engine::HashLife, None),
        (soup(5000, "Life"), Engine::Tiles, None),
        (soup(5000, "Life:T5000"), Engine::Tiles, Some(ErrorKind::OutOfMemory)),
        (soup(7000, "Life"), Engine::HashLife, Some(ErrorKind::OutOfMemory)),
    ];
    let histories: [(u64, &[(Engine, u64)]); 3] = [
        (3600, &[(Engine::Tiles, 1)]),
        (300, &[(Engine::HashLife, 2000)]),
        (300, &[(Engine::HashLife, 2000), (Engine::Tiles, 1)]),
    ];
    for (side, engines) in histories {
        for (pattern, engine, refusal) in &patterns {
            let without_board = HEAP.current_usage();
            let mut universe = crowded(side, engines);
            let population = universe.population();
            universe.set_engine(Some(*engine));

            HEAP.reset_peak_usage();
            let outcome = universe.load(pattern);
            let peak = HEAP.peak_usage() - without_board;

            let context = format!("{pattern:?} on {engine} after {engines:?}");
            assert_eq!(outcome.err().map(|error| error.kind()), *refusal, "{context}");
            let expected = if refusal.is_some() { population } else { pattern.population() };
            assert_eq!(universe.population(), expected, "{context}");
            assert!(peak <= LIMIT + LIMIT / 8, "{context}: {peak}");
        }
    }
}
