//! The cells of one generation: a patch for each block that has any.

use foldhash::HashMap;

use super::patch::size_of_area;
use super::{OutOfMemory, Patch};
use crate::geometry::{Cell, Rect};
use crate::rule::{Ranged, State};

/// A patch and its entry in the map, with both collections in the midst of doubling.
const BYTES_PER_PATCH: usize = 3 * size_of::<Patch>() + 96;

type Block = (i64, i64);

pub(super) struct Layer {
    /// A block has 2^level cells a side.
    level: u32,
    /// The corner of block (0, 0).
    anchor: Cell,
    patches: Vec<Patch>,
    numbers: HashMap<Block, usize>,
    /// With every patch allocated.
    bytes: usize,
}

impl Layer {
    /// One of its blocks starts at `corner`.
    pub fn new(rule: &Ranged, corner: Cell) -> Self {
        // A sweep also goes over a margin as wide as the range, which should be the lesser part.
        let side = (4 * rule.range() as u32).max(256).next_power_of_two();
        let anchor = Cell::new(corner.x & i64::from(side - 1), corner.y & i64::from(side - 1));
        Self { level: side.ilog2(), anchor, patches: Vec::new(), numbers: HashMap::default(), bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    pub fn patches_mut(&mut self) -> &mut [Patch] {
        &mut self.patches
    }

    pub fn envelope(&self) -> Option<Rect> {
        self.patches.iter().filter_map(|patch| patch.content).reduce(Rect::union)
    }

    fn block_at(&self, cell: Cell) -> Block {
        ((cell.x - self.anchor.x) >> self.level, (cell.y - self.anchor.y) >> self.level)
    }

    fn area_of(&self, (x, y): Block) -> Rect {
        Rect::square(self.anchor.offset(x << self.level, y << self.level), 1 << self.level)
    }

    fn blocks_over(&self, area: Rect) -> impl Iterator<Item = Block> + use<> {
        let (first, last) = (self.block_at(area.corner()), self.block_at(Cell::new(area.right, area.bottom)));
        (first.1..last.1 + 1).flat_map(move |y| (first.0..last.0 + 1).map(move |x| (x, y)))
    }

    /// The patch of the block that `cell` is in.
    pub fn patch_at(&self, cell: Cell) -> Option<&Patch> {
        self.numbers.get(&self.block_at(cell)).map(|&number| &self.patches[number])
    }

    pub fn patch_at_mut(&mut self, cell: Cell) -> Option<&mut Patch> {
        self.numbers.get(&self.block_at(cell)).map(|&number| &mut self.patches[number])
    }

    /// Calls `visit` with the number of each patch that has content within `area`, and with that part of it.
    pub fn visit(&self, area: Rect, visit: &mut dyn FnMut(usize, Rect)) {
        let mut look = |number: usize| {
            if let Some(part) = self.patches[number].content.and_then(|content| content.intersection(area)) {
                visit(number, part);
            }
        };
        // Look up each block, or go through the patches, whichever is less work.
        let blocks = ((area.width() >> self.level) + 2).saturating_mul((area.height() >> self.level) + 2);
        if blocks < self.patches.len() as u64 / 2 {
            self.blocks_over(area)
                .filter_map(|block| self.numbers.get(&block))
                .for_each(|&number| look(number));
        } else {
            (0..self.patches.len()).for_each(look);
        }
    }

    /// Lays out patches to cover `area` too. None may have been allocated yet.
    pub fn claim(&mut self, area: Rect, max_bytes: usize) -> Result<(), OutOfMemory> {
        for block in self.blocks_over(area) {
            let Some(part) = self.area_of(block).intersection(area) else { continue };
            match self.numbers.get(&block) {
                Some(&number) => {
                    let claimed = &mut self.patches[number].area;
                    self.bytes -= size_of_area(*claimed);
                    *claimed = claimed.union(part);
                    self.bytes += size_of_area(*claimed);
                }
                None => self.add(block, Patch::new(part)),
            }
            if self.bytes > max_bytes {
                return Err(OutOfMemory);
            }
        }
        Ok(())
    }

    fn add(&mut self, block: Block, patch: Patch) {
        self.bytes += BYTES_PER_PATCH + size_of_area(patch.area);
        self.numbers.insert(block, self.patches.len());
        self.patches.push(patch);
    }

    pub fn set_state(&mut self, cell: Cell, state: State, max_bytes: usize) -> Result<(), OutOfMemory> {
        let (block, spot) = (self.block_at(cell), Rect::square(cell, 1));
        let blank = Patch::new(spot);
        let number = self.numbers.get(&block).copied();
        let old = number.map_or(&blank, |number| &self.patches[number]);
        if number.is_none() || !old.area.contains(cell) {
            // With room round the cell, a stroke seldom has to copy the patch again.
            let room = 8 + old.area.width().max(old.area.height()) as i64 / 4;
            let area = spot.grown(room).intersection(self.area_of(block)).unwrap_or(spot).union(old.area);
            if self.bytes + BYTES_PER_PATCH + size_of_area(area) > max_bytes {
                return Err(OutOfMemory);
            }
            let (grown, gain) = (old.copied_to(area)?, size_of_area(area) - size_of_area(old.area));
            match number {
                Some(number) => (self.patches[number], self.bytes) = (grown, self.bytes + gain),
                None => self.add(block, grown),
            }
        }
        self.patches[self.numbers[&block]].set_state(cell, state);
        Ok(())
    }

    /// It may miss that they do, if they were laid out differently.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.patches.len() == other.patches.len()
            && self.patches.iter().zip(&other.patches).all(|(a, b)| a.has_same_cells(b))
    }
}
