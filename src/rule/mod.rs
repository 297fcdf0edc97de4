//! A [`Rule`]: one of several families, and the grid that it runs on.
//!
//! Each family is a module that gives its spelling and implements [`Behaviour`]. Beyond this module
//! only the choice of a kernel, and the sentences that explain a rule, look at the [`Family`].

mod colour;
mod custom;
mod generations;
mod grid;
mod intern;
mod life_like;
mod marked;
mod names;
mod ranged;
mod spelling;

pub(crate) use colour::{Colour, Rgb};
pub(crate) use custom::Custom;
pub use custom::RuleBook;
pub(crate) use generations::Generations;
pub(crate) use grid::Grid;
pub(crate) use life_like::{LifeLike, SELF, Square, Table};
pub(crate) use marked::{Marked, Marks};
pub(crate) use ranged::Ranged;
#[cfg(any(test, feature = "page"))]
pub(crate) use {
    grid::{Edges, Shape},
    life_like::{Neighbourhood, square_of},
    names::is_same_name,
};

use std::fmt;

use crate::error::Result;
use crate::geometry::Rect;

/// What a cell holds. Empty space is 0.
pub(crate) type State = u8;

/// The states of a cell and its neighbours in reading order: NW, N, NE, W, the cell, E, SW, S, SE.
pub(crate) type Neighbours = [State; 9];

/// What every family says of a rule. It prints as Golly spells it, without the grid.
pub(crate) trait Behaviour: fmt::Display {
    /// From 2 to 256, counting state 0.
    fn states(&self) -> usize;

    /// A cell counts as alive if its state has one of these bits.
    fn live_bits(&self) -> State {
        State::MAX
    }

    /// Unless a family says otherwise, here and in [`Behaviour::colour`], the states above 1 are dying.
    fn state_name(&self, state: State) -> String {
        match (state, self.states()) {
            (0, _) => "dead".into(),
            (1, _) => "alive".into(),
            (_, 3) => "dying".into(),
            (_, states) => format!("dying {} of {}", state - 1, states - 2),
        }
    }

    /// Of any state but 0.
    fn colour(&self, state: State) -> Colour {
        Colour::of_decay(state, self.states())
    }

    /// The colour of state 0, if it is not the theme's.
    fn background(&self) -> Option<Rgb> {
        None
    }

    fn is_hexagonal(&self) -> bool;
}

/// A rule that sees one cell far, and can be run cell by cell.
pub(crate) trait Transition {
    /// Every state is one of the rule's. Nine zeros give zero.
    fn next(&self, cells: Neighbours) -> State;
}

/// The large ones are interned, so that a rule is `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    LifeLike(LifeLike),
    Generations(Generations),
    Marked(Marked),
    Ranged(&'static Ranged),
    Custom(&'static Custom),
}

/// A rule with up to 256 states, on an endless or a bounded grid.
///
/// It parses from any common spelling or name, and prints as Golly spells it. A rule that is given
/// by a `.rule` file comes from a [`RuleBook`].
///
/// ```
/// let rule: lifeboard::Rule = "23/36:t40".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T40,40");
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub(crate) family: Family,
    pub(crate) grid: Option<Grid>,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self { family: Family::LifeLike(LifeLike::LIFE), grid: None };

    /// How many states a cell can have, counting 0: from 2 to 256.
    pub fn states(&self) -> usize {
        self.behaviour().states()
    }

    /// The same rule on another grid. Larger than Life enlarges a small one, and refuses some shapes.
    pub(crate) fn on_grid(self, grid: Option<Grid>) -> Result<Self> {
        let grid = if let Family::Ranged(rule) = self.family { rule.fit_grid(grid)? } else { grid };
        Ok(Self { grid, ..self })
    }

    /// How many bits a state takes.
    pub(crate) fn planes(&self) -> usize {
        self.states().next_power_of_two().ilog2() as usize
    }

    pub(crate) fn behaviour(&self) -> &dyn Behaviour {
        match &self.family {
            Family::LifeLike(rule) => rule,
            Family::Generations(rule) => rule,
            Family::Marked(rule) => rule,
            Family::Ranged(rule) => *rule,
            Family::Custom(rule) => *rule,
        }
    }

    /// `None` for the rules that have engines of their own.
    pub(crate) fn transition(&self) -> Option<&dyn Transition> {
        match &self.family {
            Family::LifeLike(_) | Family::Ranged(_) => None,
            Family::Generations(rule) => Some(rule),
            Family::Marked(rule) => Some(rule),
            Family::Custom(rule) => Some(*rule),
        }
    }

    /// The two-state rule that the live cells follow, if they follow one.
    pub(crate) fn of_live_cells(&self) -> Option<LifeLike> {
        match self.family {
            Family::LifeLike(rule) | Family::Marked(Marked { base: rule, .. }) => Some(rule),
            _ => None,
        }
    }

    /// The text of the `.rule` file that it came from. A save or a link must carry it.
    pub(crate) fn file(&self) -> Option<&'static str> {
        match self.family {
            Family::Custom(rule) => rule.file(),
            _ => None,
        }
    }

    pub(crate) fn is_alive(&self, state: State) -> bool {
        state & self.behaviour().live_bits() != 0
    }

    /// Whether some states are only marks on dead cells.
    pub(crate) fn has_marks(&self) -> bool {
        self.behaviour().live_bits() != State::MAX
    }

    /// What a cell becomes when it goes from this rule to `other`. It keeps its state if that has a
    /// like meaning there, and is otherwise plainly alive or dead. A table's states may mean anything.
    pub(crate) fn carry(&self, state: State, other: &Self) -> State {
        let means_the_same = self.is_table() || other.is_table() || self.has_marks() == other.has_marks();
        if means_the_same && usize::from(state) < other.states() {
            state
        } else {
            self.is_alive(state).into()
        }
    }

    /// How far a cell sees, along either axis.
    pub(crate) fn range(&self) -> i64 {
        if let Family::Ranged(rule) = self.family { rule.range().into() } else { 1 }
    }

    /// Whether it is a table, a tree or built in.
    pub(crate) fn is_table(&self) -> bool {
        matches!(self.family, Family::Custom(_))
    }

    pub(crate) fn is_wireworld(&self) -> bool {
        matches!(self.family, Family::Custom(custom) if custom.is_wireworld())
    }

    /// HashLife knows no edges, and sees one cell far.
    pub(crate) fn needs_tiles(&self) -> bool {
        self.grid.is_some() || matches!(self.family, Family::Ranged(_))
    }

    /// Whether Golly cannot read its spelling. A rule that goes by a name may be a file there.
    pub(crate) fn is_foreign_to_golly(&self) -> bool {
        match self.family {
            Family::LifeLike(base) | Family::Generations(Generations { base, .. }) => {
                base.has_hexagonal_letters()
            }
            Family::Marked(Marked { base, .. }) => base.has_hexagonal_letters() || base.is_wolfram(),
            Family::Ranged(_) | Family::Custom(_) => false,
        }
    }

    /// Where cells can live.
    pub(crate) fn bounds(&self) -> Rect {
        self.grid.map_or(Rect::BOARD, |grid| grid.bounds())
    }

    /// Whether empty space is alive on odd generations and dead on even ones.
    pub(crate) fn alternates(&self) -> bool {
        match self.family {
            Family::LifeLike(rule) => rule.alternates(),
            Family::Ranged(rule) => rule.alternates(),
            _ => false,
        }
    }
}

impl From<LifeLike> for Rule {
    fn from(rule: LifeLike) -> Self {
        Self { family: Family::LifeLike(rule), grid: None }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
