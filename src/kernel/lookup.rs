//! The kernel for any rule at all: a table from each 4×4 square to the future of its middle 2×2.
//!
//! SIMD cuts the block into the 256 indexes and puts the answers back together; only the lookups
//! themselves are scalar. A nibble of a strip's `left` is the four cells around two outputs, and the
//! same nibble of its `right` is the four around the next two.

use wide::u8x16;

use super::{Bits, Strip, Word};
use crate::rule::Table;

pub(crate) struct Lookup {
    /// The index has a nibble for each row. The answer's rows are in bits 0–1 and 4–5.
    futures: Box<[u8; 1 << 16]>,
}

impl Lookup {
    /// Costs are scaled up for a browser's narrower words, which hardly slow this kernel.
    pub(super) const COST: f64 = if cfg!(target_arch = "wasm32") { 95.0 } else { 140.0 };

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
    let difference = (a >> 4 ^ b) & const { Word::splat(0x0f0f_0f0f) };
    [a ^ difference << 4, b ^ difference]
}

impl Lookup {
    #[inline(always)]
    pub fn step<B: Bits>(&self, strips: &[Strip<B>; 10]) -> [B; 8] {
        let (mut left, mut right) = ([Word::ZERO; 10], [Word::ZERO; 10]);
        unrolled!(k in 0 1 2 3 4 5 6 7 8 9 => if k < B::PER_BLOCK + 2 {
            [left[k], left[k + B::APART]] = strips[k].left.split();
            [right[k], right[k + B::APART]] = strips[k].right.split();
        });
        let pairs: [[u8x16; 4]; 5] = each!(k in 0 2 4 6 8 => {
            bytemuck::cast([swap_nibbles(left[k], left[k + 1]), swap_nibbles(right[k], right[k + 1])])
        });
        let mut indexes: [[u16; 16]; 16] = each!(n in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
            let (above, below) = (pairs[n / 4][n % 4], pairs[n / 4 + 1][n % 4]);
            bytemuck::cast([above.interleave_low(below), above.interleave_high(below)])
        });
        // Each sixteen answers are written over the first half of their indexes.
        for sixteen in &mut indexes {
            unrolled!(n in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
                let future = self.futures[usize::from(sixteen[n])];
                bytemuck::cast_mut::<_, [u8; 32]>(sixteen)[n] = future;
            });
        }
        let words: [Word; 8] = bytemuck::cast(each!(n in 0 4 8 12 => {
            let [a, b, c, d] = each!(k in 0 1 2 3 => bytemuck::cast::<_, [Word; 2]>(indexes[n + k])[0]);
            swap_nibbles(a | c << 2, b | d << 2)
        }));
        each!(k in 0 1 2 3 4 5 6 7 => strips[0].left.join(words[k], words[(k + B::APART) % 8]))
    }
}
