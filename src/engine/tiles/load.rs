//! Unfolds a tree into tiles, and tells beforehand what that will take.

use foldhash::HashSet;

use super::upkeep::{BYTES_PER_TILE, FEWEST_TILES, grown_capacity};
use super::{OutOfMemory, TileCoord, Tiles};
use crate::geometry::Cell;
use crate::tree::{LEAF_SIDE, Leaf, Tree};

impl Tiles {
    pub fn from_tree(tree: Tree<'_>, max_bytes: usize) -> Result<Self, OutOfMemory> {
        let mut tiles = Self::new(max_bytes);
        tree.leaves().try_for_each(|(corner, leaf)| tiles.add_leaf(corner, leaf))?;
        Ok(tiles)
    }

    /// Only for tiles that have not been stepped: in the odd phase a leaf may straddle two columns.
    pub fn add_leaf(&mut self, corner: Cell, leaf: &Leaf) -> Result<(), OutOfMemory> {
        self.edit(corner, &leaf.map(u32::from), |row, bits| row | bits)
    }

    /// A tile holds four leaves at best.
    pub fn least_bytes_for(tree: Tree<'_>) -> usize {
        (leaf_count(tree) / 4).saturating_mul(BYTES_PER_TILE)
    }

    /// The most that [`Tiles::from_tree`] will take. An error exactly if that would pass `max_bytes`.
    pub fn bytes_to_load(tree: Tree<'_>, max_bytes: usize) -> Result<usize, OutOfMemory> {
        let leaves = leaf_count(tree);
        // A leaf touches two tiles at worst, so only a close call needs them counted.
        let capacity = capacity_for(leaves.saturating_mul(2), max_bytes).or_else(|OutOfMemory| {
            capacity_for(leaves / 4, max_bytes)?;
            capacity_for(count_tiles(tree, max_bytes / BYTES_PER_TILE + FEWEST_TILES)?, max_bytes)
        })?;
        Ok(capacity * BYTES_PER_TILE)
    }
}

fn leaf_count(tree: Tree<'_>) -> usize {
    usize::try_from(tree.leaf_count()).unwrap_or(usize::MAX)
}

/// The capacity that the arrays grow to, to hold this many tiles beside the absent one.
fn capacity_for(tiles: usize, max_bytes: usize) -> Result<usize, OutOfMemory> {
    let mut capacity = FEWEST_TILES;
    while capacity <= tiles {
        let grown = grown_capacity(capacity, max_bytes);
        if grown <= capacity {
            return Err(OutOfMemory);
        }
        capacity = grown;
    }
    Ok(capacity)
}

/// The number of tiles that have a live cell, unless it is more than `most`.
fn count_tiles(tree: Tree<'_>, most: usize) -> Result<usize, OutOfMemory> {
    let mut coords = HashSet::default();
    for (corner, rows) in tree.leaves() {
        let filled_rows = (0..LEAF_SIDE).filter(|&y| rows[y] != 0);
        for y in [filled_rows.clone().next(), filled_rows.clone().next_back()].into_iter().flatten() {
            coords.insert(TileCoord::holding(corner.offset(0, y as i64), 0));
        }
        if coords.len() > most {
            return Err(OutOfMemory);
        }
    }
    Ok(coords.len())
}
