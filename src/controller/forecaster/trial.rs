//! Running and analysing patterns a slice at a time.
//!
//! As in `analysis`, these are `async` only so that the compiler keeps their place between slices.

use std::time::Duration;

use crate::analysis::Scope;
use crate::controller::side_board::SideBoard;
use crate::engine::pause;
use crate::error::{Error, Result};
use crate::{Budget, Census, CensusRow, Identification, Identity, Pattern, Stop, Universe};

/// A frame that is asked for waits no longer than this.
const SLICE: Duration = Duration::from_millis(4);
/// Each is the least work that an identification can be asked for. A small spaceship takes one.
const TURNS_TO_IDENTIFY: usize = 64;

pub(super) struct Trial<'a> {
    side: SideBoard<'a>,
    /// What is left of this slice.
    budget: Budget<'a>,
}

impl<'a> Trial<'a> {
    pub fn new(side: SideBoard<'a>) -> Self {
        Self { side, budget: side.budget(SLICE) }
    }

    pub fn load(&self, pattern: &Pattern) -> Result<Universe> {
        self.side.load(pattern)
    }

    /// Lets the worker do something else first, if the slice is over.
    pub async fn budget(&mut self) -> Budget<'a> {
        if self.budget.is_spent() {
            pause().await;
            self.budget = self.side.budget(SLICE);
        }
        self.budget
    }

    pub async fn run(&mut self, pattern: &Pattern, generations: u64) -> Result<Pattern> {
        let mut board = self.load(pattern)?;
        let mut left = generations;
        while left > 0 {
            let progress = board.advance(left, self.budget().await);
            left -= progress.generations;
            if !matches!(progress.stop, Stop::Done | Stop::OutOfTime) {
                return Err(gave_up(progress.stop));
            }
        }
        Ok(board.to_pattern())
    }

    /// `None` under a rule whose objects cannot be told apart, or without the memory.
    pub async fn census(&mut self, pattern: &Pattern) -> Option<Vec<CensusRow>> {
        let mut census = Census::within(pattern, Scope::PeriodicObjects, self.side.bytes).ok()?;
        loop {
            if let Some(rows) = census.try_resume(self.budget().await) {
                return rows.ok();
            }
        }
    }

    /// `None` unless it is soon known.
    pub async fn identify(&mut self, pattern: &Pattern) -> Option<Identity> {
        let mut identification = Identification::of_cycle(pattern, self.side.bytes);
        for _ in 0..TURNS_TO_IDENTIFY {
            if let Some(identity) = identification.resume(self.budget().await.within(Duration::ZERO)) {
                return Some(identity);
            }
        }
        None
    }
}

pub(super) fn gave_up(stop: Stop) -> Error {
    Error::invalid(format!("gave up: {stop}"))
}
