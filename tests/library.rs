//! Every built-in pattern does what its entry claims.
//!
//! An entry begins `@ id | category | claim`. In a claim, `dx` counts rightwards and `dy` downwards.

use std::collections::{BTreeSet, HashSet};

use lifeboard::{Budget, Cell, Format, Pattern, Rect, Stop, Universe};

const LIBRARY: &str = include_str!("../src/library/patterns.txt");

const CATEGORIES: [&str; 8] =
    ["Spaceships", "Guns", "Oscillators", "Methuselahs", "Puffers", "Growth", "Still lifes", "Other rules"];

/// Long enough for the smoke behind every puffer to clear.
const WARM_UP: i64 = 6000;

struct Entry {
    id: &'static str,
    category: &'static str,
    claim: &'static str,
    file: &'static str,
    pattern: Pattern,
}

fn entries() -> Vec<Entry> {
    let read = |text: &'static str| {
        let (line, file) = text.split_once('\n').unwrap();
        let fields: Vec<_> = line.strip_prefix("@ ").unwrap_or_default().split(" | ").collect();
        let [id, category, claim] = fields[..] else { panic!("not an entry: {line:?}") };
        let pattern = Pattern::parse(file).unwrap_or_else(|error| panic!("{id}: {error}"));
        Entry { id, category, claim, file, pattern }
    };
    LIBRARY.split("\n\n").map(read).collect()
}

fn advance(universe: &mut Universe, generations: i64) {
    assert_eq!(universe.advance(generations.try_into().unwrap(), Budget::unlimited()).stop, Stop::Done);
}

fn after(pattern: &Pattern, generations: i64) -> Universe {
    let mut universe = Universe::default();
    universe.load(pattern).unwrap();
    advance(&mut universe, generations);
    universe
}

/// One for each generation, beginning with the present one.
fn populations(mut universe: Universe, count: i64) -> Vec<i64> {
    let next = |_| {
        let population = universe.population() as i64;
        advance(&mut universe, 1);
        population
    };
    (0..count).map(next).collect()
}

/// The live cells, measured from the corner of their envelope.
fn shape(universe: &Universe) -> BTreeSet<(i64, i64)> {
    let text = universe.to_pattern().export(Format::Coords).unwrap();
    let pairs = text.lines().filter_map(|line| line.split_once(','));
    pairs.map(|(y, x)| (x.parse().unwrap(), y.parse().unwrap())).collect()
}

/// The first generation that has the starting shape, and how far it has moved.
fn first_return(pattern: &Pattern, limit: i64) -> Option<(i64, i64, i64)> {
    let mut universe = after(pattern, 0);
    let (start, from) = (shape(&universe), universe.envelope()?);
    let period = (1..=limit).find(|_| {
        advance(&mut universe, 1);
        shape(&universe) == start
    })?;
    let to = universe.envelope()?;
    Some((period, to.left - from.left, to.top - from.top))
}

/// The first generation made only of copies of the starting shape, and how many there are.
fn first_copies(pattern: &Pattern, limit: i64) -> Option<(i64, i64)> {
    let mut universe = after(pattern, 0);
    let original = shape(&universe);
    let &(first_x, first_y) = original.first()?;
    (1..=limit).find_map(|generation| {
        advance(&mut universe, 1);
        let (mut cells, mut copies) = (shape(&universe), 0);
        while let Some(&(at_x, at_y)) = cells.first() {
            if !original.iter().all(|(x, y)| cells.remove(&(x - first_x + at_x, y - first_y + at_y))) {
                return None;
            }
            copies += 1;
        }
        Some((generation, copies))
    })
}

/// The generation from which the population is periodic, and the population then.
fn settling(pattern: &Pattern, expected: i64) -> Option<(i64, i64)> {
    const WATCHED: usize = 1000;
    let counts = populations(after(pattern, 0), expected + 2 * WATCHED as i64);
    let tail = &counts[counts.len() - WATCHED..];
    let period = (1..=30).find(|&period| tail[period..] == tail[..WATCHED - period])?;
    let last_change = counts.iter().zip(&counts[period..]).rposition(|(now, later)| now != later)?;
    Some((last_change as i64 + 1, counts[last_change + 1]))
}

/// For a source that travels (`dx`, `dy`) in `period`: the least period with which its surroundings
/// repeat and the population rises by a fixed amount, and that amount. Oscillators in a trail count
/// too, so this can be a multiple of the engine's own period.
fn steady_growth(pattern: &Pattern, period: i64, dx: i64, dy: i64) -> Option<(i64, i64)> {
    // An engine that comes out of a messy start is a little off the straight line.
    const MARGIN: i64 = 48;
    let start = (WARM_UP / period + 1) * period;
    let warm = after(pattern, start).to_pattern();
    let home @ Rect { left, top, .. } = pattern.envelope()?;
    let side = (home.width().max(home.height()) + 2 * MARGIN as u64) as u32;
    let view = |universe: &Universe, generation: i64| {
        let travelled = |step: i64| step * generation / period - MARGIN;
        universe.read_region(left + travelled(dx), top + travelled(dy), side, side).unwrap()
    };
    let surroundings = |later: i64| view(&after(&warm, later), start + later);
    let source = surroundings(0);
    // A stretch of trail repeats as well, but unlike an engine it looks the same further on.
    if !source.contains(&1) || (dx, dy) != (0, 0) && view(&after(&warm, 0), start + period) == source {
        return None;
    }
    let counts = populations(after(&warm, 0), 4 * period);
    (1..=period).find_map(|turn| {
        let gain = counts[turn as usize] - counts[0];
        let steady = counts.iter().zip(&counts[turn as usize..]).all(|(now, later)| later - now == gain);
        (gain > 0 && steady && surroundings(turn) == source).then_some((turn, gain))
    })
}

/// Whether every starting cell is alive again after `generations`.
fn stays_put(pattern: &Pattern, generations: i64) -> bool {
    let (corner, later) = (pattern.envelope().unwrap(), after(pattern, generations));
    shape(&after(pattern, 0)).iter().all(|(x, y)| later.get(Cell::new(corner.left + x, corner.top + y)))
}

/// Whether twice the time gives about four times the cells.
fn grows_quadratically(pattern: &Pattern) -> bool {
    let [early, late] = [500, 1000].map(|generations| after(pattern, generations).population() as f64);
    (3.5..4.5).contains(&(late / early))
}

fn expect<T: PartialEq + std::fmt::Debug>(found: T, claimed: T) -> Result<(), String> {
    if found == claimed { Ok(()) } else { Err(format!("found {found:?}, not {claimed:?}")) }
}

fn check(pattern: &Pattern, claim: &str) -> Result<(), String> {
    let mut words = claim.split(' ');
    let kind = words.next().unwrap_or_default();
    let values: Option<Vec<(&str, i64)>> = words
        .map(|word| word.split_once('=').and_then(|(key, value)| Some((key, value.parse().ok()?))))
        .collect();
    match (kind, values.as_deref()) {
        ("still", Some([])) => expect(first_return(pattern, 1), Some((1, 0, 0))),
        ("oscillator", Some(&[("period", period @ 2..)])) => {
            expect(first_return(pattern, period), Some((period, 0, 0)))
        }
        ("spaceship", Some(&[("period", period), ("dx", dx), ("dy", dy)])) if (dx, dy) != (0, 0) => {
            expect(first_return(pattern, period), Some((period, dx, dy)))
        }
        ("gun", Some(&[("period", period @ 1..), ("gain", gain)])) => {
            expect(stays_put(pattern, 100 * period), true)?;
            expect(steady_growth(pattern, period, 0, 0), Some((period, gain)))
        }
        ("puffer", Some(&[("period", period @ 1..), ("dx", dx), ("dy", dy), ("gain", gain)]))
            if (dx, dy) != (0, 0) =>
        {
            expect(steady_growth(pattern, period, dx, dy), Some((period, gain)))
        }
        ("methuselah", Some(&[("lifespan", lifespan @ 1..), ("population", population @ 1..)])) => {
            expect(settling(pattern, lifespan), Some((lifespan, population)))
        }
        ("dies", Some(&[("lifespan", lifespan @ 1..)])) => {
            expect(settling(pattern, lifespan), Some((lifespan, 0)))
        }
        ("replicator", Some(&[("period", period), ("copies", copies @ 2..)])) => {
            expect(first_copies(pattern, period), Some((period, copies)))
        }
        ("quadratic", Some([])) => expect(grows_quadratically(pattern), true),
        _ => Err(format!("unknown claim {claim:?}")),
    }
}

#[test]
fn every_claim_holds() {
    let failure = |entry: &Entry| {
        check(&entry.pattern, entry.claim).err().map(|reason| format!("{}: {reason}", entry.id))
    };
    let failures: Vec<_> = entries().iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn false_and_unknown_claims_fail() {
    let entries = entries();
    for (id, claim) in [
        ("block", "immortal"),
        ("block", "still period=1"),
        ("glider", "still"),
        ("glider", "oscillator period=4"),
        ("glider", "spaceship period=8 dx=2 dy=2"),
        ("glider", "spaceship period=4 dx=-1 dy=1"),
        ("pulsar", "oscillator period=6"),
        ("pulsar", "gun period=3 gain=0"),
        ("gosper-glider-gun", "gun period=60 gain=10"),
        ("gosper-glider-gun", "quadratic"),
        ("blinker-puffer", "gun period=8 gain=3"),
        ("blinker-puffer", "puffer period=8 dx=-3 dy=0 gain=3"),
        ("r-pentomino", "methuselah lifespan=1102 population=116"),
        ("r-pentomino", "methuselah lifespan=1104 population=116"),
        ("diehard", "dies lifespan=131"),
        ("highlife-replicator", "replicator period=24 copies=2"),
    ] {
        let entry = entries.iter().find(|entry| entry.id == id).unwrap();
        assert!(check(&entry.pattern, claim).is_err(), "{id}: {claim}");
    }
}

#[test]
fn the_library_is_full_but_small() {
    let entries = entries();
    assert!(entries.len() >= 40);
    assert!(LIBRARY.len() < 13_000, "it ships inside the page");
    for id in ["gosper-glider-gun", "glider", "r-pentomino", "acorn", "pulsar"] {
        assert!(entries.iter().any(|entry| entry.id == id), "{id}");
    }
}

#[test]
fn ids_are_plain_and_unique() {
    let mut seen = HashSet::new();
    for Entry { id, .. } in entries() {
        let plain = |word: &str| !word.is_empty() && word.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9'));
        assert!(id.split('-').all(plain) && seen.insert(id), "{id}");
    }
}

#[test]
fn categories_come_in_order() {
    let mut categories: Vec<_> = entries().iter().map(|entry| entry.category).collect();
    categories.dedup();
    assert_eq!(categories, CATEGORIES);
}

#[test]
fn each_entry_has_a_name_a_description_and_a_true_header() {
    for Entry { id, category, file, pattern, .. } in entries() {
        assert!(pattern.name().is_some_and(|name| !name.is_empty()), "{id}");
        assert!(matches!(pattern.comments().collect::<Vec<_>>()[..], [line] if line.ends_with('.')), "{id}");
        assert_eq!(pattern.warnings().next(), None, "{id}");

        let (envelope, rule) = (pattern.envelope().unwrap(), pattern.rule().to_string());
        let header = format!("x = {}, y = {}, rule = {rule}", envelope.width(), envelope.height());
        assert_eq!(file.lines().find(|line| !line.starts_with('#')), Some(&*header), "{id}");
        assert_eq!(rule != "B3/S23", category == "Other rules", "{id}");
    }
}
