//! Sets of cells as quadtrees in which equal squares are stored once.
//!
//! A leaf is 16×16 cells (level 4). A node of level k is 2^k cells a side and has four children:
//! north-west, north-east, south-west, south-east. Empty squares of every size are [`Id::EMPTY`].
//! A store may instead have leaves with states; such trees can be read and blended, but not reshaped.
//!
//! Every tree lies on the same grid: the south-east quarter of its root starts at cell (0, 1), as in
//! a macrocell file. With the smallest root that holds them, equal sets of cells are equal trees.

mod combine;
mod count;
mod draft;
mod read;
mod recency;
mod reshape;
mod sample;
mod states;
mod store;
mod table;
mod turn;
mod upkeep;

pub(crate) use combine::Blend;
pub(crate) use draft::{Draft, MAX_FLAT_LEAVES};
pub(crate) use read::{Leaves, Tree};
pub(crate) use states::{LeafKind, STATE_LEAF_LEVEL, StateLeaf};
pub(crate) use store::{Futures, Id, Leaf, Store};
pub(crate) use turn::Turn;
pub(crate) use upkeep::{Keep, Upkeep};

use crate::geometry::{Cell, Rect};

pub(crate) const LEAF_LEVEL: u8 = 4;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// The corner that every square of every tree is aligned to.
pub(crate) const CENTRE: Cell = Cell::new(0, 1);

/// The top of a tree: a node centred on [`CENTRE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Root {
    pub id: Id,
    pub level: u8,
}

impl Root {
    pub const EMPTY: Self = Self { id: Id::EMPTY, level: LEAF_LEVEL + 1 };
    /// The level that spans the whole board.
    pub const TOP_LEVEL: u8 = 63;

    fn square(self) -> Square {
        let half = 1 << (self.level - 1);
        Square { id: self.id, level: self.level, corner: CENTRE.offset(-half, -half) }
    }
}

/// A node or leaf, and where it lies on the board.
#[derive(Clone, Copy)]
struct Square {
    id: Id,
    level: u8,
    corner: Cell,
}

impl Square {
    fn area(self) -> Rect {
        Rect::square(self.corner, 1 << self.level)
    }

    /// The part that lies in `area`, counted from the corner. An empty square has none.
    fn part_within(self, area: Rect) -> Option<Rect> {
        let (part, Cell { x, y }) =
            (area.intersection(self.area()).filter(|_| !self.id.is_empty())?, self.corner);
        Some(Rect { left: part.left - x, top: part.top - y, right: part.right - x, bottom: part.bottom - y })
    }

    fn is_leaf(self, store: &Store) -> bool {
        self.level == store.leaf_level()
    }

    fn quarters(self, store: &Store) -> [Self; 4] {
        let children = store.children(self.id);
        let level = self.level - 1;
        std::array::from_fn(|quarter| {
            let corner = self.corner.offset((quarter as i64 & 1) << level, (quarter as i64 >> 1) << level);
            Self { id: children[quarter], level, corner }
        })
    }
}
