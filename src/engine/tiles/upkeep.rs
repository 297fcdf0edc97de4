//! Keeps the tiles' memory in proportion to the live area, and under the limit.

use super::sleep::Links;
use super::{ABSENT, OutOfMemory, TileCoord, Tiles};
use crate::engine::layout::Layout;
use crate::kernel::Block;

pub(super) const FEWEST_TILES: usize = 64;
/// The coordinate of a tile that is not in use; no cell lies that far out.
pub(super) const FREED: TileCoord = TileCoord { x: i64::MIN, y: i64::MIN };
/// A sweep takes about as long as visiting every tile, so this keeps it under 1% of the time.
const VISITS_PER_SWEEP: u64 = 256;

/// Its blocks and links in two phases, a coordinate, tallies, and a share of the map and the lists.
pub(super) fn bytes_per_tile(layout: Layout) -> usize {
    let blocks = layout.planes + usize::from(layout.notes_changes);
    2 * (blocks * size_of::<Block>() + size_of::<Links>()) + 16 + 24 + 92
}

/// Half as much again, or what the limit allows, which may be less than there is already.
pub(super) fn grown_capacity(capacity: usize, layout: Layout, max_bytes: usize) -> usize {
    // While the arrays grow, one old array of blocks exists beside the new ones.
    let affordable =
        max_bytes.saturating_sub(capacity * layout.planes * size_of::<Block>()) / bytes_per_tile(layout);
    (capacity * 3 / 2).min(affordable)
}

impl Tiles {
    pub fn bytes(&self) -> usize {
        self.coords.len() * bytes_per_tile(self.layout)
    }

    pub fn set_max_bytes(&mut self, max_bytes: usize) {
        self.max_bytes = max_bytes;
    }

    pub(super) fn allocate(&mut self) -> Result<u32, OutOfMemory> {
        if self.free.is_empty() {
            self.sweep();
            let capacity = self.coords.len();
            if self.free.len() < capacity / 4 {
                let grown = self.reserve(grown_capacity(capacity, self.layout, self.max_bytes));
                // With next to nothing to gain, each new tile would cost a whole sweep.
                if grown.is_err() && self.free.len() < capacity / 64 {
                    return Err(OutOfMemory);
                }
            }
        }
        self.free.pop().ok_or(OutOfMemory)
    }

    pub(super) fn reserve(&mut self, capacity: usize) -> Result<(), OutOfMemory> {
        fn reserve<T>(items: &mut Vec<T>, capacity: usize) -> Result<(), OutOfMemory> {
            items.try_reserve_exact(capacity - items.len()).map_err(|_| OutOfMemory)
        }
        let before = self.coords.len();
        if capacity <= before {
            return Err(OutOfMemory);
        }
        let changes = if self.layout.notes_changes { capacity } else { 0 };
        for phase in &mut self.phases {
            reserve(&mut phase.changes, changes)?;
            reserve(&mut phase.blocks, capacity * self.layout.planes)?;
            reserve(&mut phase.links, capacity)?;
            reserve(&mut phase.awake.list, capacity)?;
        }
        reserve(&mut self.coords, capacity)?;
        reserve(&mut self.waking, capacity)?;
        self.numbers.try_reserve(capacity - self.numbers.len()).map_err(|_| OutOfMemory)?;
        for phase in &mut self.phases {
            phase.blocks.resize(capacity * self.layout.planes, Default::default());
            phase.changes.resize(changes, Default::default());
            phase.links.resize(capacity, Links::UNUSED);
            phase.awake.set.resize(capacity);
            phase.tally.get_mut().resize(capacity);
        }
        self.coords.resize(capacity, FREED);
        self.waking.resize(capacity, ABSENT);
        self.free.extend((before.max(1) as u32..capacity as u32).rev());
        Ok(())
    }

    /// Frees the tiles that are empty in both phases and asleep.
    fn sweep(&mut self) {
        self.work_since_sweep = 0;
        for tile in (1..self.coords.len() as u32).rev() {
            let index = tile as usize;
            let is_idle =
                |phase: usize| !self.phases[phase].awake.set.contains(tile) && self.is_empty(tile, phase);
            if self.coords[index] == FREED || !is_idle(0) || !is_idle(1) {
                continue;
            }
            self.numbers.remove(&std::mem::replace(&mut self.coords[index], FREED));
            for phase in 0..2 {
                let Links { inputs, .. } =
                    std::mem::replace(&mut self.phases[phase].links[index], Links::UNUSED);
                for (side, neighbour) in inputs.into_iter().enumerate() {
                    self.phases[1 - phase].links[neighbour as usize].inputs[side] = ABSENT;
                }
            }
            self.free.push(tile);
        }
        if let Some(border) = &mut self.border {
            border.tiles.retain(|&tile| self.coords[tile as usize] != FREED);
        }
    }

    /// Now and then, gives memory back if most of the pattern has died.
    pub(super) fn tidy(&mut self, work: u64, has_gone_quiet: bool) {
        self.work_since_sweep += work;
        let capacity = self.coords.len();
        let interval = capacity as u64 * if has_gone_quiet { 1 } else { VISITS_PER_SWEEP };
        if self.work_since_sweep < interval {
            return;
        }
        self.sweep();
        if capacity > 4 * (self.numbers.len() + FEWEST_TILES)
            && let Ok(compact) = self.compacted()
        {
            *self = compact;
        }
    }

    fn compacted(&self) -> Result<Self, OutOfMemory> {
        let empty = Self::new(self.layout, self.max_bytes.saturating_sub(self.bytes()));
        let mut compact = Self { now: self.now, highest_state: self.highest_state, ..empty };
        for tile in self.live_tiles() {
            compact.blocks_to_edit(self.coords[tile as usize])?.copy_from_slice(self.blocks(tile, self.now));
        }
        compact.max_bytes = self.max_bytes;
        compact.set_grid(self.grid());
        Ok(compact)
    }
}
