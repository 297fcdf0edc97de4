//! The recursion: the middle of a node, some generations on.
//!
//! A node of side 4n decides its middle square of side 2n for the next n generations. It is cut
//! into nine overlapping half-size nodes; their middles are put together into four, and the middles
//! of those are the answer. Each of the two stages runs up to half of the generations:
//!
//! ```text
//!   ┌─┬─┬─┬─┐
//!   ├─┼─┼─┼─┤  nine     ┌─┬─┬─┐  four     ┌─┬─┐
//!   ├─┼─┼─┼─┤  ──────►  ├─┼─┼─┤  ──────►  ├─┼─┤
//!   ├─┼─┼─┼─┤           ├─┼─┼─┤           └─┴─┘
//!   └─┴─┴─┴─┘           └─┴─┴─┘
//! ```
//!
//! The first stage runs all of its half or nothing, and the second runs what is left. So any number
//! of generations takes one pass, in which each level is asked for only two amounts: all that it can
//! give (a *leap*), and the jump's remainder at that level (a *hop*).
//!
//! Nearly all the time goes in looking nodes up, and so in waiting for memory. Futures are therefore
//! worked out in batches of one level, whose look-ups the processor can wait for all at once.

use std::ops::Range;

use super::{Budget, Effort};
use crate::kernel::each;
use crate::tree::{Futures, Id, Leaf, LeafKind, Store};

/// Fewer if there is little room.
const LARGEST_BATCH: usize = 64;
/// Nine in the first stage, each of which may be listed again to be worked out.
const ASKS_PER_BATCH: usize = 18 * LARGEST_BATCH;
/// Futures begun between looks at the clock and at the memory.
const FUEL: usize = 512;
/// The most nodes or leaves that one future adds by itself.
const ITEMS_PER_FUTURE: usize = 14;
/// Enough fuel to get back down to where the last attempt stopped, and to do something there.
pub(super) const LEAST_ROOM: usize = 96 * ITEMS_PER_FUTURE;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interruption {
    Time,
    Quota,
    Room,
}

type Attempt<T> = Result<T, Interruption>;

/// Pushes the middle of each four leaves, 0 or more generations on. Behind a pointer, the recursion is
/// compiled once for all rules.
pub(super) type BaseCase<'a> = &'a dyn Fn(&Store, &[[Id; 4]], u64, &mut Vec<Leaf>);

/// A node whose future is wanted, and what is known of that.
#[derive(Clone, Copy, Default)]
struct Ask {
    node: Id,
    future: Id,
}

impl Ask {
    /// For a square that is itself the answer.
    #[inline(always)]
    fn answered(future: Id) -> Self {
        Self { node: Id::EMPTY, future }
    }
}

/// Kept from jump to jump. Its vectors only grow, so that filling them takes no checks.
#[derive(Default)]
pub(super) struct Workspace {
    /// A stack, level below level.
    asks: Vec<Ask>,
    /// Beside the asks of each stage, the places among them of those that were unknown.
    places: Vec<u32>,
    /// How much of the stack an interrupted jump had reached.
    reached: usize,
    /// The children of nodes that are about to be looked up, and likewise the rows of leaves.
    fours: Vec<[Id; 4]>,
    rows: Vec<Leaf>,
    ids: Vec<Id>,
}

impl Workspace {
    /// The nodes whose futures the retry of an interrupted jump will want.
    pub fn wanted(&self) -> impl Iterator<Item = Id> {
        self.asks[..self.reached].iter().map(|ask| ask.node)
    }
}

pub(super) struct Jump<'a> {
    pub store: &'a mut Store,
    pub space: &'a mut Workspace,
    pub base_case: BaseCase<'a>,
    /// For each level, a number that stands for the length of its hop.
    pub hop_tags: &'a [u32],
    pub budget: Budget<'a>,
    pub max_bytes: usize,
    pub effort: &'a mut Effort,
    /// The count of futures at which it is interrupted.
    pub quota: u64,
    pub fuel: usize,
    pub has_begun: bool,
    /// It costs a little, so it waits until a collection is in sight.
    pub notes_use: bool,
}

/// What is asked of the nodes of a batch.
#[derive(Clone, Copy)]
struct Span {
    level: u8,
    generations: u64,
    /// `None` for a leap.
    hop_tag: Option<u32>,
}

impl Span {
    #[inline(always)]
    fn future(self, node: Id, futures: Futures) -> Id {
        match self.hop_tag {
            None => futures.leap,
            Some(tag) if futures.hop_tag == tag || node.is_empty() => futures.hop,
            Some(_) => Id::UNKNOWN,
        }
    }

    #[inline(always)]
    fn remember(self, futures: &mut Futures, future: Id) {
        match self.hop_tag {
            None => futures.leap = future,
            Some(tag) => (futures.hop, futures.hop_tag) = (future, tag),
        }
    }
}

impl Jump<'_> {
    /// `generations` is from 1 to a quarter of the node's side.
    pub fn future(&mut self, node: Id, level: u8, generations: u64) -> Attempt<Id> {
        let span = self.span(level, generations);
        self.space.reached = 0;
        self.make_room(1);
        self.space.asks[0] = Ask { node, future: span.future(node, self.store.futures(node)) };
        let outcome = self.answer(0..1, span);
        for node in self.space.wanted() {
            let futures = self.store.futures_mut(node);
            for future in [&mut futures.leap, &mut futures.hop].into_iter().filter(|id| **id == Id::PENDING) {
                *future = Id::UNKNOWN;
            }
        }
        outcome.map(|()| self.space.asks[0].future)
    }

    #[inline(always)]
    fn span(&self, level: u8, generations: u64) -> Span {
        let is_hop = generations != 1 << (level - 2);
        Span { level, generations, hop_tag: is_hop.then(|| self.hop_tags[usize::from(level)]) }
    }

    /// Above `top`, for the stages of a batch and for all that either asks in turn.
    #[inline(always)]
    fn make_room(&mut self, top: usize) {
        if self.space.asks.len() < top + ASKS_PER_BATCH {
            self.space.asks.resize(top + ASKS_PER_BATCH, Ask::default());
            self.space.places.resize(top + ASKS_PER_BATCH, 0);
            self.space.fours.resize(9 * LARGEST_BATCH, [Id::EMPTY; 4]);
        }
    }

    /// Fills in the unknown futures of the asks at the top of the stack.
    #[inline(always)]
    fn answer(&mut self, asks: Range<usize>, span: Span) -> Attempt<()> {
        if self.notes_use {
            self.store.note_use(self.space.asks[asks.clone()].iter().map(|ask| ask.node));
        }
        let (asked, places) = (&self.space.asks[asks.clone()], &mut self.space.places[asks.clone()]);
        // Which are unknown cannot be predicted, so each is written, and then counted or not.
        let mut unknown = 0;
        for (place, ask) in asked.iter().enumerate() {
            places[unknown] = place as u32;
            unknown += usize::from(ask.future == Id::UNKNOWN);
        }
        if unknown > 0 { self.work_out_all(asks, unknown, span) } else { Ok(()) }
    }

    /// Returns how many of the futures the fuel covers.
    #[inline(always)]
    fn take_fuel(&mut self, futures: usize) -> Attempt<usize> {
        if self.effort.futures >= self.quota {
            return Err(Interruption::Quota);
        }
        if self.fuel == 0 {
            self.refuel()?;
        }
        let taken = futures.min(self.fuel);
        self.fuel -= taken;
        Ok(taken)
    }

    #[cold]
    fn refuel(&mut self) -> Attempt<()> {
        let room = self.store.room(self.max_bytes);
        if room < LEAST_ROOM {
            return Err(Interruption::Room);
        }
        if self.has_begun && self.budget.is_spent() {
            return Err(Interruption::Time);
        }
        self.notes_use = self.store.bytes() > self.max_bytes / 3;
        let has_planes = matches!(self.store.kind(), LeafKind::Planes { .. });
        self.fuel = FUEL.min(room / ITEMS_PER_FUTURE / if has_planes { LeafKind::MOST_PLANES } else { 1 });
        Ok(())
    }

    /// Lists the unknown nodes above the asks, once each, and works them out batch by batch.
    fn work_out_all(&mut self, asks: Range<usize>, unknown: usize, span: Span) -> Attempt<()> {
        let places = asks.start..asks.start + unknown;
        let (asked, listed) = self.space.asks[asks.start..].split_at_mut(asks.len());
        let mut distinct = 0;
        for &place in &self.space.places[places.clone()] {
            let node = asked[place as usize].node;
            let futures = self.store.futures_mut(node);
            listed[distinct].node = node;
            distinct += usize::from(span.future(node, *futures) == Id::UNKNOWN);
            span.remember(futures, Id::PENDING);
        }

        let (mut next, top) = (asks.end, asks.end + distinct);
        self.make_room(top);
        while next < top {
            let count =
                self.take_fuel((top - next).min(LARGEST_BATCH)).inspect_err(|_| self.space.reached = top)?;
            self.work_out(next..next + count, top, span)?;
            next += count;
        }

        let asked = &mut self.space.asks[asks];
        for &place in &self.space.places[places] {
            let ask = &mut asked[place as usize];
            ask.future = span.future(ask.node, self.store.futures(ask.node));
        }
        Ok(())
    }

    /// The stack is free from `top` on.
    #[inline(always)]
    fn work_out(&mut self, batch: Range<usize>, top: usize, span: Span) -> Attempt<()> {
        let count = batch.len();
        if span.level == self.store.leaf_level() + 1 {
            let Workspace { asks, fours, .. } = &mut *self.space;
            for (four, ask) in fours.iter_mut().zip(&asks[batch.clone()]) {
                *four = self.store.children(ask.node);
            }
            self.run_base_cases(top..top + count, span.generations);
            self.effort.base_cases += count as u64;
        } else {
            let level = span.level - 1;
            let half = 1 << (level - 2);
            let left = if span.generations > half {
                self.first_stage(batch.clone(), top, self.span(level, half))?;
                span.generations - half
            } else {
                self.first_stage_at_rest(batch.clone(), top, level);
                span.generations
            };
            self.second_stage(top, count, self.span(level, left))?;
        }
        let asks = &self.space.asks;
        for (ask, answer) in asks[batch].iter().zip(&asks[top..]) {
            span.remember(self.store.futures_mut(ask.node), answer.future);
        }
        self.effort.futures += count as u64;
        self.has_begun = true;
        Ok(())
    }

    /// Asks for the leaps of each node's four corners, and then for those of the five between them.
    #[inline(always)]
    fn first_stage(&mut self, batch: Range<usize>, top: usize, span: Span) -> Attempt<()> {
        let count = batch.len();
        let Workspace { asks, fours, .. } = &mut *self.space;
        let (below, above) = asks.split_at_mut(top);
        let (corners, between) = above.split_at_mut(4 * count);
        let fours = &mut fours[..5 * count];
        for ((ask, corners), five) in
            below[batch].iter().zip(corners.as_chunks_mut().0).zip(fours.as_chunks_mut().0)
        {
            let quarters = self.store.children(ask.node);
            let found = each!(n in 0 1 2 3 => self.store.children_and_leap(quarters[n]));
            *corners = each!(n in 0 1 2 3 => Ask { node: quarters[n], future: found[n].1 });
            *five = five_between(each!(n in 0 1 2 3 => found[n].0));
        }
        self.store.nodes(fours, between, |node, futures| Ask { node, future: futures.leap });
        self.answer(top..top + 9 * count, span)
    }

    /// As [`Jump::first_stage`], when it runs no generations.
    #[inline(never)]
    fn first_stage_at_rest(&mut self, batch: Range<usize>, top: usize, level: u8) {
        let count = batch.len();
        let Workspace { asks, fours, .. } = &mut *self.space;
        let fours = &mut fours[..9 * count];
        let (corners, between) = fours.split_at_mut(4 * count);
        for ((ask, corners), five) in
            asks[batch].iter().zip(corners.as_chunks_mut().0).zip(between.as_chunks_mut().0)
        {
            let quarters = self.store.children(ask.node);
            *corners = each!(n in 0 1 2 3 => self.store.children(quarters[n]));
            *five = five_between(*corners);
        }
        if level == self.store.leaf_level() + 1 {
            return self.run_base_cases(top..top + 9 * count, 0);
        }
        for four in fours.iter_mut() {
            *four = each!(n in 0 1 2 3 => self.store.children(four[n])[3 - n]);
        }
        self.store.nodes(fours, &mut asks[top..], |middle, _| Ask::answered(middle));
    }

    /// Takes the first stage's answers from `top`, and puts the batch's there.
    #[inline(always)]
    fn second_stage(&mut self, top: usize, count: usize, span: Span) -> Attempt<()> {
        let second = top + 9 * count..top + 13 * count;
        let Workspace { asks, fours, .. } = &mut *self.space;
        let (corners, between) = asks[top..second.start].split_at(4 * count);
        let nines = corners.as_chunks().0.iter().zip(between.as_chunks().0);
        for ((corners, between), four) in nines.zip(fours.as_chunks_mut().0) {
            let [nw, ne, sw, se] = corners.map(|ask| ask.future);
            let [n, w, centre, e, s] = between.map(|ask| ask.future);
            *four = [[nw, n, w, centre], [n, ne, centre, e], [w, centre, sw, s], [centre, e, s, se]];
        }
        let ask = |node, futures| Ask { node, future: span.future(node, futures) };
        self.store.nodes(&fours[..4 * count], &mut asks[second.clone()], ask);
        self.answer(second.clone(), span)?;

        let Workspace { asks, fours, .. } = &mut *self.space;
        for (four, asks) in fours.iter_mut().zip(asks[second].as_chunks::<4>().0) {
            *four = asks.map(|ask| ask.future);
        }
        self.store.nodes(&fours[..count], &mut asks[top..], |future, _| Ask::answered(future));
        Ok(())
    }

    /// Answers with the middle of each four leaves in `fours`.
    fn run_base_cases(&mut self, answers: Range<usize>, generations: u64) {
        let Workspace { asks, fours, rows, ids, .. } = &mut *self.space;
        rows.clear();
        (self.base_case)(self.store, &fours[..answers.len()], generations, rows);
        if let LeafKind::Planes { .. } = self.store.kind() {
            ids.resize(rows.len(), Id::EMPTY);
            self.store.leaves(rows, ids, |leaf| leaf);
            self.store.nodes(ids.as_chunks().0, &mut asks[answers], |square, _| Ask::answered(square));
        } else {
            self.store.leaves(rows, &mut asks[answers], Ask::answered);
        }
    }
}

/// The children of the nodes that lie north, west, in the centre, east and south, among four with these.
#[inline(always)]
fn five_between([a, b, c, d]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
}
