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

use crate::engine::Budget;
use crate::kernel::each;
use crate::tree::{Id, LeafKind, Store};

/// Futures worked out between looks at the clock and at the memory.
const FUEL: usize = 512;
/// The most nodes or leaves that one future adds by itself.
const ITEMS_PER_FUTURE: usize = 14;
/// Enough fuel to get back down to where the last attempt stopped, and to do something there.
pub(super) const LEAST_ROOM: usize = 96 * ITEMS_PER_FUTURE;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interruption {
    Time,
    Room,
}

pub(super) type BaseCase<'a> = &'a dyn Fn(&mut Store, [Id; 4], u64) -> Id;

pub(super) struct Jump<'a> {
    pub store: &'a mut Store,
    /// The level of a node of four leaves.
    pub base_level: u8,
    /// The middle of four leaves, 0 or more generations on. Behind a pointer, the recursion is compiled
    /// once for all rules.
    pub base_case: BaseCase<'a>,
    /// For each level, a number that stands for the length of its hop.
    pub hop_tags: &'a [u32],
    /// Filled, on an interruption, with the nodes whose futures a retry will want.
    pub pinned: &'a mut Vec<Id>,
    pub budget: Budget<'a>,
    pub max_bytes: usize,
    pub fuel: usize,
    pub has_begun: bool,
}

type Attempt<T> = Result<T, Interruption>;

impl Jump<'_> {
    /// `generations` is from 1 to a quarter of the node's side.
    #[inline(always)]
    pub fn future(&mut self, node: Id, level: u8, generations: u64) -> Attempt<Id> {
        let futures = self.store.futures(node);
        let known = match generations == 1 << (level - 2) {
            true => futures.leap,
            false if futures.hop_tag == self.hop_tags[usize::from(level)] || node.is_empty() => futures.hop,
            false => Id::UNKNOWN,
        };
        if known == Id::UNKNOWN { self.work_out(node, level, generations) } else { Ok(known) }
    }

    fn work_out(&mut self, node: Id, level: u8, generations: u64) -> Attempt<Id> {
        if self.fuel == 0 {
            self.refuel()?;
        }
        self.fuel -= 1;
        let future = if level == self.base_level {
            let leaves = self.store.children(node);
            (self.base_case)(self.store, leaves, generations)
        } else {
            self.in_two_stages(node, level - 1, generations)?
        };
        let futures = self.store.futures_mut(node);
        if generations == 1 << (level - 2) {
            futures.leap = future;
        } else {
            futures.hop = future;
            futures.hop_tag = self.hop_tags[usize::from(level)];
        }
        Ok(future)
    }

    #[cold]
    fn refuel(&mut self) -> Attempt<()> {
        let room = self.store.room(self.max_bytes);
        if room < LEAST_ROOM {
            return Err(Interruption::Room);
        }
        if std::mem::replace(&mut self.has_begun, true) && self.budget.is_spent() {
            return Err(Interruption::Time);
        }
        let has_planes = matches!(self.store.kind(), LeafKind::Planes { .. });
        self.fuel = FUEL.min(room / ITEMS_PER_FUTURE / if has_planes { LeafKind::MOST_PLANES } else { 1 });
        Ok(())
    }

    #[inline(always)]
    fn in_two_stages(&mut self, node: Id, part_level: u8, generations: u64) -> Attempt<Id> {
        let [nw, ne, sw, se] = self.store.children(node);
        let a = self.store.children(nw);
        let b = self.store.children(ne);
        let c = self.store.children(sw);
        let d = self.store.children(se);
        let north = [a[1], b[0], a[3], b[2]];
        let west = [a[2], a[3], c[0], c[1]];
        let centre = [a[3], b[2], c[1], d[0]];
        let east = [b[2], b[3], d[0], d[1]];
        let south = [c[1], d[0], c[3], d[2]];

        let half = 1 << (part_level - 2);
        let parts = [a, north, b, west, centre, east, c, south, d];
        let nine;
        let (middles, sources, left) = if generations > half {
            let [north, west, centre, east, south] = self.store.nodes([north, west, centre, east, south]);
            nine = [nw, north, ne, west, centre, east, sw, south, se];
            (
                each!(n in 0 1 2 3 4 5 6 7 8 => self.future_among(&nine, n, part_level, half)?),
                nine.as_slice(),
                generations - half,
            )
        } else {
            (each!(n in 0 1 2 3 4 5 6 7 8 => self.middle(parts[n], part_level)), [].as_slice(), generations)
        };
        self.second_stage(&middles, sources, part_level, left)
    }

    /// `sources` are the nodes whose futures the middles `m` are.
    #[inline(always)]
    fn second_stage(&mut self, m: &[Id; 9], sources: &[Id], level: u8, generations: u64) -> Attempt<Id> {
        let four = self.store.nodes([
            [m[0], m[1], m[3], m[4]],
            [m[1], m[2], m[4], m[5]],
            [m[3], m[4], m[6], m[7]],
            [m[4], m[5], m[7], m[8]],
        ]);
        let mut quarters = four;
        for (n, quarter) in quarters.iter_mut().enumerate() {
            *quarter =
                self.future_among(&four, n, level, generations).map_err(|why| self.pin(sources, why))?;
        }
        Ok(self.store.node(quarters))
    }

    #[inline(always)]
    fn future_among(&mut self, nodes: &[Id], n: usize, level: u8, generations: u64) -> Attempt<Id> {
        match self.future(nodes[n], level, generations) {
            Err(why) => Err(self.pin(nodes, why)),
            future => future,
        }
    }

    #[cold]
    fn pin(&mut self, nodes: &[Id], why: Interruption) -> Interruption {
        self.pinned.extend_from_slice(nodes);
        why
    }

    /// The middle, as it is now, of the node that these quarters would make.
    fn middle(&mut self, quarters: [Id; 4], level: u8) -> Id {
        if level == self.base_level {
            return (self.base_case)(self.store, quarters, 0);
        }
        let inner = each!(n in 0 1 2 3 => self.store.children(quarters[n])[3 - n]);
        self.store.node(inner)
    }
}
