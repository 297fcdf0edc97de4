//! The inner loop for rules with states: as [`visit`](super::visit), with a block for each plane.

use super::change::Change;
use super::part::{Part, Step};
use super::visit::strip;
use crate::engine::layout::MOST_PLANES;
use crate::kernel::{
    Bits, Block, StateKernel, Strip, Surroundings, Word, each, for_each_processor, life_history,
};
use crate::rule::State;

for_each_processor! {
    pub(super) fn visit_states<const FROM: usize>(step: &Step<'_>, kernel: &StateKernel, tiles: &[u32], part: &mut Part<'_>) {
        #[cfg(target_arch = "x86_64")]
        if multiversion::target::target_cfg_f!(target_feature = "avx2")
            && let Some(zero) = crate::kernel::Double::zero()
        {
            return visit_with::<_, FROM>(zero, step, kernel, tiles, part);
        }
        visit_with::<_, FROM>(Word::ZERO, step, kernel, tiles, part)
    }
}

#[inline(always)]
fn visit_with<B: Bits, const FROM: usize>(
    zero: B,
    &Step { blocks, layout, highest_state: highest, is_review, .. }: &Step<'_>,
    kernel: &StateKernel,
    tiles: &[u32],
    part: &mut Part<'_>,
) {
    let planes = layout.planes;
    let next = &mut [Block::default(); MOST_PLANES][..planes];
    let mut count = part.visited.waking;
    for &tile in tiles {
        let place = tile as usize - part.first;
        let links = &mut part.links[place];
        let [beside, vertical, diagonal] = links.inputs;
        let inputs = Inputs::<FROM>(each!(n in 0 1 2 3 => {
            &blocks[[tile, beside, vertical, diagonal][n] as usize * planes..][..planes]
        }));
        let targets = &mut part.targets[place * planes..][..planes];
        let is_watched = links.sleepers != 0 || is_review;
        let mut writer = Writer::<B, FROM> { anywhere: zero, rim: zero };
        if kernel.is_plain_life_history(&inputs, highest) {
            life_history(
                zero,
                &inputs,
                highest,
                #[inline(always)]
                |plane, k, word| writer.replace(&mut targets[plane], k, word),
            );
        } else if is_watched {
            kernel.step(zero, &inputs, highest, next);
            for (target, block) in targets.iter_mut().zip(&*next) {
                for k in 0..B::PER_BLOCK {
                    writer.replace(target, k, block.read(zero, k));
                }
            }
        } else {
            kernel.step(zero, &inputs, highest, targets);
        }
        let change = Change::<FROM>::new(writer.anywhere, writer.rim);
        if is_review || change.reaches_any(links.sleepers) {
            links.reached = change.reach();
            part.waking[count] = tile;
            count += usize::from(links.reached & links.sleepers != 0);
        }
    }
    part.visited.waking = count;
}

/// Gathers where the words that it writes differ from those that were there.
struct Writer<B, const FROM: usize> {
    anywhere: B,
    rim: B,
}

impl<B: Bits, const FROM: usize> Writer<B, FROM> {
    #[inline(always)]
    fn replace(&mut self, block: &mut Block, k: usize, word: B) {
        let difference = block.read(word, k) ^ word;
        block.write(k, word);
        self.anywhere = self.anywhere | difference;
        if Change::<FROM>::is_rim::<B>(k) {
            self.rim = self.rim | difference;
        }
    }
}

/// The planes of a tile, and of those beside it, above or below it, and diagonal to it.
struct Inputs<'a, const FROM: usize>([&'a [Block]; 4]);

impl<const FROM: usize> Surroundings for Inputs<'_, FROM> {
    #[inline(always)]
    fn strip<B: Bits>(&self, zero: B, plane: usize, k: usize) -> Strip<B> {
        strip::<B, FROM>(zero, each!(n in 0 1 2 3 => &self.0[n][plane]), k)
    }

    fn has(&self, bits: State) -> bool {
        self.0.iter().any(|planes| Block::has_state_with(planes, bits))
    }
}
