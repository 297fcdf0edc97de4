//! What happens to a cell next, and which part of the rule decides.

use crate::Universe;
use crate::geometry::Cell;
use crate::protocol::{Region, Why, shade};
use crate::rule::{SELF, Square, letter_of};

/// The cell at a bit of the square around `cell`, which on a torus may be across the seam.
fn neighbour(universe: &Universe, cell: Cell, bit: usize) -> Cell {
    let beside = cell.offset(bit as i64 % 3 - 1, bit as i64 / 3 - 1);
    universe.rule().grid.map_or(beside, |grid| grid.wrapped(beside))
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
    // Under B0 the cells that are shown may be the dead ones.
    let is_inverted = rule.table.lives(0) && (!rule.alternates() || universe.generation() % 2 == 1);
    let square = square_around(universe, cell) ^ if is_inverted { 0x1ff } else { 0 };
    let around = rule.neighbourhood.cells();
    let (is_alive, lives, count) =
        (square & SELF != 0, rule.table.lives(square), (square & around).count_ones());

    let spelling = rule.to_string();
    let side = spelling.split(['/', ':']).nth(is_alive.into()).unwrap_or("").trim_end_matches(['H', 'V']);
    let is_split = side
        .split_once(&count.to_string())
        .is_some_and(|(_, rest)| rest.starts_with(|c: char| !c.is_ascii_digit()));
    let shape = letter_of(square & around).filter(|_| is_split).map(String::from).unwrap_or_default();
    let fate = match (is_alive, lives) {
        (true, true) => "survives",
        (true, false) => "dies",
        (false, true) => "is born",
        (false, false) => "stays dead",
    };
    let sentence = format!(
        "This {} cell has {count} live neighbour{}, so it {fate}: {count}{shape} is {}in {side}.{}",
        if is_alive { "live" } else { "dead" },
        if count == 1 { "" } else { "s" },
        if lives { "" } else { "not " },
        if is_inverted {
            " (Empty space is alive just now, so the dead cells are the ones shown.)"
        } else {
            ""
        },
    );
    Why {
        neighbours: (0..9)
            .filter(|bit| around >> bit & 1 != 0)
            .map(|bit| neighbour(universe, cell, bit))
            .collect(),
        sentence,
    }
}

/// Marks the births and deaths of the next generation in a frame of single cells.
pub(super) fn preview(universe: &Universe, region: Region, frame: &mut [u8]) {
    let table = universe.rule().stored_tables()[universe.generation() as usize % 2];
    let (bounds, columns, before) = (universe.rule().bounds(), region.columns as usize, frame.to_vec());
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
