//! Keeps HashLife under its memory limit. When it runs short it tries, in order: a larger index; a
//! collection that keeps all futures; one that keeps only those of the jump under way; and a fresh
//! store, for a shorter jump. A board that is played in many small jumps leaves mostly garbage behind,
//! so it is collected long before the limit.

use super::future::LEAST_ROOM;
use super::{Budget, HashLife, OutOfMemory};
use crate::tree::{Id, Store, Upkeep};

/// A store of at least this size that took this many jumps to fill is collected, and not grown.
const LEAST_BYTES_TO_COLLECT: usize = 16 << 20;
const MANY_JUMPS: u32 = 1000;

pub(super) struct Memory {
    pub max_bytes: usize,
    pub pinned: Vec<Id>,
    upkeep: Option<Upkeep>,
    /// The last collection, while it is not yet known to have freed enough.
    trying: Option<Collection>,
    /// Gentle collections to skip, after one that did not help.
    gentle_pause: u8,
    /// Collections that dropped futures during the present jump.
    thorough_count: u32,
    jumps_since_full: u32,
    /// Whether the store has held nothing but this board and the attempts on its next jump.
    pub is_fresh: bool,
}

#[derive(Clone, Copy)]
enum Collection {
    Gentle,
    Thorough,
    Failed,
}

impl Memory {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            max_bytes,
            pinned: Vec::new(),
            upkeep: None,
            trying: None,
            gentle_pause: 0,
            thorough_count: 0,
            jumps_since_full: 0,
            is_fresh: true,
        }
    }

    /// Returns whether the jump was short of memory.
    pub fn finish_jump(&mut self) -> bool {
        self.is_fresh = false;
        self.jumps_since_full = self.jumps_since_full.saturating_add(1);
        std::mem::take(&mut self.thorough_count) > 0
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
        if let Some(Collection::Failed) = memory.trying {
            self.forget();
            return Err(OutOfMemory);
        }
        if std::mem::take(&mut memory.jumps_since_full) >= MANY_JUMPS
            && self.store.bytes() >= LEAST_BYTES_TO_COLLECT
        {
            self.collect(true);
            // If it frees little, the store grows next time.
            self.memory.trying = None;
            return Ok(());
        }
        memory.upkeep = self.store.begin_growth(LEAST_ROOM, memory.max_bytes);
        if memory.upkeep.is_none() {
            let is_gentle = memory.gentle_pause == 0;
            memory.gentle_pause = memory.gentle_pause.saturating_sub(1);
            self.collect(is_gentle);
        }
        Ok(())
    }

    fn collect(&mut self, gently: bool) {
        let roots = self.memory.pinned.iter().copied().chain([self.root.id]);
        self.memory.upkeep = Some(self.store.begin_collection(roots, gently));
        self.memory.trying = Some(if gently { Collection::Gentle } else { Collection::Thorough });
        self.memory.thorough_count += u32::from(!gently);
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

    /// A collection that frees little would have to be repeated at once.
    fn judge_collection(&mut self) {
        let room = self.store.room(self.memory.max_bytes).saturating_sub(LEAST_ROOM);
        self.memory.trying = match self.memory.trying {
            Some(Collection::Gentle) if room <= self.store.count() / 8 => {
                self.memory.gentle_pause = 3;
                return self.collect(false);
            }
            Some(Collection::Thorough) if room <= self.store.count() / 16 => Some(Collection::Failed),
            Some(Collection::Failed) => Some(Collection::Failed),
            _ => None,
        };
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
