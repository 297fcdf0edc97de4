//! Larger than Life and HROT: totalistic rules that see up to 500 cells far.

use std::fmt;

use super::generations::name_of_decay;
use super::{Behaviour, Colour, State};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Ranged {
    states: u16,
}

impl Ranged {
    pub fn alternates(&self) -> bool {
        false
    }
}

impl Behaviour for Ranged {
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
        false
    }
}

impl fmt::Display for Ranged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "C{}", self.states)
    }
}
