//! Which tiles are computed.
//!
//! A tile is woken at once, when a change reaches the cells that it reads. Putting it back to sleep
//! can wait, and is done only at a *review*, every few steps. So between reviews a tile need only
//! look for changes on the sides where a reader is asleep, and amid activity it looks for none.

use super::set::{TileSet, members};
use super::{ABSENT, Phase, Tiles};

/// A bit for each tile that reads a block: the three [`Links::inputs`] of its own step, and its own tile.
pub(super) type Readers = u8;
pub(super) const BESIDE: Readers = 0b0001;
pub(super) const VERTICAL: Readers = 0b0010;
pub(super) const DIAGONAL: Readers = 0b0100;
pub(super) const OWN: Readers = 0b1000;
pub(super) const ALL: Readers = 0b1111;

/// What a step from one phase of a tile needs to know, beside the cells.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Links {
    /// The numbers of [`TileCoord::inputs`](super::TileCoord::inputs). They are also the tiles that
    /// read the block which this step writes.
    pub inputs: [u32; 3],
    /// Every reader of that block which is asleep, and perhaps others.
    pub sleepers: Readers,
    /// The readers that the step's change reached, when that was last worked out.
    pub reached: Readers,
    /// Whether it was woken by something that a review cannot see, such as an edit.
    is_disturbed: bool,
    /// Likewise, until its next visit: the noted changes of its inputs do not tell all.
    pub is_outdated: bool,
}

impl Links {
    pub const UNUSED: Self =
        Self { inputs: [ABSENT; 3], sleepers: ALL, reached: 0, is_disturbed: false, is_outdated: true };
}

/// The tiles that are awake in one phase.
#[derive(Default)]
pub(super) struct Awake {
    pub set: TileSet,
    /// The same tiles: so many in the order of memory, and then as they were woken.
    pub list: Vec<u32>,
    pub sorted: usize,
}

/// When the next review is due.
pub(super) struct Reviews {
    /// In steps. It is odd, so that the phases take turns.
    interval: usize,
    waited: usize,
}

impl Reviews {
    pub const OFTEN: Self = Self { interval: 7, waited: 0 };
    const LONGEST_INTERVAL: usize = 63;

    /// Counts a step, and returns whether a review follows it.
    #[inline]
    pub fn is_due(&mut self) -> bool {
        self.waited += 1;
        self.waited == self.interval
    }

    /// A review costs about half a visit a tile, and waiting for it about `interval / 2` visits for each
    /// tile that it puts to sleep. This keeps the two level.
    fn adapt(&mut self, reviewed: usize, put_to_sleep: usize) {
        let interval =
            if put_to_sleep < reviewed / self.interval { self.interval + 4 } else { self.interval - 4 };
        *self = Self { interval: interval.clamp(Self::OFTEN.interval, Self::LONGEST_INTERVAL), waited: 0 };
    }
}

impl Tiles {
    /// Phase `first`, and the other.
    #[inline]
    pub(super) fn phases_from(&mut self, first: usize) -> (&mut Phase, &mut Phase) {
        let [even, odd] = &mut self.phases;
        if first == 0 { (even, odd) } else { (odd, even) }
    }

    pub(super) fn wake(&mut self, tile: u32, phase: usize) {
        let (own, other) = self.phases_from(phase);
        if !own.awake.set.contains(tile) {
            own.awake.set.insert(tile);
            own.awake.list.push(tile);
        }
        let [beside, vertical, diagonal] = own.links[tile as usize].inputs;
        other.links[beside as usize].sleepers &= !BESIDE;
        other.links[vertical as usize].sleepers &= !VERTICAL;
        other.links[diagonal as usize].sleepers &= !DIAGONAL;
        other.links[tile as usize].sleepers &= !OWN;
    }

    /// Wakes a tile, and keeps it awake through the first review that would put it to sleep.
    pub(super) fn disturb(&mut self, tile: u32, phase: usize) {
        let links = &mut self.phases[phase].links[tile as usize];
        (links.is_disturbed, links.is_outdated) = (true, true);
        self.wake(tile, phase);
    }

    /// After a change of rule, or a step that was taken back, no block is known to follow from another.
    pub fn disturb_all(&mut self) {
        for tile in self.live_tiles().collect::<Vec<_>>() {
            for phase in 0..2 {
                self.disturb(tile, phase);
                let readers = self.coords[tile as usize].inputs(1 - phase);
                if !self.is_empty(tile, phase) {
                    let absent = readers.into_iter().filter(|reader| !self.numbers.contains_key(reader));
                    self.phases[phase].wanted.extend(absent);
                }
            }
        }
    }

    /// Wakes the sleepers that `tile` reached in the step just made.
    pub(super) fn wake_readers(&mut self, tile: u32) {
        let (now, before) = (self.now, 1 - self.now);
        let links = self.phases[before].links[tile as usize];
        let woken = links.reached & links.sleepers;
        for side in 0..3 {
            match links.inputs[side] {
                _ if woken >> side & 1 == 0 => {}
                ABSENT => self.phases[now].wanted.push(self.coords[tile as usize].inputs(before)[side]),
                reader => self.wake(reader, now),
            }
        }
        if woken & OWN != 0 {
            self.wake(tile, now);
        }
    }

    /// Puts to sleep whatever the step just made did not reach. That step must have noted all its changes.
    #[inline(never)]
    pub(super) fn review(&mut self) {
        let (now, before) = self.phases_from(self.now);
        let Phase { links, awake, .. } = now;
        let links = &mut links[..];
        let sources = &mut before.links[..];
        let stale = &mut before.tally.get_mut().stale;
        let reviewed = awake.list.len();
        let mut kept = 0;
        for (word, members_of_word) in awake.set.words.iter_mut().enumerate() {
            for tile in members(word, *members_of_word) {
                let own = &mut links[tile as usize];
                let [beside, vertical, diagonal] = own.inputs;
                if sources[tile as usize].reached & OWN != 0
                    || (sources[beside as usize].reached & BESIDE)
                        | (sources[vertical as usize].reached & VERTICAL)
                        | (sources[diagonal as usize].reached & DIAGONAL)
                        != 0
                    || std::mem::take(&mut own.is_disturbed)
                {
                    awake.list[kept] = tile;
                    kept += 1;
                    continue;
                }
                *members_of_word ^= 1 << (tile % 64);
                own.reached = 0;
                stale.insert(tile);
                sources[beside as usize].sleepers |= BESIDE;
                sources[vertical as usize].sleepers |= VERTICAL;
                sources[diagonal as usize].sleepers |= DIAGONAL;
                sources[tile as usize].sleepers |= OWN;
            }
        }
        awake.list.truncate(kept);
        awake.sorted = kept;
        self.reviews.adapt(reviewed, reviewed - kept);
    }
}
