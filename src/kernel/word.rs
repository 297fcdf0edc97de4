//! The SIMD words that kernels compute on.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Four rows: a `v128` in wasm, an SSE or NEON register natively.
pub(crate) type Word = wide::u32x4;

/// What a circuit can be run on.
pub(crate) trait Logic:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Logic for T {}

/// One or two words of a block, computed together: number `k` holds words `k` and `k + APART`.
pub(crate) trait Bits: Logic + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    const PER_BLOCK: usize;
    /// 0 for a single word, which is then both of the two.
    const APART: usize = 8 - Self::PER_BLOCK;

    /// `self` only shows that the processor has this type.
    fn join(self, first: Word, second: Word) -> Self;

    fn split(self) -> [Word; 2];

    /// Number `k` of the first eight of `words`, if they were taken in order. Any past the last is padding.
    fn in_order(self, words: &[Word], k: usize) -> Self;

    /// From 32 rows [in order](Bits::in_order) to the words of a block.
    fn deal(rows: [Self; 8]) -> [Self; 8];

    /// From the words of a block to its 32 rows in order.
    fn gather(words: [Self; 8]) -> [Word; 8];
}

impl Bits for Word {
    const PER_BLOCK: usize = 8;

    #[inline(always)]
    fn join(self, first: Word, _: Word) -> Self {
        first
    }

    #[inline(always)]
    fn split(self) -> [Word; 2] {
        [self, self]
    }

    #[inline(always)]
    fn in_order(self, words: &[Word], k: usize) -> Self {
        words[k]
    }

    #[inline(always)]
    fn deal([a, e, b, f, c, g, d, h]: [Self; 8]) -> [Self; 8] {
        let ([a, b, c, d], [e, f, g, h]) = (transpose([a, b, c, d]), transpose([e, f, g, h]));
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn gather([a, b, c, d, e, f, g, h]: [Self; 8]) -> [Word; 8] {
        let ([a, b, c, d], [e, f, g, h]) = (transpose([a, b, c, d]), transpose([e, f, g, h]));
        [a, e, b, f, c, g, d, h]
    }
}

/// The rows eight below those of `word`; the last comes from the same word of the next block down.
#[inline(always)]
pub(crate) fn eight_rows_down(word: Word, below: Word) -> Word {
    pick::<1, 2, 3, 4>(word, below)
}

/// The rows eight above those of `word`; the first comes from the same word of the next block up.
#[inline(always)]
pub(crate) fn eight_rows_up(word: Word, above: Word) -> Word {
    pick::<3, 4, 5, 6>(above, word)
}

/// Turns the lanes of four words into the words of four lanes.
#[inline(always)]
pub(crate) fn transpose([a, b, c, d]: [Word; 4]) -> [Word; 4] {
    let (upper, lower) = (
        [pick::<0, 4, 1, 5>(a, b), pick::<0, 4, 1, 5>(c, d)],
        [pick::<2, 6, 3, 7>(a, b), pick::<2, 6, 3, 7>(c, d)],
    );
    [
        pick::<0, 1, 4, 5>(upper[0], upper[1]),
        pick::<2, 3, 6, 7>(upper[0], upper[1]),
        pick::<0, 1, 4, 5>(lower[0], lower[1]),
        pick::<2, 3, 6, 7>(lower[0], lower[1]),
    ]
}

/// Four of the eight lanes. For wasm it is spelled out, or the compiler would load them one by one.
#[inline(always)]
fn pick<const A: usize, const B: usize, const C: usize, const D: usize>(low: Word, high: Word) -> Word {
    #[cfg(target_feature = "simd128")]
    return bytemuck::cast(std::arch::wasm32::i32x4_shuffle::<A, B, C, D>(
        bytemuck::cast(low),
        bytemuck::cast(high),
    ));
    #[cfg(not(target_feature = "simd128"))]
    {
        let lanes: [u32; 8] = bytemuck::cast([low, high]);
        Word::from_array([lanes[A], lanes[B], lanes[C], lanes[D]])
    }
}

#[inline(always)]
pub(crate) fn is_zero(word: Word) -> bool {
    #[cfg(target_feature = "simd128")]
    return !std::arch::wasm32::v128_any_true(bytemuck::cast(word));
    #[cfg(not(target_feature = "simd128"))]
    word.simd_eq(Word::ZERO).all()
}
