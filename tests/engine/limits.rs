use fastrand::Rng;
use lifeboard::{Budget, Cell, EDGE, Engine, Format, Pattern, Stop, Universe};

use crate::case;
use crate::model::{ENGINES, GLIDER, GUN, Pair, envelope, loaded, next};

#[case]
fn a_glider_stops_exactly_at_the_edge() {
    for engine in ENGINES {
        for (glider, x, y) in
            [(GLIDER, EDGE - 90, 0), (GLIDER, 0, EDGE - 2), ("3o$o$bo!", 70 - EDGE, 70 - EDGE)]
        {
            let mut pair = Pair::new(engine);
            pair.draw(glider, x, y);
            let progress = pair.universe.advance(1000, Budget::unlimited());
            assert_eq!(progress.stop, Stop::Edge);
            pair.catch_up(progress.generations);
            let beyond = envelope(&next(&pair.cells, "B3/S23")).unwrap();
            assert_eq!(beyond.right.max(beyond.bottom).max(-beyond.left).max(-beyond.top), EDGE + 1);

            // With the glider gone, the board runs on.
            pair.cells.clone().into_iter().for_each(|(x, y)| pair.set(x, y, false));
            pair.draw(GLIDER, 0, 0);
            pair.advance(9);
        }
        assert!(Universe::default().set(Cell::new(0, EDGE + 1), true).is_err());
        assert!(!Universe::default().get(Cell::new(i64::MIN, i64::MAX)));
    }
}

#[case]
fn a_step_that_is_refused_at_the_edge_leaves_no_trace() {
    for wait in 0..30 {
        let mut pair = Pair::new(Some(Engine::Tiles));
        pair.draw("2o$2o!", 0, 0);
        pair.advance(wait);
        // A pair that dies in the refused step, and a blinker that would turn over the edge.
        pair.draw("2o!", 100, 100);
        pair.draw("o$o$o!", EDGE, 0);
        (0..20).for_each(|_| assert_eq!(pair.universe.step().stop, Stop::Edge));
        (0..3).for_each(|y| pair.set(EDGE, y, false));
        (0..4).for_each(|_| pair.advance(1));
    }
}

#[case]
fn generations_end_at_the_last_number() {
    for engine in ENGINES {
        let mut universe = loaded(&format!("#CXRLE Gen={}\n3o!", u64::MAX - 3), engine);
        let progress = universe.advance(10, Budget::unlimited());
        assert_eq!((progress.generations, progress.stop), (3, Stop::LastGeneration));
        assert_eq!((universe.generation(), universe.envelope().unwrap().height()), (u64::MAX, 3));
    }
}

#[case]
fn running_out_of_memory_leaves_a_board_that_can_go_on() {
    for engine in ENGINES {
        let mut pair = Pair::new(engine);
        pair.universe.set_memory_limit(250_000);
        pair.set_rule("B2/S");
        let mut random = Rng::with_seed(3);
        (0..30).for_each(|n| pair.scatter(&mut random, n * 1024 + 12, 12, 8));
        let progress = pair.universe.advance(10_000, Budget::unlimited());
        assert_eq!(progress.stop, Stop::OutOfMemory);
        assert!(
            progress.generations > 0 && pair.universe.memory_used() <= 250_000,
            "{engine:?}: {progress:?}"
        );
        pair.catch_up(progress.generations);
        pair.universe.set_memory_limit(1 << 24);
        pair.advance(5);
    }
}

#[case]
fn a_run_at_the_memory_limit_ends_even_in_the_shortest_slices() {
    for (seed, engine) in (0..12).zip([None, Some(Engine::HashLife)].into_iter().cycle()) {
        let mut universe = Universe::default();
        universe.set_engine(engine);
        universe.set_memory_limit(150_000 + 10_000 * seed as usize);
        let soup = Pattern::random(48, 48, 0.4, seed).unwrap().with_rule("345/2/4".parse().unwrap());
        universe.load(&soup).unwrap();
        let clock = crate::model::ticking_clock();
        let slice = |_| {
            let budget = Budget::with_clock(std::time::Duration::ZERO, &clock);
            universe.advance(600 - universe.generation(), budget).stop
        };
        let end = (0..200_000).map(slice).find(|&stop| stop != Stop::OutOfTime);
        assert!(matches!(end, Some(Stop::Done | Stop::OutOfMemory)), "seed {seed}: {end:?}");
    }
}

#[case]
fn a_pattern_that_does_not_fit_is_refused_and_the_board_is_kept() {
    for engine in ENGINES {
        let mut universe = loaded(GLIDER, engine);
        universe.set_memory_limit(100_000);
        assert!(universe.load(&Pattern::random(2000, 2000, 0.5, 1).unwrap()).is_err());
        assert_eq!(universe.population(), 5);
    }
}

#[case]
fn a_pattern_at_the_very_limit_either_loads_or_leaves_the_board() {
    for density in [0.002, 0.5] {
        let soup = Pattern::random(500, 500, density, 1).unwrap().with_rule("Life:T500".parse().unwrap());
        let mut populations = Vec::new();
        for limit in (90_000..170_000).step_by(400) {
            let mut universe = loaded(GLIDER, None);
            universe.set_memory_limit(limit);
            let expected = if universe.load(&soup).is_ok() { soup.population() } else { 5 };
            assert_eq!(universe.population(), expected, "{limit}");
            populations.push(expected);
        }
        populations.dedup();
        assert_eq!(populations, [5, soup.population()]);
    }
}

#[case]
fn nodes_that_a_file_does_not_use_take_no_memory() {
    let soup = Pattern::random(500, 500, 0.5, 1).unwrap().export(Format::Macrocell).unwrap();
    // The last node is the root, so all but the first picture goes unused.
    let pattern = Pattern::parse(format!("{soup}4 1 0 0 0")).unwrap();
    let mut universe = loaded(GLIDER, Some(Engine::HashLife));
    universe.set_memory_limit(5000);
    universe.load(&pattern).unwrap();
    assert_eq!((universe.engine(), universe.population()), (Engine::HashLife, pattern.population()));
    assert!(universe.memory_used() <= 5000);
}

#[case]
fn a_glider_leaves_no_tiles_behind() {
    let mut universe = loaded(GLIDER, Some(Engine::Tiles));
    _ = universe.advance(1000, Budget::unlimited());
    let early = universe.memory_used();
    _ = universe.advance(299_000, Budget::unlimited());
    assert_eq!((universe.memory_used(), universe.envelope().unwrap().left), (early, 75_000));
}

#[case]
fn many_small_jumps_do_not_fill_the_memory() {
    let mut universe = loaded(GUN, Some(Engine::HashLife));
    (0..30_000).for_each(|_| _ = universe.advance(1020, Budget::unlimited()));
    assert!(universe.memory_used() < 40 << 20, "{}", universe.memory_used());
    // The gun, and a glider for every 30 generations.
    assert_eq!(universe.population(), 36 + 5 * 34 * 30_000);
}

#[case]
fn memory_comes_back_when_a_pattern_dies() {
    let mut universe = loaded(GLIDER, Some(Engine::Tiles));
    universe.load(&Pattern::random(1000, 1000, 0.002, 1).unwrap()).unwrap();
    let full = universe.memory_used();
    _ = universe.advance(100, Budget::unlimited());
    assert!(universe.memory_used() < full / 4);
}

#[case]
fn a_sleeping_board_jumps_at_once() {
    let mut universe = loaded("3o5$2o$2o!", Some(Engine::Tiles));
    assert_eq!(universe.advance((1 << 60) + 1, Budget::unlimited()).stop, Stop::Done);
    assert!(universe.get(Cell::new(1, -1)) && !universe.get(Cell::new(0, 0)));
}

#[case]
fn a_rule_that_goes_cell_by_cell_soon_notices_a_spent_budget() {
    let soup = Pattern::random(128, 128, 0.5, 1).unwrap();
    let mut universe = Universe::default();
    universe.load(&soup.with_rule("LangtonsAnt_RL:T128,128".parse().unwrap())).unwrap();
    (0..16).for_each(|n| universe.set_state(Cell::new(n % 4 * 32 - 48, n / 4 * 32 - 48), 2).unwrap());
    let progress = universe.advance(10_000, Budget::time(std::time::Duration::ZERO));
    assert!(progress.stop == Stop::OutOfTime && progress.generations <= 4, "{progress:?}");
}
