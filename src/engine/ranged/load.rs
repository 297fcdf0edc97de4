//! Unfolds [`Cells`] into a layer, and folds them up again.

use super::{Layer, OutOfMemory};
use crate::geometry::{Cell, Rect};
use crate::pattern::{Cells, StateDraft};
use crate::rule::{Ranged, State};
use crate::tree::{CENTRE, LEAF_SIDE};

impl Layer {
    /// Its blocks are aligned with the leaves, so that each leaf lies in one patch.
    pub fn laid_out_for(cells: &Cells, rule: &Ranged, max_bytes: usize) -> Result<Self, OutOfMemory> {
        let mut layer = Self::new(rule, CENTRE);
        for tree in cells.planes().iter().map(|plane| plane.tree()) {
            if tree.leaf_count() > (max_bytes / (LEAF_SIDE * LEAF_SIDE)) as u128 {
                return Err(OutOfMemory);
            }
            for (corner, _) in tree.leaves() {
                layer.claim(Rect::square(corner, LEAF_SIDE as u64), max_bytes)?;
            }
        }
        Ok(layer)
    }

    pub fn of_cells(cells: &Cells, rule: &Ranged, max_bytes: usize) -> Result<Self, OutOfMemory> {
        let mut layer = Self::laid_out_for(cells, rule, max_bytes)?;
        layer.patches_mut().iter_mut().try_for_each(|patch| patch.allocate())?;
        for (bit, plane) in cells.planes().iter().enumerate() {
            for (corner, leaf) in plane.tree().leaves() {
                let patch = layer.patch_at_mut(corner).expect("every leaf was claimed");
                for (y, bits) in (corner.y..).zip(leaf) {
                    for (x, state) in patch.row_mut(corner.x, y)[..LEAF_SIDE].iter_mut().enumerate() {
                        *state |= State::from(bits >> x & 1 != 0) << bit;
                    }
                }
            }
        }
        layer.patches_mut().iter_mut().for_each(|patch| patch.find_content(patch.area));
        Ok(layer)
    }

    pub fn to_cells(&self) -> Cells {
        let mut draft = StateDraft::default();
        for patch in self.patches() {
            let Some(content) = patch.content else { continue };
            for top in (content.top..=content.bottom).step_by(32) {
                for left in (content.left..=content.right).step_by(32) {
                    let corner = Cell::new(left, top);
                    let Some(part) = Rect::square(corner, 32).intersection(content) else { continue };
                    let mut square = [[0; 32]; 32];
                    for (row, y) in square.iter_mut().zip(top..=part.bottom) {
                        row[..part.width() as usize].copy_from_slice(patch.row(part, y));
                    }
                    let used = square.as_flattened().iter().fold(0, |all, state| all | state);
                    for bit in (0..8).filter(|bit| used >> bit & 1 != 0) {
                        draft.plane(bit).add_rows(corner, &square.each_ref().map(|row| bits_of(row, bit)));
                    }
                }
            }
        }
        draft.into()
    }
}

/// One bit of each state, with the first in bit 0.
fn bits_of(row: &[State; 32], bit: usize) -> u32 {
    row.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        // The product brings the lowest bit of each byte into the top byte.
        let lowest = u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101;
        bits << 8 | (lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    })
}
