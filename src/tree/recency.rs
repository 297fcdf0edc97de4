//! When each node was last asked for, so that a collection can keep those that are likely to be again.

use super::Id;

/// The clock goes round from 1 to this, which makes a few old nodes look new.
const LAST_TICK: u8 = 127;
/// A node that was asked for again after a tick or more has proved its worth, and ages this much slower.
const SLOWER_AGEING: u8 = 8;

/// A tick, or 0 for never, above a bit for having proved its worth.
type Stamp = u8;

#[derive(Clone)]
pub(super) struct Recency {
    /// By node number.
    stamps: Vec<Stamp>,
    clock: u8,
    uses_since_tick: usize,
}

impl Recency {
    pub const NEW: Self = Self { stamps: Vec::new(), clock: 1, uses_since_tick: 0 };

    /// `nodes` is above every node's number. The clock ticks after that many uses.
    pub fn note(&mut self, used: impl ExactSizeIterator<Item = Id>, nodes: usize) {
        if self.stamps.len() < nodes {
            self.stamps.reserve_exact(nodes + nodes / 16 - self.stamps.len());
            self.stamps.resize(self.stamps.capacity(), 0);
        }
        self.uses_since_tick += used.len();
        for node in used {
            let stamp = &mut self.stamps.as_mut_slice()[node.number() as usize];
            let is_back = (*stamp != 0) & (ticks_since(*stamp, self.clock) > 1);
            *stamp = self.clock << 1 | *stamp & 1 | u8::from(is_back);
        }
        if self.uses_since_tick >= nodes {
            (self.clock, self.uses_since_tick) = (self.clock % LAST_TICK + 1, 0);
        }
    }

    /// For a number that is free.
    #[inline(always)]
    pub fn forget(&mut self, number: usize) {
        if let Some(stamp) = self.stamps.as_mut_slice().get_mut(number) {
            *stamp = 0;
        }
    }

    /// `None` for a node that has not been asked for, or a free number.
    #[inline(always)]
    pub fn age(&self, number: usize) -> Option<u8> {
        let stamp = *self.stamps.as_slice().get(number).filter(|&&stamp| stamp != 0)?;
        Some(ticks_since(stamp, self.clock) / if stamp & 1 == 1 { SLOWER_AGEING } else { 1 })
    }

    pub fn bytes(&self) -> usize {
        self.stamps.capacity()
    }
}

#[inline(always)]
fn ticks_since(stamp: Stamp, clock: u8) -> u8 {
    clock.wrapping_sub(stamp >> 1) & LAST_TICK
}
