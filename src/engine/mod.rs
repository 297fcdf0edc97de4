//! [`Universe`]: a board that can be read, edited and run.

mod budget;
mod settle;
mod tiles;

#[cfg(feature = "worker")]
pub(crate) use budget::system_clock;
pub use budget::{Budget, Progress, Stop};
pub use settle::Settled;

use crate::bins::{Bins, Count};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Rect};
use crate::kernel::AnyKernel;
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use settle::Watch;
use tiles::Tiles;

/// An endless board with a rule and a generation number.
pub struct Universe {
    rule: Rule,
    kernel: AnyKernel,
    generation: u64,
    tiles: Tiles,
    max_bytes: usize,
    /// Present only while every generation since it was made has been watched.
    watch: Option<Watch>,
}

impl Default for Universe {
    fn default() -> Self {
        Self::new(Rule::LIFE)
    }
}

impl Universe {
    /// The memory limit of a new board, in bytes.
    pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

    /// An empty board at generation 0.
    pub fn new(rule: Rule) -> Self {
        let max_bytes = Self::DEFAULT_MEMORY_LIMIT;
        Self {
            kernel: AnyKernel::new(&rule),
            rule,
            generation: 0,
            tiles: Tiles::new(max_bytes),
            max_bytes,
            watch: None,
        }
    }

    /// Replaces the cells, rule and generation with those of `pattern`.
    pub fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.tiles =
            Tiles::from_tree(pattern.cells.tree(), self.max_bytes).map_err(|_| Error::out_of_memory())?;
        (self.rule, self.kernel) = (*pattern.rule(), AnyKernel::new(pattern.rule()));
        (self.generation, self.watch) = (pattern.generation(), None);
        Ok(())
    }

    /// A copy of the cells, rule and generation.
    pub fn to_pattern(&self) -> Pattern {
        Pattern::new(self.tiles.draft().into(), self.rule, self.generation)
    }

    /// Removes every cell and goes back to generation 0. The rule stays.
    pub fn clear(&mut self) {
        (self.tiles, self.generation, self.watch) = (Tiles::new(self.max_bytes), 0, None);
    }

    /// The rule that the board runs.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Changes the rule and keeps the cells.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        (self.kernel, self.rule, self.watch) = (AnyKernel::new(&rule), rule, None);
        self.tiles.wake_all();
        Ok(())
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.tiles.population().into()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn envelope(&self) -> Option<Rect> {
        self.tiles.envelope()
    }

    /// Whether a cell is alive.
    pub fn get(&self, cell: Cell) -> bool {
        Rect::BOARD.contains(cell) && self.tiles.get(cell)
    }

    /// Makes a cell alive or dead.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<()> {
        if !Rect::BOARD.contains(cell) {
            return Err(Error::off_the_board());
        }
        self.watch = None;
        self.tiles.set(cell, alive).map_err(|_| Error::out_of_memory())
    }

    /// One byte a cell, row by row, from (`x0`, `y0`): 1 for alive and 0 for dead.
    pub fn read_region(&self, x0: i64, y0: i64, width: u32, height: u32) -> Result<Vec<u8>> {
        self.read_region_scale(x0, y0, width, height, 1)
    }

    /// The number of live cells in each of `width` × `height` bins, row by row: exact up to 255, and
    /// 255 beyond. A bin is `scale` × `scale` cells, and the first has its corner at (`x0`, `y0`).
    ///
    /// More than 2^28 bins, or a scale of 0, is an error.
    pub fn read_region_scale(
        &self,
        x0: i64,
        y0: i64,
        width: u32,
        height: u32,
        scale: u64,
    ) -> Result<Vec<u8>> {
        self.count(Bins::new(Cell::new(x0, y0), width, height, scale)?)
    }

    /// As [`Universe::read_region_scale`], but each byte is the live share of its bin in 255ths,
    /// rounded up, so that only an empty bin is 0. This is for bins too big for their counts to fit.
    pub fn read_region_density(
        &self,
        x0: i64,
        y0: i64,
        width: u32,
        height: u32,
        scale: u64,
    ) -> Result<Vec<u8>> {
        let counts: Vec<f32> = self.count(Bins::new(Cell::new(x0, y0), width, height, scale)?)?;
        let per_cell = 255.0 / (scale as f64 * scale as f64);
        Ok(counts.into_iter().map(|count| (f64::from(count) * per_cell).ceil() as u8).collect())
    }

    fn count<T: Count>(&self, mut bins: Bins<T>) -> Result<Vec<T>> {
        self.tiles.count_into(&mut bins);
        Ok(bins.counts)
    }

    /// Runs one generation.
    pub fn step(&mut self) -> Progress {
        self.advance(1, Budget::unlimited())
    }

    /// Runs up to `generations`, and says how many it ran and why it stopped.
    pub fn advance(&mut self, generations: u64, budget: Budget<'_>) -> Progress {
        self.watch = None;
        self.run(generations, budget)
    }

    /// As [`Universe::advance`], but stops with [`Stop::Settled`] once the whole board has died or
    /// repeats in place, with a period of up to 16,384. Confirming a period takes two turns of it.
    /// What has been seen carries over from call to call, until an edit or a plain `advance`.
    pub fn advance_until_settled(&mut self, generations: u64, budget: Budget<'_>) -> Progress {
        let mut done = 0;
        let mut settled = if self.watch.is_none() { self.observe() } else { None };
        let stop = loop {
            match settled {
                Some(settled) => break Stop::Settled(settled),
                None if done == generations => break Stop::Done,
                None if done > 0 && budget.is_spent() => break Stop::OutOfTime,
                None => {}
            }
            match self.run(1, budget).stop {
                Stop::Done => (done, settled) = (done + 1, self.observe()),
                stop => break stop,
            }
        };
        Progress { generations: done, stop }
    }

    fn observe(&mut self) -> Option<Settled> {
        let fingerprint = self.tiles.fingerprint();
        let settled = if self.population() == 0 {
            Some(Settled { generation: self.generation, period: 1, died: true })
        } else {
            let cells = || Cells::from(self.tiles.draft());
            self.watch.get_or_insert_default().observe(self.generation, fingerprint, cells)
        };
        self.watch.take_if(|_| settled.is_some());
        settled
    }

    fn run(&mut self, generations: u64, budget: Budget<'_>) -> Progress {
        let numbered = generations.min(u64::MAX - self.generation);
        let mut progress = self.tiles.advance(&self.kernel, numbered, budget);
        self.generation += progress.generations;
        if progress.stop == Stop::Done && numbered < generations {
            progress.stop = Stop::LastGeneration;
        }
        progress
    }

    /// The bytes that the board holds now.
    pub fn memory_used(&self) -> usize {
        self.tiles.bytes()
    }

    /// Limits the bytes that the board may grow to.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.max_bytes = bytes;
        self.tiles.set_max_bytes(bytes);
    }
}
