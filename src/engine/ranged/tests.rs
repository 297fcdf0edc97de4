use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::bins::Bins;
use crate::engine::{Budget, Stop};
use crate::geometry::EDGE;
use crate::pattern::StateDraft;
use crate::rule::{Family, Rule};

/// The cells in any state but 0, by (y, x).
type Model = BTreeMap<(i64, i64), State>;

const PLENTY: usize = 1 << 30;

fn parse(text: &str) -> (&'static Ranged, Option<Grid>) {
    match text.parse() {
        Ok(Rule { family: Family::Ranged(rule), grid }) => (rule, grid),
        other => panic!("{text}: {other:?}"),
    }
}

fn cells_of(model: &Model) -> Cells {
    let mut draft = StateDraft::default();
    model.iter().for_each(|(&(y, x), &state)| draft.add_run(Cell::new(x, y), 1, state).unwrap());
    draft.into()
}

fn board(text: &str, model: &Model) -> RangedBoard {
    let (rule, grid) = parse(text);
    RangedBoard::new(&cells_of(model), rule, grid, PLENTY).unwrap()
}

fn soup(rng: &mut Rng, area: Rect, states: usize) -> Model {
    let places = (area.top..=area.bottom).flat_map(|y| (area.left..=area.right).map(move |x| (y, x)));
    let mut state = || if rng.u8(..4) == 0 { rng.usize(..states) as State } else { rng.u8(..2) };
    places.map(|place| (place, state())).filter(|&(_, state)| state != 0).collect()
}

/// Asks the rule about every cell that is within range of another.
fn successor(model: &Model, rule: &Ranged, grid: Option<Grid>, generation: u64) -> Model {
    let range = i64::from(rule.range());
    let mut next = Model::new();
    for &(y, x) in model.keys() {
        for (dx, dy) in (-range..=range).flat_map(|dx| (-range..=range).map(move |dy| (dx, dy))) {
            let cell = Cell::new(x + dx, y + dy);
            let cell = grid.filter(|grid| grid.is_plain_torus()).map_or(cell, |torus| torus.wrapped(cell));
            if grid.is_none_or(|grid| grid.bounds().contains(cell)) {
                next.insert((cell.y, cell.x), 0);
            }
        }
    }
    let state_at = |cell: Cell| model.get(&(cell.y, cell.x)).copied().unwrap_or(0);
    next.retain(|&(y, x), state| {
        *state = rule.fate(Cell::new(x, y), grid, generation, &state_at).next;
        *state != 0
    });
    next
}

fn assert_holds(board: &RangedBoard, model: &Model, what: &str) {
    assert!(board.cells() == cells_of(model), "{what}");
    assert_eq!(board.population(), model.len() as u64, "{what}");
    assert_eq!(board.envelope(), cells_of(model).extent(), "{what}");
}

fn random_rule(rng: &mut Rng, symbol: char) -> String {
    let range = rng.usize(1..4);
    let states = [2, 2, 2, 3, 5, 256][rng.usize(..6)];
    let places = (2 * range + 1) * (2 * range + 1);
    let (count, has_state_weights) = (places * rng.usize(1..3), rng.bool());
    let suffix = ["", "H", "L"][rng.usize(..3)];
    let mut digits = |count: usize| (0..count).map(|_| rng.digit(16)).collect::<String>();
    let shape = match symbol {
        '@' => format!("@{}{suffix}", digits(places / 4)),
        'W' if has_state_weights => format!("W{},{}{suffix}", digits(count), digits(states)),
        'W' => format!("W{}{suffix}", digits(count)),
        _ => symbol.into(),
    };
    let most = parse(&format!("R{range},C{states},S,B,N{shape}")).0.sum_limits().1 - 1;
    let mut span = |joint: &str| {
        let low = if rng.u8(..6) == 0 { 0 } else { rng.i32(0..=most.max(0) / 2) };
        let high = if rng.u8(..6) == 0 { most.max(0) } else { low + rng.i32(0..=most.max(0) / 4) };
        format!("{low}{joint}{high}")
    };
    let lists = format!("S{},{},B{},{}", span("-"), span("-"), span("-"), span("-"));
    let (survivals, births) = (span(".."), span(".."));
    let counts = if rng.bool() { lists } else { format!("M{},S{survivals},B{births}", rng.u8(..2)) };
    let sides = [(); 2].map(|()| [1, 7, 12, 15, 300, 2_000_000_000][rng.usize(..6)]);
    let grid = ["", ":T", ":P"][rng.usize(..3)];
    let grid = if grid.is_empty() { grid.into() } else { format!("{grid}{},{}", sides[0], sides[1]) };
    let text = format!("R{range},C{states},{counts},N{shape}{grid}");
    // It may have B0 with more than two states.
    if text.parse::<Rule>().is_ok() { text } else { random_rule(rng, symbol) }
}

fn check_run(text: &str, mut model: Model, generations: std::ops::Range<u64>) {
    let mut board = board(text, &model);
    for generation in generations {
        assert_eq!(board.advance(generation, 1, Budget::unlimited()).stop, Stop::Done);
        model = successor(&model, board.rule, board.grid, generation);
        assert_holds(&board, &model, &format!("{text} after generation {generation}"));
    }
}

#[test]
fn random_rules_agree_with_their_definition() {
    let mut rng = Rng::with_seed(1);
    for symbol in "MNC2BD+X*#HA3LGWWW@@".chars().cycle().take(160) {
        let text = random_rule(&mut rng, symbol);
        let bounds = parse(&text).1.map_or(Rect::centred(1 << 50, 1 << 40), |grid| grid.bounds());
        let mut model = Model::new();
        // One soup is at a corner, and the other where two blocks will meet.
        for corner in [bounds.corner(), bounds.corner().offset(rng.i64(245..256), rng.i64(0..4))] {
            if let Some(area) = Rect::square(corner, 9).intersection(bounds) {
                model.extend(soup(&mut rng, area, text.parse::<Rule>().unwrap().states()));
            }
        }
        let first = rng.u64(..2);
        check_run(&text, model, first..first + 3);
    }
}

#[test]
fn cells_on_both_sides_of_a_gap_or_a_seam_add_up() {
    let walls = |lefts: &[i64]| lefts.iter().flat_map(|&x| (0..7).map(move |y| ((y, x), 1))).collect();
    check_run("R3,C2,S0-48,B14:T20,20", walls(&[-7, 7]), 0..2);
    // Whatever the blocks start at, one of these gaps has the border of two in it.
    for left in 248..258 {
        check_run("R3,C2,S0-48,B14", walls(&[0, left, left + 6]), 0..3);
    }
}

/// The sums need wider lanes, and the rings go round many times.
#[test]
fn long_ranges_agree_with_their_definition_at_sampled_cells() {
    let mut rng = Rng::with_seed(2);
    for (range, symbol) in [(7, 'M'), (8, 'M'), (30, 'C'), (20, 'G'), (12, 'L'), (70, 'N'), (128, 'M')] {
        let most = parse(&format!("R{range},C2,S,B,N{symbol}")).0.sum_limits().1;
        let text = format!("R{range},C2,S{}-{},B{}-{},N{symbol}", most / 2, most - 1, most / 5, most / 2);
        let mut board = board(&text, &Model::new());
        let area = Rect::centred(600, 300);
        let states: Vec<State> = (0..600 * 300).map(|_| rng.u8(..2)).collect();
        for (n, &state) in (0..).zip(&states) {
            board.set_state(area.corner().offset(n % 600, n / 600), state).unwrap();
        }
        let state_at = |cell: Cell| match area.contains(cell) {
            true => states[((cell.y - area.top) * 600 + cell.x - area.left) as usize],
            false => 0,
        };
        assert_eq!(board.advance(0, 1, Budget::unlimited()).stop, Stop::Done);
        for _ in 0..100 {
            let cell = Cell::new(rng.i64(-300 - range..300 + range), rng.i64(-150 - range..150 + range));
            assert_eq!(
                board.state(cell),
                board.rule.fate(cell, None, 0, &state_at).next,
                "{text} at {cell:?}"
            );
        }
    }
}

#[test]
fn a_paused_generation_is_not_seen_and_an_edit_starts_it_again() {
    let mut model = soup(&mut Rng::with_seed(3), Rect::centred(40, 40), 3);
    let text = "R200,C3,S700-900,B500-600,NC";
    let mut paused = board(text, &model);
    let step = |board: &mut RangedBoard| board.advance(0, 1, Budget::time(Duration::ZERO));
    assert_eq!(step(&mut paused).stop, Stop::OutOfTime);
    assert_holds(&paused, &model, "while paused");

    paused.set_state(Cell::new(30, 0), 1).unwrap();
    model.insert((0, 30), 1);
    while step(&mut paused).generations == 0 {}
    let mut straight = board(text, &model);
    assert_eq!(straight.advance(0, 1, Budget::unlimited()).stop, Stop::Done);
    assert!(paused.cells() == straight.cells() && paused.population() > 2000);
}

#[test]
fn the_memory_limit_stops_growth_and_the_run_can_go_on() {
    let (text, seed) = ("R9,C2,S1-360,B1-360", Model::from([((0, 0), 1)]));
    let (mut tight, mut free) = (board(text, &seed), board(text, &seed));
    tight.set_max_bytes(100_000);
    let progress = tight.advance(0, 15, Budget::unlimited());
    assert_eq!(progress.stop, Stop::OutOfMemory);
    assert!(progress.generations > 3 && tight.bytes() <= 100_000);
    tight.set_max_bytes(PLENTY);
    assert_eq!(tight.advance(0, 15 - progress.generations, Budget::unlimited()).stop, Stop::Done);
    assert_eq!(free.advance(0, 15, Budget::unlimited()).stop, Stop::Done);
    assert!(tight.cells() == free.cells());

    let (cells, rule) = (free.cells(), free.rule);
    let needed = RangedBoard::bytes_to_load(&cells, rule, PLENTY).unwrap();
    let mut full = RangedBoard::new(&cells, rule, None, needed).unwrap();
    assert_eq!(full.bytes(), needed);
    assert!(RangedBoard::bytes_to_load(&cells, rule, needed - 1).is_err());
    assert!(full.set_state(Cell::new(5000, 0), 1).is_err() && full.cells() == cells);
}

#[test]
fn the_edge_of_the_board_stops_growth() {
    let corners = Model::from([((3 - EDGE, 3 - EDGE), 1), ((EDGE - 4, EDGE - 4), 1)]);
    let mut board = board("R2,C2,S0-24,B1-24", &corners);
    let progress = board.advance(0, 5, Budget::unlimited());
    assert_eq!((progress.generations, progress.stop), (1, Stop::Edge));
    assert_holds(&board, &successor(&corners, board.rule, None, 0), "at the edge");
    assert!(board.bytes() < 50_000);
}

#[test]
fn a_still_or_empty_board_takes_no_time() {
    let block = Model::from([((0, 0), 1), ((0, 1), 1), ((1, 0), 1), ((1, 1), 1)]);
    for model in [block, Model::new()] {
        let mut board = board("1,3,3,3,4", &model);
        assert_eq!(board.advance(0, u64::MAX, Budget::unlimited()).generations, u64::MAX);
        assert_holds(&board, &model, "for ever");
    }
}

#[test]
fn edits_and_reads_agree_with_a_model() {
    let mut rng = Rng::with_seed(4);
    let text = "R2,C256,S1,B1";
    let (mut edited, mut model) = (board(text, &Model::new()), Model::new());
    for round in 0..60 {
        for _ in 0..20 {
            let known = model.keys().nth(rng.usize(..=2 * model.len())).copied();
            let (y, x) = known.unwrap_or((rng.i64(-20..20), rng.i64(-300..300)));
            let state = if known.is_some() { 0 } else { rng.u8(1..) };
            edited.set_state(Cell::new(x, y), state).unwrap();
            model.insert((y, x), state);
            model.retain(|_, state| *state != 0);
        }
        assert_holds(&edited, &model, "after edits");
        let mut loaded = board(text, &model);
        assert_eq!(edited.fingerprint(), loaded.fingerprint());
        loaded.set_state(Cell::new(0, 30), 1).unwrap();
        assert_ne!(edited.fingerprint(), loaded.fingerprint());

        let (origin, scale) = (Cell::new(rng.i64(-400..0), rng.i64(-30..0)), [1, 3, 16, 1000][round % 4]);
        let [mut counts, mut samples] =
            [(); 2].map(|()| Bins::<u8>::new(origin, 150, 20, scale as u64).unwrap());
        edited.count_into(&mut counts);
        edited.sample_into(&mut samples);
        let mut expected = vec![Vec::new(); 150 * 20];
        for (&(y, x), &state) in
            model.iter().filter(|&(&(y, x), _)| counts.cells.unwrap().contains(Cell::new(x, y)))
        {
            expected[((y - origin.y) / scale * 150 + (x - origin.x) / scale) as usize].push(state);
        }
        for ((states, &count), sample) in expected.iter().zip(&counts.counts).zip(&samples.counts) {
            assert_eq!(usize::from(count), states.len().min(255));
            assert!(states.contains(sample) || states.is_empty() && *sample == 0);
        }
    }
}
