//! Keeps HashLife under its memory limit. When it runs short it tries, in order: a larger index; a
//! collection that keeps the nodes that were used last; and a fresh store, for a shorter jump. A board
//! that is played in many small jumps leaves mostly garbage behind, so it is collected long before the limit.

use super::future::{LEAST_ROOM, Workspace};
use super::{Budget, HashLife, OutOfMemory};
use crate::tree::{Keep, Store, Upkeep};

/// A store of at least this size that took this many jumps to fill is collected, and not grown.
const LEAST_BYTES_TO_COLLECT: usize = 16 << 20;
const MANY_JUMPS: u32 = 1000;
/// In sixteenths of a full store: what a collection keeps by choice.
const SHARE_TO_KEEP: usize = 11;
/// If it must keep more, jumps stop growing.
const CROWDED_SHARE: usize = 13;
/// If it must keep more, it would have to be repeated at once, and has failed.
const FAILED_SHARE: usize = 15;
/// After this many in one jump, each may be dropping what the retry needs, and the next fails.
const MOST_COLLECTIONS: u32 = 128;

pub(super) struct Memory {
    pub max_bytes: usize,
    pub space: Workspace,
    upkeep: Option<Upkeep>,
    /// How many items there were before a collection for want of room, while that is under way.
    count_when_full: Option<usize>,
    has_failed: bool,
    /// During the present jump.
    was_crowded: bool,
    collections: u32,
    jumps_since_full: u32,
    /// Whether the store has held nothing but this board and the attempts on its next jump.
    pub is_fresh: bool,
}

impl Memory {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            max_bytes,
            space: Workspace::default(),
            upkeep: None,
            count_when_full: None,
            has_failed: false,
            was_crowded: false,
            collections: 0,
            jumps_since_full: 0,
            is_fresh: true,
        }
    }

    /// Returns whether the jump took most of the memory by itself.
    pub fn finish_jump(&mut self) -> bool {
        self.is_fresh = false;
        self.jumps_since_full = self.jumps_since_full.saturating_add(1);
        self.collections = 0;
        std::mem::take(&mut self.was_crowded)
    }
}

impl HashLife {
    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    pub fn set_max_bytes(&mut self, max_bytes: usize) {
        self.memory.max_bytes = max_bytes;
        if self.bytes() > max_bytes {
            self.forget();
        }
    }

    /// Moves the board to a fresh store, which gives back the memory of everything else.
    pub fn forget(&mut self) {
        let mut store = Store::new(self.store.kind());
        self.root = store.import(self.tree());
        self.store = store;
        self.memory = Memory::new(self.memory.max_bytes);
    }

    pub(super) fn find_room(&mut self) -> Result<(), OutOfMemory> {
        let memory = &mut self.memory;
        if memory.has_failed || memory.collections == MOST_COLLECTIONS {
            self.forget();
            return Err(OutOfMemory);
        }
        if std::mem::take(&mut memory.jumps_since_full) >= MANY_JUMPS
            && self.store.bytes() >= LEAST_BYTES_TO_COLLECT
        {
            // If it frees little, the store grows next time.
            self.collect(Keep::Futures);
            return Ok(());
        }
        memory.upkeep = self.store.begin_growth(LEAST_ROOM, memory.max_bytes);
        if memory.upkeep.is_none() {
            memory.count_when_full = Some(self.store.count());
            memory.collections += 1;
            memory.was_crowded |= memory.collections > MOST_COLLECTIONS / 4;
            self.effort.was_cramped = true;
            self.collect(Keep::Recent { items: self.store.count() / 16 * SHARE_TO_KEEP });
        }
        Ok(())
    }

    fn collect(&mut self, keep: Keep) {
        let roots = self.memory.space.wanted().chain([self.root.id]);
        self.memory.upkeep = Some(self.store.begin_collection(roots, keep));
    }

    /// Goes on with any upkeep, and returns whether it is over.
    pub fn do_upkeep(&mut self, budget: Budget<'_>) -> bool {
        while let Some(upkeep) = &mut self.memory.upkeep {
            if self.store.continue_upkeep(upkeep) {
                self.memory.upkeep = None;
                self.judge_collection();
            } else if budget.is_spent() {
                return false;
            }
        }
        true
    }

    fn judge_collection(&mut self) {
        let Some(sixteenth) = self.memory.count_when_full.take().map(|count| count / 16) else { return };
        let kept = self.store.count();
        self.memory.was_crowded |= kept > CROWDED_SHARE * sixteenth;
        self.memory.has_failed =
            kept > FAILED_SHARE * sixteenth || self.store.room(self.memory.max_bytes) < LEAST_ROOM;
    }

    pub(super) fn make_room_for_edit(&mut self) -> Result<(), OutOfMemory> {
        self.do_upkeep(Budget::unlimited());
        if self.bytes() > self.memory.max_bytes {
            self.forget();
        }
        self.memory.is_fresh = false;
        if self.bytes() > self.memory.max_bytes { Err(OutOfMemory) } else { Ok(()) }
    }
}
