//! How long a call may run, and why it came back.

use std::future::poll_fn;
use std::task::Poll;
use std::{fmt, sync::LazyLock, time::Duration};

use super::Settled;

/// The time that one call of [`Universe::advance`](super::Universe::advance) may take.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    clock: &'a dyn Fn() -> Duration,
    deadline: Duration,
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("deadline", &self.deadline).finish_non_exhaustive()
    }
}

/// The time since this was first called.
pub(crate) fn system_clock() -> Duration {
    static START: LazyLock<web_time::Instant> = LazyLock::new(web_time::Instant::now);
    START.elapsed()
}

impl<'a> Budget<'a> {
    /// As long as it takes.
    pub fn unlimited() -> Self {
        Self { clock: &system_clock, deadline: Duration::MAX }
    }

    /// About `limit` from now. A call always does a little work, however short the limit.
    pub fn time(limit: Duration) -> Self {
        Self::with_clock(limit, &system_clock)
    }

    /// As [`Budget::time`], by a clock of your own that never goes back.
    pub fn with_clock(limit: Duration, clock: &'a dyn Fn() -> Duration) -> Self {
        Self { clock, deadline: clock().saturating_add(limit) }
    }

    /// The same, but ending no later than `limit` from now.
    pub(crate) fn within(self, limit: Duration) -> Self {
        Self { deadline: self.deadline.min(self.now() + limit), ..self }
    }

    pub(crate) fn now(&self) -> Duration {
        (self.clock)()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.now() >= self.deadline
    }
}

/// Ends a slice of work that is written as an `async` function.
pub(crate) async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// How far a call got. The board is valid whatever the reason for stopping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Progress {
    /// The generations that were run.
    pub generations: u64,
    /// Why no more were.
    pub stop: Stop,
}

/// Why stepping stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// All the generations asked for have run.
    Done,
    /// The budget is spent; call again to go on.
    OutOfTime,
    /// The next generation does not fit in the memory limit; or, early in a long run, it barely does and
    /// the pattern is too chaotic to go on for long.
    OutOfMemory,
    /// The engine that was insisted on cannot hold the pattern within the memory limit.
    WrongEngine,
    /// The next generation would have a live cell beyond [`EDGE`](crate::EDGE). HashLife may not notice
    /// cells that cross it and are gone again within one jump.
    Edge,
    /// The generation number is `u64::MAX`.
    LastGeneration,
    /// The board has died or repeats.
    Settled(Settled),
}

#[cfg(any(test, feature = "cli", feature = "page"))]
impl Stop {
    /// For a run that had to end early, in this generation.
    pub(crate) fn error_at(self, generation: u64) -> crate::Error {
        self.error("stopped at", generation)
    }

    /// `failure` is what became of the run, in words that a generation can follow.
    pub(crate) fn error(self, failure: &str, generation: u64) -> crate::Error {
        use crate::{Error, ErrorKind, number::with_commas};
        let kind = match self {
            Self::OutOfMemory | Self::WrongEngine => ErrorKind::OutOfMemory,
            Self::Edge => ErrorKind::OutOfBounds,
            _ => ErrorKind::TooLarge,
        };
        Error::new(kind, format!("{failure} generation {}: {self}", with_commas(generation)))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Done => "done",
            Self::OutOfTime => "out of time",
            Self::OutOfMemory => "out of memory: the pattern has outgrown the memory limit",
            Self::WrongEngine => {
                "the pattern is too big for the chosen engine; let it be chosen automatically"
            }
            Self::Edge => "the pattern has reached the edge of the board, at ±2^62",
            Self::LastGeneration => "this is the last generation that can be numbered, 2^64 − 1",
            Self::Settled(settled) => return settled.fmt(f),
        })
    }
}
