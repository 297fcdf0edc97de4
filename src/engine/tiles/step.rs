//! Runs generation after generation, and does what is due in between.

use super::{OutOfMemory, Tiles};
use crate::engine::{Budget, Progress, Stop};
use crate::geometry::Rect;
use crate::kernel::Kernels;
use crate::tree::LeafKind;

/// About a third of a millisecond. A visit that goes cell by cell takes hundreds of times as long as
/// one of two states, and under a large table far longer still.
fn visits_between_clock_reads(leaves: LeafKind) -> u64 {
    match leaves {
        LeafKind::Bits => 16_384,
        LeafKind::Planes { .. } => 4096,
        LeafKind::States { .. } => 32,
    }
}

impl Tiles {
    pub fn advance(&mut self, kernels: Kernels<'_>, generations: u64, budget: Budget<'_>) -> Progress {
        let slice = visits_between_clock_reads(self.layout.leaves);
        let mut done = 0;
        let mut work = 0;
        let mut quiet_steps = 0;
        let stop = loop {
            if done == generations {
                break Stop::Done;
            }
            if work >= slice {
                self.tidy(std::mem::take(&mut work), false);
                if budget.is_spent() {
                    break Stop::OutOfTime;
                }
            }
            let is_bounded = self.border.is_some();
            if (is_bounded && self.join_edges().is_err()) || self.add_wanted().is_err() {
                self.erase_outside();
                break Stop::OutOfMemory;
            }
            let visits = self.step(kernels.after(done));
            if is_bounded {
                self.erase_outside();
            }
            if self.near_edge && self.envelope().is_some_and(|envelope| !Rect::BOARD.covers(envelope)) {
                // The phase that was read is untouched, so going back is free.
                self.now ^= 1;
                self.disturb_all();
                self.erase_outside();
                break Stop::Edge;
            }
            done += 1;
            work = work + visits + 1;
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

    fn add_wanted(&mut self) -> Result<(), OutOfMemory> {
        while let Some(&coord) = self.phases[self.now].wanted.last() {
            let tile = self.find_or_add(coord)?;
            self.wake(tile, self.now);
            self.phases[self.now].wanted.pop();
        }
        Ok(())
    }

    /// Makes the other phase the present one, and returns the number of tiles visited.
    fn step(&mut self, kernels: Kernels<'_>) -> u64 {
        let is_review = self.reviews.is_due();
        let visited = self.visit_all(kernels, is_review);
        self.phases[self.now].squares = visited.squares;
        let visits = self.phases[self.now].awake.list.len();
        self.now ^= 1;
        self.phases[self.now].tally.get_mut().was_stepped_into = true;
        for n in 0..visited.waking {
            self.wake_readers(self.waking[n]);
        }
        if is_review {
            self.review();
        }
        visits as u64
    }
}
