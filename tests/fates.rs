//! Guns, puffers, methuselahs and growth, through the public API.
//!
//! Periods, lifespans and heats are those that LifeWiki states. Verdicts on random patterns are checked
//! by running them far beyond where the analysis stopped.

#[path = "support/patterns.rs"]
mod patterns;

use std::collections::HashSet;

use fastrand::Rng;
use lifeboard::{Budget, Cell, Census, CensusRow, Format, Identification, Identity, Kind, Pattern, Rule};
use patterns::{after, cells, from_cells, parse};

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";

fn under(rule: &str, runs: &str) -> Pattern {
    parse(&format!("x = 0, y = 0, rule = {rule}\n{runs}"))
}

fn classic(id: &str) -> Pattern {
    let (_, entry) = include_str!("../src/library/patterns.txt").split_once(&format!("@ {id} |")).unwrap();
    parse(entry.split_once('\n').unwrap().1.split("\n@ ").next().unwrap())
}

fn beside(pattern: &Pattern, other: &Pattern, dx: i64, dy: i64) -> Pattern {
    from_cells(cells(other).into_iter().map(|(x, y)| (x + dx, y + dy)).chain(cells(pattern)))
}

fn identify(pattern: &Pattern) -> Identity {
    Identification::new(pattern).resume(Budget::unlimited()).unwrap()
}

fn rows(census: Result<Census, lifeboard::Error>) -> Vec<CensusRow> {
    census.unwrap().resume(Budget::unlimited()).unwrap()
}

fn named_counts(identity: &Identity) -> Vec<(&str, u64)> {
    identity.census.iter().map(|(object, count)| (object.name.unwrap_or_default(), *count)).collect()
}

#[test]
fn guns_have_their_periods_and_what_they_emit() {
    for (id, period, gliders) in [
        ("gosper-glider-gun", 30, 1),
        ("new-gun", 46, 1),
        ("b-52-bomber", 104, 2),
        ("simkin-glider-gun", 120, 1),
    ] {
        let gun = identify(&classic(id));
        assert_eq!(
            (gun.kind, gun.period, named_counts(&gun)),
            (Kind::Gun, period, vec![("glider", gliders)]),
            "{id}"
        );
    }
}

#[test]
fn a_gun_keeps_its_name_in_any_phase_and_orientation() {
    for generation in [0, 7, 44, 333] {
        let turned =
            cells(&after(&classic("gosper-glider-gun"), generation)).into_iter().map(|(x, y)| (-y, x));
        let gun = identify(&from_cells(turned));
        assert_eq!(gun.to_string(), "Gosper glider gun: gun, period 30, emits 1 × glider");
        assert_eq!(gun.discoverer(), Some("Bill Gosper"));
        assert_eq!(gun.lifewiki().unwrap(), "https://conwaylife.com/wiki/Gosper_glider_gun");
    }
}

#[test]
fn puffers_and_rakes_have_their_periods_and_velocities() {
    for (id, period, dx, dy) in [
        ("puffer-1", 128, 0, -64),
        ("puffer-train", 140, 0, -70),
        ("blinker-puffer", 8, -4, 0),
        ("space-rake", 20, 10, 0),
        ("ten-cell-growth", 288, -24, -24),
        ("time-bomb", 384, -32, -32),
    ] {
        let puffer = identify(&classic(id));
        assert_eq!(
            (puffer.kind, puffer.period, puffer.dx, puffer.dy),
            (Kind::Puffer, period, dx, dy),
            "{id}"
        );
    }
}

#[test]
fn a_puffer_has_the_period_of_its_trail_wherever_the_proof_starts() {
    // The switch engine itself is back after 96 generations.
    for generation in (0..2000).step_by(167) {
        assert_eq!(identify(&after(&classic("ten-cell-growth"), generation)).period, 288, "{generation}");
    }
}

#[test]
fn methuselahs_have_their_lifespans_and_final_censuses() {
    for (id, lifespan) in [("b-heptomino", 148), ("pi-heptomino", 173), ("acorn", 5206), ("rabbits", 17_331)]
    {
        let fate = identify(&classic(id));
        assert_eq!((fate.kind, fate.lifespan), (Kind::Settles, Some(lifespan)), "{id}");
    }
    let fate = identify(&classic("r-pentomino"));
    assert_eq!(fate.to_string(), "R-pentomino: settles after 1,103 generations");
    let mut census = named_counts(&fate);
    census.sort();
    let stated =
        [("beehive", 4), ("blinker", 4), ("block", 8), ("boat", 1), ("glider", 6), ("loaf", 1), ("ship", 1)];
    assert_eq!(census, stated);
    assert_eq!(identify(&after(&classic("r-pentomino"), 100)).lifespan, Some(1003));
    let diehard = identify(&classic("diehard"));
    assert_eq!((diehard.kind, diehard.lifespan), (Kind::Dies, Some(130)));
}

#[test]
fn other_growth_is_only_an_observation() {
    let filler = identify(&classic("max"));
    assert_eq!((filler.kind, filler.growth.map(|growth| growth.degree)), (Kind::Unknown, Some(2)));
    assert!(filler.to_string().contains("quadratic growth seen over"));
    let two_ways = identify(&beside(&classic("space-rake"), &classic("blinker-puffer"), -100, 200));
    assert_eq!((two_ways.kind, two_ways.growth.map(|growth| growth.degree)), (Kind::Unknown, Some(1)));
}

#[test]
fn what_will_be_hit_long_after_is_not_called_a_machine() {
    // Their populations are those of a gun and a puffer for longer than they are watched.
    let wall = from_cells(
        (-20..20).flat_map(|n| cells(&parse(BLOCK)).into_iter().map(move |(x, y)| (x, y + 4 * n))),
    );
    for (id, x, y) in [("gosper-glider-gun", 40_000, 40_000), ("blinker-puffer", -80_000, 0)] {
        assert_eq!(identify(&beside(&classic(id), &wall, x, y)).kind, Kind::Unknown, "{id}");
        assert_eq!(identify(&beside(&classic(id), &wall, -x, y)).kind == Kind::Gun, id.ends_with("gun"));
    }
    assert_eq!(identify(&beside(&parse(GLIDER), &wall, 40_000, 40_000)).kind, Kind::Unknown);
}

#[test]
fn an_agar_on_a_torus_is_an_oscillator() {
    // Venetian blinds, and stripes.
    assert_eq!(identify(&under("B3/S23:T8,8", "8o$8o3$8o$8o!")).to_string(), "Oscillator, period 2");
    assert_eq!(identify(&under("B3/S23:T8,4", "8o2$8o!")).kind, Kind::StillLife);
}

#[test]
fn a_census_and_a_pointer_find_a_gun_among_its_gliders() {
    for generation in (300..330).step_by(3) {
        let board = beside(&after(&classic("gosper-glider-gun"), generation), &parse("3o!"), 0, 60);
        let found = rows(Census::new(&board));
        let names: Vec<_> = found.iter().map(|row| row.identity.name.unwrap_or("active")).collect();
        assert_eq!(names, ["glider", "blinker", "Gosper glider gun"], "{generation}");
        let pointed = rows(Census::around(&board, Cell::new(0, 4)));
        assert_eq!(pointed[0].identity.to_string(), found[2].identity.to_string(), "{generation}");
    }
}

#[test]
fn a_pointer_finds_the_fate_of_something_small() {
    let board = beside(&classic("r-pentomino"), &parse(BLOCK), 5000, 0);
    assert_eq!(rows(Census::around(&board, Cell::new(1, 1)))[0].identity.lifespan, Some(1103));
}

#[test]
fn a_spark_has_a_fate_if_nothing_can_reach_it_in_time() {
    let pointed = |rle| rows(Census::around(&parse(rle), Cell::new(0, 0)))[0].identity.to_string();
    assert_eq!(pointed("o25$2o$2o!"), "Dot: dies");
    // The line takes 12 generations to die.
    assert!(pointed("6o25$2o$2o!").to_lowercase().ends_with("dies"));
    assert_eq!(pointed("6o24$2o$2o!"), "Unknown");
    assert_eq!(pointed("b2o$2o$bo25$2o$2o!"), "Unknown");
}

#[test]
fn a_spark_that_is_said_to_die_leaves_the_board_as_it_would_be_without_it() {
    let mut random = Rng::with_seed(7);
    let mut sparks = 0;
    for _ in 0..200 {
        let soup = Pattern::random(10, 10, 0.4, random.u64(..)).unwrap();
        let company = beside(&under("Life", "30$2o$2o!"), &soup, random.i64(10..24), 0);
        let board = beside(&company, &Pattern::random(3, 3, 0.4, random.u64(..)).unwrap(), 0, 0);
        for row in rows(Census::around(&board, Cell::new(0, 0))) {
            if let (Kind::Dies, Some(lifespan)) = (row.identity.kind, row.identity.lifespan) {
                let is_other = |&(x, y): &(i64, i64)| !row.places[0].contains(Cell::new(x, y));
                let rest = from_cells(cells(&board).into_iter().filter(is_other));
                assert_eq!(cells(&after(&board, lifespan)), cells(&after(&rest, lifespan)));
                sparks += 1;
            }
        }
    }
    assert!(sparks > 50, "{sparks}");
}

#[test]
fn heat_and_volatility_are_as_stated() {
    for (id, heat, volatility) in [
        ("blinker", 4.0, 0.8),
        ("beacon", 2.0, 0.25),
        ("pulsar", 42.67, 0.73),
        ("pentadecathlon", 22.4, 1.0),
        ("glider", 4.0, 1.0),
        ("lightweight-spaceship", 11.0, 1.0),
    ] {
        let vitals = identify(&classic(id)).vitals.unwrap();
        assert!(
            (vitals.heat() - heat).abs() < 0.01 && (vitals.volatility() - volatility).abs() < 0.01,
            "{id}"
        );
    }
}

/// The squares of 3×3 whose middle is alive a generation later.
fn living_squares(rule: Rule) -> HashSet<i64> {
    let square =
        |n: i64| (0..9).filter(move |bit| n >> bit & 1 != 0).map(move |bit| (6 * n + bit % 3, bit / 3));
    let next = cells(&after(&from_cells((0..512).flat_map(square)).with_rule(rule), 1));
    next.into_iter().filter(|&(x, y)| (x.rem_euclid(6), y) == (1, 1)).map(|(x, _)| x / 6).collect()
}

#[test]
fn an_object_runs_the_same_in_just_the_rules_of_its_range() {
    let others = [
        "B36/S23",
        "B38/S238",
        "B3/S2-i34q",
        "B34/S23",
        "B3/S234",
        "B35/S23",
        "B3/S023",
        "B3-j/S23",
        "B2i3/S23",
    ];
    for id in ["glider", "blinker", "pulsar", "lightweight-spaceship"] {
        let object = classic(id);
        let range = identify(&object).vitals.unwrap().rule_range().unwrap();
        let [least, most] = range.map(living_squares);
        for rule in others.map(|rule| rule.parse().unwrap()).into_iter().chain(range) {
            let runs_the_same = (1..=4).all(|age| {
                cells(&after(&object.clone().with_rule(rule), age)) == cells(&after(&object, age))
            });
            let squares = living_squares(rule);
            assert_eq!(
                least.is_subset(&squares) && squares.is_subset(&most),
                runs_the_same,
                "{id} in {rule}"
            );
        }
    }
}

/// Runs far on, and compares with what the verdict foretells.
fn check(pattern: &Pattern, verdict: &Identity) {
    let context = format!("{verdict}\n{}", pattern.export(Format::Rle).unwrap());
    let population = |generations| after(pattern, generations).population();
    let periods = verdict.census.iter().map(|(object, _)| object.period).chain([verdict.period.max(1), 120]);
    let step = periods.fold(1, |all: u64, one| (1..).map(|n| n * all).find(|n| n % one == 0).unwrap());
    let far = 200_000u64.next_multiple_of(step);
    match (verdict.kind, verdict.lifespan) {
        (Kind::Dies, Some(lifespan)) => {
            assert!(population(lifespan) == 0 && (lifespan == 0 || population(lifespan - 1) > 0), "{context}")
        }
        (Kind::Settles, Some(lifespan)) => {
            assert_eq!(population(lifespan), population(lifespan + far), "{context}");
            let objects: usize =
                rows(Census::new(&after(pattern, lifespan + far))).iter().map(|row| row.places.len()).sum();
            assert_eq!(objects as u64, verdict.census.iter().map(|(_, count)| count).sum(), "{context}");
        }
        (Kind::Gun | Kind::Puffer, _) => {
            let gain = |start| population(start + step) - population(start);
            assert!(gain(far) > 0 && gain(far) == gain(2 * far), "{context}");
        }
        (Kind::Unknown, _) => {}
        _ => assert_eq!(population(far), pattern.population(), "{context}"),
    }
}

/// The verdicts on small soups, each of them checked.
fn verdicts(rule: &str, side: u64, soups: usize) -> Vec<Kind> {
    let mut random = Rng::with_seed(5);
    let verdict = |_| {
        let soup =
            Pattern::random(side, side, 0.45, random.u64(..)).unwrap().with_rule(rule.parse().unwrap());
        let pattern = after(&soup, random.u64(..2));
        // This much memory ends the watch on what explodes soon.
        let verdict =
            Identification::with_memory_limit(&pattern, 1 << 20).resume(Budget::unlimited()).unwrap();
        check(&pattern, &verdict);
        verdict.kind
    };
    (0..soups).map(verdict).collect()
}

#[test]
fn verdicts_on_soups_hold_far_on() {
    for rule in ["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H"] {
        let kinds = verdicts(rule, 6, 40);
        assert!(kinds.iter().filter(|&&kind| kind == Kind::Settles).count() > 10, "{rule}: {kinds:?}");
    }
}

#[test]
fn verdicts_hold_in_generations_rules() {
    let kinds = [verdicts("345/2/4", 5, 60), verdicts("/2/3", 3, 30), verdicts("23/3/3", 8, 20)].concat();
    assert!([Kind::Settles, Kind::Dies].iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
}

#[test]
fn puffers_are_found_in_generations_rules_and_under_b0() {
    for (rule, runs) in [
        ("345/2/4", ".2A$.2A$.2B$A2BA!"),
        ("/2/3", ".A2.A$.A2.A$.A2.A$.B2AB$B4.B!"),
        ("B026/S1", "3A$A.2A.A$.4A!"),
    ] {
        let pattern = under(rule, runs);
        let verdict = identify(&pattern);
        assert_eq!(verdict.kind, Kind::Puffer, "{rule}");
        check(&pattern, &verdict);
    }
}

#[test]
fn verdicts_hold_under_b0() {
    // Empty space flashes in the first two, and stays alive in the last, which is Life in negative.
    for rule in ["B026/S1", "B017/S1", "B0123478/S01234678"] {
        let kinds = verdicts(rule, 6, 30);
        assert!(kinds.iter().filter(|&&kind| kind == Kind::Settles).count() > 5, "{rule}: {kinds:?}");
    }
    let negative = |id| identify(&classic(id).with_rule("B0123478/S01234678".parse().unwrap()));
    assert_eq!(negative("r-pentomino").lifespan, Some(1103));
    assert_eq!(negative("gosper-glider-gun").to_string(), "Gun, period 30, emits 1 × xq4_153");
}
