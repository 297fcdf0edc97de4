//! The base case: four leaves, run by the SIMD kernel for up to eight generations.

use wide::u16x8;

use crate::kernel::{Kernel, Strip, Word, eight_rows_down, for_each_processor};
use crate::tree::Leaf;

/// The middle 16×16 cells of four leaves.
pub(super) fn middle([nw, ne, sw, se]: [&Leaf; 4]) -> Leaf {
    let join = |west: &Leaf, east: &Leaf, half: usize| halves(west)[half] >> 8 | halves(east)[half] << 8;
    bytemuck::cast([join(nw, ne, 1), join(sw, se, 0)])
}

#[inline(always)]
fn halves(leaf: &Leaf) -> [u16x8; 2] {
    bytemuck::cast(*leaf)
}

for_each_processor! {
    /// The middle 16×16 cells of four leaves, `generations` on.
    pub(super) fn run<K: Kernel>(kernels: [&K; 2], leaves: [&Leaf; 4], generations: u64) -> Leaf {
        run_inline(kernels, leaves, generations)
    }
}

#[inline(always)]
fn run_inline(kernels: [&impl Kernel; 2], [nw, ne, sw, se]: [&Leaf; 4], generations: u64) -> Leaf {
    // Eight rows at a time are widened to 32 cells, and then dealt out one to each word.
    let widen = |west: &Leaf, east: &Leaf, half: usize| -> [Word; 2] {
        let (west, east) = (halves(west)[half], halves(east)[half]);
        bytemuck::cast([west.interleave_low(east), west.interleave_high(east)])
    };
    let bands = [widen(nw, ne, 0), widen(nw, ne, 1), widen(sw, se, 0), widen(sw, se, 1)];
    let deal =
        |half: usize| Word::transpose([bands[0][half], bands[1][half], bands[2][half], bands[3][half]]);
    let mut words: [Word; 8] = bytemuck::cast([deal(0), deal(1)]);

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

    let gather =
        |first: usize| Word::transpose([words[first], words[first + 1], words[first + 2], words[first + 3]]);
    let (upper, lower) = (gather(0), gather(4));
    let rows: [u32; 24] = bytemuck::cast([upper[0], lower[0], upper[1], lower[1], upper[2], lower[2]]);
    let rows = &rows[8 - generations as usize..][..16];
    std::array::from_fn(|y| (rows[y] >> 8) as u16)
}
