//! Runs any rule with a range of one, cell by cell, and remembers the squares of 4×4 that it has met.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Block, Strip};
use crate::rule::{Rule, State};

/// 320 KB of entries, which stay in a processor's second cache.
const ENTRIES_LOG2: u32 = 14;
/// A block with the ring of cells round it.
const SIDE: usize = Block::SIDE + 2;

/// A leaf of a tree of states, row by row.
type StateLeaf = [[State; 4]; 4];
/// Four states side by side, the leftmost in the lowest byte.
pub(crate) type Four = u32;
type Two = u16;
/// A square, and the future of its middle. All zeros is true of every rule.
type Entry = ([Four; 4], [Two; 2]);

pub(crate) struct Cellwise {
    rule: Rule,
    /// The entries of the memos that are not in use. Each thread at work has one.
    spare: Mutex<Vec<Box<[Entry]>>>,
}

impl Cellwise {
    pub fn new(rule: Rule) -> Self {
        Self { rule, spare: Mutex::default() }
    }

    pub fn memo(&self) -> Memo<'_> {
        let known = self.spare().pop().unwrap_or_else(|| vec![Entry::default(); 1 << ENTRIES_LOG2].into());
        Memo { kernel: self, known }
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Box<[Entry]>>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Memo<'a> {
    kernel: &'a Cellwise,
    /// Each square has one place, where it replaces the last.
    known: Box<[Entry]>,
}

impl Drop for Memo<'_> {
    fn drop(&mut self) {
        self.kernel.spare().push(std::mem::take(&mut self.known));
    }
}

impl Memo<'_> {
    /// The middle 2×2 cells, a generation on.
    #[inline(always)]
    pub fn middle(&mut self, square: [Four; 4]) -> [Two; 2] {
        // As two numbers it stays in registers. An array would be written in pieces, and slow to read whole.
        let [upper, lower] = each!(y in 0 2 => u64::from(square[y]) | u64::from(square[y + 1]) << 32);
        let mixed = upper.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31) ^ lower;
        let place = (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> (64 - ENTRIES_LOG2)) as usize;
        let (other, middle) = self.known[place];
        let [other_upper, other_lower]: [u64; 2] = bytemuck::cast(other);
        if (upper ^ other_upper) | (lower ^ other_lower) == 0 {
            return middle;
        }
        self.work_out(upper, lower, place)
    }

    #[inline(never)]
    fn work_out(&mut self, upper: u64, lower: u64, place: usize) -> [Two; 2] {
        let square: [Four; 4] = bytemuck::cast([upper, lower]);
        let rule = self.kernel.rule.transition().expect("only a rule with a transition is run cell by cell");
        let cells = each!(y in 0 1 2 3 => square[y].to_le_bytes());
        let next =
            |x: usize, y: usize| rule.next(each!(n in 0 1 2 3 4 5 6 7 8 => cells[y + n / 3][x + n % 3]));
        let middle = each!(y in 0 1 => Two::from_le_bytes([next(0, y), next(1, y)]));
        self.known[place] = (square, middle);
        middle
    }

    /// The middle 4×4 cells of four leaves, up to two generations on.
    pub fn run(&mut self, leaves: [StateLeaf; 4], generations: u64) -> StateLeaf {
        let mut rows = each!(y in 0 1 2 3 4 5 6 7 => {
            let [west, east] = each!(n in 0 1 => Four::from_le_bytes(leaves[y / 4 * 2 + n][y % 4]));
            u64::from(west) | u64::from(east) << 32
        });
        // Each generation takes off the outer ring, and leaves the rest in the top left corner.
        rows = match generations {
            2 => self.step_rows::<3>(rows),
            _ => each!(y in 0 1 2 3 4 5 6 7 => rows[(y + 1) % 8] >> 8),
        };
        rows = match generations {
            0 => each!(y in 0 1 2 3 4 5 6 7 => rows[(y + 1) % 8] >> 8),
            _ => self.step_rows::<2>(rows),
        };
        each!(y in 0 1 2 3 => (rows[y] as Four).to_le_bytes())
    }

    /// The result has `PAIRS` pairs of cells a side.
    #[inline(always)]
    fn step_rows<const PAIRS: usize>(&mut self, rows: [u64; 8]) -> [u64; 8] {
        let mut next = [0; 8];
        for y in (0..2 * PAIRS).step_by(2) {
            for shift in (0..16 * PAIRS).step_by(16) {
                let [upper, lower] = self.middle(each!(n in 0 1 2 3 => (rows[y + n] >> shift) as Four));
                next[y] |= u64::from(upper) << shift;
                next[y + 1] |= u64::from(lower) << shift;
            }
        }
        next
    }

    /// Writes a block for each bit plane.
    #[inline(never)]
    pub fn step(&mut self, strips: &dyn Fn(usize) -> [Strip; 10], next: &mut [Block]) {
        let mut cells = [[0; SIDE.next_multiple_of(8)]; SIDE];
        let mut occupied = [0; SIDE];
        for plane in 0..next.len() {
            for (y, bits) in rows_of(&strips(plane)).into_iter().enumerate().filter(|(_, bits)| *bits != 0) {
                occupied[y] |= bits;
                for (eight, byte) in cells[y].as_chunks_mut::<8>().0.iter_mut().zip(bits.to_le_bytes()) {
                    *eight = (u64::from_le_bytes(*eight) | spread(byte) << plane).to_le_bytes();
                }
            }
        }
        for y in (0..Block::SIDE).step_by(2) {
            let near = occupied[y..y + 4].iter().fold(0, |all, row| all | row);
            let mut rows = [[0; Block::SIDE / 2]; 2];
            for x in (0..Block::SIDE).step_by(2).filter(|x| near >> x & 0b1111 != 0) {
                let square = each!(n in 0 1 2 3 => bytemuck::pod_read_unaligned(&cells[y + n][x..x + 4]));
                [rows[0][x / 2], rows[1][x / 2]] = self.middle(square);
            }
            for (y, row) in (y..).zip(rows) {
                let eights: [u64; 4] = bytemuck::cast(row);
                for (plane, block) in next.iter_mut().enumerate() {
                    *block.row_mut(y) = u32::from_le_bytes(each!(n in 0 1 2 3 => gather(eights[n] >> plane)));
                }
            }
        }
    }
}

/// The rows that ten strips hold, with the cell on either side.
fn rows_of(strips: &[Strip; 10]) -> [u64; SIDE] {
    std::array::from_fn(|y| {
        let lane = (y / 8).min(3);
        let Strip { left, right, .. } = &strips[y - 8 * lane];
        u64::from(left.as_array()[lane]) | u64::from(right.as_array()[lane]) << 2
    })
}

const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);

/// Each bit as the lowest of a byte.
fn spread(bits: u8) -> u64 {
    let diagonal = (u64::from(bits) * LOWEST_BITS) & 0x8040_2010_0804_0201;
    (diagonal + 0x7f * LOWEST_BITS) >> 7 & LOWEST_BITS
}

/// The lowest bit of each byte.
fn gather(bytes: u64) -> State {
    ((bytes & LOWEST_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as State
}
