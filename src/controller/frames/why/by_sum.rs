//! Explains Larger than Life.

use super::{fate, life, under_b0, verdict};
use crate::Universe;
use crate::geometry::{Cell, Rect};
use crate::protocol::Why;
use crate::rule::Ranged;

/// A neighbourhood in more pieces than this is not outlined.
const MOST_PIECES: usize = 2500;

pub(super) fn explain(universe: &Universe, cell: Cell, ranged: &Ranged) -> Why {
    let (rule, generation) = (universe.rule(), universe.generation());
    let found = ranged.fate(cell, rule.grid, generation, &|cell| universe.state(cell));
    let is_alive = universe.state(cell) == 1;
    let seen = format!(
        "This {} cell counts {} in {}, so it {}",
        life(is_alive),
        found.count,
        ranged.neighbourhood_in_words(),
        fate(is_alive, found.next == 1, rule)
    );
    let clause = format!("{} {} in {}", found.count, verdict(found.is_listed), ranged.clause(found.is_alive));
    let sentence = match ranged.backgrounds(generation) {
        [false, false] => format!("{seen}: {clause}."),
        backgrounds => format!("{seen}. {}", under_b0(backgrounds, found.is_alive, &clause)),
    };
    let cells = ranged.neighbours(cell, rule.grid).map(|(cell, _)| Rect::square(cell, 1));
    let rows = joined(cells, |last, next| (next.top, next.left) == (last.top, last.right + 1));
    let is_below = |last: Rect, next: Rect| {
        (next.left, next.right, next.top) == (last.left, last.right, last.bottom + 1)
    };
    let pieces = joined(rows.into_iter(), is_below);
    let neighbours = if pieces.len() > MOST_PIECES { Vec::new() } else { pieces };
    Why { neighbours, sentence, plain_sentence: None }
}

/// Makes one rectangle of each series in which one continues the last.
fn joined(areas: impl Iterator<Item = Rect>, continues: fn(Rect, Rect) -> bool) -> Vec<Rect> {
    let mut joined: Vec<Rect> = Vec::new();
    for area in areas {
        match joined.last_mut() {
            Some(last) if continues(*last, area) => *last = last.union(area),
            _ => joined.push(area),
        }
    }
    joined
}
