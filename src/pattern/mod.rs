//! [`Pattern`]: an immutable set of cells with its rule and notes, and the files that hold one.

mod cells;
mod chars;
mod coords;
mod flat;
mod format;
mod gzip;
mod macrocell;
mod random;
mod rle;
mod runs;
mod text;

pub(crate) use cells::Cells;
pub use format::Format;

use std::fmt;

use crate::error::Result;
use crate::geometry::Rect;
use crate::rule::Rule;

/// Cells, with the rule and generation they belong to. A clone shares the cells.
#[derive(Clone, Default)]
pub struct Pattern {
    pub(crate) cells: Cells,
    rule: Rule,
    generation: u64,
}

impl Pattern {
    /// The size of the largest file that is read, in bytes.
    pub const MAX_FILE_BYTES: usize = 128 << 20;

    pub(crate) fn new(cells: Cells, rule: Rule, generation: u64) -> Self {
        Self { cells, rule, generation }
    }

    /// Reads a file. The format is recognised by the content.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self> {
        format::read(file.as_ref())
    }

    /// A soup centred on the origin, in which each cell is alive with a probability of `density`.
    /// The same arguments give the same cells on every platform and in every release.
    pub fn random(width: u64, height: u64, density: f64, seed: u64) -> Result<Self> {
        Ok(Self { cells: random::soup(width, height, density, seed)?.into(), ..Self::default() })
    }

    /// The text of a file.
    pub fn export(&self, format: Format) -> Result<String> {
        format::write(self, format)
    }

    /// The same cells under another rule.
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The rule; Life unless the file names another.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The generation number; 0 unless the file gives one.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.tree().population()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn envelope(&self) -> Option<Rect> {
        self.cells.tree().envelope()
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pattern({} cells, {}, generation {})", self.population(), self.rule, self.generation)
    }
}
