//! What the board has been. It only keeps the records; `travel` acts on them.
//!
//! Since the last edit the board is a function of the generation, so a few checkpoints and a replay
//! give any of it: that is the timeline. An edit starts a new timeline, and puts the old one on the
//! undo stack.

use std::collections::VecDeque;

use foldhash::HashSet;

use crate::geometry::{Cell, Rect};
use crate::pattern::Pattern;

const MOST_CHECKPOINTS: usize = 32;
const MOST_STEPS: usize = 1000;

#[derive(Clone, Default)]
pub(super) struct Timeline {
    /// In order of generation. There are none until the board is run.
    checkpoints: Vec<Pattern>,
    /// The latest generation that has been reached.
    pub end: u64,
}

impl Timeline {
    /// The board as it was drawn.
    pub fn origin(&self) -> Option<&Pattern> {
        self.checkpoints.first()
    }

    pub fn latest_up_to(&self, generation: u64) -> Option<&Pattern> {
        self.checkpoints.iter().rfind(|checkpoint| checkpoint.generation() <= generation)
    }

    pub fn insert(&mut self, pattern: &Pattern) {
        let generation = pattern.generation();
        self.end = self.end.max(generation);
        if let Err(place) = self.checkpoints.binary_search_by_key(&generation, Pattern::generation) {
            self.checkpoints.insert(place, pattern.clone());
        }
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.thin(generation);
        }
    }

    /// Drops the checkpoint that would be missed least, if any is not the origin and not at `keep`.
    fn thin(&mut self, keep: u64) -> bool {
        let at = |n: usize| self.checkpoints.get(n).map_or(self.end, Pattern::generation);
        let spare =
            (1..self.checkpoints.len()).filter(|&n| at(n) != keep).min_by_key(|&n| at(n + 1) - at(n - 1));
        spare.map(|n| self.checkpoints.remove(n)).is_some()
    }
}

/// How to get back to another state. Doing it gives the step that returns.
pub(super) enum Step {
    /// Toggle these cells of the timeline's origin.
    Flip(Vec<Cell>),
    /// Go to this generation of the same timeline.
    Travel(u64),
    Restore {
        timeline: Timeline,
        generation: u64,
        selection: Option<Rect>,
    },
}

#[derive(Default)]
pub(super) struct History {
    pub timeline: Timeline,
    pub undo: VecDeque<Step>,
    pub redo: VecDeque<Step>,
}

impl History {
    pub fn record(&mut self, step: Step) {
        self.redo.clear();
        self.undo.push_back(step);
    }

    /// Forgets the least useful until it fits, and returns the bytes that are left. The origin, the
    /// checkpoint at `generation` and one step each way are kept whatever they take.
    pub fn trim(&mut self, max_bytes: usize, generation: u64) -> usize {
        self.undo.drain(..self.undo.len().saturating_sub(MOST_STEPS));
        loop {
            let bytes = self.bytes();
            if bytes <= max_bytes || !(self.drop_checkpoint(generation) || self.drop_step()) {
                return bytes;
            }
        }
    }

    fn drop_checkpoint(&mut self, generation: u64) -> bool {
        let mut shelved = self.undo.iter_mut().chain(&mut self.redo);
        shelved.any(Step::thin) || self.timeline.thin(generation)
    }

    fn drop_step(&mut self) -> bool {
        [&mut self.undo, &mut self.redo]
            .into_iter()
            .find(|stack| stack.len() > 1)
            .and_then(VecDeque::pop_front)
            .is_some()
    }

    fn bytes(&self) -> usize {
        let mut counted = HashSet::default();
        let mut of_timeline = |timeline: &Timeline| -> usize {
            let stores = timeline.checkpoints.iter().map(|checkpoint| checkpoint.cells.tree().store);
            stores.filter(|&store| counted.insert(std::ptr::from_ref(store))).map(|store| store.bytes()).sum()
        };
        let present = of_timeline(&self.timeline);
        let of_step = |step: &Step| match step {
            Step::Flip(cells) => size_of_val(&cells[..]),
            Step::Travel(_) => 0,
            Step::Restore { timeline, .. } => of_timeline(timeline),
        };
        present + self.undo.iter().chain(&self.redo).map(of_step).sum::<usize>()
    }
}

impl Step {
    fn thin(&mut self) -> bool {
        match self {
            Self::Restore { timeline, generation, .. } => timeline.thin(*generation),
            _ => false,
        }
    }
}
