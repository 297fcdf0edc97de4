//! A board of one's own, run forward in slices.

use std::time::Duration;

use super::studio::Studio;
use crate::error::Result;
use crate::protocol::Stage;
use crate::{Budget, Pattern, Stop, Universe};

const SLICE: Duration = Duration::from_millis(8);

pub(super) struct Reel<'a> {
    pub board: Universe,
    /// The generations run since the pattern's own.
    age: u64,
    studio: &'a Studio,
}

impl<'a> Reel<'a> {
    pub fn new(pattern: &Pattern, studio: &'a Studio) -> Result<Self> {
        let mut board = Universe::default();
        board.set_memory_limit(studio.limits.engine_bytes);
        board.load(pattern)?;
        Ok(Self { board, age: 0, studio })
    }

    pub async fn run_to(&mut self, age: u64) -> Result<()> {
        while !self.run_towards(age)? {
            self.studio.pause().await;
        }
        self.studio.pause().await;
        Ok(())
    }

    /// For a run that is a stage of the work by itself.
    pub async fn run_ahead_to(&mut self, age: u64) -> Result<()> {
        while !self.run_towards(age)? {
            self.studio.report(Stage::Running, self.age, age);
            self.studio.pause().await;
        }
        Ok(())
    }

    /// Returns whether it has arrived.
    fn run_towards(&mut self, age: u64) -> Result<bool> {
        if age == self.age {
            return Ok(true);
        }
        let progress = self.board.advance(age - self.age, Budget::time(SLICE));
        self.age += progress.generations;
        match progress.stop {
            Stop::Done => Ok(true),
            Stop::OutOfTime => Ok(false),
            stop => Err(stop.error_at(self.board.generation())),
        }
    }
}
