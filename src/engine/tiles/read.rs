//! Questions about the present phase.

use std::cell::RefMut;

use super::{Tally, TileCoord, Tiles};
use crate::bins::{Bins, Count};
use crate::geometry::{Cell, Rect};
use crate::kernel::Block;
use crate::tree::Draft;

impl Tiles {
    fn block(&self, tile: u32) -> &Block {
        &self.phases[self.now].blocks[tile as usize]
    }

    fn area(&self, tile: u32) -> Rect {
        self.coords[tile as usize].area(self.now)
    }

    fn tally(&self, corner_of: Option<&dyn Fn(usize) -> Cell>) -> RefMut<'_, Tally> {
        let phase = &self.phases[self.now];
        let mut tally = phase.tally.borrow_mut();
        if std::mem::take(&mut tally.was_stepped_into) {
            self.phases[1 - self.now].awake.list.iter().for_each(|&tile| tally.stale.insert(tile));
        }
        tally.refresh(&phase.blocks, corner_of);
        tally
    }

    pub fn get(&self, cell: Cell) -> bool {
        self.numbers.get(&TileCoord::holding(cell, self.now)).is_some_and(|&tile| {
            let area = self.area(tile);
            self.block(tile).row((cell.y - area.top) as usize) >> (cell.x - area.left) & 1 != 0
        })
    }

    pub fn population(&self) -> u64 {
        self.tally(None).population
    }

    /// Equal for equal boards, and almost never otherwise.
    pub fn fingerprint(&self) -> u64 {
        self.tally(Some(&|tile| self.area(tile as u32).corner())).fingerprint
    }

    pub fn envelope(&self) -> Option<Rect> {
        let tally = self.tally(None);
        let mut envelope: Option<Rect> = None;
        for tile in self.live_tiles().filter(|&tile| tally.counts[tile as usize] != 0) {
            let area = self.area(tile);
            if envelope.is_some_and(|envelope| envelope.covers(area)) {
                continue;
            }
            let rows = self.block(tile).rows();
            let columns = rows.iter().fold(0, |all, row| all | row);
            let filled = rows.iter().rev().fold(0, |all, &row| all << 1 | u32::from(row != 0));
            let cells = Rect {
                left: area.left + i64::from(columns.trailing_zeros()),
                top: area.top + i64::from(filled.trailing_zeros()),
                right: area.right - i64::from(columns.leading_zeros()),
                bottom: area.bottom - i64::from(filled.leading_zeros()),
            };
            envelope = Some(envelope.map_or(cells, |envelope| envelope.union(cells)));
        }
        envelope
    }

    pub fn count_into<T: Count>(&self, bins: &mut Bins<T>) {
        let Some(view) = bins.cells else { return };
        let tally = self.tally(None);
        let mut count = |tile: u32| match tally.counts[tile as usize] {
            0 => {}
            cells => match bins.holding(self.area(tile)) {
                Some(bin) => bin.add_cells(cells.into()),
                None => bins.add_rows(self.area(tile).corner(), &self.block(tile).rows()),
            },
        };
        let first = TileCoord::holding(view.corner(), self.now);
        let last = TileCoord::holding(Cell::new(view.right, view.bottom), self.now);
        // Look up each place in view, or go through the tiles, whichever is less work.
        if (last.x - first.x + 1).saturating_mul(last.y - first.y + 1) < self.numbers.len() as i64 / 2 {
            let places = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| TileCoord { x, y }));
            places.filter_map(|coord| self.numbers.get(&coord)).for_each(|&tile| count(tile));
        } else {
            self.live_tiles().filter(|&tile| view.intersection(self.area(tile)).is_some()).for_each(count);
        }
    }

    /// The cells of the tiles with these numbers.
    pub fn draft(&self, numbers: std::ops::Range<usize>) -> Draft {
        let mut draft = Draft::default();
        for tile in (numbers.start as u32..numbers.end.min(self.capacity()) as u32)
            .filter(|&tile| !self.block(tile).is_empty())
        {
            draft.add_rows(self.area(tile).corner(), &self.block(tile).rows());
        }
        draft
    }
}
