//! A table, a tree or a built-in machine gives no reasons. What can be told is which neighbours matter.

use super::name_of;
use crate::Universe;
use crate::controller::frames::reading::{neighbour, states_around};
use crate::geometry::{Cell, Rect};
use crate::protocol::Why;
use crate::rule::{State, Transition};

pub(super) fn explain(universe: &Universe, cell: Cell, cases: &dyn Transition) -> Why {
    let rule = universe.rule();
    let around = states_around(universe, cell);
    let next = cases.next(around);
    let matters = |&place: &usize| {
        (0..=State::MAX).take(rule.states()).any(|state| {
            let mut changed = around;
            changed[place] = state;
            cases.next(changed) != next
        })
    };
    let places = (0..9).filter(|&place| place != 4).filter(matters);
    let neighbours: Vec<Rect> =
        places.map(|place| Rect::square(neighbour(universe, cell, place), 1)).collect();
    let sentence = format!(
        "This cell is {}, and {} {} next. The lens cannot give this rule's reasons, but {}.",
        name_of(around[4], rule),
        if next == around[4] { "is still" } else { "is" },
        name_of(next, rule),
        match neighbours.is_empty() {
            true => "no change to one neighbour would alter that",
            false => "it outlines each neighbour that could alter that",
        }
    );
    Why { neighbours, sentence, plain_sentence: None }
}
