//! The tile engine: the live parts of the board as 32×32 blocks, of which only the awake are computed.
//!
//! **Two phases.** A tile has a block for even steps and one for odd. The odd block lies one cell
//! down and right of the even one, so a step looks one way only and needs three neighbours, not eight:
//!
//! ```text
//!   even to odd reads   ┌────┬────┐      odd to even reads   ┌────┬────┐
//!                       │tile│ E  │                          │ NW │ N  │
//!                       ├────┼────┤                          ├────┼────┤
//!                       │ S  │ SE │                          │ W  │tile│
//!                       └────┴────┘                          └────┴────┘
//! ```
//!
//! **Sleep.** A step overwrites the block of two generations ago. If a tile's inputs are what they
//! were then, it would write the same block again, so it may be skipped: still lifes and blinkers are
//! free. The invariant: unless a tile is `awake` in a phase, its other block is already the
//! successor of that phase. A tile that is absent counts as empty and asleep.
//!
//! **States.** Under a rule with more than two, a tile has a block for each bit of the state, in each phase.

mod border;
mod change;
mod edit;
mod load;
mod part;
mod read;
mod set;
mod sleep;
mod step;
mod tally;
#[cfg(feature = "threads")]
pub(super) mod threads;
mod upkeep;
mod visit;
mod visit_changes;
mod visit_states;

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::layout::Layout;
use super::{Activity, OutOfMemory};
use crate::geometry::{Cell, EDGE, Rect};
use crate::kernel::{Block, Word};
use crate::rule::State;
use sleep::{Awake, Links, Reviews};
use tally::Tally;

const SIDE: i64 = Block::SIDE as i64;
/// Tile 0 is always empty and stands in for every absent neighbour.
const ABSENT: u32 = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct TileCoord {
    x: i64,
    y: i64,
}

/// As one word, which halves the work of a lookup.
impl Hash for TileCoord {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_i64(self.x.wrapping_mul(0x1e37_79b9_7f4a_7c15) ^ self.y);
    }
}

impl TileCoord {
    fn holding(cell: Cell, phase: usize) -> Self {
        Self { x: (cell.x - phase as i64).div_euclid(SIDE), y: (cell.y - phase as i64).div_euclid(SIDE) }
    }

    fn area(self, phase: usize) -> Rect {
        Rect::square(Cell::new(self.x * SIDE + phase as i64, self.y * SIDE + phase as i64), SIDE as u64)
    }

    /// The tiles that a step from `phase` reads: beside, above or below, and diagonal.
    fn inputs(self, phase: usize) -> [Self; 3] {
        let way = if phase == 0 { 1 } else { -1 };
        let (x, y) = (self.x + way, self.y + way);
        [Self { x, ..self }, Self { y, ..self }, Self { x, y }]
    }
}

/// Everything that a tile has twice, by tile number.
#[derive(Default)]
struct Phase {
    /// Each tile's planes lie together.
    blocks: Vec<Block>,
    /// For [`visit_changes`], and otherwise empty.
    changes: Vec<Block>,
    /// How many squares it had to work out in the last step from this phase.
    squares: u64,
    links: Vec<Links>,
    awake: Awake,
    /// Tiles that would be awake if they existed.
    wanted: Vec<TileCoord>,
    tally: RefCell<Tally>,
}

pub(super) struct Tiles {
    layout: Layout,
    /// Of those that were loaded or drawn. Some kernels can save work if it is low.
    highest_state: State,
    phases: [Phase; 2],
    /// The phase that holds the present generation.
    now: usize,
    coords: Vec<TileCoord>,
    numbers: HashMap<TileCoord, u32>,
    free: Vec<u32>,
    max_bytes: usize,
    /// Whether any tile has been close enough to the edge of the board for a cell to cross it.
    near_edge: bool,
    work_since_sweep: u64,
    reviews: Reviews,
    /// Room for the tiles whose changes reach a sleeper in one step.
    waking: Vec<u32>,
    /// See [`Part::pin`](part::Part::pin).
    pin: Box<Word>,
    border: Option<border::Border>,
}

impl Tiles {
    pub fn new(layout: Layout, max_bytes: usize) -> Self {
        let mut tiles = Self {
            layout,
            highest_state: 0,
            phases: Default::default(),
            now: 0,
            coords: Vec::new(),
            numbers: HashMap::default(),
            free: Vec::new(),
            max_bytes,
            near_edge: false,
            work_since_sweep: 0,
            reviews: Reviews::OFTEN,
            waking: Vec::new(),
            pin: Box::default(),
            border: None,
        };
        tiles.reserve(upkeep::FEWEST_TILES).expect("a few kilobytes are available");
        tiles
    }

    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    pub fn activity(&self) -> Activity {
        let mean = |count: &dyn Fn(&Phase) -> f64| self.phases.iter().map(count).sum::<f64>() / 2.0;
        Activity {
            tiles: mean(&|phase| (phase.awake.list.len() + phase.wanted.len()) as f64),
            squares: mean(&|phase| phase.squares as f64),
        }
    }

    /// Tile numbers are below this.
    pub fn capacity(&self) -> usize {
        self.coords.len()
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// A block for each plane.
    fn blocks(&self, tile: u32, phase: usize) -> &[Block] {
        &self.phases[phase].blocks[tile as usize * self.layout.planes..][..self.layout.planes]
    }

    fn is_empty(&self, tile: u32, phase: usize) -> bool {
        self.blocks(tile, phase).iter().all(Block::is_empty)
    }

    /// The numbers of the tiles in use, in the order they lie in memory.
    fn live_tiles(&self) -> impl Iterator<Item = u32> + '_ {
        (1..self.coords.len() as u32).filter(|&tile| self.coords[tile as usize] != upkeep::FREED)
    }

    fn find_or_add(&mut self, coord: TileCoord) -> Result<u32, OutOfMemory> {
        if let Some(&tile) = self.numbers.get(&coord) {
            return Ok(tile);
        }
        let tile = self.allocate()?;
        self.coords[tile as usize] = coord;
        self.numbers.insert(coord, tile);
        if let Some(border) = &mut self.border {
            border.admit(tile, coord);
        }
        self.near_edge |= coord.x.abs().max(coord.y.abs()) >= EDGE / SIDE - 1;
        for phase in 0..2 {
            for (side, input) in coord.inputs(phase).iter().enumerate() {
                if let Some(&neighbour) = self.numbers.get(input) {
                    self.phases[phase].links[tile as usize].inputs[side] = neighbour;
                    self.phases[1 - phase].links[neighbour as usize].inputs[side] = tile;
                }
            }
        }
        Ok(tile)
    }
}
