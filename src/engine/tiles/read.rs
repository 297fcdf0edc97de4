//! Questions about the present phase.

use std::cell::RefMut;

use super::{Tally, TileCoord, Tiles};
use crate::bins::{Bins, Count};
use crate::geometry::{Cell, Rect};
use crate::kernel::Block;
use crate::pattern::Cells;
use crate::rule::State;
use crate::tree::Draft;

impl Tiles {
    /// The cells that are in any of the first so many planes.
    fn rows(&self, tile: u32, planes: usize) -> [u32; Block::SIDE] {
        Block::union(&self.blocks(tile, self.now)[..planes]).rows()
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
        tally.refresh(&phase.blocks, self.layout, corner_of);
        tally
    }

    pub fn state(&self, cell: Cell) -> State {
        self.numbers.get(&TileCoord::holding(cell, self.now)).map_or(0, |&tile| {
            let area = self.area(tile);
            state_in(self.blocks(tile, self.now), (cell.x - area.left) as usize, (cell.y - area.top) as usize)
        })
    }

    pub fn population(&self) -> u64 {
        self.tally(None).population
    }

    /// Equal for boards with equal live cells, and almost never otherwise.
    pub fn fingerprint(&self) -> u64 {
        self.tally(Some(&|tile| self.area(tile as u32).corner())).fingerprint
    }

    /// Of the live cells.
    pub fn envelope(&self) -> Option<Rect> {
        let tally = self.tally(None);
        self.bounds_of(self.layout.live_planes, &|tile| tally.counts[tile as usize] != 0)
    }

    /// Of the cells in any state but 0.
    pub fn extent(&self) -> Option<Rect> {
        if self.layout.live_planes == self.layout.planes {
            return self.envelope();
        }
        self.bounds_of(self.layout.planes, &|tile| !self.is_empty(tile, self.now))
    }

    /// Of the cells in the first so many planes. `has_any` says which tiles have some.
    fn bounds_of(&self, planes: usize, has_any: &dyn Fn(u32) -> bool) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        for tile in self.live_tiles() {
            let area = self.area(tile);
            if bounds.is_some_and(|bounds| bounds.covers(area)) || !has_any(tile) {
                continue;
            }
            let rows = self.rows(tile, planes);
            let columns = rows.iter().fold(0, |all, row| all | row);
            let filled = rows.iter().rev().fold(0, |all, &row| all << 1 | u32::from(row != 0));
            let cells = Rect {
                left: area.left + i64::from(columns.trailing_zeros()),
                top: area.top + i64::from(filled.trailing_zeros()),
                right: area.right - i64::from(columns.leading_zeros()),
                bottom: area.bottom - i64::from(filled.leading_zeros()),
            };
            bounds = Some(bounds.map_or(cells, |bounds| bounds.union(cells)));
        }
        bounds
    }

    pub fn count_into<T: Count>(&self, bins: &mut Bins<T>) {
        let tally = self.tally(None);
        self.for_each_within(bins.cells, |tile| match tally.counts[tile as usize] {
            0 => {}
            cells => match bins.holding(self.area(tile)) {
                Some(bin) => bin.add_cells(cells.into()),
                None => bins.add_rows(self.area(tile).corner(), &self.rows(tile, self.layout.live_planes)),
            },
        });
    }

    pub fn sample_into(&self, bins: &mut Bins<State>) {
        self.for_each_within(bins.cells, |tile| {
            let area = self.area(tile);
            if bins.holding(area).is_none_or(|bin| *bin == 0) {
                let blocks = self.blocks(tile, self.now);
                bins.sample_rows(area.corner(), &self.rows(tile, blocks.len()), &|x, y| {
                    state_in(blocks, x, y)
                });
            }
        });
    }

    fn for_each_within(&self, view: Option<Rect>, mut visit: impl FnMut(u32)) {
        let Some(view) = view else { return };
        let first = TileCoord::holding(view.corner(), self.now);
        let last = TileCoord::holding(Cell::new(view.right, view.bottom), self.now);
        // Look up each place in view, or go through the tiles, whichever is less work.
        if (last.x - first.x + 1).saturating_mul(last.y - first.y + 1) < self.numbers.len() as i64 / 2 {
            let places = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| TileCoord { x, y }));
            places.filter_map(|coord| self.numbers.get(&coord)).for_each(|&tile| visit(tile));
        } else {
            self.live_tiles().filter(|&tile| view.intersection(self.area(tile)).is_some()).for_each(visit);
        }
    }

    /// One plane of the tiles with these numbers.
    pub fn draft(&self, plane: usize, numbers: std::ops::Range<usize>) -> Draft {
        let mut draft = Draft::default();
        for tile in numbers.start as u32..numbers.end.min(self.capacity()) as u32 {
            let block = &self.blocks(tile, self.now)[plane];
            if !block.is_empty() {
                draft.add_rows(self.area(tile).corner(), &block.rows());
            }
        }
        draft
    }

    pub fn cells(&self) -> Cells {
        Cells::of_planes((0..self.layout.planes).map(|plane| self.draft(plane, 0..self.capacity()).into()))
    }
}

pub(super) fn state_in(planes: &[Block], x: usize, y: usize) -> State {
    planes.iter().rev().fold(0, |state, block| state << 1 | (block.row(y) >> x & 1) as State)
}
