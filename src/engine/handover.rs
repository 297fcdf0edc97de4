//! Moves the cells from one engine to the other, or copies them, in slices. The old engine holds the
//! board until the new one has all of it, so a hand-over can be dropped at any point.

use super::hashlife::HashLife;
use super::layout::{Layout, MOST_PLANES};
use super::tiles::Tiles;
use super::{Budget, OutOfMemory};
use crate::pattern::{Cells, Plane};
use crate::tree::{Blend, Leaf, LeafKind, Leaves, Root, Store};

/// A few milliseconds of work.
fn tiles_per_slice(layout: Layout) -> usize {
    if layout.leaves == LeafKind::Bits { 2048 } else { 256 }
}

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
            let slice = self.next_tile..self.next_tile + tiles_per_slice(source.layout());
            self.next_tile = slice.end;
            self.target.add((0..source.layout().planes).map(|plane| source.draft(plane, slice.clone())))?;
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
    pub fn new(source: &HashLife, layout: Layout, max_bytes: usize) -> Self {
        Self { target: Tiles::new(layout, max_bytes), leaves: Leaves::new(source.tree().root) }
    }

    /// Returns whether it is finished.
    pub fn resume(&mut self, source: &HashLife, budget: Budget<'_>) -> Result<bool, OutOfMemory> {
        let (store, layout) = (source.tree().store, self.target.layout());
        loop {
            for _ in 0..4 * tiles_per_slice(layout) {
                let Some((corner, square)) = self.leaves.next(store) else { return Ok(true) };
                let mut planes = [Leaf::default(); MOST_PLANES];
                (0..layout.planes).for_each(|plane| planes[plane] = store.plane_of(square, plane));
                self.target.add_leaves(corner, &planes[..layout.planes])?;
            }
            if budget.is_spent() {
                return Ok(false);
            }
        }
    }
}

pub(super) struct ToCells {
    planes: Vec<(Store, Root)>,
    next_tile: usize,
}

impl ToCells {
    pub fn new(layout: Layout) -> Self {
        Self { planes: vec![(Store::default(), Root::EMPTY); layout.planes], next_tile: 0 }
    }

    /// Returns whether it is finished.
    pub fn resume(&mut self, source: &Tiles, budget: Budget<'_>) -> bool {
        loop {
            let slice = self.next_tile..self.next_tile + tiles_per_slice(source.layout());
            self.next_tile = slice.end;
            for (plane, (store, root)) in self.planes.iter_mut().enumerate() {
                let part = source.draft(plane, slice.clone()).build(store);
                *root = store.blend(*root, part, Blend::Union);
            }
            if self.next_tile >= source.capacity() || budget.is_spent() {
                return self.next_tile >= source.capacity();
            }
        }
    }

    pub fn finish(self) -> Cells {
        Cells::of_planes(self.planes.into_iter().map(|(store, root)| Plane::new(store, root)))
    }
}
