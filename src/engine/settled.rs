//! What a board has settled into. `analysis::settle` finds out.

use std::fmt;

use crate::number::with_commas;

/// What a board has settled into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settled {
    /// The first generation of the repeating state, among those that were watched.
    pub generation: u64,
    /// 1 for a board that is still or dead. Spaceships that are leaving do not count.
    pub period: u64,
    /// Whether no cell is left.
    pub died: bool,
    /// The number of spaceships that fly on for ever without hitting anything.
    pub leaving: u64,
    pub(crate) are_gliders: bool,
    /// The generation before this one was not watched.
    pub(crate) may_be_earlier: bool,
}

impl Settled {
    pub(crate) fn in_place(generation: u64, period: u64) -> Self {
        Self { generation, period, died: false, leaving: 0, are_gliders: false, may_be_earlier: false }
    }
}

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generation = with_commas(self.generation) + if self.may_be_earlier { " or earlier" } else { "" };
        match self.period {
            _ if self.died => write!(f, "died out at generation {generation}"),
            _ if self.leaving > 0 => {
                let ship = if self.are_gliders { "glider" } else { "spaceship" };
                let count = with_commas(self.leaving);
                let plural = if self.leaving == 1 { "" } else { "s" };
                write!(f, "at generation {generation}, with {count} {ship}{plural} leaving")
            }
            1 => write!(f, "still from generation {generation}"),
            period => write!(f, "repeats with period {} from generation {generation}", with_commas(period)),
        }
    }
}
