//! Bounded grids. Before a step, each edge is copied just outside the one that it is joined to; after
//! it, whatever lies outside the grid is erased. Only the tiles on the border are looked at.

use super::read::state_in;
use super::{OutOfMemory, TileCoord, Tiles};
use crate::geometry::{Cell, Rect, low_bits};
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

    fn border_tiles(&self) -> impl Iterator<Item = (TileCoord, &[Block])> {
        let tiles = self.border.iter().flat_map(|border| &border.tiles);
        tiles
            .filter(|&&tile| !self.is_empty(tile, self.now))
            .map(|&tile| (self.coords[tile as usize], self.blocks(tile, self.now)))
    }

    #[inline(never)]
    pub(super) fn join_edges(&mut self) -> Result<(), OutOfMemory> {
        match self.grid().filter(|grid| !grid.is_plane()) {
            None => Ok(()),
            Some(grid) if grid.is_plain_torus() => {
                (0..self.layout.planes).try_for_each(|plane| self.wrap_around(grid, plane))
            }
            Some(grid) => self.copy_edge_cells(grid),
        }
    }

    /// For any grid, a cell at a time.
    fn copy_edge_cells(&mut self, grid: Grid) -> Result<(), OutOfMemory> {
        let bounds = grid.bounds();
        let edges = [
            (Rect { bottom: bounds.top, ..bounds }, Cell::new(0, -1)),
            (Rect { top: bounds.bottom, ..bounds }, Cell::new(0, 1)),
            (Rect { right: bounds.left, ..bounds }, Cell::new(-1, 0)),
            (Rect { left: bounds.right, ..bounds }, Cell::new(1, 0)),
        ];
        let mut copies = Vec::new();
        for (coord, blocks) in self.border_tiles() {
            let area = coord.area(self.now);
            for (edge, outward) in edges {
                let Some(part) = edge.intersection(area) else { continue };
                for cell in (part.top..=part.bottom)
                    .flat_map(|y| (part.left..=part.right).map(move |x| Cell::new(x, y)))
                {
                    let state = state_in(blocks, (cell.x - area.left) as usize, (cell.y - area.top) as usize);
                    if state != 0 {
                        copies.extend(grid.image(cell, outward).map(|image| (image, state)));
                    }
                }
            }
        }
        let Rect { left, top, right, bottom } = bounds.grown(1);
        for corner in
            [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| Cell::new(x, y))
        {
            copies.extend(grid.source(corner).map(|source| (corner, self.state(source))));
        }
        copies.into_iter().try_for_each(|(cell, state)| self.set_state(cell, state))
    }

    /// For a plain torus, a row or a column of a tile at a time.
    fn wrap_around(&mut self, grid: Grid, plane: usize) -> Result<(), OutOfMemory> {
        let bounds = grid.bounds();
        let mut columns = Vec::new();
        for (coord, blocks) in self.border_tiles().filter(|_| grid.width > 0) {
            let area = coord.area(self.now);
            for (from, to) in [(bounds.left, bounds.right + 1), (bounds.right, bounds.left - 1)] {
                if (area.left..=area.right).contains(&from) {
                    columns.push((
                        Cell::new(to, area.top),
                        blocks[plane].rows().map(|row| row >> (from - area.left) & 1),
                    ));
                }
            }
        }
        columns
            .iter()
            .try_for_each(|(corner, rows)| self.edit(plane, *corner, rows, |row, bits| row | bits))?;

        // The rows now include the copied columns, which takes care of the corners.
        let mut rows = Vec::new();
        for (coord, blocks) in self.border_tiles().filter(|_| grid.height > 0) {
            let area = coord.area(self.now);
            for (from, to) in [(bounds.top, bounds.bottom + 1), (bounds.bottom, bounds.top - 1)] {
                if (area.top..=area.bottom).contains(&from) {
                    rows.push((Cell::new(area.left, to), blocks[plane].row((from - area.top) as usize)));
                }
            }
        }
        rows.into_iter()
            .try_for_each(|(corner, row)| self.edit(plane, corner, &[row], |row, bits| row | bits))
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
        let spilled = |(coord, blocks): (TileCoord, &[Block])| {
            let area = coord.area(self.now);
            let mut inside = Block::default();
            if let Some(kept) = area.intersection(bounds) {
                for y in (kept.top - area.top) as usize..=(kept.bottom - area.top) as usize {
                    *inside.row_mut(y) = low_bits(kept.width() as u32) << (kept.left - area.left);
                }
            }
            let outside = Block::union(blocks).zip(&inside, |cells, inside| cells & !inside);
            (!outside.is_empty()).then_some((coord, inside))
        };
        for (coord, inside) in self.border_tiles().filter_map(spilled).collect::<Vec<_>>() {
            // The tile exists, so this needs no memory.
            for block in self.blocks_to_edit(coord).unwrap_or_default() {
                *block = block.zip(&inside, |cells, inside| cells & inside);
            }
        }
    }
}
