//! Explains the rules that look at which of the nearest cells are alive.

use super::{alone, fate, life, name_of, under_b0, verdict};
use crate::Universe;
use crate::controller::frames::reading::{neighbour, states_around};
use crate::geometry::{Cell, Rect};
use crate::protocol::Why;
use crate::rule::{Generations, LifeLike, Marked, Rule, SELF, Square, Transition, square_of};

pub(super) fn of_two_states(universe: &Universe, cell: Cell, rule: &LifeLike) -> Why {
    explain(universe, cell, rule, square_of(states_around(universe, cell), |state| state % 2 == 1))
}

pub(super) fn of_generations(universe: &Universe, cell: Cell, rule: &Generations) -> Why {
    let around = states_around(universe, cell);
    let mut why = explain(universe, cell, &rule.base, square_of(around, |state| state == 1));
    if square_of(around, |state| state > 1) & rule.base.neighbourhood.cells() != 0 {
        why.sentence += " Dying cells do not count.";
    }
    why
}

pub(super) fn of_marked(universe: &Universe, cell: Cell, rule: &Marked) -> Why {
    let around = states_around(universe, cell);
    let (state, next) = (around[4], rule.next(around));
    let square = square_of(around, |state| state % 2 == 1);
    let mut why = of_two_states(universe, cell, &rule.base);
    // Only a wall can overrule the live cells.
    if rule.base.stored_lives(square) != (next % 2 == 1) {
        if state == next {
            return alone("This cell is a wall, where nothing is born.".into());
        }
        why.sentence = format!(
            "This {} cell touches a wall, so it {}.",
            life(state % 2 == 1),
            fate(state % 2 == 1, false, universe.rule())
        );
    }
    if state.max(next) > 1 {
        let verb = if state == next { "is still" } else { "is" };
        why.sentence += &format!(" Next it {verb} {}.", name_of(next, universe.rule()));
    }
    why
}

/// `shown` has the cells that are alive on the board, which under B0 may be the opposite of the truth.
fn explain(universe: &Universe, cell: Cell, rule: &LifeLike, shown: Square) -> Why {
    let around = rule.neighbourhood.cells();
    let is_alive = shown & SELF != 0;
    let lives = rule.stored_tables()[universe.generation() as usize % 2].lives(shown);
    let count = (shown & around).count_ones();
    let seen = format!(
        "This {} cell has {count} live neighbour{}, so it {}",
        life(is_alive),
        if count == 1 { "" } else { "s" },
        fate(is_alive, lives, universe.rule())
    );
    let sentence = if rule.table.lives(0) {
        let is_inverted = !rule.alternates() || universe.generation() % 2 == 1;
        let square = if is_inverted { shown ^ 0x1ff } else { shown };
        let backgrounds = [is_inverted, !(is_inverted && rule.alternates())];
        format!("{seen}. {}", under_b0(backgrounds, square & SELF != 0, &clause(rule, square)))
    } else {
        format!("{seen}: {}.", clause(rule, shown))
    };
    let places = (0..9).filter(|place| around >> place & 1 != 0);
    Why {
        neighbours: places.map(|place| Rect::square(neighbour(universe, cell, place), 1)).collect(),
        sentence,
        plain_sentence: (*universe.rule() == Rule::LIFE).then(|| seen + "."),
    }
}

/// The part of the rule that decides a square, such as "3 is in B3".
fn clause(rule: &LifeLike, square: Square) -> String {
    let Some([birth, survival]) = rule.conditions() else {
        return "the rule lists what follows from each arrangement, whatever the count".into();
    };
    let (letter, side) = if square & SELF == 0 { ('B', birth) } else { ('S', survival) };
    let count = (square & rule.neighbourhood.cells()).count_ones();
    let has_letters = side
        .split_once(&count.to_string())
        .is_some_and(|(_, rest)| rest.starts_with(|c: char| !c.is_ascii_digit()));
    let shape =
        rule.neighbourhood.letter_of(square).filter(|_| has_letters).map(String::from).unwrap_or_default();
    format!("{count}{shape} {} in {letter}{side}", verdict(rule.table.lives(square)))
}
