//! 32×32 cells, as the kernels want them.

use super::{Bits, Word, is_zero};

/// Words `k` and `k + 4` lie side by side, so that a register of twice the width loads both at once.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Block([[Word; 2]; 4]);

impl Block {
    pub const SIDE: usize = 32;

    #[inline(always)]
    pub fn word(&self, k: usize) -> Word {
        self.0[k % 4][k / 4]
    }

    #[inline(always)]
    pub fn read<B: Bits>(&self, zero: B, k: usize) -> B {
        zero.join(self.word(k), self.word(k + B::APART))
    }

    #[inline(always)]
    pub fn write<B: Bits>(&mut self, k: usize, bits: B) {
        [*self.word_mut(k), *self.word_mut(k + B::APART)] = bits.split();
    }

    #[inline(always)]
    fn word_mut(&mut self, k: usize) -> &mut Word {
        &mut self.0[k % 4][k / 4]
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 4][y / 4 % 2].as_array()[y / 8]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.word_mut(y % 8).as_mut_array()[y / 8]
    }

    pub fn rows(&self) -> [u32; Self::SIDE] {
        bytemuck::cast(Word::gather(each!(k in 0 1 2 3 4 5 6 7 => self.word(k))))
    }

    pub fn zip(mut self, other: &Self, combine: impl Fn(Word, Word) -> Word) -> Self {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own = combine(*own, *other);
        }
        self
    }

    /// The cells that are in any of the blocks.
    #[inline]
    pub fn union(blocks: &[Self]) -> Self {
        blocks[1..].iter().fold(blocks[0], |all, block| all.zip(block, |a, b| a | b))
    }

    /// Whether any cell of these bit planes has all of `bits` in its state.
    pub fn has_state_with(planes: &[Self], bits: u8) -> bool {
        let chosen = planes.iter().enumerate().filter(|(plane, _)| bits >> plane & 1 != 0);
        let all = chosen.map(|(_, block)| *block).reduce(|a, b| a.zip(&b, |a, b| a & b));
        all.is_some_and(|all| !all.is_empty())
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut all = Word::ZERO;
        unrolled!(k in 0 1 2 3 4 5 6 7 => all |= self.word(k));
        is_zero(all)
    }

    pub fn population(&self) -> u32 {
        let (halves, mut count): (&[u64; 16], _) = (bytemuck::cast_ref(&self.0), 0);
        unrolled!(k in 0 2 4 6 8 10 12 14 => count += halves[k].count_ones() + halves[k + 1].count_ones());
        count
    }
}
