//! The population along the timeline.
//!
//! A second board replays the timeline from its origin while the graph is open. So the samples are
//! evenly spaced however the real board got where it is, and a closed graph costs nothing.

use std::time::Duration;

use crate::controller::Clock;
use crate::controller::document::Document;
use crate::error::Error;
use crate::protocol::{Graph, Revised, Revision, Sample};
use crate::{Budget, Pattern, Stop, Universe};

const MOST_SAMPLES: u64 = 512;
const SLICE: Duration = Duration::from_millis(3);
const UPDATE_INTERVAL: Duration = Duration::from_millis(100);
/// A sample's extremes are of this many generations from its start, which is more than most periods.
const LONGEST_WATCH: u64 = 64;
/// On a slow board the watch ends early, where a jump to the next sample would save time.
const SLOW_WATCH: Duration = Duration::from_millis(4);

pub(super) struct Grapher {
    timeline: Revision,
    replay: Universe,
    first: u64,
    graph: Graph,
    /// Spent on the latest sample's extremes.
    watch_took: Duration,
    has_news: bool,
    last_update: Duration,
}

impl Grapher {
    pub fn new(document: &mut Document) -> Self {
        let origin = document.timeline().origin().cloned().unwrap_or_else(|| document.pattern());
        let mut replay = Universe::default();
        replay.set_memory_limit(document.graph_memory());
        let obstacle = replay.load(&origin).err();
        let first = origin.generation();
        let stride = ((document.last_generation() - first) / MOST_SAMPLES + 1).next_power_of_two();
        Self {
            timeline: document.timeline_revision(),
            replay,
            first,
            graph: Graph { samples: vec![sample_of(&origin)], stride, is_behind: false, obstacle },
            watch_took: Duration::ZERO,
            has_news: true,
            last_update: Duration::ZERO,
        }
    }

    pub fn is_of(&self, document: &Document) -> bool {
        self.timeline == document.timeline_revision()
    }

    /// Does a slice, and returns whether there is more to do.
    pub fn work(&mut self, document: &Document, clock: Clock) -> bool {
        let end = document.last_generation();
        self.widen_to(end);
        self.replay.set_memory_limit(document.graph_memory());
        let budget = Budget::with_clock(SLICE, clock);
        while let Some(next) = self.next_stop(end) {
            self.run_to(next, budget);
            if budget.is_spent() {
                break;
            }
        }
        if self.graph.obstacle.is_some() {
            self.follow_board(document);
        }
        let is_behind = self.next_stop(end).is_some();
        self.has_news |= std::mem::replace(&mut self.graph.is_behind, is_behind) != is_behind;
        is_behind
    }

    /// The graph, if it has changed. While more is on its way, that is only now and then.
    pub fn take_news(&mut self, now: Duration, is_more_coming: bool) -> Option<Revised<Graph>> {
        if !self.has_news || is_more_coming && now < self.last_update + UPDATE_INTERVAL {
            return None;
        }
        self.has_news = false;
        self.last_update = now;
        Some(Revised::new(self.timeline, self.graph.clone()))
    }

    fn widen_to(&mut self, end: u64) {
        while (end - self.first) / self.graph.stride >= MOST_SAMPLES {
            self.graph.stride *= 2;
            for sample in std::mem::take(&mut self.graph.samples) {
                self.add(sample);
            }
        }
    }

    /// The next generation to look at, if the timeline has got there.
    fn next_stop(&self, end: u64) -> Option<u64> {
        let now = self.replay.generation();
        let into_sample = now.checked_sub(self.first)? % self.graph.stride;
        let is_slow = self.graph.stride > LONGEST_WATCH && into_sample >= 2 && self.watch_took > SLOW_WATCH;
        let step = if into_sample < LONGEST_WATCH && !is_slow { 1 } else { self.graph.stride - into_sample };
        now.checked_add(step).filter(|&next| next <= end && self.graph.obstacle.is_none())
    }

    fn run_to(&mut self, generation: u64, budget: Budget<'_>) {
        let start = budget.now();
        let stop = self.replay.advance(generation - self.replay.generation(), budget).stop;
        self.watch_took += budget.now() - start;
        match stop {
            Stop::Done => {
                if (generation - self.first).is_multiple_of(self.graph.stride) {
                    self.watch_took = Duration::ZERO;
                }
                self.add(sample_at(generation, self.replay.population()));
            }
            Stop::OutOfTime => {}
            _ => {
                self.graph.obstacle = Some(Error::out_of_memory());
                self.replay.clear();
                self.has_news = true;
            }
        }
    }

    /// Without a replay, what is left to show is the checkpoints and the board itself.
    fn follow_board(&mut self, document: &Document) {
        let checkpoints = document.timeline().checkpoints().iter();
        let earlier = checkpoints.filter(|checkpoint| checkpoint.generation() < document.generation());
        let present = sample_at(document.generation(), document.universe().population());
        for sample in earlier.map(sample_of).chain([present]) {
            if self.graph.samples.last().is_some_and(|last| last.generation < sample.generation) {
                self.add(sample);
            }
        }
    }

    /// A sample joins the last one if they fall within one stride.
    fn add(&mut self, sample: Sample) {
        let stride_of = |sample: &Sample| (sample.generation - self.first) / self.graph.stride;
        match self.graph.samples.last_mut() {
            Some(last) if stride_of(last) == stride_of(&sample) => {
                self.has_news |= sample.least < last.least || sample.most > last.most;
                last.least = last.least.min(sample.least);
                last.most = last.most.max(sample.most);
            }
            _ => {
                self.graph.samples.push(sample);
                self.has_news = true;
            }
        }
    }
}

fn sample_of(pattern: &Pattern) -> Sample {
    sample_at(pattern.generation(), pattern.population())
}

fn sample_at(generation: u64, population: u128) -> Sample {
    Sample { generation, population, least: population, most: population }
}
