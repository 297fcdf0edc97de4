//! The kernel for Conway's Life: 17 boolean operations a word.
//!
//! A cell lives if its 3×3 square holds three cells, or four with itself among them. The three
//! cells of each row are summed once, in four operations, and that sum serves three output rows.
//! Two output rows also share the work on the two input rows that both of them see.

use super::{Bits, Kernel, Strip};
use crate::rule::LifeLike;

/// The gates are written once and built twice: for any type, and as `const fn`s on plain integers.
macro_rules! circuit {
    ($word:ty, $($generics:ident)?, $($constness:tt)?) => {
        /// A count of three cells as (odd, mixed): 0 is (0, 0), 1 is (1, 1), 2 is (0, 1), 3 is (1, 0).
        /// This code takes one operation fewer than binary.
        #[inline(always)]
        pub $($constness)? fn row_sum$(<$generics: crate::kernel::Logic>)?(left: $word, centre: $word, right: $word) -> [$word; 2] {
            let differ = left ^ centre;
            [differ ^ right, differ | (centre ^ right)]
        }

        /// The next state of `cell`, which lies in row `a` or `b`; `c` is its third row.
        /// The gates came from a search for the smallest circuit, so they have no meanings to name.
        /// The first group reads only `a` and `b`, and the compiler shares it between two calls.
        #[inline(always)]
        pub $($constness)? fn next$(<$generics: crate::kernel::Logic>)?(a: [$word; 2], b: [$word; 2], c: [$word; 2], cell: $word) -> $word {
            let p = b[0] ^ b[1];
            let q = p ^ a[1];
            let r = a[0] ^ b[0];
            let s = q | r;
            let t = (a[0] ^ a[1]) & p;

            let u = b[0] ^ c[0];
            let v = (q ^ c[1]) ^ (u & r);
            (t ^ (u | s)) & (((a[0] ^ u) | cell) & !v)
        }
    };
}

pub(super) mod generic {
    circuit!(B, B,);
}

mod scalar {
    circuit!(u32, , const);
}

pub(crate) struct Life;

impl Life {
    pub(super) const COST: f64 = 10.0;
}

impl Kernel for Life {
    const IS_QUICK: bool = true;

    #[inline(always)]
    fn step<B: Bits>(&self, strip: impl Fn(usize) -> Strip<B>, mut emit: impl FnMut(usize, B)) {
        let (mut above, mut upper) = (Row::new(strip(0)), Row::new(strip(1)));
        unrolled!(k in 0 2 4 6 => if k < B::PER_BLOCK {
            let lower = Row::new(strip(k + 2));
            emit(k, generic::next(upper.sum, lower.sum, above.sum, upper.cells));
            let below = Row::new(strip(k + 3));
            emit(k + 1, generic::next(upper.sum, lower.sum, below.sum, lower.cells));
            (above, upper) = (lower, below);
        });
        let _ = (above, upper);
    }
}

/// A strip's own cells, and its sum of three as (odd, mixed).
#[derive(Clone, Copy)]
pub(super) struct Row<B> {
    pub cells: B,
    pub sum: [B; 2],
}

impl<B: Bits> Row<B> {
    #[inline(always)]
    pub fn new(Strip { left, centre, right }: Strip<B>) -> Self {
        Self { cells: centre, sum: generic::row_sum(left, centre, right) }
    }
}

const fn scalar_step(above: u32, row: u32, below: u32) -> u32 {
    const fn sum(row: u32) -> [u32; 2] {
        scalar::row_sum(row << 1, row, row >> 1)
    }
    let (first, second) = (
        scalar::next(sum(row), sum(below), sum(above), row),
        scalar::next(sum(above), sum(row), sum(below), row),
    );
    assert!(first == second, "the cell may lie in either row of the pair");
    first
}

// At compile time: a blinker turns, and the circuit is the rule table on all 512 neighbourhoods.
const _: () = {
    let (lying, standing) = ([0, 0, 0b111, 0, 0], [0, 0b010, 0b010, 0b010, 0]);
    let mut y = 1;
    while y < 4 {
        assert!(scalar_step(lying[y - 1], lying[y], lying[y + 1]) == standing[y]);
        assert!(scalar_step(standing[y - 1], standing[y], standing[y + 1]) == lying[y]);
        y += 1;
    }
    let mut square = 0u32;
    while square < 512 {
        let lives = scalar_step(square & 7, square >> 3 & 7, square >> 6) & 0b010 != 0;
        assert!(lives == LifeLike::LIFE.table.lives(square as usize));
        square += 1;
    }
};
