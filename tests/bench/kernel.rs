//! The bare Life kernel: 2^32 cells, with no neighbours to fetch, nothing to compare and no bookkeeping.
//! `kernel.js` times it. The kernel is private, so its source is compiled in.

#![allow(dead_code, unused_imports, unused_macros)]

#[path = "../../src/error.rs"]
mod error;
#[path = "../../src/geometry.rs"]
mod geometry;
#[path = "../../src/kernel/mod.rs"]
mod kernel;
#[path = "../../src/number.rs"]
mod number;
#[path = "../../src/rule/mod.rs"]
mod rule;

use std::hint::black_box;

use kernel::{Bits, Kernel, Life, Strip, Word, each, for_each_processor};

const BLOCKS_PER_CALL: usize = 1 << 12;
const CALLS: usize = 1 << 10;

/// Each lane is a board of its own, whose last row lies above its first.
#[inline(always)]
fn run_with<B: Bits>(zero: B, start: &[Word; 8]) {
    let mut words = each!(k in 0 1 2 3 4 5 6 7 => zero.join(start[k], start[(k + B::APART) % 8]));
    for _ in 0..BLOCKS_PER_CALL {
        let before = words;
        Life.step(
            #[inline(always)]
            |k| {
                let centre = before[k % B::PER_BLOCK];
                Strip { left: centre << 1, centre, right: centre >> 1 }
            },
            #[inline(always)]
            |k, next| words[k] = next,
        );
    }
    black_box(each!(k in 0 1 2 3 4 5 6 7 => words[k]));
}

for_each_processor! {
    fn run(start: &[Word; 8]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(zero) = kernel::Double::zero() {
            return run_with(zero, start);
        }
        run_with(Word::ZERO, start)
    }
}

fn main() {
    (0..CALLS).for_each(|_| run(black_box(&[Word::ZERO; 8])));
}
