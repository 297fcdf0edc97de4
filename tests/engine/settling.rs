use std::time::Duration;

use fastrand::Rng;
use lifeboard::{Budget, Stop, Universe};

use crate::case;
use crate::model::{ENGINES, GLIDER, Pair, R_PENTOMINO, loaded, next, ticking_clock};

/// Watches in the shortest slices, and gives (generation, period, died).
fn fate(universe: &mut Universe, generations: u64) -> Option<(u64, u64, bool)> {
    let (clock, end) = (ticking_clock(), universe.generation() + generations);
    loop {
        match universe
            .advance_until_settled(end - universe.generation(), Budget::with_clock(Duration::ZERO, &clock))
            .stop
        {
            Stop::Settled(settled) => return Some((settled.generation, settled.period, settled.died)),
            Stop::Done => return None,
            stop => assert_eq!(stop, Stop::OutOfTime),
        }
    }
}

#[case]
fn known_fates() {
    for engine in ENGINES {
        assert_eq!(fate(&mut loaded("6bo$2o$bo3b3o!", engine), 500), Some((130, 1, true)), "diehard");
        assert_eq!(fate(&mut loaded("2o$o!", engine), 9), Some((1, 1, false)), "a block to be");
        assert_eq!(
            fate(&mut loaded("2bo4bo$2ob4ob2o$2bo4bo!", engine), 99),
            Some((0, 15, false)),
            "pentadecathlon"
        );
        assert_eq!(fate(&mut loaded(GLIDER, engine), 2000), Some((0, 1, false)));
        assert_eq!(fate(&mut loaded(R_PENTOMINO, engine), 1300), Some((1103, 2, false)));
    }
}

#[case]
fn marks_do_not_put_off_a_fate() {
    let under =
        |rule: &str, rle: &str, engine| loaded(&format!("x = 0, y = 0, rule = {rule}\n{rle}"), engine);
    for engine in ENGINES {
        assert_eq!(fate(&mut under("LifeHistory", "3o!", engine), 99), Some((0, 2, false)));
        assert_eq!(fate(&mut under("LifeSuper", "6bo$2o$bo3b3o!", engine), 500), Some((130, 1, true)));
        assert_eq!(fate(&mut under("LifeHistory", R_PENTOMINO, engine), 1300), Some((1103, 2, false)));
        let towards_a_wall = fate(&mut under("LifeHistory", ".A$2.A$3A200$190.30F!", engine), 2000);
        assert!(towards_a_wall.is_some_and(|(generation, ..)| generation > 780), "{towards_a_wall:?}");
        assert_eq!(fate(&mut under("/2/5", "A!", engine), 99), Some((4, 1, true)));
        assert_eq!(fate(&mut under("R1,C0,M0,S2..3,B3..3,NM", "3o!", engine), 99), Some((0, 2, false)));
    }
}

#[case]
fn a_long_period_is_found() {
    for engine in ENGINES {
        // A queen bee shuttle (30), a twin bees shuttle (46) and a figure eight (8).
        let mut pair = Pair::new(engine);
        pair.draw("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", 0, 0);
        pair.draw("17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!", 0, 40);
        pair.draw("3o$3o$3o$3b3o$3b3o$3b3o!", -40, 0);
        assert_eq!(fate(&mut pair.universe, 6000).map(|(_, period, _)| period), Some(2760));
    }
}

#[case]
fn small_soups_settle_when_the_model_does() {
    for engine in ENGINES {
        let (mut random, mut found) = (Rng::with_seed(4), 0);
        for _ in 0..40 {
            let mut pair = Pair::new(engine);
            pair.scatter(&mut random, 28, -3, 6);
            let history: Vec<_> =
                std::iter::successors(Some(pair.cells.clone()), |cells| Some(next(cells, "B3/S23")))
                    .take(100)
                    .collect();
            let repeat = (0..100).find_map(|later| {
                Some((history[..later].iter().position(|cells| *cells == history[later])?, later))
            });
            if let Some((first, later)) = repeat {
                assert_eq!(
                    fate(&mut pair.universe, 200),
                    Some((first as u64, (later - first) as u64, history[first].is_empty()))
                );
                found += 1;
            }
        }
        assert!(found > 20);
    }
}

#[case]
fn leaving_ships_are_counted() {
    let news =
        |rle| loaded(rle, ENGINES[0]).advance_until_settled(2000, Budget::unlimited()).stop.to_string();
    assert_eq!(news(R_PENTOMINO), "at generation 1,103, with 6 gliders leaving");
    assert_eq!(news(GLIDER), "at generation 0, with 1 glider leaving");
    assert_eq!(news("bo2bo$o$o3bo$4o9$bo$2bo$3o!"), "at generation 0, with 2 spaceships leaving");
}

#[case]
fn what_settled_before_it_was_watched_is_not_dated() {
    for (rle, unwatched, news) in [
        (R_PENTOMINO, 5000, "at generation 5,000 or earlier, with 6 gliders leaving"),
        (R_PENTOMINO, 1102, "at generation 1,103, with 6 gliders leaving"),
        ("3o$bo!", 20, "repeats with period 2 from generation 20 or earlier"),
        ("3o$bo!", 8, "repeats with period 2 from generation 9"),
        ("2o$o!", 5, "still from generation 5 or earlier"),
        ("o!", 5, "died out at generation 5 or earlier"),
    ] {
        let mut universe = loaded(rle, ENGINES[0]);
        assert_eq!(universe.advance(unwatched, Budget::unlimited()).stop, Stop::Done);
        assert_eq!(universe.advance_until_settled(2000, Budget::unlimited()).stop.to_string(), news);
    }
}

#[case]
fn a_glider_has_settled_only_if_it_misses() {
    let (mut hits, mut misses) = (0, 0);
    // A block, a blinker, a glider that comes head on, and a spaceship that cuts across.
    for (target, x) in [("2o$2o!", 80), ("3o!", 80), ("3o$o$bo!", 80), ("bo2bo$o$o3bo$4o!", 240)] {
        for lane in -12..12 {
            let mut pair = Pair::new(ENGINES[0]);
            pair.draw(GLIDER, 0, 0);
            let glider = pair.cells.clone();
            pair.draw(target, x + lane, 80);
            let (mut together, mut apart) = (pair.cells.clone(), [&pair.cells - &glider, glider]);
            let hit = (1..400).find(|_| {
                (together, apart) =
                    (next(&together, "B3/S23"), apart.each_ref().map(|part| next(part, "B3/S23")));
                together != &apart[0] | &apart[1]
            });
            let settled = fate(&mut pair.universe, 600).map(|(generation, ..)| generation);
            match hit {
                Some(hit) => assert!(settled.is_none_or(|generation| generation >= hit), "{target} {lane}"),
                None => assert_eq!(settled, Some(0), "{target} {lane}"),
            }
            *if hit.is_some() { &mut hits } else { &mut misses } += 1;
        }
    }
    assert!(hits > 20 && misses > 20);
}
