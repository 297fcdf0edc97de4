use fastrand::Rng;
use lifeboard::Engine;

use crate::case;
use crate::model::{ENGINES, GLIDER, Pair};

#[case]
fn gliders_cross_tile_corners_in_every_direction() {
    for engine in ENGINES {
        for glider in [GLIDER, "bo$o$3o!", "3o$2bo$bo!", "3o$o$bo!"] {
            for (x, y) in [(-4, -4), (2, -3), (29, 30), (-35, 33), (-1 << 40, 1 << 61)] {
                let mut pair = Pair::new(engine);
                pair.draw(glider, x, y);
                (0..40).for_each(|_| pair.advance(1));
                pair.advance(301);
            }
        }
    }
}

#[case]
fn soups_in_random_rules() {
    for engine in ENGINES {
        let mut random = Rng::with_seed(1);
        for _ in 0..60 {
            let mut counts = |from| {
                (from..=8).filter(|_| random.u8(..5) < 2).map(|n: u8| n.to_string()).collect::<String>()
            };
            let mut pair = Pair::new(engine);
            pair.set_rule(&format!("B{}/S{}", counts(1), counts(0)));
            pair.scatter(&mut random, -12, 20, 24);
            [1, 2, 9].into_iter().for_each(|generations| pair.advance(generations));
        }
    }
}

#[case]
fn an_edit_wakes_a_sleeping_tile_and_its_neighbours() {
    for engine in ENGINES {
        for (sleeper, sleep) in [("2o$2o!", 60), ("2o$2o!", 61), ("3o!", 60), ("3o!", 61)] {
            for (x, y) in (29..35).flat_map(|x| (-3..3).map(move |y| (x, y))) {
                let mut pair = Pair::new(engine);
                pair.draw(sleeper, x, y);
                pair.advance(sleep);
                pair.set(x + 2, y + 1, true);
                (0..4).for_each(|_| pair.advance(1));
            }
        }
    }
}

#[case]
fn an_edit_is_not_slept_through_whenever_it_comes() {
    for wait in 0..50 {
        // A lone cell, and one that is missing from a block: neither changes the next generation.
        for (x, y, alive) in [(40, 40, true), (31, 31, false), (32, 32, false)] {
            let mut pair = Pair::new(Some(Engine::Tiles));
            pair.draw("2o$2o!", 31, 31);
            // It keeps the steps, and so the reviews, coming.
            pair.draw(GLIDER, 500, 500);
            pair.advance(40 + wait);
            pair.set(x, y, alive);
            (0..4).for_each(|_| pair.advance(1));
        }
    }
}

#[case]
fn gliders_wake_what_they_hit_from_any_side() {
    let mut random = Rng::with_seed(3);
    for _ in 0..60 {
        let mut pair = Pair::new(Some(Engine::Tiles));
        let (x, y) = (random.i64(28..36), random.i64(28..36));
        let (glider, dx, dy) = random
            .choice([(GLIDER, -1, -1), ("bo$o$3o!", 1, -1), ("3o$2bo$bo!", -1, 1), ("3o$o$bo!", 1, 1)])
            .unwrap();
        let distance = random.i64(20..40);
        pair.draw(random.choice(["2o$2o!", "3o!", "b2o$o2bo$b2o!"]).unwrap(), x, y);
        pair.draw(glider, x + dx * distance + random.i64(-2..3), y + dy * distance);
        (0..6).for_each(|_| pair.advance(random.u64(30..60)));
    }
}

#[case]
fn a_cell_that_dies_at_once_does_not_come_back() {
    for engine in ENGINES {
        let mut pair = Pair::new(engine);
        pair.set(5, 5, true);
        (0..4).for_each(|_| pair.advance(1));
        assert_eq!(pair.universe.envelope(), None);
    }
}

#[case]
fn random_sequences_of_commands() {
    for engine in ENGINES {
        for seed in 0..12 {
            let (mut random, mut pair) = (Rng::with_seed(seed), Pair::new(engine));
            for _ in 0..30 {
                let (x, y) = (random.i64(-70..70), random.i64(-70..70));
                match random.u8(..11) {
                    9 => pair.universe.set_engine(random.choice(ENGINES).unwrap()),
                    10 => pair.universe.set_memory_limit(random.choice([200_000, 300_000, 1 << 30]).unwrap()),
                    0 | 1 => pair.scatter(&mut random, x, y, 10),
                    2 => pair.cells.clone().into_iter().step_by(7).for_each(|(x, y)| pair.set(x, y, false)),
                    3 => pair.set_rule(
                        random
                            .choice(["B3/S23", "B36/S23", "B3678/S34678", "B3/S0238", "B2/S34H", "B3/S012V"])
                            .unwrap(),
                    ),
                    4 => pair.universe.load(&pair.universe.to_pattern()).unwrap(),
                    5 => pair.advance(random.u64(..100)),
                    _ => pair.advance(random.u64(..4)),
                }
            }
            pair.advance(2);
        }
    }
}

#[case]
fn edits_between_runs_survive_the_automatic_choice() {
    let (mut random, mut pair) = (Rng::with_seed(6), Pair::new(Some(Engine::HashLife)));
    pair.universe.set_memory_limit(400_000);
    pair.scatter(&mut random, -40, -40, 80);
    pair.advance(1);
    pair.universe.set_engine(None);

    for _ in 0..30 {
        pair.advance(random.u64(32..70));
        pair.set(random.i64(-40..40), random.i64(-40..40), true);
    }
    assert!(pair.engines.windows(2).any(|pair| pair == [Engine::HashLife, Engine::Tiles]));
}

#[case]
fn bounded_grids_of_every_awkward_size() {
    let mut random = Rng::with_seed(7);
    let sides = [0, 1, 2, 3, 31, 64, 65];
    for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
        for shape in ['T', 'P'] {
            let mut pair = Pair::new(random.choice(ENGINES).unwrap());
            pair.set_rule(&format!("B3/S23:{shape}{width},{height}"));
            for _ in 0..4 {
                let mut along =
                    |side: i64| if side == 0 { random.i64(-9..9) } else { random.i64(0..side) - side / 2 };
                (0..(width.max(3) * height.max(3)) / 4)
                    .for_each(|_| pair.set(along(width), along(height), true));
                pair.advance(random.u64(1..20));
            }
        }
    }
}

#[case]
fn a_glider_circles_a_torus_many_tiles_wide() {
    let mut pair = Pair::new(None);
    pair.set_rule("B3/S23:T700,350");
    pair.draw(GLIDER, 0, 0);
    pair.advance(2800);
    assert_eq!(pair.universe.envelope().map(|cells| (cells.left, cells.top)), Some((0, 0)));
    assert!(pair.universe.set_rule("B3/S23:T2,2".parse().unwrap()).is_err());
}
