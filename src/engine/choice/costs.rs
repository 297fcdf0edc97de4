//! What counted work costs, in nanoseconds on a middling processor. Only the ratios matter.

use crate::engine::Activity;
use crate::engine::hashlife::Effort;
use crate::engine::layout::Layout;
use crate::kernel::AnyKernel;
use crate::tree::LeafKind;

/// A browser has words of half the width, and cannot fetch ahead.
const IS_WASM: bool = cfg!(target_arch = "wasm32");
const KERNEL_SLOWDOWN: f64 = if IS_WASM { 1.9 } else { 1.0 };
const LOOKUP_SLOWDOWN: f64 = if IS_WASM { 1.5 } else { 1.0 };

/// Of a visit beside its kernel, with a share of adding and freeing tiles.
const VISIT: f64 = 10.0;
/// Under a rule table. Many in one tile are done together, for no more than this many cost.
const SQUARE: f64 = 20.0;
const SQUARE_PER_PLANE: f64 = 6.0;
const MOST_SQUARES_PER_TILE: f64 = 64.0;
const GENERATION: f64 = 45.0;
const FUTURE: f64 = 210.0;
/// Reading four leaves and looking one up.
const LEAF: f64 = 70.0;
/// One way, for a tile of two states.
const HANDOVER: f64 = 700.0;

#[derive(Clone, Copy)]
pub(super) struct Costs {
    visit: f64,
    square: f64,
    base_case: f64,
    handover: f64,
    /// HashLife's first look at a tile's cells, if none of them repeat.
    first_look: f64,
}

impl Costs {
    pub fn new(kernel: &AnyKernel, layout: Layout) -> Self {
        let block = kernel.cost() * KERNEL_SLOWDOWN;
        let (base_case, handovers, futures) = match layout.leaves {
            LeafKind::Bits => (6.0 * block + 1.5 * LEAF, 1.0, 4.0),
            LeafKind::Planes { .. } => (8.0 * block + 3.0 * LEAF, 4.0, 4.0),
            LeafKind::States { .. } => (LEAF, 10.0, 20.0),
        };
        let square = SQUARE + SQUARE_PER_PLANE * layout.planes as f64;
        Self {
            visit: block + VISIT,
            square: if layout.notes_changes { square * LOOKUP_SLOWDOWN } else { 0.0 },
            base_case,
            handover: handovers * HANDOVER * LOOKUP_SLOWDOWN,
            first_look: futures * FUTURE * LOOKUP_SLOWDOWN,
        }
    }

    /// Of one generation on tiles.
    pub fn pace(self, Activity { tiles, squares }: Activity) -> f64 {
        GENERATION + tiles * self.visit + squares.min(tiles * MOST_SQUARES_PER_TILE) * self.square
    }

    pub fn dearest_visit(self) -> f64 {
        self.visit + MOST_SQUARES_PER_TILE * self.square
    }

    pub fn of_effort(self, effort: Effort) -> f64 {
        effort.futures as f64 * FUTURE * LOOKUP_SLOWDOWN + effort.base_cases as f64 * self.base_case
    }

    /// Of a tree with so many distinct squares.
    pub fn survey(self, squares: usize) -> f64 {
        self.of_effort(Effort { futures: squares as u64, ..Effort::default() })
    }

    pub fn handover(self, tiles: f64) -> f64 {
        tiles * self.handover
    }

    pub fn first_look(self, tiles: f64) -> f64 {
        tiles * self.first_look
    }
}
