//! The base case: four leaves, run by a SIMD kernel for up to eight generations; or, if they are
//! 4×4 states, cell by cell for up to two.

use wide::u16x8;

use crate::kernel::{
    Bits, Block, Kernel, StateKernel, Strip, Surroundings, Word, each, eight_rows_down, for_each_processor,
    life_history, transpose,
};
use crate::rule::State;
use crate::tree::{Id, Leaf, LeafKind, Store};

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

/// Pushes the middle 16×16 cells of each four leaves, `generations` on.
#[inline(always)]
pub(super) fn of_bits(
    kernels: [&impl Kernel; 2],
    store: &Store,
    fours: &[[Id; 4]],
    generations: u64,
    middles: &mut Vec<Leaf>,
) {
    for four in fours {
        let leaves = each!(n in 0 1 2 3 => store.rows(four[n]));
        middles.push(if generations == 0 { middle(leaves) } else { run(kernels, leaves, generations) });
    }
}

/// Likewise for leaves that have states. If those are planes, each middle is four leaves.
pub(super) fn of_states(
    kernel: &StateKernel,
    store: &Store,
    fours: &[[Id; 4]],
    generations: u64,
    middles: &mut Vec<Leaf>,
) {
    if let LeafKind::States { .. } = store.kind() {
        let mut memo = kernel.cellwise.memo();
        for four in fours {
            middles.push(Store::packed(memo.run(each!(n in 0 1 2 3 => store.states(four[n])), generations)));
        }
        return;
    }
    for four in fours {
        let planes =
            each!(plane in 0 1 2 3 => each!(n in 0 1 2 3 => store.rows(store.children(four[n])[plane])));
        middles.extend(match generations {
            0 => each!(plane in 0 1 2 3 => middle(planes[plane])),
            _ => run_planes(kernel, planes, generations),
        });
    }
}

for_each_processor! {
    fn run<K: Kernel>(kernels: [&K; 2], leaves: [&Leaf; 4], generations: u64) -> Leaf {
        let mut words = words_of(leaves);
        for generation in 0..generations as usize {
            let before = words;
            kernels[generation % 2].step(
                #[inline(always)]
                |k| strip(Word::ZERO, |k| before[k], k),
                #[inline(always)]
                |k, next| words[k] = next,
            );
        }
        middle_after(words, generations)
    }
}

for_each_processor! {
    fn run_planes(kernel: &StateKernel, leaves: [[&Leaf; 4]; 4], generations: u64) -> [Leaf; 4] {
        let mut blocks = [[Block::default(); LeafKind::MOST_PLANES]; 2];
        let [now, next] = &mut blocks;
        let (mut now, mut next) = (&mut now[..kernel.planes], &mut next[..kernel.planes]);
        for (block, leaves) in now.iter_mut().zip(leaves) {
            words_of(leaves).into_iter().enumerate().for_each(|(k, word)| block.write(k, word));
        }
        let highest = kernel.highest_among(&Alone(now));
        for _ in 0..generations {
            if kernel.is_plain_life_history(&Alone(now), highest) {
                life_history(
                    Word::ZERO,
                    &Alone(now),
                    highest,
                    #[inline(always)]
                    |plane, k, word| next[plane].write(k, word),
                );
            } else {
                kernel.step(Word::ZERO, &Alone(now), highest, next);
            }
            (now, next) = (next, now);
        }
        let mut rows = [Leaf::default(); 4];
        for (rows, block) in rows.iter_mut().zip(now) {
            *rows = middle_after(each!(k in 0 1 2 3 4 5 6 7 => block.word(k)), generations);
        }
        rows
    }
}

/// The planes of a block that has nothing round it.
struct Alone<'a>(&'a [Block]);

impl Surroundings for Alone<'_> {
    #[inline(always)]
    fn strip<B: Bits>(&self, zero: B, plane: usize, k: usize) -> Strip<B> {
        strip(zero, |k| self.0[plane].word(k), k)
    }

    fn has(&self, bits: State) -> bool {
        Block::has_state_with(self.0, bits)
    }
}

/// So each generation moves the cells one row up, and spoils a ring of them around the rim.
#[inline(always)]
fn strip<B: Bits>(zero: B, word: impl Fn(usize) -> Word, k: usize) -> Strip<B> {
    let rows = each!(n in 0 1 => match k + n * B::APART {
        k @ ..8 => word(k),
        k => eight_rows_down(word(k - 8), Word::ZERO),
    });
    let centre = zero.join(rows[0], rows[1]);
    Strip { left: zero.join(rows[0] + rows[0], rows[1] + rows[1]), centre, right: centre >> 1 }
}

#[inline(always)]
fn words_of([nw, ne, sw, se]: [&Leaf; 4]) -> [Word; 8] {
    let [a, b, c, d] = [widen(nw, ne, 0), widen(nw, ne, 1), widen(sw, se, 0), widen(sw, se, 1)];
    bytemuck::cast([transpose([a[0], b[0], c[0], d[0]]), transpose([a[1], b[1], c[1], d[1]])])
}

#[inline(always)]
fn middle_after(words: [Word; 8], generations: u64) -> Leaf {
    let [upper, lower]: [[Word; 4]; 2] = bytemuck::cast(words);
    let (upper, lower) = (transpose(upper), transpose(lower));
    let rows: [u32; 24] = bytemuck::cast([upper[0], lower[0], upper[1], lower[1], upper[2], lower[2]]);
    let first = 8 - generations.min(8) as usize;
    each!(y in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => (rows[first + y] >> 8) as u16)
}
