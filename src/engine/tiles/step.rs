//! The inner loop: computes the awake tiles, and wakes those that a change can reach.

use super::set::members;
use super::{ABSENT, OutOfMemory, TileCoord, Tiles};
use crate::engine::{Budget, Progress, Stop};
use crate::geometry::Rect;
use crate::kernel::{
    Block, Kernel, Kernels, Strip, Word, eight_rows_down, eight_rows_up, for_each_processor, is_zero,
    with_kernels,
};

/// About a tenth of a millisecond.
const VISITS_BETWEEN_CLOCK_READS: u64 = 4096;

impl Tiles {
    pub fn advance(&mut self, kernels: Kernels<'_>, generations: u64, budget: Budget<'_>) -> Progress {
        let (mut done, mut work, mut quiet_steps) = (0, 0, 0);
        let stop = loop {
            if done == generations {
                break Stop::Done;
            }
            if work >= VISITS_BETWEEN_CLOCK_READS {
                self.tidy(std::mem::take(&mut work), false);
                if budget.is_spent() {
                    break Stop::OutOfTime;
                }
            }
            let is_bounded = self.border.is_some();
            if (is_bounded && self.wrap_around().is_err()) || self.add_wanted().is_err() {
                self.erase_outside();
                break Stop::OutOfMemory;
            }
            let visits = with_kernels!(kernels.after(done), pair => {
                if self.now == 0 { step::<_, 0>(self, pair[0]) } else { step::<_, 1>(self, pair[0]) }
            });
            self.now ^= 1;
            if is_bounded {
                self.erase_outside();
            }
            if self.near_edge && self.envelope().is_some_and(|envelope| !Rect::BOARD.covers(envelope)) {
                // The phase that was read is untouched, so going back is free.
                self.now ^= 1;
                self.erase_outside();
                break Stop::Edge;
            }
            (done, work) = (done + 1, work + visits + 1);
            quiet_steps = if visits == 0 { quiet_steps + 1 } else { 0 };
            if quiet_steps == 2 {
                // Each phase is the successor of the other, for ever.
                self.now ^= ((generations - done) % 2) as usize;
                done = generations;
            }
        };
        self.tidy(work, quiet_steps == 2);
        Progress { generations: done, stop }
    }

    #[inline(always)]
    fn add_wanted(&mut self) -> Result<(), OutOfMemory> {
        while let Some(&coord) = self.phases[self.now].wanted.last() {
            let tile = self.find_or_add(coord)?;
            self.phases[self.now].awake.insert(tile);
            self.phases[self.now].wanted.pop();
        }
        Ok(())
    }

    /// Computes the other phase from phase `FROM`, and returns the number of tiles visited.
    #[inline(always)]
    fn step<K: Kernel, const FROM: usize>(&mut self, kernel: &K) -> u64 {
        let [even, odd] = &mut self.phases;
        let (from, to) = if FROM == 0 { (even, odd) } else { (odd, even) };
        let (tiles, words) = (from.blocks.len(), from.awake.words.len());
        let (sources, inputs, targets) = (&from.blocks[..], &from.inputs[..tiles], &mut to.blocks[..tiles]);
        let (woken, stale) = (&mut to.awake.words[..words], &mut to.tally.get_mut().stale.words[..words]);
        let mut visits = 0;
        for (word, awake) in from.awake.words.iter_mut().enumerate() {
            if *awake == 0 {
                continue;
            }
            visits += u64::from(awake.count_ones());
            let mut changed = 0;
            for tile in members(word, std::mem::take(awake)) {
                let index = tile as usize;
                let [beside, vertical, diagonal] = inputs[index];
                let around =
                    [&sources[beside as usize], &sources[vertical as usize], &sources[diagonal as usize]];
                let change = step_block::<K, FROM>(kernel, &sources[index], around, &mut targets[index]);
                changed |= u64::from(change.anywhere) << (tile % 64);
                // Without branches, since what reaches where is as good as random.
                woken[beside as usize / 64] |= u64::from(change.reaches[0]) << (beside % 64);
                woken[vertical as usize / 64] |= u64::from(change.reaches[1]) << (vertical % 64);
                woken[diagonal as usize / 64] |= u64::from(change.reaches[2]) << (diagonal % 64);
                if woken[0] & 1 << ABSENT != 0 {
                    woken[0] ^= 1 << ABSENT;
                    want_absent(
                        &mut to.wanted,
                        self.coords[index].inputs(FROM),
                        inputs[index],
                        change.reaches,
                    );
                }
            }
            woken[word] |= changed;
            stale[word] |= changed;
        }
        visits
    }
}

for_each_processor! {
    fn step<K: Kernel, const FROM: usize>(tiles: &mut Tiles, kernel: &K) -> u64 {
        tiles.step::<K, FROM>(kernel)
    }
}

#[cold]
#[inline(never)]
fn want_absent(
    wanted: &mut Vec<TileCoord>,
    coords: [TileCoord; 3],
    neighbours: [u32; 3],
    reaches: [bool; 3],
) {
    wanted
        .extend((0..3).filter(|&side| reaches[side] && neighbours[side] == ABSENT).map(|side| coords[side]));
}

/// Where a new block differs from the one it replaced.
struct Change {
    anywhere: bool,
    /// In the two columns, two rows, or four corner cells that each neighbour reads.
    reaches: [bool; 3],
}

#[inline(always)]
fn step_block<K: Kernel, const FROM: usize>(
    kernel: &K,
    own: &Block,
    around: [&Block; 3],
    target: &mut Block,
) -> Change {
    let [beside, vertical, diagonal] = around;
    let word = |near: &Block, far: &Block, k: usize| match (FROM, k) {
        (0, ..8) => near.0[k],
        (0, _) => eight_rows_down(near.0[k - 8], far.0[k - 8]),
        (_, ..2) => eight_rows_up(near.0[k + 6], far.0[k + 6]),
        _ => near.0[k - 2],
    };
    let (mut differences, mut rim) = (Word::ZERO, Word::ZERO);
    kernel.step(
        #[inline(always)]
        |k| {
            let (own, beside) = (word(own, vertical, k), word(beside, diagonal, k));
            if FROM == 0 {
                Strip { left: own, centre: own >> 1 | beside << 31, right: own >> 2 | beside << 30 }
            } else {
                Strip { left: own << 2 | beside >> 30, centre: own << 1 | beside >> 31, right: own }
            }
        },
        #[inline(always)]
        |k, next| {
            let difference = std::mem::replace(&mut target.0[k], next) ^ next;
            if (FROM == 0 && k >= 6) || (FROM == 1 && k < 2) {
                rim |= difference;
            } else {
                differences |= difference;
            }
        },
    );
    differences |= rim;
    let (columns, rows) = if FROM == 0 { (0b11 << 30, rim.to_array()[3]) } else { (0b11, rim.to_array()[0]) };
    let beside = !is_zero(differences & Word::splat(columns));
    Change { anywhere: !is_zero(differences), reaches: [beside, rows != 0, rows & columns != 0] }
}
