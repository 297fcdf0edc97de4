//! [`Pattern`]: an immutable set of cells with its rule and notes, and the files that hold one.

pub(crate) mod apgcode;
mod bundle;
mod cells;
mod chars;
mod coords;
mod dblife;
mod flat;
mod format;
pub(crate) mod gzip;
mod letters;
mod life;
mod lines;
mod macrocell;
mod mcell;
mod notes;
mod pairs;
mod plaintext;
mod plane;
mod random;
mod recognise;
mod rle;
mod rules;
mod runs;
mod surroundings;
mod text;
mod warnings;
mod zip;

pub use bundle::Bundle;
pub(crate) use cells::{Cells, StateDraft, bits_for};
pub use format::Format;
pub(crate) use notes::Notes;
pub(crate) use plane::Plane;

use std::{fmt, str::FromStr, sync::Arc};

use crate::error::{Error, Result};
use crate::geometry::{Cell, Rect};
use crate::number::with_commas;
use crate::rule::{Family, Marked, Rule, RuleBook, State};
use crate::script::Script;
use crate::tree::Draft;

/// How the warning about a file that stops short begins.
const CUT_OFF: &str = "the file looks cut off";

/// Cells, with the rule and generation they belong to. A clone shares the cells.
///
/// Two are equal if they have the same states in the same places, and the same rule and generation.
/// Names and comments do not count.
#[derive(Clone, Default)]
pub struct Pattern {
    pub(crate) cells: Cells,
    rule: Rule,
    generation: u64,
    pub(crate) notes: Arc<Notes>,
    pub(crate) warnings: Vec<String>,
}

impl Pattern {
    /// The size of the largest file that is read, in bytes.
    pub const MAX_FILE_BYTES: usize = 128 << 20;

    pub(crate) fn new(cells: Cells, rule: Rule, generation: u64, notes: Arc<Notes>) -> Self {
        Self { cells, rule, generation, notes, warnings: Vec::new() }
    }

    fn notes_mut(&mut self) -> &mut Notes {
        Arc::make_mut(&mut self.notes)
    }

    /// Reads a file. The format is recognised by the content. It may be gzipped, or be a zip with one
    /// pattern in it; a [`Bundle`] takes one with several.
    ///
    /// A `.rule` file that comes with it is read as by [`RuleBook::add`], and so keeps its memory.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self> {
        Self::parse_with(file, &RuleBook::default())
    }

    /// As [`Pattern::parse`], for a file that may name a rule of `book`. A rule that comes with the file, after
    /// an RLE or in a zip, is preferred. If the rule is nowhere, [`Error::missing_rule`](crate::Error::missing_rule)
    /// names it.
    pub fn parse_with(file: impl AsRef<[u8]>, book: &RuleBook) -> Result<Self> {
        recognise::read(file.as_ref(), book)
    }

    /// A pattern of Life with these cells alive. They may come in any order, and more than once.
    ///
    /// ```
    /// use lifeboard::Pattern;
    ///
    /// let blinker = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)])?;
    /// assert_eq!(blinker.population(), 3);
    /// assert_eq!(Pattern::from_cells(blinker.cells())?, blinker);
    /// # Ok::<(), lifeboard::Error>(())
    /// ```
    pub fn from_cells(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Result<Self> {
        let mut draft = Draft::default();
        cells.into_iter().try_for_each(|cell| draft.add_run(cell.into(), 1))?;
        Ok(Self { cells: draft.into(), ..Self::default() })
    }

    /// A soup centred on the origin, in which each cell is alive with a probability of `density`.
    /// The same arguments give the same cells on every platform and in every release.
    pub fn random(width: u64, height: u64, density: f64, seed: u64) -> Result<Self> {
        Ok(Self { cells: random::soup(width, height, density, seed)?.into(), ..Self::default() })
    }

    /// As [`Pattern::random`], but a soup that a [`Universe`](crate::Universe) could not possibly hold in
    /// `max_bytes` is refused before it is made.
    pub fn random_within(width: u64, height: u64, density: f64, seed: u64, max_bytes: usize) -> Result<Self> {
        random::check(width, height, density)?;
        if random::least_bytes(width, height, density) > max_bytes as f64 {
            return Err(Error::out_of_memory());
        }
        Self::random(width, height, density, seed)
    }

    /// The same cells under another rule. If its grid is bounded and live cells lie outside it, they are
    /// centred on it; whatever still does is dropped, with a warning. A cell whose state has no like
    /// in the new rule becomes plainly alive or dead, with a warning too.
    pub fn with_rule(mut self, rule: Rule) -> Self {
        let old = self.rule;
        self.carry_states(old.states(), &rule, &|state| old.carry(state, &rule));
        self.rule = rule;
        if let Some(cells) = self.centred_on_grid() {
            self.cells = cells;
        }
        self.cropped_to_grid()
    }

    /// `None` if the live cells are on the grid already. Marks go along, but have no say: a long trail
    /// would push the live cells off it.
    fn centred_on_grid(&self) -> Option<Cells> {
        let live = self.envelope().filter(|&live| !self.rule.bounds().covers(live))?;
        let (all, place) = (self.extent()?, Rect::centred(live.width(), live.height()));
        let left = place.left.checked_sub(live.left - all.left)?;
        let top = place.top.checked_sub(live.top - all.top)?;
        self.cells.moved_to(Cell::new(left, top)).ok()
    }

    /// Only the states below `states` occur.
    fn carry_states(&mut self, states: usize, rule: &Rule, carry: &dyn Fn(State) -> State) {
        let carried = self.cells.mapped(states, carry);
        if !carried.is_shared_with(&self.cells) && carried != self.cells {
            self.warnings
                .push(format!("{rule} lacks some of the states; those cells are now plainly alive or dead"));
            self.cells = carried;
        }
    }

    fn cropped_to_grid(mut self) -> Self {
        if self.rule.grid.is_some() && self.extent().is_some_and(|cells| !self.rule.bounds().covers(cells)) {
            let before = self.cells.occupied().tree().population();
            self.cells = self.cells.cropped(self.rule.bounds());
            let dropped = with_commas(before - self.cells.occupied().tree().population());
            let what = if self.rule.has_marks() { "cells and marks" } else { "live cells" };
            self.warnings.push(format!("{what} outside the grid of {} were dropped: {dropped}", self.rule));
        }
        self
    }

    /// The name that the file gives.
    pub fn name(&self) -> Option<&str> {
        Some(&*self.notes.name).filter(|name| !name.is_empty())
    }

    /// The author that the file gives.
    pub fn author(&self) -> Option<&str> {
        Some(&*self.notes.author).filter(|author| !author.is_empty())
    }

    /// The file's comments, a line at a time.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.comments.lines()
    }

    pub(crate) fn script(&self) -> Script {
        self.notes.script()
    }

    /// Ways in which the pattern is not quite what its file meant, as sentences for the user.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The rule; Life unless the file names another.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The generation number; 0 unless the file gives one.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The cells that count as alive.
    pub(crate) fn live(&self) -> &Plane {
        if self.rule.has_marks() { &self.cells.planes()[0] } else { self.cells.occupied() }
    }

    /// Under History or Super, the live cells alone in the rule that they follow.
    pub(crate) fn without_marks(&self) -> Self {
        let Family::Marked(Marked { base, .. }) = self.rule.family else { return self.clone() };
        let rule = Rule { grid: self.rule.grid, ..base.into() };
        Self { cells: self.live().clone().into(), rule, ..self.clone() }
    }

    /// The state of a cell: 0 for empty space, and below [`Rule::states`].
    pub fn state(&self, cell: Cell) -> u8 {
        if Rect::BOARD.contains(cell) { self.cells.state(cell) } else { 0 }
    }

    /// The number of live cells. In History and Super rules those are the ones in odd states, and
    /// in other rules all that are not in state 0.
    pub fn population(&self) -> u128 {
        self.live().tree().population()
    }

    /// The cells that [`Pattern::population`] counts, in no particular order. They are found as they are
    /// asked for, so a few can be taken from a pattern of any size.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.live().tree().cells()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn envelope(&self) -> Option<Rect> {
        self.live().tree().envelope()
    }

    /// As [`Pattern::envelope`], but with the marks of a History or Super rule too.
    pub fn extent(&self) -> Option<Rect> {
        self.cells.extent()
    }
}

/// As [`Pattern::parse`].
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule && self.generation == other.generation && self.cells == other.cells
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pattern({} cells, {}, generation {})", self.population(), self.rule, self.generation)
    }
}
