//! The kernel for any rule at all: a table from each 4×4 square to the future of its middle 2×2.
//!
//! SIMD cuts the block into the 256 indexes and puts the answers back together; only the lookups
//! themselves are scalar. A nibble of a strip's `left` is the four cells around two outputs, and the
//! same nibble of its `right` is the four around the next two.

use wide::u8x16;

use super::{Strip, Word};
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

impl Lookup {
    #[inline(always)]
    pub fn step(&self, strips: &[Strip; 10]) -> [Word; 8] {
        let mut pairs = [[u8x16::ZERO; 4]; 5];
        unrolled!(n in 0 1 2 3 4 => {
            let (upper, lower) = (strips[2 * n], strips[2 * n + 1]);
            pairs[n] = bytemuck::cast([swap_nibbles(upper.left, lower.left), swap_nibbles(upper.right, lower.right)]);
        });
        let mut indexes = [[u8x16::ZERO; 2]; 16];
        unrolled!(n in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
            let (above, below) = (pairs[n / 4][n % 4], pairs[n / 4 + 1][n % 4]);
            indexes[n] = [above.interleave_low(below), above.interleave_high(below)];
        });

        let mut answers = [Word::ZERO; 16];
        let (indexes, answer_bytes): (&[[u16; 16]; 16], &mut [[u8; 16]; 16]) =
            (bytemuck::cast_ref(&indexes), bytemuck::cast_mut(&mut answers));
        for word in 0..16 {
            unrolled!(n in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
                answer_bytes[word][n] = self.futures[usize::from(indexes[word][n])];
            });
        }

        let mut words = [[Word::ZERO; 2]; 4];
        unrolled!(n in 0 1 2 3 => {
            let [a, b, c, d] = [answers[4 * n], answers[4 * n + 1], answers[4 * n + 2], answers[4 * n + 3]];
            words[n] = swap_nibbles(a | c << 2, b | d << 2);
        });
        bytemuck::cast(words)
    }
}
