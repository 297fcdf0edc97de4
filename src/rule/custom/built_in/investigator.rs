//! Investigator: a two-state rule with nineteen more states, which stay in place and act on what
//! touches them. Some are pairs that swap in each generation.

use super::Looks;
use crate::rule::life_like::square_of;
use crate::rule::{Colour, LifeLike, Neighbours, State};

/// Counts as a live neighbour of a dead cell.
const FOR_BIRTH: u8 = 1;
/// Counts as a live neighbour of a live cell.
const FOR_SURVIVAL: u8 = 2;
const ON: u8 = FOR_BIRTH | FOR_SURVIVAL;
const KILLS: u8 = 4;
const BREEDS: u8 = 8;
/// Nothing is born beside it without a neighbour in state 1.
const CATALYSES: u8 = 16;
const LIVES: u8 = 32;

/// The name of each state, what it does, and what it becomes.
const STATES: [(&str, u8, State); 21] = [
    ("dead", 0, 0),
    ("alive", ON | LIVES, 1),
    ("killer, on", ON | KILLS, 2),
    ("killer, off", KILLS, 3),
    ("always on", ON, 4),
    ("always off", 0, 5),
    ("blinking killer, on", ON | KILLS, 7),
    ("blinking killer, off", KILLS, 6),
    ("egg, on", ON | BREEDS, 8),
    ("egg, off", BREEDS, 9),
    ("blinking, on", ON, 11),
    ("blinking, off", 0, 10),
    ("blinking egg, on", ON | BREEDS, 13),
    ("blinking egg, off", BREEDS, 12),
    ("inverter", KILLS | BREEDS, 14),
    ("catalyst", ON | CATALYSES, 15),
    ("killer catalyst", ON | CATALYSES | KILLS, 16),
    ("on for births", FOR_BIRTH, 17),
    ("on for survival", FOR_SURVIVAL, 18),
    ("blinking, on for births", FOR_BIRTH, 20),
    ("blinking, on for survival", FOR_SURVIVAL, 19),
];

pub struct Investigator {
    /// It does not alternate.
    pub base: LifeLike,
}

impl Investigator {
    pub fn next(&self, cells: Neighbours) -> State {
        let effects = |state: State| STATES[usize::from(state)].1;
        let lives = |counted| self.base.stored_lives(square_of(cells, |state| effects(state) & counted != 0));
        let seen = (0..9).filter(|place| self.base.neighbourhood.cells() >> place & 1 != 0);
        let around = seen.fold(0, |around, place| around | effects(cells[place]));
        match cells[4] {
            0 if around & BREEDS != 0 => 1,
            0 => (around & (CATALYSES | LIVES) != CATALYSES && lives(FOR_BIRTH)).into(),
            1 => (around & KILLS == 0 && lives(FOR_SURVIVAL)).into(),
            state => STATES[usize::from(state)].2,
        }
    }

    pub(super) fn looks() -> Looks {
        Looks::from_fn(STATES.len(), &|state| (STATES[usize::from(state)].0.into(), Colour::distinct(state)))
    }
}
