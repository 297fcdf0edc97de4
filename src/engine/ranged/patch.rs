//! A rectangle of states, a byte each.

use std::cell::OnceCell;

use super::{OutOfMemory, make_room};
use crate::geometry::{Cell, Rect};
use crate::rule::State;

pub(super) struct Patch {
    pub area: Rect,
    /// The smallest rectangle that holds its cells in any state but 0.
    pub content: Option<Rect>,
    /// Row by row. There are none while the patch is only being laid out.
    states: Vec<State>,
    population: OnceCell<u32>,
}

pub(super) fn size_of_area(area: Rect) -> usize {
    (area.width() * area.height()) as usize
}

/// It does not stop early, so that it can be done in SIMD.
pub(super) fn is_blank(states: &[State]) -> bool {
    states.iter().fold(0, |all, state| all | state) == 0
}

pub(super) fn count_cells(states: &[State]) -> u32 {
    let count = |states: &[State]| states.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
    states.chunks(128).map(|states| u32::from(count(states))).sum()
}

impl Patch {
    pub fn new(area: Rect) -> Self {
        Self { area, content: None, states: Vec::new(), population: OnceCell::new() }
    }

    pub fn allocate(&mut self) -> Result<(), OutOfMemory> {
        make_room(&mut self.states, size_of_area(self.area))
    }

    fn index(&self, x: i64, y: i64) -> usize {
        (y - self.area.top) as usize * self.area.width() as usize + (x - self.area.left) as usize
    }

    /// Row `y`, in the columns of `part`.
    #[inline]
    pub fn row(&self, part: Rect, y: i64) -> &[State] {
        &self.states[self.index(part.left, y)..][..part.width() as usize]
    }

    /// Row `y` from `x` on. When the writing is over, call [`Patch::find_content`].
    #[inline]
    pub fn row_mut(&mut self, x: i64, y: i64) -> &mut [State] {
        let range = self.index(x, y)..self.index(self.area.right, y) + 1;
        &mut self.states[range]
    }

    pub fn state(&self, cell: Cell) -> State {
        if self.area.contains(cell) { self.states[self.index(cell.x, cell.y)] } else { 0 }
    }

    /// The cell is within its area.
    pub fn set_state(&mut self, cell: Cell, state: State) {
        self.row_mut(cell.x, cell.y)[0] = state;
        self.population.take();
        let spot = Rect::square(cell, 1);
        let content = self.content.unwrap_or(spot).union(spot);
        self.content = Some(content);
        if state == 0 && !content.grown(-1).contains(cell) {
            self.find_content(content);
        }
    }

    /// The same cells over another area, which holds them all.
    pub fn copied_to(&self, area: Rect) -> Result<Self, OutOfMemory> {
        let mut copy = Self { content: self.content, ..Self::new(area) };
        copy.allocate()?;
        if let Some(content) = self.content {
            for y in content.top..=content.bottom {
                copy.row_mut(content.left, y)[..content.width() as usize]
                    .copy_from_slice(self.row(content, y));
            }
        }
        Ok(copy)
    }

    /// All its cells are `within` this.
    pub fn find_content(&mut self, within: Rect) {
        let mut filled = (within.top..within.bottom + 1).filter(|&y| !is_blank(self.row(within, y)));
        self.content = filled.next().map(|top| {
            let bottom = filled.next_back().unwrap_or(top);
            // Only the margins that have been blank so far need a look.
            let (mut start, mut end) = (within.width() as usize, 0);
            for row in (top..bottom + 1).map(|y| self.row(within, y)) {
                if !is_blank(&row[..start]) {
                    start = row.iter().take_while(|&&state| state == 0).count();
                }
                if !is_blank(&row[end..]) {
                    end = row.len() - row.iter().rev().take_while(|&&state| state == 0).count();
                }
            }
            Rect { left: within.left + start as i64, top, right: within.left + end as i64 - 1, bottom }
        });
    }

    pub fn population(&self) -> u32 {
        *self.population.get_or_init(|| count_cells(&self.states))
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.content == other.content
            && self
                .content
                .is_none_or(|all| (all.top..=all.bottom).all(|y| self.row(all, y) == other.row(all, y)))
    }

    /// A sum over cells of the state times weights for the column and the row. Being a plain sum, it does
    /// not depend on how cells are cut into patches.
    pub fn fingerprint(&self) -> u64 {
        let Some(content) = self.content else { return 0 };
        let weight = |n: i64| {
            let product = (n as u64 ^ n as u64 >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let product =
                (product ^ product >> 31 ^ 0x2545_f491_4f6c_dd1d).wrapping_mul(0xd6e8_feb8_6659_fd93);
            product ^ product >> 29 | 1
        };
        let columns: Vec<u64> = (content.left..=content.right).map(|x| weight(x ^ i64::MIN)).collect();
        let of_row = |y| {
            let cells = self.row(content, y).iter().zip(&columns);
            let shares = cells.map(|(&state, weight)| weight.wrapping_mul(state.into()));
            shares.fold(0, u64::wrapping_add).wrapping_mul(weight(y))
        };
        (content.top..=content.bottom).map(of_row).fold(0, u64::wrapping_add)
    }
}
