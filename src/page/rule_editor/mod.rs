//! The rule editor's logic: a rule's spelling as controls, and the spelling that a change to them gives.
//!
//! It keeps nothing. A [`Design`] is read afresh from the spelling, so the two cannot disagree. Every
//! [`Change`] gives a rule that can be run, by letting go of whatever does not fit with it.

mod near;
#[cfg(test)]
mod tests;
mod wide;

pub(crate) use near::Near;
pub(crate) use wide::Wide;

use super::rule_text;
use crate::geometry::Rect;
use crate::protocol::Soup;
use crate::rule::{Edges, Family, Grid, Marked, Marks, Neighbourhood, Rule, Shape};

#[derive(Clone)]
pub(crate) struct Design {
    pub law: Law,
    pub grid: Option<Grid>,
    marks: Option<Marks>,
}

/// What becomes of a cell.
#[derive(Clone)]
pub(crate) enum Law {
    Near(Near),
    Wide(Wide),
    /// The controls cannot show it, for this reason. A rule from a file has no `family` on the page.
    Other {
        spelling: String,
        family: Option<Family>,
        why: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Birth,
    Survival,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// A count of neighbours.
    Toggle(Side, u32),
    Least(Side, u32),
    Most(Side, u32),
    /// `None` is a wide one.
    Neighbourhood(Option<Neighbourhood>),
    Range(u32),
    /// The letter that follows a wide rule's `N`.
    Outline(char),
    States(u32),
    /// One of [`GRIDS`], and the width and height to give it if there are none yet.
    Grid(usize, [u32; 2]),
    Width(u32),
    Height(u32),
    TrackHistory(bool),
    /// Another law, on the same grid.
    Law(&'static str),
}

/// The name of each, and what happens at its edges. Wide rules run on the first three.
pub(crate) const GRIDS: [(&str, &str, Option<Shape>); 6] = [
    ("Endless", "", None),
    ("Torus", "What leaves one side comes back on the other.", Some(Shape::Torus)),
    ("Walled", "Nothing lives outside the grid.", Some(Shape::Plane)),
    (
        "Klein bottle",
        "The edges are joined, and one pair is mirrored.",
        Some(Shape::KleinBottle { twisted: Edges::TopAndBottom, is_shifted: false }),
    ),
    ("Cross-surface", "The edges are joined, and both pairs are mirrored.", Some(Shape::CrossSurface)),
    ("Sphere", "The top is joined to the left, and the bottom to the right.", Some(Shape::Sphere)),
];

impl Design {
    /// Reads what was typed, or the spelling of the board's rule, which is `on_board`.
    pub fn read(text: &str, on_board: &str) -> Self {
        let (name, grid) = rule_text::split(text);
        // A file may have taken a name that also stands for a spelling.
        let is_on_board = rule_text::name_of(on_board) == name;
        let is_from_file = |rule: &Rule| is_on_board && rule.behaviour().to_string() != name;
        match text.parse().ok().filter(|rule| !is_from_file(rule)) {
            Some(Rule { family: Family::Marked(Marked { base, marks }), grid }) => {
                Self { law: Law::of(Family::LifeLike(base)), grid, marks: Some(marks) }
            }
            Some(Rule { family, grid }) => Self { law: Law::of(family), grid, marks: None },
            None => {
                let law =
                    Law::Other { spelling: name.into(), family: None, why: "it comes from a rule file" };
                Self { law, grid: Grid::parse(grid).unwrap_or_default(), marks: None }
            }
        }
    }

    /// The spelling of the rule that this change gives.
    pub fn with(&self, change: Change) -> String {
        let mut design = self.clone();
        design.apply(change);
        let grid = design.grid.map(|grid| design.fitted(grid));
        match (design.law.family(), design.marks) {
            (Some(Family::LifeLike(base)), Some(marks)) if !base.alternates() => {
                Rule { family: Family::Marked(Marked { base, marks }), grid }.to_string()
            }
            (Some(family), _) => Rule { family, grid }.to_string(),
            (None, _) => design.law.spelling() + &grid.map_or(String::new(), |grid| grid.to_string()),
        }
    }

    fn apply(&mut self, change: Change) {
        match (change, &mut self.law, &mut self.grid) {
            (Change::TrackHistory(is_on), ..) => self.marks = is_on.then_some(Marks::History),
            (Change::Law(spelling), law, _) => *law = Self::read(spelling, "").law,
            (Change::Grid(index, fresh), _, grid) => {
                let old = grid.map_or([0; 2], |grid| [grid.width, grid.height]);
                let [width, height] = [0, 1].map(|n| if old[n] == 0 { fresh[n] } else { old[n] });
                *grid = GRIDS[index].2.map(|shape| Grid { shape, width, height });
            }
            (Change::Width(width), _, Some(grid)) => grid.width = width.clamp(1, Grid::LONGEST_SIDE),
            (Change::Height(height), _, Some(grid)) => grid.height = height.clamp(1, Grid::LONGEST_SIDE),
            // Counts mean nothing across so great a change, so it starts from a rule that is known to live.
            (Change::Neighbourhood(None), Law::Near(near), _) => {
                self.law = Law::Wide(Wide::bosco(near.states))
            }
            (Change::Neighbourhood(Some(_)), Law::Wide(wide), _) => {
                let mut near = Near::life(wide.states);
                near.apply(change);
                self.law = Law::Near(near);
            }
            (_, Law::Near(near), _) => near.apply(change),
            (_, Law::Wide(wide), _) => wide.apply(change),
            (_, Law::Other { .. }, _) => {}
        }
    }

    /// The nearest grid that can be spelled, and that the law runs on.
    fn fitted(&self, mut grid: Grid) -> Grid {
        if grid.shape == Shape::Sphere {
            grid.height = grid.width;
        }
        if let Some(Family::Ranged(rule)) = self.law.family() {
            let shape = if grid.is_plane() { Shape::Plane } else { Shape::Torus };
            return rule.fit_grid(Some(Grid { shape, ..grid })).ok().flatten().unwrap_or(grid);
        }
        // A shift is taken round the new side.
        Grid::parse(&grid.to_string()[1..]).ok().flatten().unwrap_or(grid)
    }

    /// How many of [`GRIDS`] it runs on.
    pub fn grid_choices(&self) -> usize {
        if matches!(self.law.family(), Some(Family::Ranged(_))) { 3 } else { GRIDS.len() }
    }

    /// Its place in [`GRIDS`], and a line about it.
    pub fn grid_kind(&self) -> (usize, &'static str) {
        let index = match self.grid.map(|grid| grid.shape) {
            None => 0,
            Some(Shape::Torus) => 1,
            Some(Shape::ShiftedTorus { .. }) => {
                return (1, "It wraps around with a shift, which only the rule's text can change.");
            }
            Some(Shape::Plane) => 2,
            Some(Shape::KleinBottle { .. }) => 3,
            Some(Shape::CrossSurface) => 4,
            Some(Shape::Sphere) => 5,
        };
        (index, GRIDS[index].1)
    }

    /// Whether history is being tracked, or why it cannot be.
    pub fn history(&self) -> Result<bool, &'static str> {
        match self.law.family() {
            Some(Family::LifeLike(base)) if base.alternates() => {
                Err("Not while empty space blinks on and off.")
            }
            Some(Family::LifeLike(_)) => Ok(self.marks.is_some()),
            Some(Family::Generations(_)) => Err("Only with two states."),
            Some(Family::Ranged(_)) => Err("Not with a wide neighbourhood."),
            _ => Err("Not under a rule that is a table of states."),
        }
    }
}

impl Law {
    fn of(family: Family) -> Self {
        let spelling = Rule { family, grid: None }.to_string();
        let (law, why) = match family {
            Family::LifeLike(base) => {
                (Near::of(base, 2).map(Self::Near), "it is not written as counts of neighbours")
            }
            Family::Generations(rule) => (
                Near::of(rule.base, rule.states.into()).map(Self::Near),
                "it is not written as counts of neighbours",
            ),
            Family::Ranged(rule) => (
                Wide::of(rule).map(Self::Wide),
                "they take one span of counts each for birth and survival, in a square, a circle or a diamond",
            ),
            _ => (None, "each of its states has laws of its own"),
        };
        law.unwrap_or(Self::Other { spelling, family: Some(family), why })
    }

    fn spelling(&self) -> String {
        match self {
            Self::Near(near) => near.spelling(),
            Self::Wide(wide) => wide.spelling(),
            Self::Other { spelling, .. } => spelling.clone(),
        }
    }

    fn family(&self) -> Option<Family> {
        match self {
            Self::Other { family, .. } => *family,
            _ => self.spelling().parse().ok().map(|rule: Rule| rule.family),
        }
    }

    /// As it is printed.
    pub fn name(&self) -> String {
        self.family().map_or_else(|| self.spelling(), |family| Rule { family, grid: None }.to_string())
    }
}

/// What the number of states means.
pub(crate) fn explain_states(states: u32) -> String {
    match states {
        2 => "Alive or dead. With more, cells fade before they go.".into(),
        3 => "A cell that dies takes a generation to fade.".into(),
        _ => format!("A cell that dies takes {} generations to fade.", states - 2),
    }
}

/// It fills a grid of moderate size, and is otherwise a patch.
pub(super) fn trial_soup(grid: Option<Rect>, seed: u64) -> Soup {
    let [width, height] = grid.map_or([u64::MAX; 2], |grid| [grid.width(), grid.height()]);
    let side = |cells| if cells <= 1000 { cells } else { 100 };
    Soup { width: side(width), height: side(height), density: 0.4, seed, wrap: None }
}
