//! Changes to the cells of the present phase.

use super::{ABSENT, OutOfMemory, TileCoord, Tiles};
use crate::geometry::Cell;
use crate::kernel::Block;
use crate::rule::State;

impl Tiles {
    pub fn set_state(&mut self, cell: Cell, state: State) -> Result<(), OutOfMemory> {
        // Only the first plane that is touched can fail, for then the tile exists.
        let changed = self.state(cell) ^ state;
        for plane in (0..self.layout.planes).filter(|plane| changed >> plane & 1 != 0) {
            self.edit(plane, cell, &[1], |row, bit| row ^ bit)?;
        }
        self.highest_state = self.highest_state.max(state);
        Ok(())
    }

    /// Combines rows of bits with one plane of the board. They must not straddle two columns of tiles.
    pub(super) fn edit(
        &mut self,
        plane: usize,
        corner: Cell,
        rows: &[u32],
        combine: impl Fn(u32, u32) -> u32,
    ) -> Result<(), OutOfMemory> {
        let mut corner = corner;
        let mut rows = rows;
        while !rows.is_empty() {
            let coord = TileCoord::holding(corner, self.now);
            let area = coord.area(self.now);
            let (x, y) = ((corner.x - area.left) as u32, (corner.y - area.top) as usize);
            let (here, below) = rows.split_at(rows.len().min(Block::SIDE - y));
            if here.iter().any(|&bits| bits != 0) {
                let block = &mut self.blocks_to_edit(coord)?[plane];
                for (offset, bits) in here.iter().enumerate() {
                    *block.row_mut(y + offset) = combine(block.row(y + offset), bits << x);
                }
            }
            corner = corner.offset(0, here.len() as i64);
            rows = below;
        }
        Ok(())
    }

    /// The present blocks of a tile, with everything woken that a change to them could affect.
    pub(super) fn blocks_to_edit(&mut self, coord: TileCoord) -> Result<&mut [Block], OutOfMemory> {
        let tile = self.find_or_add(coord)?;
        let (now, other) = (self.now, 1 - self.now);
        let readers = self.phases[other].links[tile as usize].inputs;
        // The blocks are about to stop being the successors of the other ones.
        self.disturb(tile, other);
        self.disturb(tile, now);
        for (reader, reader_coord) in readers.into_iter().zip(coord.inputs(other)) {
            let wanted = &mut self.phases[now].wanted;
            if reader != ABSENT {
                self.disturb(reader, now);
            } else if !wanted.iter().rev().take(3).any(|&wanted| wanted == reader_coord) {
                wanted.push(reader_coord);
            }
        }
        let phase = &mut self.phases[now];
        phase.tally.get_mut().stale.insert(tile);
        Ok(&mut phase.blocks[tile as usize * self.layout.planes..][..self.layout.planes])
    }
}
