//! Unfolds a tree into tiles, and tells beforehand what that will take.

use foldhash::HashSet;

use super::upkeep::{FEWEST_TILES, bytes_per_tile, grown_capacity};
use super::{OutOfMemory, TileCoord, Tiles};
use crate::engine::layout::Layout;
use crate::geometry::Cell;
use crate::pattern::Cells;
use crate::rule::State;
use crate::tree::{LEAF_SIDE, Leaf, Tree};

impl Tiles {
    pub fn from_cells(cells: &Cells, layout: Layout, max_bytes: usize) -> Result<Self, OutOfMemory> {
        let mut tiles = Self::new(layout, max_bytes);
        let mut leaves = vec![Leaf::default(); cells.planes().len()];
        for (corner, occupied) in cells.occupied().tree().leaves() {
            match cells.planes() {
                [_] => leaves[0] = *occupied,
                planes => leaves
                    .iter_mut()
                    .zip(planes)
                    .for_each(|(leaf, plane)| *leaf = *plane.tree().leaf_with(corner)),
            }
            tiles.add_leaves(corner, &leaves)?;
        }
        Ok(tiles)
    }

    /// Adds a square of 16×16, as a leaf for each plane. Only for tiles that have not been stepped:
    /// in the odd phase a leaf may straddle two columns.
    pub fn add_leaves(&mut self, corner: Cell, planes: &[Leaf]) -> Result<(), OutOfMemory> {
        self.highest_state = self.highest_state.max(highest_state(planes));
        let mut planes = planes.iter().enumerate();
        planes.try_for_each(|(plane, leaf)| {
            self.edit(plane, corner, &leaf.map(u32::from), |row, bits| row | bits)
        })
    }

    /// A tile holds four leaves at best.
    pub fn least_bytes_for(tree: Tree<'_>, layout: Layout) -> usize {
        (leaf_count(tree) / 4).saturating_mul(bytes_per_tile(layout))
    }

    /// The most that [`Tiles::from_cells`] will take. An error exactly if that would pass `max_bytes`.
    pub fn bytes_to_load(cells: &Cells, layout: Layout, max_bytes: usize) -> Result<usize, OutOfMemory> {
        let tree = cells.occupied().tree();
        let leaves = leaf_count(tree);
        let capacity_for = |tiles| capacity_for(tiles, layout, max_bytes);
        // A leaf touches two tiles at worst, so only a close call needs them counted.
        let capacity = capacity_for(leaves.saturating_mul(2)).or_else(|OutOfMemory| {
            capacity_for(leaves / 4)?;
            capacity_for(count_tiles(tree, max_bytes / bytes_per_tile(layout) + FEWEST_TILES)?)
        })?;
        Ok(capacity * bytes_per_tile(layout))
    }
}

/// From the top plane down, it keeps the cells that are still among the highest.
fn highest_state(planes: &[Leaf]) -> State {
    let mut candidates = [u16::MAX; LEAF_SIDE];
    planes.iter().rev().fold(0, |state, plane| {
        let with_bit: Leaf = std::array::from_fn(|y| candidates[y] & plane[y]);
        let is_set = with_bit.iter().any(|&row| row != 0);
        if is_set {
            candidates = with_bit;
        }
        state << 1 | State::from(is_set)
    })
}

fn leaf_count(tree: Tree<'_>) -> usize {
    usize::try_from(tree.leaf_count()).unwrap_or(usize::MAX)
}

/// The capacity that the arrays grow to, to hold this many tiles beside the absent one.
fn capacity_for(tiles: usize, layout: Layout, max_bytes: usize) -> Result<usize, OutOfMemory> {
    let mut capacity = FEWEST_TILES;
    while capacity <= tiles {
        let grown = grown_capacity(capacity, layout, max_bytes);
        if grown <= capacity {
            return Err(OutOfMemory);
        }
        capacity = grown;
    }
    Ok(capacity)
}

/// The number of tiles that are not empty, unless it is more than `most`.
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
