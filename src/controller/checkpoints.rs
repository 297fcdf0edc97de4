//! Copies the board now and then as it runs, for the timeline and for saving.

use std::time::Duration;

use super::Controller;
use super::running::SLICE;
use crate::{Budget, Engine, Pattern};

/// The board runs this many times as long as a copy of it takes, before the next checkpoint.
const RUNNING_PER_CHECKPOINT: u32 = 64;
const SHORTEST_INTERVAL: Duration = Duration::from_millis(100);
/// What cannot be interrupted is not done to a running board if it would take longer.
const LONGEST_PAUSE: Duration = Duration::from_millis(60);

#[derive(Default)]
pub(super) struct Copying {
    /// What the last copy took, and how long the board has run since.
    took: Duration,
    running_since: Duration,
    /// What the copy under way has taken so far. The board stands still until it is done.
    under_way: Option<Duration>,
}

impl Controller<'_> {
    /// A copy of the board, which also serves as a checkpoint.
    pub(super) fn present(&mut self) -> Pattern {
        if let Some(copy) = &self.copy {
            return copy.clone();
        }
        let start = (self.clock)();
        let copy = self.universe.to_pattern();
        self.keep_copy(copy.clone(), (self.clock)() - start);
        copy
    }

    pub(super) fn begin_copy(&mut self) {
        self.copying.under_way.get_or_insert_default();
    }

    /// Does a slice of the copy under way, and returns whether there was one.
    pub(super) fn work_on_copy(&mut self) -> bool {
        let Some(spent) = self.copying.under_way.take().filter(|_| self.copy.is_none()) else { return false };
        let start = (self.clock)();
        let copy = self.universe.copy_within(Budget::with_clock(SLICE, self.clock));
        let spent = spent + ((self.clock)() - start);
        match copy {
            Some(copy) => self.keep_copy(copy, spent),
            None => self.copying.under_way = Some(spent),
        }
        true
    }

    fn keep_copy(&mut self, copy: Pattern, took: Duration) {
        self.copying = Copying { took, ..Copying::default() };
        if self.history.timeline.origin().is_some() && self.stroke.is_none() {
            self.history.timeline.insert(&copy);
            self.share_out_memory();
        }
        self.copy = Some(copy);
    }

    /// Begins a checkpoint if one is due, now that the board has run for `time` more.
    pub(super) fn count_towards_checkpoint(&mut self, time: Duration) {
        self.copying.running_since += time;
        let interval = (self.copying_cost() * RUNNING_PER_CHECKPOINT).max(SHORTEST_INTERVAL);
        if self.copying.running_since >= interval && self.can_copy_unnoticed() {
            self.begin_copy();
        }
    }

    pub(super) fn copying_cost(&self) -> Duration {
        self.copying.took.max(self.universe.copying_time())
    }

    fn can_copy_unnoticed(&self) -> bool {
        self.universe.engine() == Engine::Tiles || self.copying.took <= LONGEST_PAUSE
    }

    /// Each stage of packing takes about as long as the quickest copy.
    pub(super) fn can_save_unnoticed(&self) -> bool {
        self.can_copy_unnoticed() && self.universe.copying_time() <= LONGEST_PAUSE
    }
}
