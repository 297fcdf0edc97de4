//! The board as it is now. Every change to it passes through here, and raises its revision.
//!
//! It is copied into a pattern on demand, and now and then as it runs, for checkpoints and for saving.

use std::sync::Arc;
use std::time::Duration;

use crate::controller::{Clock, SLICE};
use crate::error::Result;
use crate::pattern::Notes;
use crate::protocol::Revision;
use crate::rule::State;
use crate::{Budget, Cell, Engine, Pattern, Progress, Universe};

/// The board runs this many times as long as a copy of it takes, before the next checkpoint.
const RUNNING_PER_CHECKPOINT: u32 = 64;
const SHORTEST_INTERVAL: Duration = Duration::from_millis(100);
/// What cannot be interrupted is not done to a running board if it would take longer.
const LONGEST_PAUSE: Duration = Duration::from_millis(50);
/// The longest stage of packing takes about as long as this many of the quickest copies.
const COPIES_PER_STAGE: u32 = 4;

/// A change to one cell, which doing again takes back.
#[derive(Clone, Copy)]
pub(super) struct Flip {
    pub cell: Cell,
    /// Those in which the two states differ.
    pub bits: State,
}

pub(in crate::controller) struct Present<'a> {
    clock: Clock<'a>,
    universe: Universe,
    revision: Revision,
    /// Dropped at every change.
    copy: Option<Pattern>,
    copying: Copying,
}

#[derive(Default)]
struct Copying {
    last_took: Duration,
    running_since_last: Duration,
    /// What the copy under way has taken so far. The board stands still until it is done.
    under_way: Option<Duration>,
}

impl<'a> Present<'a> {
    pub(super) fn new(clock: Clock<'a>) -> Self {
        Self {
            clock,
            universe: Universe::default(),
            revision: Revision::default(),
            copy: None,
            copying: Copying::default(),
        }
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn set_engine(&mut self, engine: Option<Engine>) {
        self.universe.set_engine(engine);
    }

    pub(super) fn set_memory_limit(&mut self, bytes: usize) {
        self.universe.set_memory_limit(bytes);
    }

    pub(super) fn load(&mut self, pattern: Pattern) -> Result<()> {
        self.universe.load(&pattern)?;
        self.changed();
        self.keep_copy(pattern, Duration::ZERO);
        Ok(())
    }

    /// Returns those that it had.
    pub(super) fn replace_notes(&mut self, notes: Arc<Notes>) -> Arc<Notes> {
        self.revision = self.revision.next();
        if let Some(copy) = &mut self.copy {
            copy.notes = Arc::clone(&notes);
        }
        self.universe.replace_notes(notes)
    }

    pub(super) fn flip(&mut self, Flip { cell, bits }: Flip) -> Result<()> {
        self.universe.set_state(cell, self.universe.state(cell) ^ bits)?;
        self.changed();
        Ok(())
    }

    /// Flips all of the cells, or none.
    pub(super) fn flip_all(&mut self, flips: &[Flip]) -> Result<()> {
        for (done, &flip) in flips.iter().enumerate() {
            if let Err(error) = self.flip(flip) {
                // Putting a cell back needs no memory that it did not just have.
                flips[..done].iter().for_each(|&flip| _ = self.flip(flip));
                return Err(error);
            }
        }
        Ok(())
    }

    pub(super) fn run(&mut self, generations: u64, time: Duration, until_settled: bool) -> Progress {
        let start = (self.clock)();
        let budget = Budget::with_clock(time, self.clock);
        let progress = match until_settled {
            true => self.universe.advance_until_settled(generations, budget),
            false => self.universe.advance(generations, budget),
        };
        if progress.generations > 0 {
            self.changed();
            self.count_towards_checkpoint((self.clock)() - start);
        }
        progress
    }

    fn changed(&mut self) {
        self.revision = self.revision.next();
        self.copy = None;
    }

    /// The copy, if there is one to be had without work.
    pub fn ready_copy(&self) -> Option<&Pattern> {
        self.copy.as_ref()
    }

    pub(super) fn copy_now(&mut self) -> Pattern {
        if let Some(copy) = self.ready_copy() {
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
        self.copying = Copying { last_took: took, ..Copying::default() };
        self.copy = Some(copy);
    }

    /// Begins a copy if one is due, now that the board has run for `time` more.
    fn count_towards_checkpoint(&mut self, time: Duration) {
        self.copying.running_since_last += time;
        let interval = (self.copying_cost() * RUNNING_PER_CHECKPOINT).max(SHORTEST_INTERVAL);
        if self.copying.running_since_last >= interval && self.can_copy_unnoticed() {
            self.begin_copy();
        }
    }

    pub fn copying_cost(&self) -> Duration {
        self.copying.last_took.max(self.universe.copying_time())
    }

    fn can_copy_unnoticed(&self) -> bool {
        self.universe.engine() == Engine::Tiles || self.copying.last_took <= LONGEST_PAUSE
    }

    pub fn can_pack_unnoticed(&self) -> bool {
        self.can_copy_unnoticed() && self.universe.copying_time() * COPIES_PER_STAGE <= LONGEST_PAUSE
    }
}
