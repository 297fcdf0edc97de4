//! Rules that are known by a name: tables and trees from `.rule` files, and those that are built in.

mod book;
mod built_in;
mod file;
mod looks;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use book::RuleBook;
pub(super) use built_in::{built_in, investigator};
pub(super) use file::is_valid_name;

use std::{fmt, ptr};

use super::intern::Interner;
use super::{Behaviour, Colour, Neighbours, Rgb, State, Transition};
use built_in::{Ant, Investigator, VonNeumann};
use looks::Looks;

pub(crate) struct Custom {
    name: String,
    file: Option<String>,
    logic: Logic,
    looks: Looks,
}

enum Logic {
    Table(table::Rows),
    Tree(tree::Tree),
    WireWorld,
    Ant(Ant),
    VonNeumann(VonNeumann),
    Investigator(Investigator),
}

impl Custom {
    /// The text that it was read from, unless it is built in. It starts with `@RULE`, and each line
    /// ends with `\n`.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    pub fn is_wireworld(&self) -> bool {
        matches!(self.logic, Logic::WireWorld)
    }

    /// Only a table grows much larger than its file.
    pub fn share_of_limit(&self) -> f64 {
        if let Logic::Table(rows) = &self.logic { rows.share_of_limit() } else { 0.0 }
    }

    fn interned(self) -> &'static Self {
        static KNOWN: Interner<Custom> = Interner::new();
        KNOWN.intern(self)
    }
}

impl Behaviour for Custom {
    fn states(&self) -> usize {
        self.looks.states.len()
    }

    fn state_name(&self, state: State) -> String {
        self.looks.states[usize::from(state)].0.clone()
    }

    fn colour(&self, state: State) -> Colour {
        self.looks.states[usize::from(state)].1
    }

    fn background(&self) -> Option<Rgb> {
        self.looks.background
    }

    fn is_hexagonal(&self) -> bool {
        match &self.logic {
            Logic::Table(rows) => rows.is_hexagonal(),
            Logic::Investigator(rule) => rule.base.is_hexagonal(),
            _ => false,
        }
    }
}

impl Transition for Custom {
    fn next(&self, cells: Neighbours) -> State {
        match &self.logic {
            Logic::Table(rows) => rows.next(cells),
            Logic::Tree(tree) => tree.next(cells),
            Logic::WireWorld => built_in::wireworld::next(cells),
            Logic::Ant(ant) => ant.next(cells),
            Logic::VonNeumann(rule) => rule.next(cells),
            Logic::Investigator(rule) => rule.next(cells),
        }
    }
}

/// All else follows from the file, or from the name of a rule that has none.
impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other) || (self.name == other.name && self.file == other.file)
    }
}

impl Eq for Custom {}

impl fmt::Display for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
