//! Moves the cells from one engine to the other, or copies them, in slices. The old engine holds the
//! board until the new one has all of it, so a hand-over can be dropped at any point.

use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Budget, OutOfMemory};
use crate::pattern::{Cells, Plane};
use crate::tree::{Blend, Leaves, Root, Store};

/// A few milliseconds of work.
const TILES_PER_SLICE: usize = 2048;

pub(super) struct ToHashLife {
    pub target: HashLife,
    next_tile: usize,
}

impl ToHashLife {
    pub fn new(mut target: HashLife) -> Self {
        target.clear();
        Self { target, next_tile: 0 }
    }

    /// Returns whether it is finished.
    pub fn resume(&mut self, source: &Tiles, budget: Budget<'_>) -> Result<bool, OutOfMemory> {
        if !self.target.do_upkeep(budget) {
            return Ok(false);
        }
        loop {
            let slice = self.next_tile..self.next_tile + TILES_PER_SLICE;
            self.next_tile = slice.end;
            self.target.blend(source.draft(slice), Blend::Union)?;
            if self.next_tile >= source.capacity() || budget.is_spent() {
                return Ok(self.next_tile >= source.capacity());
            }
        }
    }
}

pub(super) struct ToTiles {
    pub target: Tiles,
    leaves: Leaves,
}

impl ToTiles {
    pub fn new(source: &HashLife, max_bytes: usize) -> Self {
        Self { target: Tiles::new(max_bytes), leaves: Leaves::new(source.tree().root) }
    }

    /// Returns whether it is finished.
    pub fn resume(&mut self, source: &HashLife, budget: Budget<'_>) -> Result<bool, OutOfMemory> {
        loop {
            for _ in 0..4 * TILES_PER_SLICE {
                let Some((corner, leaf)) = self.leaves.next(source.tree().store) else { return Ok(true) };
                self.target.add_leaf(corner, source.tree().store.rows(leaf))?;
            }
            if budget.is_spent() {
                return Ok(false);
            }
        }
    }
}

pub(super) struct ToCells {
    store: Store,
    root: Root,
    next_tile: usize,
}

impl ToCells {
    pub fn new() -> Self {
        Self { store: Store::default(), root: Root::EMPTY, next_tile: 0 }
    }

    /// Returns whether it is finished.
    pub fn resume(&mut self, source: &Tiles, budget: Budget<'_>) -> bool {
        loop {
            let slice = self.next_tile..self.next_tile + TILES_PER_SLICE;
            self.next_tile = slice.end;
            let part = source.draft(slice).build(&mut self.store);
            self.root = self.store.blend(self.root, part, Blend::Union);
            if self.next_tile >= source.capacity() || budget.is_spent() {
                return self.next_tile >= source.capacity();
            }
        }
    }

    pub fn finish(self) -> Cells {
        Plane::new(self.store, self.root).into()
    }
}
