//! Generations: a cell that does not survive ages through the higher states before it is gone.
//! Only state 1 counts as a neighbour, and only state 0 can give birth.

use std::fmt;

use super::life_like::square_of;
use super::{Behaviour, Colour, LifeLike, Neighbours, State, Transition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Generations {
    /// Without B0.
    pub base: LifeLike,
    /// From 3 to 256.
    pub states: u16,
}

/// Also for the other families whose cells decay.
pub(super) fn name_of_decay(state: State, states: usize) -> String {
    match state {
        0 => "dead".into(),
        1 => "alive".into(),
        _ if states == 3 => "dying".into(),
        _ => format!("dying {} of {}", state - 1, states - 2),
    }
}

impl Behaviour for Generations {
    fn states(&self) -> usize {
        self.states.into()
    }

    fn state_name(&self, state: State) -> String {
        name_of_decay(state, self.states())
    }

    fn colour(&self, state: State) -> Colour {
        Colour::of_decay(state, self.states())
    }

    fn is_hexagonal(&self) -> bool {
        self.base.is_hexagonal()
    }
}

impl Transition for Generations {
    fn next(&self, cells: Neighbours) -> State {
        match cells[4] {
            0 | 1 if self.base.table.lives(square_of(cells, |state| state == 1)) => 1,
            0 => 0,
            state => ((u16::from(state) + 1) % self.states) as State,
        }
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.base, self.states)
    }
}
