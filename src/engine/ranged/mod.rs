//! The engine for Larger than Life: a byte a cell, and running sums.
//!
//! A generation is a [`Layer`]: the board is cut into blocks several times the range, and each block that
//! has cells keeps a [`Patch`] only as large as they need. A step lays out the next layer round the cells
//! of this one, and a [`Sweep`] then fills each patch from the top down. The present layer is only read,
//! so a step can be paused, or given up, at any point.

mod layer;
mod load;
mod patch;
mod read;
mod rows;
mod stencil;
mod step;
mod sweep;
#[cfg(test)]
mod tests;

use super::OutOfMemory;
use crate::geometry::{Cell, Rect};
use crate::pattern::Cells;
use crate::rule::{Grid, Ranged, State};
use layer::Layer;
use patch::Patch;
use stencil::Stencil;
use step::Step;
use sweep::Sweep;

pub(super) struct RangedBoard {
    rule: &'static Ranged,
    grid: Option<Grid>,
    max_bytes: usize,
    now: Layer,
    /// A step that ran out of time.
    paused: Option<Step>,
    /// Made at the first step, since that takes a while at a long range.
    sweep: Option<Box<dyn Sweep>>,
}

impl RangedBoard {
    /// What [`RangedBoard::new`] will take. An error exactly if that would pass `max_bytes`.
    pub fn bytes_to_load(cells: &Cells, rule: &Ranged, max_bytes: usize) -> Result<usize, OutOfMemory> {
        Ok(Layer::laid_out_for(cells, rule, max_bytes)?.bytes())
    }

    /// The cells are within the grid, which has passed [`Ranged::fit_grid`], and their states are the rule's.
    pub fn new(
        cells: &Cells,
        rule: &'static Ranged,
        grid: Option<Grid>,
        max_bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        let now = Layer::of_cells(cells, rule, max_bytes)?;
        Ok(Self { rule, grid, max_bytes, now, paused: None, sweep: None })
    }

    pub fn state(&self, cell: Cell) -> State {
        self.now.patch_at(cell).map_or(0, |patch| patch.state(cell))
    }

    pub fn set_state(&mut self, cell: Cell, state: State) -> Result<(), OutOfMemory> {
        if self.state(cell) == state {
            return Ok(());
        }
        self.paused = None;
        let spare = self.max_bytes.saturating_sub(self.bytes() - self.now.bytes());
        self.now.set_state(cell, state, spare).or_else(|OutOfMemory| {
            self.sweep = None;
            self.now.set_state(cell, state, self.max_bytes)
        })
    }

    /// Of the cells in any state but 0.
    pub fn population(&self) -> u64 {
        self.now.patches().iter().map(|patch| u64::from(patch.population())).sum()
    }

    pub fn envelope(&self) -> Option<Rect> {
        self.now.envelope()
    }

    /// Equal for equal boards, and almost never otherwise.
    pub fn fingerprint(&self) -> u64 {
        self.now.patches().iter().map(Patch::fingerprint).fold(0, u64::wrapping_add)
    }

    pub fn cells(&self) -> Cells {
        self.now.to_cells()
    }

    /// About how many squares of 32×32 the cells are spread over.
    pub fn size_in_tiles(&self) -> f64 {
        (self.now.bytes() / 1024) as f64
    }

    pub fn bytes(&self) -> usize {
        self.now.bytes()
            + self.paused.as_ref().map_or(0, |step| step.next.bytes())
            + self.sweep.as_ref().map_or(0, |sweep| sweep.bytes())
    }

    pub fn set_max_bytes(&mut self, max_bytes: usize) {
        self.max_bytes = max_bytes;
        if self.bytes() > max_bytes {
            (self.paused, self.sweep) = (None, None);
        }
    }
}

/// Makes `items` this long if it is not yet, without keeping what it holds.
fn make_room<T: Copy + Default>(items: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
    if items.len() < length {
        *items = Vec::new();
        items.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
        items.resize(length, T::default());
    }
    Ok(())
}
