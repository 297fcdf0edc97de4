//! Boards that HashLife cannot run skip whole periods.

use std::time::Duration;

use lifeboard::{Budget, Cell, Pattern, Stop, Universe};

use crate::case;
use crate::model::{GLIDER, ticking_clock};

fn under(rule: &str, pattern: Pattern) -> Universe {
    Universe::try_from(&pattern.with_rule(rule.parse().unwrap())).unwrap()
}

/// In the shortest slices that the engine allows. Without skipping, a long run would take too many.
fn jump(universe: &mut Universe, generations: u64) {
    let (clock, target) = (ticking_clock(), universe.generation() + generations);
    for _ in 0..10_000 {
        match universe
            .advance(target - universe.generation(), Budget::with_clock(Duration::ZERO, &clock))
            .stop
        {
            Stop::Done => return assert_eq!(universe.generation(), target),
            stop => assert_eq!(stop, Stop::OutOfTime),
        }
    }
    panic!("{universe:?} did not skip ahead");
}

/// Single steps never skip.
fn walk(universe: &mut Universe, generations: u64) {
    (0..generations).for_each(|_| assert_eq!(universe.step().stop, Stop::Done));
}

fn states(universe: &Universe) -> Vec<u8> {
    universe.read_states(-64, -64, 128, 128).unwrap()
}

#[case]
fn a_glider_goes_round_a_torus_any_number_of_times() {
    // It comes home after 4 × 35 × 13 generations.
    for generations in [1_000_000_000_000, (1 << 62) + 7] {
        let [mut jumper, mut walker] = [(); 2].map(|()| under("B3/S23:T35,13", GLIDER.parse().unwrap()));
        jump(&mut jumper, generations);
        walk(&mut walker, generations % 1820);
        assert_eq!(states(&jumper), states(&walker));
    }
}

#[case]
fn skipping_gives_what_stepping_gives_in_every_family() {
    let rules = [
        "B3/S23:T32,32",
        "B36/S23:K24*,20",
        "B3/S23:P30,17",
        "B3/S23:S16",
        "LifeHistory:T16,16",
        "B017/S1:T8,8",
        "345/2/4:T12,12",
        "WireWorld:T8,8",
        "R2,C0,M1,S6..11,B7..9,NM:T24,24",
        "R4,C0,M1,S41..81,B41..81,NM",
    ];
    for (seed, rule) in (0..).zip(rules) {
        let [mut jumper, mut walker] =
            [(); 2].map(|()| under(rule, Pattern::random(24, 24, 0.5, seed).unwrap()));
        for generations in [5, 3001, 300, 1] {
            jump(&mut jumper, generations);
            walk(&mut walker, generations);
            assert_eq!(jumper.to_pattern(), walker.to_pattern(), "{rule}");
        }
    }
}

#[case]
fn a_lone_ship_of_larger_than_life_flies_to_the_edge_and_stops_there() {
    // Life, spelt so that it runs on the ranged engine.
    let ship = |glider: &str| under("R1,C0,M0,S2..3,B3..3,NM", glider.parse().unwrap());
    for glider in [GLIDER, "3o$o$bo!"] {
        let (mut ranged, mut plain) = (ship(glider), under("B3/S23", glider.parse().unwrap()));
        for generations in [(1 << 40) + 3, u64::MAX] {
            let [a, b] =
                [&mut ranged, &mut plain].map(|universe| universe.advance(generations, Budget::unlimited()));
            assert_eq!((a, ranged.envelope()), (b, plain.envelope()));
        }
    }
}

#[case]
fn a_period_is_forgotten_when_the_board_or_its_rule_is_changed() {
    let changes: [fn(&mut Universe); 2] = [
        |universe| (0..3).for_each(|x| universe.set(Cell::new(x - 8, 2), true).unwrap()),
        |universe| universe.set_rule("B34/S23:T16,16".parse().unwrap()).unwrap(),
    ];
    for change in changes {
        let mut jumper = under("B3/S23:T16,16", GLIDER.parse().unwrap());
        jump(&mut jumper, 1 << 40);
        change(&mut jumper);
        let mut walker = jumper.clone();
        jump(&mut jumper, 1024);
        walk(&mut walker, 1024);
        assert_eq!(states(&jumper), states(&walker));
    }
}
