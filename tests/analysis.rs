//! Identification and census, through the public API.

#[path = "support/patterns.rs"]
mod patterns;

use std::time::Duration;

use fastrand::Rng;
use lifeboard::{Budget, Cell, Census, CensusRow, Identification, Identity, Kind, Pattern};
use patterns::{after, cells, from_cells, parse};

const GLIDER: &str = "bo$2bo$3o!";
const SHUTTLE: &str = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";

fn under(rule: &str, text: &str) -> Pattern {
    parse(text).with_rule(rule.parse().unwrap())
}

fn identify(pattern: &Pattern) -> Identity {
    Identification::new(pattern).resume(Budget::unlimited()).unwrap()
}

/// In the shortest slices.
fn finish(mut census: Census) -> Vec<CensusRow> {
    std::iter::repeat_with(|| census.resume(Budget::time(Duration::ZERO))).flatten().next().unwrap()
}

fn summary(rows: &[CensusRow]) -> String {
    let name =
        |identity: &Identity| identity.name.or(identity.apgcode.as_deref()).unwrap_or("active").to_owned();
    let mut parts: Vec<_> =
        rows.iter().map(|row| format!("{} {}", row.places.len(), name(&row.identity))).collect();
    parts.sort();
    parts.join(", ")
}

fn census(pattern: &Pattern) -> String {
    summary(&finish(Census::new(pattern).unwrap()))
}

#[test]
fn a_named_object_is_itself_in_any_phase_place_and_orientation() {
    let mut random = Rng::with_seed(1);
    for line in include_str!("../src/analysis/names.txt").lines() {
        let (code, name) = line.split_once(' ').unwrap();
        for _ in 0..30 {
            let (flip, swap, shift) = (random.bool(), random.bool(), random.i64(-1 << 61..1 << 61));
            let turned = cells(&after(&parse(code), random.u64(..50))).into_iter().map(|(x, y)| {
                let (x, y) = if swap { (y, x) } else { (x, y) };
                (shift + if flip { -x } else { x }, y - shift)
            });
            let pattern = from_cells(turned);
            let identity = identify(&pattern);
            assert_eq!((identity.apgcode.as_deref(), identity.name), (Some(code), Some(name)));
            assert_eq!(census(&pattern), format!("1 {name}"));
        }
    }
}

#[test]
fn the_periodic_classics_have_names() {
    for entry in include_str!("../src/library/patterns.txt").split("@ ").skip(1) {
        let (heading, rle) = entry.split_once('\n').unwrap();
        if ["| Spaceships", "| Oscillators", "| Still lifes"].iter().any(|kind| heading.contains(kind)) {
            let name = identify(&parse(rle)).name.map(str::to_lowercase);
            assert_eq!(name, parse(rle).name().map(str::to_lowercase));
        }
    }
}

#[test]
fn what_does_not_come_back_is_not_guessed() {
    assert_eq!(identify(&parse("6bo$2o$bo3b3o!")).to_string(), "Die hard: dies");
    assert_eq!(identify(&Pattern::default()).kind, Kind::Dies);
    assert_eq!(identify(&parse("2o$o!")).to_string(), "Pre-block: settles after 1 generation");
}

#[test]
fn what_is_too_large_to_run_is_told_the_limit() {
    for (side, bytes, limit, words) in [
        (600, 1 << 30, 100_000, "the limit is 100,000 cells"),
        (600, 1 << 20, 100_000, "the limit is 100,000 cells"),
        (100, 1 << 20, 4096, "the memory allows 4,096 cells"),
    ] {
        let soup = Pattern::random(side, side, 0.5, 1).unwrap();
        let found = Identification::with_memory_limit(&soup, bytes).resume(Budget::unlimited()).unwrap();
        assert_eq!((found.kind, found.exceeded_limit()), (Kind::Unknown, Some(limit)));
        assert_eq!(found.details(), [format!("Too large to identify: {words}")]);
    }
    assert_eq!(identify(&of_states("B2/S", "2o$2bo$o!")).exceeded_limit(), None);
}

#[test]
fn ash_has_already_settled() {
    let ash = identify(&parse("2o$2o9$bo$2bo$3o!"));
    assert_eq!((ash.to_string().as_str(), ash.lifespan), ("Already settled", Some(0)));
    assert_eq!(ash.details(), ["Has 1 × block, 1 × glider"]);
}

#[test]
fn a_rule_without_a_census_is_told_why() {
    for (rule, why) in [
        ("WireWorld", "is a rule table"),
        ("R2,C3,S6-9,B7-8", "over two states"),
        ("R2,C2,S6-9,B7-8,NL", "on triangles"),
        ("R11,C2,S6-9,B7-8", "range over 10"),
    ] {
        let error = Census::new(&of_states(rule, "A!")).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
    assert!(Census::new(&of_states("R10,C2,S6-9,B7-8", "A!")).is_ok());
}

#[test]
fn a_long_period_is_found_and_a_wide_object_is_oversize() {
    let parts =
        ["xp46_330279cx1aad3y833zx4e93x855bcy8cc", "xp14_j9d0d9j", "xp8_4b23021eaz57840c4d2", "xp15_4r4z4r4"];
    let placed = (0..)
        .zip(parts)
        .flat_map(|(n, code)| cells(&parse(code)).into_iter().map(move |(x, y)| (x + 50 * n, y)));
    assert_eq!(identify(&from_cells(placed)).to_string(), "Oscillator, period 19,320");
    assert_eq!(identify(&parse("2o$2o300$300b2o$300b2o!")).apgcode.unwrap(), "ov_s8");
}

#[test]
fn the_rule_is_followed() {
    assert_eq!(identify(&under("B36/S23", GLIDER)).to_string(), "Spaceship, period 4, c/4 diagonal");
    let mut random = Rng::with_seed(2);
    for rule in
        ["B2/S34H", "B2/S013V", "B2-a/S12", "B026/S1", "B0123478/S01234678", "B3/S23:T7,6", "B3/S23:P6,6"]
    {
        let mut periodic = 0;
        for _ in 0..60 {
            let soup = Pattern::random(3, 3, 0.4, random.u64(..)).unwrap().with_rule(rule.parse().unwrap());
            let pattern = after(&soup, random.u64(20..24));
            if pattern.population() > 12 {
                continue;
            }
            for CensusRow { identity, example, .. } in finish(Census::new(&pattern).unwrap()) {
                if identity.kind != Kind::Unknown {
                    periodic += 1;
                    assert_eq!(identify(&after(&example, 1)).apgcode, identity.apgcode, "{rule}");
                    assert_eq!(identify(&after(&example, identity.period)), identity, "{rule}");
                }
            }
        }
        assert!(periodic > 0, "{rule}");
    }
}

#[test]
fn hexagons_have_six_directions() {
    let pattern = under("B2/S34H", "xp2_3");
    let turned = from_cells(cells(&pattern).into_iter().map(|(x, y)| (x - y, x))).with_rule(*pattern.rule());
    assert_eq!(identify(&pattern).kind, Kind::Oscillator);
    assert_eq!(identify(&turned), identify(&pattern));
}

#[test]
fn a_glider_is_whole_on_the_seam_of_a_torus() {
    for generation in 0..80 {
        let pattern = after(&under("B3/S23:T19,10", GLIDER), generation);
        assert_eq!((identify(&pattern).name, census(&pattern)), (Some("glider"), "1 glider".into()));
    }
}

#[test]
fn neighbours_that_do_not_need_each_other_are_several() {
    assert_eq!(census(&parse("2ob2o$2ob2o!")), "2 block");
    assert_eq!(census(&after(&parse("7o!"), 20)), "4 beehive");
    for generation in [20, 21] {
        assert_eq!(census(&after(&parse("3o$bo!"), generation)), "4 blinker");
    }
    assert_eq!(
        census(&after(&parse("b2o$2o$bo!"), 1103)),
        "1 boat, 1 loaf, 1 ship, 4 beehive, 4 blinker, 6 glider, 8 block"
    );
}

#[test]
fn what_is_active_leaves_its_neighbours_their_names() {
    assert_eq!(census(&parse("b2o5b2o$2o6b2o$bo!")), "1 active, 1 block");
    assert_eq!(census(&parse("o2bo$o2bo$o2bo!")), "2 active", "blinkers that are about to touch");
    assert_eq!(census(&Pattern::random(200, 200, 0.5, 1).unwrap()), "1 active");
}

#[test]
fn the_objects_of_a_soup_account_for_every_cell() {
    let ash = after(&Pattern::random(128, 128, 0.5, 3).unwrap(), 20_000);
    let rows = finish(Census::new(&ash).unwrap());
    assert!(rows.is_sorted_by(|a, b| a.places.len() >= b.places.len()));
    for (x, y) in cells(&ash) {
        let cell = Cell::new(x, y);
        let pointed = finish(Census::around(&ash, cell).unwrap());
        assert!(pointed.iter().any(|row| row.places.iter().any(|place| place.contains(cell))));
        for CensusRow { identity, places, .. } in pointed {
            let row = rows.iter().find(|row| row.identity.apgcode == identity.apgcode).unwrap();
            assert!(identity.kind != Kind::Unknown && places.iter().all(|place| row.places.contains(place)));
        }
    }
}

#[test]
fn pointing_works_on_a_board_too_large_to_count() {
    let around =
        |pattern: &Pattern, x, y| summary(&finish(Census::around(pattern, Cell::new(x, y)).unwrap()));
    assert_eq!(around(&parse(SHUTTLE), 0, 3), "1 queen bee shuttle");
    assert_eq!(around(&parse(GLIDER), 5, 2), "");
    let doublings: String = (1..40).map(|n| format!("{} {n} {n} {n} {n}\n", n + 3)).collect();
    let blocks = parse(&format!("[M2]\n**$**$\n{doublings}"));
    assert!(Census::new(&blocks).is_err_and(|error| error.to_string().contains("too large")));
    assert_eq!(around(&blocks, 0, 1), "1 block");
    assert_eq!(around(&Pattern::random(300, 300, 0.5, 1).unwrap(), 0, 0), "1 active");
}

fn of_states(rule: &str, runs: &str) -> Pattern {
    parse(&format!("x = 0, y = 0, rule = {rule}\n{runs}"))
}

#[test]
fn marks_change_no_answer_but_walls_do() {
    for rule in ["LifeHistory", "LifeSuper"] {
        let marked = of_states(rule, "BCB$2DE$A2C20$F!");
        assert_eq!((identify(&marked), census(&marked)), (identify(&parse(GLIDER)), "1 glider".into()));
        let walled = of_states(rule, "2AF$2A!");
        assert_eq!((identify(&walled).kind, census(&walled)), (Kind::Dies, "1 active".into()));
    }
    assert_eq!(identify(&of_states("LifeHistory", "2A$2A2$.F!")).name, Some("block"));
}

#[test]
fn objects_of_more_states_are_identified_but_only_those_of_generations_are_counted() {
    for (rule, runs, answer) in [
        ("/2/3", "2A$2B!", "Spaceship, period 1, c orthogonal"),
        ("/2/3:T8,8", "2A$2B!", "Spaceship, period 1, c orthogonal"),
        ("/2/3:P8,2", "2A$2B!", "Dies"),
        ("/2/9", "A!", "Dies"),
        ("/2/3", "2A!", "Unknown, with quadratic growth seen over 2,078 generations"),
        ("WireWorld", ".BA$C2.C$.2C!", "Oscillator, period 6"),
        ("WireWorld", "5C!", "Still life"),
        ("R1,C3,S,B2", "2A$2B!", "Spaceship, period 1, c orthogonal"),
    ] {
        let pattern = of_states(rule, runs);
        let identity = identify(&pattern);
        assert_eq!((&*identity.to_string(), identity.apgcode), (answer, None), "{rule}");
        let refusal = Census::new(&pattern).err().map(|error| error.to_string().contains("no census"));
        assert_eq!(refusal, (!rule.starts_with('/')).then_some(true), "{rule}");
    }
}

#[test]
fn a_lopsided_rule_does_not_turn_its_objects() {
    // Every cell stays, and none is born.
    let codes = ["2o!", "o$o!"].map(|runs| identify(&under("W0", runs)).apgcode);
    assert_eq!(codes[0], codes[1]);
    // Only below a row of three is one born.
    let codes = ["2o!", "o$o!"].map(|runs| identify(&under("W128", runs)).apgcode.unwrap());
    assert_eq!(codes, ["xs2_11", "xs2_3"]);
}

#[test]
fn an_object_on_a_twisted_seam_is_not_guessed() {
    assert_eq!(identify(&under("B3/S23:K20*,20", GLIDER)).name, Some("glider"));
    let blocks_that_touch = parse("#CXRLE Pos=-1,-5\nx = 2, y = 10, rule = B3/S23:K10*,10\n2o$2o7$2o$2o!");
    assert_eq!(identify(&blocks_that_touch).kind, Kind::Settles);
    assert_ne!(cells(&after(&blocks_that_touch, 1)), cells(&blocks_that_touch));
}

#[test]
fn under_larger_than_life_objects_are_one_as_far_as_they_feel_each_other() {
    // A square of nine is still. Two that are four cells apart do nothing to each other.
    let census_of = |runs| {
        let pattern = of_states("R2,C0,M1,S6..9,B7..8,NM", runs);
        let rows = Census::new(&pattern).unwrap().resume(Budget::unlimited()).unwrap();
        (
            cells(&after(&pattern, 1)) == cells(&pattern),
            rows.into_iter().map(|row| (row.identity.apgcode, row.places.len())).collect::<Vec<_>>(),
        )
    };
    assert_eq!(census_of("3o4b3o$3o4b3o$3o4b3o!"), (true, vec![(Some("xs9_777".into()), 2)]));
    assert_eq!(census_of("3ob3o$3ob3o$3ob3o!"), (false, vec![(None, 1)]));
}
