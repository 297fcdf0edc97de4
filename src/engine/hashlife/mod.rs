//! The HashLife engine: the board is one tree, and each node remembers its own future.
//!
//! Equal squares are one node, so whatever repeats, in space or in time, is worked out once. A run
//! is made of jumps that lengthen while they are quick. A jump that is interrupted leaves its finished
//! parts in the nodes, so trying it again picks up where it stopped; the board changes only when a
//! whole jump is done.

mod base;
mod future;
mod memory;

use std::time::Duration;

use foldhash::HashMap;

use super::{Budget, OutOfMemory, Progress, Stop};
use crate::geometry::Cell;
use crate::kernel::{Kernels, with_kernels};
use crate::pattern::{Cells, Plane, bits_for};
use crate::rule::State;
use crate::tree::{Blend, Draft, Id, LeafKind, Root, Store, Tree};
use future::{BaseCase, Interruption, Jump};
use memory::Memory;

const LONGEST_JUMP: u64 = 1 << 62;
/// For 16×16 cells: 16 leaves, 5 nodes and a share of those above, each with its place in an index.
const MOST_BYTES_PER_SQUARE_OF_STATES: usize = 1536;

pub(super) struct HashLife {
    store: Store,
    root: Root,
    memory: Memory,
    /// The length of the next jump, unless less is asked for.
    stride: u64,
    /// How long the jump under way has taken so far.
    jump_time: Duration,
    /// No jump this long has room before the edge of the board.
    too_far: u64,
    hop_tags: HopTags,
}

impl HashLife {
    pub fn new(leaves: LeafKind, max_bytes: usize) -> Self {
        Self {
            store: Store::new(leaves),
            root: Root::EMPTY,
            memory: Memory::new(max_bytes),
            stride: 1,
            jump_time: Duration::ZERO,
            too_far: u64::MAX,
            hop_tags: HopTags::default(),
        }
    }

    /// The most that [`HashLife::from_cells`] will take. An error if that is more than `max_bytes`.
    pub fn bytes_to_load(cells: &Cells, leaves: LeafKind, max_bytes: usize) -> Result<usize, OutOfMemory> {
        let tree = cells.occupied().tree();
        if leaves == LeafKind::Bits {
            let bytes = if tree.store.bytes() <= max_bytes { tree.store.bytes() } else { tree.bytes_alone() };
            return if bytes <= max_bytes { Ok(bytes) } else { Err(OutOfMemory) };
        }
        let squares = usize::try_from(tree.leaf_count()).unwrap_or(usize::MAX);
        match squares.saturating_mul(MOST_BYTES_PER_SQUARE_OF_STATES).saturating_add(cells.bytes()) {
            bytes if bytes <= max_bytes => Ok(bytes),
            _ => Self::from_cells(cells, leaves, max_bytes).map(|trial| trial.bytes()),
        }
    }

    pub fn from_cells(cells: &Cells, leaves: LeafKind, max_bytes: usize) -> Result<Self, OutOfMemory> {
        let mut engine = Self::new(leaves, max_bytes);
        let tree = cells.planes()[0].tree();
        if leaves != LeafKind::Bits {
            let planes = cells.planes().iter().map(Plane::tree);
            engine.root = engine.store.merge_within(planes, max_bytes).ok_or(OutOfMemory)?;
        } else if tree.store.bytes() <= max_bytes {
            // A clone needs no scratch space, but brings along any garbage in the store.
            engine.store = tree.store.clone();
            engine.root = tree.root;
        } else {
            engine.root = engine.store.import(tree);
        }
        Ok(engine)
    }

    pub fn tree(&self) -> Tree<'_> {
        Tree { store: &self.store, root: self.root }
    }

    /// Empties the board, but remembers what has been worked out.
    pub fn clear(&mut self) {
        self.root = Root::EMPTY;
        self.stride = (self.stride / 4).max(1);
        self.jump_time = Duration::ZERO;
    }

    /// Adds cells where the board is empty, given as a draft for each plane.
    pub fn add(&mut self, planes: impl Iterator<Item = Draft>) -> Result<(), OutOfMemory> {
        self.make_room_for_edit()?;
        self.blend(planes, Blend::Union);
        Ok(())
    }

    pub fn set_state(&mut self, cell: Cell, state: State) -> Result<(), OutOfMemory> {
        self.make_room_for_edit()?;
        let before = self.tree().state(cell);
        for (bits, how) in [(before & !state, Blend::Difference), (state & !before, Blend::Union)] {
            let plane = |plane: usize| {
                let mut draft = Draft::default();
                draft.add_bits(cell, u32::from(bits >> plane & 1));
                draft
            };
            self.blend((0..bits_for(bits)).map(plane), how);
        }
        Ok(())
    }

    fn blend(&mut self, mut planes: impl Iterator<Item = Draft>, how: Blend) {
        let cells = match self.store.kind() {
            LeafKind::Bits => planes.next().unwrap_or_default().build(&mut self.store),
            _ => Cells::of_planes(planes.map(Plane::from)).merge_into(&mut self.store),
        };
        self.root = self.store.blend(self.root, cells, how);
        self.too_far = u64::MAX;
    }

    pub fn advance(&mut self, kernels: Kernels<'_>, generations: u64, budget: Budget<'_>) -> Progress {
        let mut done = 0;
        let stop = loop {
            if done == generations {
                break Stop::Done;
            }
            let kernels = kernels.after(done);
            let start = budget.now();
            // Futures are remembered from even generations, so from an odd one there is a single step to take.
            let longest = if kernels.is_swapped() { 1 } else { self.stride.min(self.too_far / 2).max(1) };
            let length = longest.min(generations - done);
            let outcome = if self.do_upkeep(budget) {
                self.jump(kernels, length, budget)
            } else {
                Err(Interruption::Time)
            };
            self.jump_time += budget.now() - start;
            let was_fresh = self.memory.is_fresh;
            match outcome {
                Ok(root) if self.store.is_on_the_board(root) => {
                    self.root = root;
                    done += length;
                    self.choose_stride(length);
                }
                Ok(_) if length == 1 => break Stop::Edge,
                Ok(_) => self.too_far = length,
                Err(Interruption::Time) => break Stop::OutOfTime,
                Err(Interruption::Room) => match self.find_room() {
                    Ok(()) => continue,
                    Err(OutOfMemory) if length == 1 && was_fresh => break Stop::OutOfMemory,
                    Err(OutOfMemory) => self.stride = (length / 2).max(1),
                },
            }
            if done < generations && budget.is_spent() {
                break Stop::OutOfTime;
            }
        };
        Progress { generations: done, stop }
    }

    /// Long jumps are the efficient ones, but only a finished jump shows progress. At these rates
    /// `scripts/bench hashlife` is as quick as with one single jump.
    fn choose_stride(&mut self, length: u64) {
        let time = std::mem::take(&mut self.jump_time);
        let was_cramped = self.memory.finish_jump();
        if length >= self.stride / 2 && !was_cramped {
            let growth = match time.as_millis() {
                ..=100 => 16,
                101..=2000 => 4,
                _ => 1,
            };
            self.stride =
                self.stride.max(length.next_power_of_two().saturating_mul(growth)).min(LONGEST_JUMP);
        }
    }

    fn jump(
        &mut self,
        kernels: Kernels<'_>,
        generations: u64,
        budget: Budget<'_>,
    ) -> Result<Root, Interruption> {
        // The future is the middle half of the root, and cells can spread by one a generation.
        let level = (self.root.level + 2).max(generations.next_power_of_two().ilog2() as u8 + 3);
        let padded = self.store.expand(self.root, level);
        let hop_tags = &if kernels.is_swapped() {
            vec![HopTags::ODD_STEP; usize::from(level) + 1]
        } else {
            self.hop_tags.for_jump(generations, level)
        };
        let max_bytes = self.memory.max_bytes;
        let base_level = self.store.leaf_level() + 1;
        let store = &mut self.store;
        let pinned = &mut self.memory.pinned;
        pinned.clear();
        let mut run = |base_case: BaseCase<'_>| {
            Jump {
                store,
                base_level,
                base_case,
                hop_tags,
                pinned,
                budget,
                max_bytes,
                fuel: 0,
                has_begun: false,
            }
            .future(padded.id, level, generations)
        };
        let id: Id = with_kernels!(kernels,
            pair => run(&|store, leaves, generations| base::of_bits(pair, store, leaves, generations)),
            states => run(&|store, leaves, generations| base::of_states(states, store, leaves, generations))
        )?;
        Ok(self.store.shrink(Root { id, level: level - 1 }))
    }
}

/// A node has four bytes to say which hop it remembers, and a length needs eight. So lengths are numbered.
#[derive(Default)]
struct HopTags {
    tags: HashMap<u64, u32>,
    last: u32,
}

impl HopTags {
    const MOST: usize = 1024;
    const ODD_STEP: u32 = u32::MAX;

    fn for_jump(&mut self, generations: u64, top_level: u8) -> Vec<u32> {
        if self.tags.len() > Self::MOST {
            self.tags.clear();
        }
        let tag = |level: u8| {
            let length = ((generations - 1) & ((1 << level.saturating_sub(2)) - 1)) + 1;
            // Short hops are their own tags, which leaves the counter 2^31 values that are never reused.
            u32::try_from(length).ok().filter(|&length| length < 1 << 31).unwrap_or_else(|| {
                *self.tags.entry(length).or_insert_with(|| {
                    self.last += 1;
                    self.last | 1 << 31
                })
            })
        };
        (0..=top_level).map(tag).collect()
    }
}
