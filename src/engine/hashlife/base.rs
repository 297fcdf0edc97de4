//! The base case: four leaves, run by the SIMD kernel for up to eight generations; or, if they hold
//! states, cell by cell for up to two.

use wide::u16x8;

use crate::kernel::{Kernel, StateKernel, Strip, Word, each, eight_rows_down, for_each_processor, transpose};
use crate::tree::{Leaf, pack, unpack};

/// The middle 16×16 cells of four leaves.
#[inline(always)]
fn middle([nw, ne, sw, se]: [&Leaf; 4]) -> Leaf {
    bytemuck::cast([halves(nw)[1] >> 8 | halves(ne)[1] << 8, halves(sw)[0] >> 8 | halves(se)[0] << 8])
}

/// Eight rows of two leaves side by side, in two words.
#[inline(always)]
fn widen(west: &Leaf, east: &Leaf, half: usize) -> [Word; 2] {
    let (west, east) = (halves(west)[half], halves(east)[half]);
    bytemuck::cast([west.interleave_low(east), west.interleave_high(east)])
}

#[inline(always)]
fn halves(leaf: &Leaf) -> [u16x8; 2] {
    bytemuck::cast(*leaf)
}

/// The middle 16×16 cells of four leaves, `generations` on.
#[inline(always)]
pub(super) fn of_bits(kernels: [&impl Kernel; 2], leaves: [&Leaf; 4], generations: u64) -> Leaf {
    if generations == 0 { middle(leaves) } else { run(kernels, leaves, generations) }
}

/// The middle 4×4 cells of four leaves of states, `generations` on.
pub(super) fn of_states(kernel: &StateKernel, leaves: [&Leaf; 4], generations: u64) -> Leaf {
    pack(kernel.cellwise.run(leaves.map(unpack), generations))
}

for_each_processor! {
    fn run<K: Kernel>(kernels: [&K; 2], leaves: [&Leaf; 4], generations: u64) -> Leaf {
        run_inline(kernels, leaves, generations)
    }
}

#[inline(always)]
fn run_inline(kernels: [&impl Kernel; 2], [nw, ne, sw, se]: [&Leaf; 4], generations: u64) -> Leaf {
    let [a, b, c, d] = [widen(nw, ne, 0), widen(nw, ne, 1), widen(sw, se, 0), widen(sw, se, 1)];
    let mut words: [Word; 8] =
        bytemuck::cast([transpose([a[0], b[0], c[0], d[0]]), transpose([a[1], b[1], c[1], d[1]])]);

    // Each generation moves the cells one row up, and spoils a ring of them around the rim.
    for generation in 0..generations as usize {
        let before = words;
        kernels[generation % 2].step(
            #[inline(always)]
            |k| {
                let centre = if k < 8 { before[k] } else { eight_rows_down(before[k - 8], Word::ZERO) };
                Strip { left: centre + centre, centre, right: centre >> 1 }
            },
            #[inline(always)]
            |k, next| words[k] = next,
        );
    }

    let [upper, lower]: [[Word; 4]; 2] = bytemuck::cast(words);
    let (upper, lower) = (transpose(upper), transpose(lower));
    let rows: [u32; 24] = bytemuck::cast([upper[0], lower[0], upper[1], lower[1], upper[2], lower[2]]);
    let first = 8 - generations.min(8) as usize;
    each!(y in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => (rows[first + y] >> 8) as u16)
}
