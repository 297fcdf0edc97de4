//! Tiles that are shared among threads give the same cells as on one.

use lifeboard::{Budget, Cell, Engine, Pattern, Stop, Universe};

fn after_running(pattern: &Pattern, threads: usize) -> Pattern {
    let mut universe = Universe::default();
    universe.set_engine(Some(Engine::Tiles));
    universe.load(pattern).unwrap();
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        for generations in [1, 40, 9] {
            assert_eq!(universe.advance(generations, Budget::unlimited()).stop, Stop::Done);
            universe.set(Cell::new(generations as i64, 3), true).unwrap();
        }
    });
    universe.to_pattern()
}

#[test]
fn in_every_family_that_runs_on_tiles() {
    let soups = [
        (2048, 0.5, "B3/S23"),
        (4096, 0.04, "B3/S23"),
        (1500, 0.3, "B36/S23:T1500,1500"),
        (1024, 0.3, "B2-a/S12"),
        (1024, 0.3, "B017/S1"),
        (1024, 0.3, "345/2/4"),
        (1500, 0.3, "LifeSuper"),
        (768, 0.3, "JvN29"),
    ];
    for (side, density, rule) in soups {
        let soup = Pattern::random(side, side, density, 1).unwrap().with_rule(rule.parse().unwrap());
        let alone = after_running(&soup, 1);
        assert!(alone.population() > 0 && alone != soup, "{rule}");
        for threads in [2, 5] {
            assert_eq!(after_running(&soup, threads), alone, "{rule} on {threads}");
        }
    }
}
