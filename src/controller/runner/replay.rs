//! Goes to a generation on the timeline: loads the checkpoint before it, and runs the rest of the way.

use std::time::Duration;

use crate::controller::document::Document;
use crate::error::Result;
use crate::protocol::{Jump, Revised};
use crate::{Pattern, Stop};

/// A replay that has far to go leaves a checkpoint this far short of its end, for the next Step back.
const FOOTHOLD: u64 = 24;

pub(super) struct Replay {
    target: u64,
    /// The generation of the checkpoint that it runs from.
    from: u64,
    foothold: Option<u64>,
    /// The board that the user last chose to see, with the revision of its timeline.
    start: Revised<Pattern>,
}

impl Replay {
    /// Gives `None` if there was nothing to run. `earlier` is a replay that this one redirects.
    pub fn begin(document: &mut Document, target: u64, earlier: Option<Self>) -> Result<Option<Self>> {
        let checkpoint = document.timeline().latest_up_to(target);
        if target == document.generation() || checkpoint.is_some_and(|near| near.generation() == target) {
            return document.load_checkpoint_for(target).map(|()| None);
        }
        let timeline = document.timeline_revision();
        let start = match earlier {
            Some(earlier) if earlier.start.current(timeline).is_some() => earlier.start,
            _ => Revised::new(timeline, document.pattern()),
        };
        document.load_checkpoint_for(target)?;
        let from = document.generation();
        let foothold = (target.saturating_sub(from) > 2 * FOOTHOLD).then(|| target - FOOTHOLD);
        Ok(Some(Self { target, from, foothold, start }))
    }

    pub fn target(&self) -> u64 {
        self.target
    }

    pub fn progress(&self, generation: u64) -> Jump {
        let progress =
            generation.saturating_sub(self.from) as f64 / self.target.saturating_sub(self.from).max(1) as f64;
        Jump { target: self.target, progress }
    }

    /// Runs for about `time`, or twice that if it passes the foothold.
    pub fn resume(&mut self, document: &mut Document, time: Duration) -> Stop {
        if let Some(foothold) = self.foothold {
            match document.replay(foothold.saturating_sub(document.generation()), time).stop {
                Stop::Done => self.foothold = None,
                stop => return stop,
            }
            document.pattern();
        }
        document.replay(self.target.saturating_sub(document.generation()), time).stop
    }

    pub fn cancel(self, document: &mut Document) -> Result<()> {
        let start = self.start.current(document.timeline_revision());
        start.map_or(Ok(()), |start| document.return_to(start.clone()))
    }
}
