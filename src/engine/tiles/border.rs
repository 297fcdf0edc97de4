//! Bounded grids. Before a step, a torus has each side copied just outside the opposite one; after
//! it, whatever lies outside the grid is erased. Only the tiles on the border are looked at.

use super::{OutOfMemory, TileCoord, Tiles};
use crate::geometry::{Cell, low_bits};
use crate::kernel::Block;
use crate::rule::Grid;

pub(super) struct Border {
    grid: Grid,
    /// Every tile that is not wholly inside the grid's outermost cells.
    pub tiles: Vec<u32>,
}

impl Border {
    pub fn admit(&mut self, tile: u32, coord: TileCoord) {
        if !self.grid.bounds().covers(coord.area(0).union(coord.area(1)).grown(1)) {
            self.tiles.push(tile);
        }
    }
}

impl Tiles {
    /// No live cell may be outside it.
    pub fn set_grid(&mut self, grid: Option<Grid>) {
        let mut border = grid.map(|grid| Border { grid, tiles: Vec::new() });
        if let Some(border) = &mut border {
            self.live_tiles().for_each(|tile| border.admit(tile, self.coords[tile as usize]));
        }
        self.border = border;
    }

    pub(super) fn grid(&self) -> Option<Grid> {
        self.border.as_ref().map(|border| border.grid)
    }

    fn border_blocks(&self) -> impl Iterator<Item = (TileCoord, &Block)> {
        let tiles = self.border.iter().flat_map(|border| &border.tiles).map(|&tile| tile as usize);
        tiles
            .map(|tile| (self.coords[tile], &self.phases[self.now].blocks[tile]))
            .filter(|(_, block)| !block.is_empty())
    }

    pub(super) fn wrap_around(&mut self) -> Result<(), OutOfMemory> {
        let Some(grid) = self.grid().filter(|grid| grid.is_plain_torus()) else { return Ok(()) };
        let bounds = grid.bounds();
        let mut columns = Vec::new();
        for (coord, block) in self.border_blocks().filter(|_| grid.width > 0) {
            let area = coord.area(self.now);
            for (from, to) in [(bounds.left, bounds.right + 1), (bounds.right, bounds.left - 1)] {
                if (area.left..=area.right).contains(&from) {
                    columns.push((
                        Cell::new(to, area.top),
                        block.rows().map(|row| row >> (from - area.left) & 1),
                    ));
                }
            }
        }
        columns.iter().try_for_each(|(corner, rows)| self.edit(*corner, rows, |row, bits| row | bits))?;

        // The rows now include the copied columns, which takes care of the corners.
        let mut rows = Vec::new();
        for (coord, block) in self.border_blocks().filter(|_| grid.height > 0) {
            let area = coord.area(self.now);
            for (from, to) in [(bounds.top, bounds.bottom + 1), (bounds.bottom, bounds.top - 1)] {
                if (area.top..=area.bottom).contains(&from) {
                    rows.push((Cell::new(area.left, to), block.row((from - area.top) as usize)));
                }
            }
        }
        rows.into_iter().try_for_each(|(corner, row)| self.edit(corner, &[row], |row, bits| row | bits))
    }

    pub(super) fn erase_outside(&mut self) {
        let Some(grid) = self.grid() else { return };
        // An endless side ends at the board's edge, where a run must stop and not lose cells.
        let mut bounds = grid.bounds();
        let beyond = bounds.grown(2);
        match (grid.width, grid.height) {
            (0, _) => (bounds.left, bounds.right) = (beyond.left, beyond.right),
            (_, 0) => (bounds.top, bounds.bottom) = (beyond.top, beyond.bottom),
            _ => {}
        }
        let trim = |(coord, block): (TileCoord, &Block)| {
            let area = coord.area(self.now);
            let mut trimmed = Block::default();
            if let Some(kept) = area.intersection(bounds) {
                let mask = low_bits(kept.width() as u32) << (kept.left - area.left);
                for y in (kept.top - area.top) as usize..=(kept.bottom - area.top) as usize {
                    *trimmed.row_mut(y) = block.row(y) & mask;
                }
            }
            (trimmed != *block).then_some((coord, trimmed))
        };
        for (coord, trimmed) in self.border_blocks().filter_map(trim).collect::<Vec<_>>() {
            // The tile exists, so this needs no memory.
            _ = self.block_to_edit(coord).map(|block| *block = trimmed);
        }
    }
}
