//! The population along the timeline.
//!
//! A second board replays the timeline from its origin while the graph is open. So the samples are
//! evenly spaced however the real board got where it is, and a closed graph costs nothing.

use std::time::Duration;

use super::Controller;
use crate::pattern::Pattern;
use crate::protocol::{Event, Graph};
use crate::{Budget, Stop, Universe};

const MOST_SAMPLES: usize = 512;
const SLICE: Duration = Duration::from_millis(3);
const UPDATE_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Grapher {
    origin: Option<Pattern>,
    replay: Universe,
    graph: Graph,
    is_stuck: bool,
    has_news: bool,
    last_update: Duration,
}

impl Grapher {
    fn starting_from(origin: Pattern, end: u64, max_bytes: usize) -> Self {
        let mut replay = Universe::default();
        replay.set_memory_limit(max_bytes);
        let stride = ((end - origin.generation()) / MOST_SAMPLES as u64 + 1).next_power_of_two();
        let graph = Graph { first: origin.generation(), stride, populations: vec![origin.population()] };
        Self {
            is_stuck: replay.load(&origin).is_err(),
            origin: Some(origin),
            replay,
            graph,
            has_news: true,
            last_update: Duration::ZERO,
        }
    }

    /// The generation of the next sample, if the timeline has got there.
    fn next_sample(&mut self, end: u64) -> Option<u64> {
        let graph = &mut self.graph;
        while (end - graph.first) / graph.stride >= MOST_SAMPLES as u64 {
            graph.populations = graph.populations.iter().copied().step_by(2).collect();
            graph.stride *= 2;
        }
        let offset = graph.stride.checked_mul(graph.populations.len() as u64)?;
        graph.first.checked_add(offset).filter(|&next| next <= end && !self.is_stuck)
    }
}

impl Controller<'_> {
    /// Returns whether there is more to do.
    pub(super) fn work_on_graph(&mut self) -> bool {
        let Some(mut grapher) = self.grapher.take_if(|_| self.stroke.is_none()) else { return false };
        let origin = self.history.timeline.origin().cloned().unwrap_or_else(|| self.present());
        let end = self.history.timeline.end.max(origin.generation());
        let is_same = |old: &Pattern| {
            std::ptr::eq(old.cells.tree().store, origin.cells.tree().store)
                && (old.generation(), old.rule()) == (origin.generation(), origin.rule())
        };
        if !grapher.origin.as_ref().is_some_and(is_same) {
            *grapher = Grapher::starting_from(origin, end, self.side_memory());
        }

        let budget = Budget::with_clock(SLICE, self.clock);
        while let Some(next) = grapher.next_sample(end).filter(|_| !budget.is_spent()) {
            match grapher.replay.advance(next - grapher.replay.generation(), budget).stop {
                Stop::Done => grapher.graph.populations.push(grapher.replay.population()),
                stop => grapher.is_stuck = stop != Stop::OutOfTime,
            }
            grapher.has_news = true;
        }
        let (is_behind, now) = (grapher.next_sample(end).is_some(), (self.clock)());
        if grapher.has_news
            && (now >= grapher.last_update + UPDATE_INTERVAL || !(is_behind || self.is_running()))
        {
            (grapher.has_news, grapher.last_update) = (false, now);
            self.tell(Event::Graph(grapher.graph.clone()));
        }
        self.grapher = Some(grapher);
        is_behind
    }
}
