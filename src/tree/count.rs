//! Counts a tree into bins, stopping at any node that lies within one bin.

use foldhash::HashMap;

use super::{CENTRE, Id, Square, Store, Tree};
use crate::bins::{Bins, Count};
use crate::geometry::{Rect, low_bits};

/// Below this level it is quicker to count a square again than to remember it.
const SMALLEST_REMEMBERED: u8 = 7;

impl Tree<'_> {
    pub fn count_into<T: Count>(self, bins: &mut Bins<T>) {
        let Some(view) = bins.cells else { return };
        let (column, row) = bins.place(view.corner());
        let scale = bins.scale;
        let on_grid = |first: i64, room: u64, grid: i64| {
            ((first - grid) as u64).wrapping_add(room).is_multiple_of(scale)
        };
        let is_aligned = scale.is_power_of_two()
            && on_grid(view.left, column.room, CENTRE.x)
            && on_grid(view.top, row.room, CENTRE.y);
        let bin_level =
            Some(scale.ilog2() as u8).filter(|&level| is_aligned && level >= self.store.leaf_level());
        Counter { store: self.store, bins, view, bin_level, known: HashMap::default() }
            .count(self.root.square());
    }
}

struct Counter<'a, T> {
    store: &'a Store,
    bins: &'a mut Bins<T>,
    view: Rect,
    /// The level whose squares are exactly the bins, if there is one. The page asks for such bins.
    bin_level: Option<u8>,
    /// The weight of a part of a square, counted from its corner. A regular pattern cut by a bin's
    /// side is cut the same way over and over.
    known: HashMap<(Id, Rect), f32>,
}

impl<T: Count> Counter<'_, T> {
    fn count(&mut self, square: Square) {
        let area = square.area();
        let Some(seen) = self.view.intersection(area).filter(|_| !square.id.is_empty()) else { return };
        if let Some(height) =
            self.bin_level.and_then(|level| square.level.checked_sub(level)).filter(|_| seen == area)
        {
            let (column, row) = self.bins.place(square.corner);
            self.count_aligned(square.id, height, column.bin, row.bin);
        } else if square.is_leaf(self.store) {
            let rows = self.store.live_rows(square.id).map(u32::from);
            self.bins.add_rows(square.corner, &rows[..1 << square.level]);
        } else if area.width() > self.bins.scale {
            square.quarters(self.store).into_iter().for_each(|quarter| self.count(quarter));
        } else {
            // It touches four bins at most.
            let (column, row) = self.bins.place(seen.corner());
            let halves = |first: i64, last: i64, room: u64| {
                let cut = first.saturating_add_unsigned(room).min(last + 1);
                [(first, cut - 1), (cut, last)]
                    .into_iter()
                    .enumerate()
                    .filter(|(_, (first, last))| first <= last)
            };
            for (down, (top, bottom)) in halves(seen.top, seen.bottom, row.room) {
                for (across, (left, right)) in halves(seen.left, seen.right, column.room) {
                    let weight = self.weight_within(square, Rect { left, top, right, bottom });
                    self.bins.at(column.bin + across, row.bin + down).add_weight(weight);
                }
            }
        }
    }

    fn count_aligned(&mut self, id: Id, height: u8, column: usize, row: usize) {
        if height == 0 {
            return self.bins.at(column, row).add_weight(self.store.weight(id));
        }
        let half = 1 << (height - 1);
        for (quarter, child) in
            self.store.children(id).into_iter().enumerate().filter(|(_, child)| !child.is_empty())
        {
            self.count_aligned(child, height - 1, column + quarter % 2 * half, row + quarter / 2 * half);
        }
    }

    fn weight_within(&mut self, square: Square, area: Rect) -> f32 {
        let Some(local) = square.part_within(area) else { return 0.0 };
        if area.covers(square.area()) {
            return self.store.weight(square.id);
        }
        if square.is_leaf(self.store) {
            let mask = (low_bits(local.width() as u32) << local.left) as u16;
            let rows = &self.store.live_rows(square.id)[local.top as usize..=local.bottom as usize];
            return rows.iter().map(|row| (row & mask).count_ones()).sum::<u32>() as f32;
        }
        if let Some(&weight) = self.known.get(&(square.id, local)) {
            return weight;
        }
        let weight =
            square.quarters(self.store).into_iter().map(|quarter| self.weight_within(quarter, area)).sum();
        if square.level >= SMALLEST_REMEMBERED {
            self.known.insert((square.id, local), weight);
        }
        weight
    }
}
