//! The inner loop: computes the awake tiles, and notes whose changes reach a sleeper.
//!
//! The browser's build is optimised for size, so all that the loop calls is inlined by force.

use super::Tiles;
use super::sleep::{ALL, BESIDE, DIAGONAL, OWN, Readers, VERTICAL};
use crate::kernel::{
    Bits, Block, Kernel, Strip, Word, eight_rows_down, eight_rows_up, for_each_processor, is_zero,
};

for_each_processor! {
    /// Computes the blocks that follow from phase `FROM`. Lists in `rousers` the tiles whose changes reach
    /// a sleeper, and returns their number. For a review, every tile notes what its change reached.
    pub(super) fn visit_awake<K: Kernel, const FROM: usize>(tiles: &mut Tiles, kernel: &K, is_review: bool) -> usize {
        #[cfg(target_arch = "x86_64")]
        if multiversion::target::target_cfg_f!(target_feature = "avx2")
            && let Some(zero) = crate::kernel::Double::zero()
        {
            return visit_with::<K, _, FROM>(zero, tiles, kernel, is_review);
        }
        visit_with::<K, _, FROM>(Word::ZERO, tiles, kernel, is_review)
    }
}

#[inline(always)]
fn visit_with<K: Kernel, B: Bits, const FROM: usize>(
    zero: B,
    tiles: &mut Tiles,
    kernel: &K,
    is_review: bool,
) -> usize {
    let [even, odd] = &mut tiles.phases;
    let (from, to) = if FROM == 0 { (even, odd) } else { (odd, even) };
    let (sources, rousers, pin) = (&from.blocks[..], &mut tiles.rousers[..], &mut *tiles.pin);
    let (links, targets) = (&mut from.links[..sources.len()], &mut to.blocks[..sources.len()]);
    let mut count = 0;
    for &tile in &from.awake.list {
        let (links, target) = (&mut links[tile as usize], &mut targets[tile as usize]);
        let [beside, vertical, diagonal] = links.inputs;
        let inputs = [
            &sources[tile as usize],
            &sources[beside as usize],
            &sources[vertical as usize],
            &sources[diagonal as usize],
        ];
        if K::IS_QUICK && links.sleepers | Readers::from(is_review) == 0 {
            step_block::<K, B, FROM>(
                zero,
                kernel,
                inputs,
                #[inline(always)]
                |k, next| write(target, k, next),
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
                let is_rim = if FROM == 0 { k + 2 >= B::PER_BLOCK } else { k < 2 };
                let differences = if is_rim { &mut rim } else { &mut inside };
                *differences = *differences
                    | (next
                        ^ zero.gather(
                            k,
                            #[inline(always)]
                            |k| target.word(k),
                        ));
                write(target, k, next);
                if B::PER_BLOCK == 8 && matches!(k, 1 | 3 | 5) {
                    differences.scatter(
                        k,
                        #[inline(always)]
                        |_, word| *pin = word,
                    );
                }
            },
        );
        let change = Change::<FROM>::new(inside | rim, rim);
        if is_review || change.reaches_any(links.sleepers) {
            links.reached = change.reach();
            rousers[count] = tile;
            count += usize::from(links.reached & links.sleepers != 0);
        }
    }
    count
}

#[inline(always)]
fn step_block<K: Kernel, B: Bits, const FROM: usize>(
    zero: B,
    kernel: &K,
    [own, beside, vertical, diagonal]: [&Block; 4],
    emit: impl FnMut(usize, B),
) {
    kernel.step(
        #[inline(always)]
        |k| {
            let own = zero.gather(
                k,
                #[inline(always)]
                |k| read::<FROM>(own, vertical, k),
            );
            let beside = zero.gather(
                k,
                #[inline(always)]
                |k| read::<FROM>(beside, diagonal, k),
            );
            if FROM == 0 {
                Strip { left: own, centre: own >> 1 | beside << 31, right: own >> 2 | beside << 30 }
            } else {
                Strip { left: own << 2 | beside >> 30, centre: own << 1 | beside >> 31, right: own }
            }
        },
        emit,
    );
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

#[inline(always)]
fn write(target: &mut Block, k: usize, bits: impl Bits) {
    bits.scatter(
        k,
        #[inline(always)]
        |k, word| *target.word_mut(k) = word,
    );
}

/// Where a new block differs from the one it replaced, with its words ORed together.
struct Change<const FROM: usize> {
    anywhere: Word,
    /// Only the two words that have the rows which the vertical and diagonal neighbours read.
    rim: Word,
}

impl<const FROM: usize> Change<FROM> {
    /// The two columns that the neighbours beside and diagonal read, and the lane of the two rows.
    const COLUMNS: u32 = if FROM == 0 { 0b11 << 30 } else { 0b11 };
    const LANE: usize = if FROM == 0 { 3 } else { 0 };

    /// For each set of readers, the bits of `anywhere` and of `rim` that they read.
    const READ_BY: [[Word; 2]; 16] = {
        let (mut masks, mut readers) = ([[Word::ZERO; 2]; 16], 0);
        while readers <= ALL {
            let (anywhere, mut rim) = ([Self::columns(readers & OWN, readers & BESIDE); 4], [0; 4]);
            rim[Self::LANE] = Self::columns(readers & VERTICAL, readers & DIAGONAL);
            masks[readers as usize] = [Word::from_array(anywhere), Word::from_array(rim)];
            readers += 1;
        }
        masks
    };

    const fn columns(reading_all: Readers, reading_two: Readers) -> u32 {
        match (reading_all, reading_two) {
            (0, 0) => 0,
            (0, _) => Self::COLUMNS,
            _ => u32::MAX,
        }
    }

    #[inline(always)]
    fn new<B: Bits>(anywhere: B, rim: B) -> Self {
        let mut change = Self { anywhere: Word::ZERO, rim: Word::ZERO };
        anywhere.scatter(
            0,
            #[inline(always)]
            |_, word| change.anywhere |= word,
        );
        rim.scatter(
            0,
            #[inline(always)]
            |k, word| {
                if FROM == 0 || k == 0 {
                    change.rim = word;
                }
            },
        );
        change
    }

    #[inline(always)]
    fn reaches_any(&self, readers: Readers) -> bool {
        let [anywhere, rim] = &Self::READ_BY[usize::from(readers & ALL)];
        !is_zero((self.anywhere & *anywhere) | (self.rim & *rim))
    }

    #[inline(always)]
    fn reach(&self) -> Readers {
        let rows = self.rim.to_array()[Self::LANE];
        (Readers::from(!is_zero(self.anywhere)) * OWN)
            | (Readers::from(!is_zero(self.anywhere & const { Word::splat(Self::COLUMNS) })) * BESIDE)
            | (Readers::from(rows != 0) * VERTICAL)
            | (Readers::from(rows & Self::COLUMNS != 0) * DIAGONAL)
    }
}
