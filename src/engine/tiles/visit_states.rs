//! The inner loop for rules with states: as [`visit`](super::visit), with a block for each plane.

use super::Tiles;
use super::change::Change;
use super::visit::strip;
use crate::engine::layout::MOST_PLANES;
use crate::kernel::{Bits, Block, StateKernel, Strip, Surroundings, Word, each, for_each_processor};
use crate::rule::State;

for_each_processor! {
    pub(super) fn visit_states<const FROM: usize>(tiles: &mut Tiles, kernel: &StateKernel, is_review: bool) -> usize {
        #[cfg(target_arch = "x86_64")]
        if multiversion::target::target_cfg_f!(target_feature = "avx2")
            && let Some(zero) = crate::kernel::Double::zero()
        {
            return visit_with::<_, FROM>(zero, tiles, kernel, is_review);
        }
        visit_with::<_, FROM>(Word::ZERO, tiles, kernel, is_review)
    }
}

#[inline(always)]
fn visit_with<B: Bits, const FROM: usize>(
    zero: B,
    tiles: &mut Tiles,
    kernel: &StateKernel,
    is_review: bool,
) -> usize {
    let [even, odd] = &mut tiles.phases;
    let (from, to) = if FROM == 0 { (even, odd) } else { (odd, even) };
    let planes = tiles.layout.planes;
    let next = &mut [Block::default(); MOST_PLANES][..planes];
    let mut count = 0;
    for &tile in &from.awake.list {
        let links = &mut from.links[tile as usize];
        let [beside, vertical, diagonal] = links.inputs;
        let inputs = Inputs::<FROM>(each!(n in 0 1 2 3 => {
            &from.blocks[[tile, beside, vertical, diagonal][n] as usize * planes..][..planes]
        }));
        let targets = &mut to.blocks[tile as usize * planes..][..planes];
        let is_watched = links.sleepers != 0 || is_review;
        kernel.step(zero, &inputs, tiles.highest_state, if is_watched { next } else { targets });
        if !is_watched {
            continue;
        }
        let change = replace::<B, FROM>(zero, targets, next);
        if is_review || change.reaches_any(links.sleepers) {
            links.reached = change.reach();
            tiles.waking[count] = tile;
            count += usize::from(links.reached & links.sleepers != 0);
        }
    }
    count
}

#[inline(always)]
fn replace<B: Bits, const FROM: usize>(zero: B, before: &mut [Block], after: &[Block]) -> Change<FROM> {
    let (mut anywhere, mut rim) = (zero, zero);
    for (before, after) in before.iter_mut().zip(after) {
        for k in 0..B::PER_BLOCK {
            let difference = before.read(zero, k) ^ after.read(zero, k);
            before.write(k, after.read(zero, k));
            anywhere = anywhere | difference;
            if Change::<FROM>::is_rim::<B>(k) {
                rim = rim | difference;
            }
        }
    }
    Change::new(anywhere, rim)
}

/// The planes of a tile, and of those beside it, above or below it, and diagonal to it.
struct Inputs<'a, const FROM: usize>([&'a [Block]; 4]);

impl<const FROM: usize> Surroundings for Inputs<'_, FROM> {
    #[inline(always)]
    fn strips<B: Bits>(&self, zero: B, plane: usize) -> [Strip<B>; 10] {
        let blocks = each!(n in 0 1 2 3 => &self.0[n][plane]);
        // With wider words a block has fewer strips, and the rest are padding.
        each!(k in 0 1 2 3 4 5 6 7 8 9 => strip::<B, FROM>(zero, blocks, if k < B::PER_BLOCK + 2 { k } else { 0 }))
    }

    fn has(&self, bits: State) -> bool {
        self.0.iter().any(|blocks| {
            let chosen = blocks.iter().enumerate().filter(|(plane, _)| bits >> plane & 1 != 0);
            chosen
                .map(|(_, block)| *block)
                .reduce(|a, b| a.zip(&b, |a, b| a & b))
                .is_some_and(|all| !all.is_empty())
        })
    }
}
