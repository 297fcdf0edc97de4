//! Marks the changes of the next generation in a frame of single cells.

use super::reading::states_around;
use crate::Universe;
use crate::protocol::{Region, shade};
use crate::rule::{Neighbours, SELF, State, Table, Transition, square_of};

/// Returns whether the rule allows it. `states` is empty on a two-state board.
pub(super) fn mark(universe: &Universe, region: Region, frame: &mut [u8], states: &[State]) -> bool {
    let rule = universe.rule();
    match (rule.transition(), rule.of_live_cells()) {
        (None, None) => return false,
        // The frame's outermost cells are off the screen.
        _ if region.columns < 3 => {}
        (Some(transition), _) => by_transition(universe, region, frame, states, transition),
        (None, Some(rule)) => {
            by_table(universe, region, frame, &rule.stored_tables()[universe.generation() as usize % 2])
        }
    }
    true
}

fn by_table(universe: &Universe, region: Region, frame: &mut [u8], table: &Table) {
    let bounds = universe.rule().bounds();
    let inside = bounds.grown(-1);
    let columns = region.columns as usize;
    let before = frame.to_vec();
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
                bounds.contains(cell)
                    && table.lives(square_of(states_around(universe, cell), |state| state != 0))
            };
            if lives != (square & SELF != 0) {
                frame[y * columns + x] = if lives { shade::BORN } else { shade::DYING };
            }
        }
    }
}

/// A live cell is marked as dying whatever other state it goes to. A change among marks is not shown.
fn by_transition(
    universe: &Universe,
    region: Region,
    frame: &mut [u8],
    states: &[State],
    transition: &dyn Transition,
) {
    let rule = universe.rule();
    let (bounds, live_bits) = (rule.bounds(), rule.behaviour().live_bits());
    let inside = bounds.grown(-1);
    let columns = region.columns as usize;
    let before = if states.is_empty() { &*frame } else { states }.to_vec();
    for y in 1..region.rows.saturating_sub(1) as usize {
        for x in 1..columns - 1 {
            let cell = region.origin.offset(x as i64, y as i64);
            let around: Neighbours = match inside.contains(cell) {
                true => {
                    std::array::from_fn(|place| before[(y + place / 3 - 1) * columns + x + place % 3 - 1])
                }
                false if bounds.contains(cell) => states_around(universe, cell),
                false => continue,
            };
            let next = if around == [0; 9] { 0 } else { transition.next(around) };
            if next != around[4] && (next | around[4]) & live_bits != 0 {
                frame[y * columns + x] = if around[4] & live_bits == 0 { shade::BORN } else { shade::DYING };
            }
        }
    }
}
