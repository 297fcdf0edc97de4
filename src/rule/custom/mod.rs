//! Rules that are known by a name: tables and trees from `.rule` files, and those that are built in.

mod book;

pub use book::RuleBook;

use std::fmt;

use super::{Behaviour, Colour, Neighbours, State, Transition};
use crate::error::Result;

/// The built-in rule of this name, which has no grid and may be in any case.
pub(super) fn built_in(_name: &str) -> Option<Result<&'static Custom>> {
    None
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Custom {
    name: String,
    states: u16,
    file: Option<String>,
}

impl Custom {
    /// The text that it was read from, unless it is built in.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }
}

impl Behaviour for Custom {
    fn states(&self) -> usize {
        self.states.into()
    }

    fn state_name(&self, state: State) -> String {
        format!("state {state}")
    }

    fn colour(&self, state: State) -> Colour {
        Colour::distinct(state)
    }

    fn is_hexagonal(&self) -> bool {
        false
    }
}

impl Transition for Custom {
    fn next(&self, cells: Neighbours) -> State {
        cells[4]
    }
}

impl fmt::Display for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
