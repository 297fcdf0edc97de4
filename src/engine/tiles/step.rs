//! The inner loop: computes the awake tiles, and wakes those that a change can reach.

use super::set::members;
use super::{ABSENT, OutOfMemory, Tiles};
use crate::engine::{Budget, Progress, Stop};
use crate::geometry::Rect;
use crate::kernel::{
    Block, Kernel, Kernels, Strip, Word, eight_rows_down, eight_rows_up, is_zero, with_kernels,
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
                if self.now == 0 { self.step::<_, 0>(pair[0]) } else { self.step::<_, 1>(pair[0]) }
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
    #[inline(never)]
    fn step<K: Kernel, const FROM: usize>(&mut self, kernel: &K) -> u64 {
        let [even, odd] = &mut self.phases;
        let (from, to) = if FROM == 0 { (even, odd) } else { (odd, even) };
        let (sources, stale) = (&from.blocks[..], &mut to.tally.get_mut().stale);
        let (inputs, targets) = (&from.inputs[..sources.len()], &mut to.blocks[..sources.len()]);
        let mut visits = 0;
        from.awake.drain(|word, awake| {
            visits += u64::from(awake.count_ones());
            let mut changed = 0;
            for tile in members(word, awake) {
                let index = tile as usize;
                let neighbours = inputs[index];
                let around = neighbours.map(|neighbour| &sources[neighbour as usize]);
                let change = step_block::<K, FROM>(kernel, &sources[index], around, &mut targets[index]);
                changed |= u64::from(change.anywhere) << (tile % 64);
                for (neighbour, reached) in neighbours.into_iter().zip(change.reaches) {
                    to.awake.insert_if(neighbour, reached);
                }
                if to.awake.contains(ABSENT) {
                    to.awake.remove(ABSENT);
                    let coords = self.coords[index].inputs(FROM);
                    let is_wanted = |&side: &usize| change.reaches[side] && neighbours[side] == ABSENT;
                    to.wanted.extend((0..3).filter(is_wanted).map(|side| coords[side]));
                }
            }
            to.awake.insert_word(word, changed);
            stale.insert_word(word, changed);
        });
        visits
    }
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
