//! The kernel for any rule at all: a table from each 4×4 square to the future of its middle 2×2.
//!
//! SIMD cuts the block into the 256 indexes and puts the answers back together; only the lookups
//! themselves are scalar. A nibble of a strip's `left` is the four cells around two outputs, and the
//! same nibble of its `right` is the four around the next two.

use wide::u8x16;

use super::{Kernel, Strip, Word};
use crate::rule::Table;

pub(crate) struct Lookup {
    /// The index has a nibble for each row. The answer's rows are in bits 0–1 and 4–5.
    futures: Box<[u8; 1 << 16]>,
}

impl Lookup {
    pub fn new(table: &Table) -> Self {
        let next = |cells: usize| u8::from(table.lives(cells & 0o7 | cells >> 1 & 0o70 | cells >> 2 & 0o700));
        let futures = (0..1 << 16)
            .map(|cells| next(cells) | next(cells >> 1) << 1 | next(cells >> 4) << 4 | next(cells >> 5) << 5);
        Self { futures: futures.collect::<Box<[u8]>>().try_into().expect("there is one for each index") }
    }
}

/// Within each byte, gives (the two low nibbles, the two high nibbles). Doing it twice undoes it.
#[inline(always)]
fn swap_nibbles(a: Word, b: Word) -> [Word; 2] {
    let difference = (a >> 4 ^ b) & Word::splat(0x0f0f_0f0f);
    [a ^ difference << 4, b ^ difference]
}

impl Kernel for Lookup {
    #[inline(always)]
    fn step(&self, strip: impl Fn(usize) -> Strip, mut emit: impl FnMut(usize, Word)) {
        let two_rows = |k: usize| -> [u8x16; 4] {
            let (upper, lower) = (strip(k), strip(k + 1));
            bytemuck::cast([swap_nibbles(upper.left, lower.left), swap_nibbles(upper.right, lower.right)])
        };
        let pairs = [two_rows(0), two_rows(2), two_rows(4), two_rows(6), two_rows(8)];
        let mut indexes = [[u8x16::ZERO; 2]; 16];
        for (n, indexes) in indexes.iter_mut().enumerate() {
            let (above, below) = (pairs[n / 4][n % 4], pairs[n / 4 + 1][n % 4]);
            *indexes = [above.interleave_low(below), above.interleave_high(below)];
        }

        let mut answers = [Word::ZERO; 16];
        let (indexes, answer_rows): (&[[u16; 4]; 64], &mut [u32; 64]) =
            (bytemuck::cast_ref(&indexes), bytemuck::cast_mut(&mut answers));
        for (row, four) in answer_rows.iter_mut().zip(indexes) {
            let future = |n: usize| u32::from(self.futures[usize::from(four[n])]) << (8 * n);
            *row = future(0) | future(1) | future(2) | future(3);
        }

        for (pair, answers) in answers.chunks_exact(4).enumerate() {
            let [upper, lower] = swap_nibbles(answers[0] | answers[2] << 2, answers[1] | answers[3] << 2);
            emit(2 * pair, upper);
            emit(2 * pair + 1, lower);
        }
    }
}
