//! What the inner loops work on: some awake tiles, and the stretch of the arrays that they write to.

use super::sleep::Links;
use super::visit::visit_awake;
use super::visit_changes::visit_changes;
use super::visit_states::visit_states;
use super::{Layout, Tiles};
use crate::kernel::{Block, Kernels, Word, with_kernels};
use crate::rule::State;

/// What all of one step's visits read.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub from: usize,
    pub blocks: &'a [Block],
    pub changes: &'a [Block],
    pub layout: Layout,
    pub highest_state: State,
    /// For a review, every tile notes what its change reached.
    pub is_review: bool,
}

pub(super) struct Part<'a> {
    /// The number of the tile with which the arrays begin.
    pub first: usize,
    pub links: &'a mut [Links],
    pub targets: &'a mut [Block],
    pub changes: &'a mut [Block],
    /// Room for the tiles whose changes reach a sleeper.
    pub waking: &'a mut [u32],
    /// Never read. Unless a step writes its running differences here, the compiler puts them all off to
    /// the end of a visit, and V8 then runs out of registers: 29 spills in place of 7.
    pub pin: &'a mut Word,
    pub visited: Visited,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Visited {
    /// How many tiles were listed as waking.
    pub waking: usize,
    /// How many squares of 2×2 were worked out, under a rule table.
    pub squares: u64,
}

impl Step<'_> {
    /// Computes the next blocks of `tiles`, which all lie in `part`.
    #[inline(always)]
    pub fn visit(&self, kernels: Kernels<'_>, tiles: &[u32], part: &mut Part<'_>) {
        with_kernels!(kernels, pair => match self.from {
            0 => visit_awake::<_, 0>(self, pair[0], tiles, part),
            _ => visit_awake::<_, 1>(self, pair[0], tiles, part),
        }, states => match (self.layout.notes_changes, self.from) {
            (true, 0) => visit_changes::<0>(self, &states.cellwise, tiles, part),
            (true, _) => visit_changes::<1>(self, &states.cellwise, tiles, part),
            (false, 0) => visit_states::<0>(self, states, tiles, part),
            (false, _) => visit_states::<1>(self, states, tiles, part),
        })
    }
}

impl Tiles {
    pub(super) fn visit_all(&mut self, kernels: Kernels<'_>, is_review: bool) -> Visited {
        #[cfg(feature = "threads")]
        let threads = super::threads::for_work(self.activity(), kernels.any);
        let [even, odd] = &mut self.phases;
        let (from, to) = if self.now == 0 { (even, odd) } else { (odd, even) };
        let step = Step {
            from: self.now,
            blocks: &from.blocks,
            changes: &from.changes,
            layout: self.layout,
            highest_state: self.highest_state,
            is_review,
        };
        let mut whole = Part {
            first: 0,
            links: &mut from.links,
            targets: &mut to.blocks,
            changes: &mut to.changes,
            waking: &mut self.waking,
            pin: &mut self.pin,
            visited: Visited::default(),
        };
        #[cfg(feature = "threads")]
        if threads > 1 {
            return super::threads::visit(&step, kernels, &mut from.awake, whole, threads);
        }
        step.visit(kernels, &from.awake.list, &mut whole);
        whole.visited
    }
}
