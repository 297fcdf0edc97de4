//! The HashLife engine: the board is one tree, and each node remembers its own future.
//!
//! Equal squares are one node, so whatever repeats, in space or in time, is worked out once. A run
//! is made of jumps that double in length. A jump that is interrupted leaves its finished
//! parts in the nodes, so trying it again picks up where it stopped; the board changes only when a
//! whole jump is done.

mod base;
mod future;
mod memory;
mod stride;

use foldhash::HashMap;

use super::{Activity, Budget, OutOfMemory, Progress, Stop};
use crate::geometry::Cell;
use crate::kernel::{Kernels, with_kernels};
use crate::pattern::{Cells, Plane, bits_for};
use crate::rule::State;
use crate::tree::{Blend, Draft, Id, LEAF_LEVEL, LeafKind, Root, STATE_LEAF_LEVEL, Store, Tree};
use future::{BaseCase, Interruption, Jump};
use memory::Memory;
use stride::Stride;
pub(super) use stride::{LONGEST_STRIDE, next_stretch};

/// A change also gives work to what lies next to it.
const TILES_WOKEN_PER_TILE: f64 = 1.2;
const SQUARES_WOKEN_PER_LEAF: f64 = 4.0;
/// For 16×16 cells: 16 leaves, 5 nodes and a share of those above, each with its place in an index.
const MOST_BYTES_PER_SQUARE_OF_STATES: usize = 1536;

/// Work, as it is counted.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub futures: u64,
    /// Those of the futures that a kernel worked out.
    pub base_cases: u64,
    /// Whether futures had to be forgotten for want of room.
    pub was_cramped: bool,
}

pub(super) struct HashLife {
    store: Store,
    root: Root,
    memory: Memory,
    stride: Stride,
    /// No jump this long has room before the edge of the board.
    too_far: u64,
    hop_tags: HopTags,
    effort: Effort,
}

impl HashLife {
    pub fn new(leaves: LeafKind, max_bytes: usize) -> Self {
        Self {
            store: Store::new(leaves),
            root: Root::EMPTY,
            memory: Memory::new(max_bytes),
            stride: Stride::default(),
            too_far: u64::MAX,
            hop_tags: HopTags::default(),
            effort: Effort::default(),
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
        self.stride = Stride::default();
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

    /// What has been done since this was last asked.
    pub fn take_effort(&mut self) -> Effort {
        std::mem::take(&mut self.effort)
    }

    pub fn advance(&mut self, kernels: Kernels<'_>, generations: u64, budget: Budget<'_>) -> Progress {
        let mut done = 0;
        let stop = loop {
            if done == generations {
                break Stop::Done;
            }
            let attempt = self.attempt_jump(kernels.after(done), generations - done, budget);
            done += attempt.generations;
            match attempt.stop {
                Stop::Done if done < generations && budget.is_spent() => break Stop::OutOfTime,
                Stop::Done => {}
                stop => break stop,
            }
        };
        Progress { generations: done, stop }
    }

    /// Of up to `generations`, which is not 0. It may be done with none, having made ready for a better attempt.
    pub fn attempt_jump(&mut self, kernels: Kernels<'_>, generations: u64, budget: Budget<'_>) -> Progress {
        // Futures are remembered from even generations, so from an odd one there is a single step to take.
        let longest =
            if kernels.is_swapped() { 1 } else { self.stride.length().min(self.too_far / 2).max(1) };
        let length = next_stretch(generations, 1 << longest.ilog2());
        let (was_fresh, before) = (self.memory.is_fresh, self.effort.futures);
        let outcome = self.jump(kernels, length, self.stride.patience(length), budget);
        self.stride.count(self.effort.futures - before);
        let mut stop = Stop::Done;
        match outcome {
            Ok(root) if self.store.is_on_the_board(root) => {
                self.root = root;
                let was_crowded = self.memory.finish_jump();
                self.stride.finish_jump(length, length < generations, was_crowded);
                return Progress { generations: length, stop };
            }
            Ok(_) if length == 1 => stop = Stop::Edge,
            Ok(_) => self.too_far = length,
            Err(Interruption::Time) => stop = Stop::OutOfTime,
            Err(Interruption::Quota) => self.stride.shorten(length / 8),
            Err(Interruption::Room) => match self.find_room() {
                Ok(()) => {}
                Err(OutOfMemory) if length == 1 && was_fresh => stop = Stop::OutOfMemory,
                Err(OutOfMemory) => self.stride.shorten(length / 2),
            },
        }
        Progress { generations: 0, stop }
    }

    /// From what differs in two generations. `None` if it must be called again.
    pub fn activity(
        &mut self,
        kernels: Kernels<'_>,
        with_squares: bool,
        budget: Budget<'_>,
    ) -> Result<Option<Activity>, OutOfMemory> {
        let later = loop {
            match self.jump(kernels, 2, u64::MAX, budget) {
                Ok(later) => break later,
                Err(Interruption::Room) => self.find_room()?,
                Err(_) => return Ok(None),
            }
        };
        let mut differing = |level| self.store.differing_squares(self.root, later, level);
        Ok(Some(Activity {
            tiles: TILES_WOKEN_PER_TILE * differing(LEAF_LEVEL + 1),
            squares: if with_squares { SQUARES_WOKEN_PER_LEAF * differing(STATE_LEAF_LEVEL) } else { 0.0 },
        }))
    }

    /// It is interrupted after `quota` futures.
    fn jump(
        &mut self,
        kernels: Kernels<'_>,
        generations: u64,
        quota: u64,
        budget: Budget<'_>,
    ) -> Result<Root, Interruption> {
        if !self.do_upkeep(budget) {
            return Err(Interruption::Time);
        }
        // The future is the middle half of the root, and cells can spread by one a generation.
        let level = (self.root.level + 2).max(generations.next_power_of_two().ilog2() as u8 + 3);
        let padded = self.store.expand(self.root, level);
        let hop_tags = &if kernels.is_swapped() {
            vec![HopTags::from_odd_generation(generations); usize::from(level) + 1]
        } else {
            self.hop_tags.for_jump(generations, level)
        };
        let max_bytes = self.memory.max_bytes;
        let (store, space, effort) = (&mut self.store, &mut self.memory.space, &mut self.effort);
        let quota = effort.futures.saturating_add(quota);
        let mut run = |base_case: BaseCase<'_>| {
            Jump {
                store,
                space,
                base_case,
                hop_tags,
                budget,
                max_bytes,
                effort,
                quota,
                fuel: 0,
                has_begun: false,
                notes_use: false,
            }
            .future(padded.id, level, generations)
        };
        let id: Id = with_kernels!(kernels,
            pair => run(&|store, fours, generations, rows| base::of_bits(pair, store, fours, generations, rows)),
            states => run(&|store, fours, generations, rows| base::of_states(states, store, fours, generations, rows))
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

    /// For one or two generations, which is a hop at every level.
    fn from_odd_generation(generations: u64) -> u32 {
        u32::MAX - generations as u32
    }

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
