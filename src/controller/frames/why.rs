//! What happens to a cell next, and which part of the rule decides.

use crate::Universe;
use crate::geometry::Cell;
use crate::protocol::{Region, Why, shade};
use crate::rule::{LifeLike, SELF, Square, letter_of};

/// The cell at a bit of the square around `cell`, which on a torus may be across the seam.
fn neighbour(universe: &Universe, cell: Cell, bit: usize) -> Cell {
    let beside = cell.offset(bit as i64 % 3 - 1, bit as i64 / 3 - 1);
    universe.rule().grid.and_then(|grid| grid.source(beside)).unwrap_or(beside)
}

fn square_around(universe: &Universe, cell: Cell) -> Square {
    (0..9).fold(0, |square, bit| square | usize::from(universe.get(neighbour(universe, cell, bit))) << bit)
}

pub(super) fn explain(universe: &Universe, cell: Cell) -> Why {
    let rule = universe.rule();
    if !rule.bounds().contains(cell) {
        return Why {
            neighbours: Vec::new(),
            sentence: "This cell is outside the grid, where nothing lives.".into(),
        };
    }
    let rule = &rule.of_live_cells().unwrap_or(LifeLike::LIFE);
    let shown = square_around(universe, cell);
    let around = rule.neighbourhood.cells();
    let is_alive = shown & SELF != 0;
    let fate = match (is_alive, rule.stored_tables()[universe.generation() as usize % 2].lives(shown)) {
        (true, true) => "survives",
        (true, false) => "dies",
        (false, true) => "is born",
        (false, false) => "stays dead",
    };
    let count = (shown & around).count_ones();
    let plural = if count == 1 { "" } else { "s" };
    let seen = format!("This {} cell has {count} live neighbour{plural}, so it {fate}", state_name(shown));
    let sentence = if rule.table.lives(0) {
        let is_background_alive = !rule.alternates() || universe.generation() % 2 == 1;
        let square = if is_background_alive { shown ^ 0x1ff } else { shown };
        format!(
            "{seen}. Under B0 the board shows where cells differ from empty space, which is {} now and {} \
             next. To the rule this cell is {}, and {}.",
            state_name(if is_background_alive { SELF } else { 0 }),
            state_name(if is_background_alive && rule.alternates() { 0 } else { SELF }),
            state_name(square),
            clause(rule, square),
        )
    } else {
        format!("{seen}: {}.", clause(rule, shown))
    };
    let bits = (0..9).filter(|bit| around >> bit & 1 != 0);
    Why { neighbours: bits.map(|bit| neighbour(universe, cell, bit)).collect(), sentence }
}

fn state_name(square: Square) -> &'static str {
    if square & SELF != 0 { "live" } else { "dead" }
}

/// The part of the rule that decides a square, such as "3 is in B3".
fn clause(rule: &LifeLike, square: Square) -> String {
    let neighbours = square & rule.neighbourhood.cells();
    let count = neighbours.count_ones();
    let spelling = rule.to_string();
    let side = spelling.split(['/', ':']).nth((square & SELF != 0).into()).unwrap_or("");
    let side = side.trim_end_matches(['H', 'V']);
    let has_letters = side
        .split_once(&count.to_string())
        .is_some_and(|(_, rest)| rest.starts_with(|c: char| !c.is_ascii_digit()));
    let shape = letter_of(neighbours).filter(|_| has_letters).map(String::from).unwrap_or_default();
    let verdict = if rule.table.lives(square) { "is" } else { "is not" };
    format!("{count}{shape} {verdict} in {side}")
}

/// Marks the births and deaths of the next generation in a frame of single cells.
pub(super) fn preview(universe: &Universe, region: Region, frame: &mut [u8]) {
    let table = universe.rule().of_live_cells().unwrap_or(LifeLike::LIFE).stored_tables()
        [universe.generation() as usize % 2];
    let bounds = universe.rule().bounds();
    let columns = region.columns as usize;
    let before = frame.to_vec();
    let inside = bounds.grown(-1);
    // The frame's outermost cells are off the screen.
    if columns < 3 {
        return;
    }
    for y in 1..region.rows.saturating_sub(1) as usize {
        let column = |x: usize| {
            usize::from(before[(y - 1) * columns + x] << 2 | before[y * columns + x] << 5)
                | usize::from(before[(y + 1) * columns + x]) << 8
        };
        let mut square = column(0) >> 1 | column(1);
        for x in 1..columns - 1 {
            square = square >> 1 & 0b011_011_011 | column(x + 1);
            let cell = region.origin.offset(x as i64, y as i64);
            let lives = if inside.contains(cell) {
                table.lives(square)
            } else {
                bounds.contains(cell) && table.lives(square_around(universe, cell))
            };
            if lives != (square & SELF != 0) {
                frame[y * columns + x] = if lives { shade::BORN } else { shade::DYING };
            }
        }
    }
}
