//! The inner loop: computes the awake tiles, and notes whose changes reach a sleeper.
//!
//! The browser's build is optimised for size, so all that the loop calls is inlined by force.

use super::change::Change;
use super::part::{Part, Step};
use crate::kernel::{
    Bits, Block, Kernel, Strip, Word, each, eight_rows_down, eight_rows_up, for_each_processor,
};

for_each_processor! {
    /// Computes the blocks that follow from phase `FROM`.
    pub(super) fn visit_awake<K: Kernel, const FROM: usize>(step: &Step<'_>, kernel: &K, tiles: &[u32], part: &mut Part<'_>) {
        #[cfg(target_arch = "x86_64")]
        if multiversion::target::target_cfg_f!(target_feature = "avx2")
            && let Some(zero) = crate::kernel::Double::zero()
        {
            return visit_with::<K, _, FROM>(zero, step, kernel, tiles, part);
        }
        visit_with::<K, _, FROM>(Word::ZERO, step, kernel, tiles, part)
    }
}

#[inline(always)]
fn visit_with<K: Kernel, B: Bits, const FROM: usize>(
    zero: B,
    &Step { blocks: sources, is_review, .. }: &Step<'_>,
    kernel: &K,
    tiles: &[u32],
    part: &mut Part<'_>,
) {
    let (first, links, waking, pin) = (part.first, &mut *part.links, &mut *part.waking, &mut *part.pin);
    let targets = &mut part.targets[..links.len()];
    let mut count = part.visited.waking;
    for &tile in tiles {
        let links = &mut links[tile as usize - first];
        let target = &mut targets[tile as usize - first];
        let [beside, vertical, diagonal] = links.inputs;
        let inputs = each!(n in 0 1 2 3 => &sources[[tile, beside, vertical, diagonal][n] as usize]);
        if K::IS_QUICK && links.sleepers == 0 && !is_review {
            step_block::<K, B, FROM>(
                zero,
                kernel,
                inputs,
                #[inline(always)]
                |k, next| target.write(k, next),
            );
            continue;
        }
        let (mut inside, mut rim) = (zero, zero);
        step_block::<K, B, FROM>(
            zero,
            kernel,
            inputs,
            #[inline(always)]
            |k, next| {
                let differences = if Change::<FROM>::is_rim::<B>(k) { &mut rim } else { &mut inside };
                *differences = *differences | (next ^ target.read(zero, k));
                target.write(k, next);
                if B::APART == 0 && matches!(k, 1 | 3 | 5) {
                    [*pin, _] = differences.split();
                }
            },
        );
        let change = Change::<FROM>::new(inside | rim, rim);
        if is_review || change.reaches_any(links.sleepers) {
            links.reached = change.reach();
            waking[count] = tile;
            count += usize::from(links.reached & links.sleepers != 0);
        }
    }
    part.visited.waking = count;
}

#[inline(always)]
fn step_block<K: Kernel, B: Bits, const FROM: usize>(
    zero: B,
    kernel: &K,
    inputs: [&Block; 4],
    emit: impl FnMut(usize, B),
) {
    kernel.step(
        #[inline(always)]
        |k| strip::<B, FROM>(zero, inputs, k),
        emit,
    );
}

#[inline(always)]
pub(super) fn strip<B: Bits, const FROM: usize>(
    zero: B,
    [own, beside, vertical, diagonal]: [&Block; 4],
    k: usize,
) -> Strip<B> {
    let own = zero.join(read::<FROM>(own, vertical, k), read::<FROM>(own, vertical, k + B::APART));
    let beside = zero.join(read::<FROM>(beside, diagonal, k), read::<FROM>(beside, diagonal, k + B::APART));
    if FROM == 0 {
        Strip { left: own, centre: own >> 1 | beside << 31, right: own >> 2 | beside << 30 }
    } else {
        Strip { left: own << 2 | beside >> 30, centre: own << 1 | beside >> 31, right: own }
    }
}

/// Word `k` of the ten that a step reads from a block and the one above or below it.
#[inline(always)]
fn read<const FROM: usize>(near: &Block, far: &Block, k: usize) -> Word {
    match (FROM, k) {
        (0, ..8) => near.word(k),
        (0, _) => eight_rows_down(near.word(k - 8), far.word(k - 8)),
        (_, ..2) => eight_rows_up(near.word(k + 6), far.word(k + 6)),
        _ => near.word(k - 2),
    }
}
