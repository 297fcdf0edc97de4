//! Trees whose leaves hold states, and their bit planes.
//!
//! Cells with several states travel as one plain tree for each bit. HashLife and macrocell files want
//! them whole, in one tree. [`LeafKind`] has the two ways of doing so.

use foldhash::HashMap;

use super::{CENTRE, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Root, Store, Tree};
use crate::geometry::Cell;
use crate::rule::State;

pub(crate) const STATE_LEAF_LEVEL: u8 = 2;

/// Four rows of four states.
pub(crate) type StateLeaf = [[State; 4]; 4];

/// The states of a square that is as large as a [`Leaf`], row by row.
type StateSquare = [[State; LEAF_SIDE]; LEAF_SIDE];

/// What the leaves of one store hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LeafKind {
    Bits,
    /// 4×4 states. Without a SIMD kernel, small leaves are met again often enough to make up for their
    /// number. A cell is alive if its state has one of the `live_bits`.
    States {
        live_bits: State,
    },
    /// For the SIMD kernels of states: a square of 16×16 is a node, whose children are not its quarters
    /// but a leaf for each bit plane.
    Planes {
        live_bits: State,
    },
}

impl LeafKind {
    pub const ANY_STATES: Self = Self::States { live_bits: State::MAX };
    /// As many as a node has children.
    pub const MOST_PLANES: usize = 4;

    pub(super) fn live_bits(self) -> State {
        match self {
            Self::Bits => State::MAX,
            Self::States { live_bits } | Self::Planes { live_bits } => live_bits,
        }
    }
}

impl Store {
    #[inline]
    pub fn leaf_level(&self) -> u8 {
        if matches!(self.kind(), LeafKind::States { .. }) { STATE_LEAF_LEVEL } else { LEAF_LEVEL }
    }

    #[inline]
    pub fn state_leaf(&mut self, states: StateLeaf) -> Id {
        self.leaf(Self::packed(states))
    }

    /// What [`Store::state_leaf`] keeps.
    #[inline(always)]
    pub fn packed(states: StateLeaf) -> Leaf {
        bytemuck::cast([states, StateLeaf::default()])
    }

    #[inline]
    pub fn states(&self, leaf: Id) -> StateLeaf {
        unpack(self.rows(leaf))
    }

    #[inline]
    pub(super) fn live_rows(&self, leaf: Id) -> Leaf {
        self.rows_with(leaf, self.kind().live_bits())
    }

    /// The cells of a leaf whose states have one of `bits`.
    pub(super) fn rows_with(&self, leaf: Id, bits: State) -> Leaf {
        let mut rows = Leaf::default();
        match self.kind() {
            LeafKind::Bits => return *self.rows(leaf),
            LeafKind::States { .. } => {
                for (row, states) in rows.iter_mut().zip(self.states(leaf)) {
                    *row = states.iter().rev().fold(0, |row, state| row << 1 | u16::from(state & bits != 0));
                }
            }
            LeafKind::Planes { .. } => {
                for plane in (0..LeafKind::MOST_PLANES).filter(|plane| bits >> plane & 1 != 0) {
                    let more = self.rows(self.children(leaf)[plane]);
                    rows.iter_mut().zip(more).for_each(|(row, more)| *row |= more);
                }
            }
        }
        rows
    }

    /// The state of one cell of a leaf.
    pub(super) fn state_in(&self, leaf: Id, x: usize, y: usize) -> State {
        let bit = |leaf: Id| (self.rows(leaf)[y] >> x & 1) as State;
        match self.kind() {
            LeafKind::Bits => bit(leaf),
            LeafKind::States { .. } => self.states(leaf)[y][x],
            LeafKind::Planes { .. } => {
                self.children(leaf).iter().rev().fold(0, |state, &plane| state << 1 | bit(plane))
            }
        }
    }

    /// One bit plane of a square of [`LEAF_LEVEL`].
    pub fn plane_of(&self, square: Id, plane: usize) -> Leaf {
        match self.kind() {
            LeafKind::States { .. } => self.rows_where(square, |state| state >> plane & 1 != 0),
            _ => self.rows_with(square, 1 << plane),
        }
    }

    /// The cells whose states are `chosen`, in a square of [`LEAF_LEVEL`] that has leaves of states.
    pub fn rows_where(&self, square: Id, chosen: impl Fn(State) -> bool) -> Leaf {
        let rows = self.state_square(square);
        rows.map(|row| row.iter().rev().fold(0, |bits, &state| bits << 1 | u16::from(chosen(state))))
    }

    fn state_square(&self, node: Id) -> StateSquare {
        let mut square = StateSquare::default();
        for (quarter, child) in self.children(node).into_iter().enumerate() {
            for (part, leaf) in self.children(child).into_iter().enumerate() {
                let (x, y) = (quarter % 2 * 8 + part % 2 * 4, quarter / 2 * 8 + part / 2 * 4);
                for (row, states) in square[y..].iter_mut().zip(self.states(leaf)) {
                    row[x..x + 4].copy_from_slice(&states);
                }
            }
        }
        square
    }

    fn node_of_planes(&mut self, planes: [&Leaf; 8]) -> Id {
        if let LeafKind::Planes { .. } = self.kind() {
            let leaves = [0, 1, 2, 3].map(|plane| self.leaf(*planes[plane]));
            return self.node(leaves);
        }
        let square = square_of_planes(planes);
        let children = [0, 1, 2, 3].map(|quarter| {
            let leaves = [0, 1, 2, 3].map(|part| {
                let (column, y) = (quarter % 2 * 2 + part % 2, quarter / 2 * 8 + part / 2 * 4);
                self.state_leaf([0, 1, 2, 3].map(|row| square[y + row].as_chunks().0[column]))
            });
            self.node(leaves)
        });
        self.node(children)
    }

    /// The tree of states that has these bit planes, the lowest first. There are at most eight.
    pub fn merge<'a>(&mut self, planes: impl Iterator<Item = Tree<'a>> + Clone) -> Root {
        self.merge_within(planes, usize::MAX).unwrap_or(Root::EMPTY)
    }

    /// Gives up once the store has more than `max_bytes`: small planes can make a far larger tree.
    pub fn merge_within<'a>(
        &mut self,
        planes: impl Iterator<Item = Tree<'a>> + Clone,
        max_bytes: usize,
    ) -> Option<Root> {
        let level = planes.clone().map(|plane| plane.root.level).max().unwrap_or(Root::EMPTY.level);
        let mut bits = Store::default();
        let mut ids = [Id::EMPTY; 8];
        for (id, plane) in ids.iter_mut().zip(planes) {
            let root = bits.import(plane);
            *id = bits.expand(root, level).id;
        }
        let mut merger = Merger { store: self, bits: &bits, max_bytes, known: HashMap::default() };
        Some(Root { id: merger.merge(ids, level)?, level })
    }

    /// From a tree of any kind, brings in the cells that `chosen` picks from each square of [`LEAF_LEVEL`].
    pub fn import_where(&mut self, tree: Tree<'_>, chosen: &dyn Fn(Id) -> Leaf) -> Root {
        let Root { id, level } = tree.root;
        let id = self.import_square_where(tree.store, id, level, chosen, &mut HashMap::default());
        self.shrink(Root { id, level })
    }

    fn import_square_where(
        &mut self,
        from: &Store,
        id: Id,
        level: u8,
        chosen: &dyn Fn(Id) -> Leaf,
        known: &mut HashMap<Id, Id>,
    ) -> Id {
        if let Some(&copy) = known.get(&id).or(id.is_empty().then_some(&id)) {
            return copy;
        }
        let copy = if level == LEAF_LEVEL {
            self.leaf(chosen(id))
        } else {
            let children = from.children(id);
            let children =
                children.map(|child| self.import_square_where(from, child, level - 1, chosen, known));
            self.node(children)
        };
        *known.entry(id).or_insert(copy)
    }
}

struct Merger<'a> {
    store: &'a mut Store,
    bits: &'a Store,
    max_bytes: usize,
    known: HashMap<[Id; 8], Id>,
}

impl Merger<'_> {
    fn merge(&mut self, ids: [Id; 8], level: u8) -> Option<Id> {
        if let Some(&merged) = self.known.get(&ids).or((ids == [Id::EMPTY; 8]).then_some(&Id::EMPTY)) {
            return Some(merged);
        }
        let merged = if level == LEAF_LEVEL {
            self.store.node_of_planes(ids.map(|id| self.bits.rows(id)))
        } else {
            let children = ids.map(|id| self.bits.children(id));
            let mut quarters = [Id::EMPTY; 4];
            for (quarter, merged) in quarters.iter_mut().enumerate() {
                *merged = self.merge(children.map(|four| four[quarter]), level - 1)?;
            }
            self.store.node(quarters)
        };
        self.known.insert(ids, merged);
        (self.store.bytes() <= self.max_bytes).then_some(merged)
    }
}

impl Tree<'_> {
    /// For a tree of any kind.
    pub fn state(self, cell: Cell) -> State {
        let within = |n: i64| n as usize % (1 << self.store.leaf_level());
        self.store.state_in(self.leaf_id_with(cell), within(cell.x - CENTRE.x), within(cell.y - CENTRE.y))
    }
}

#[inline(always)]
fn unpack(leaf: &Leaf) -> StateLeaf {
    bytemuck::cast::<_, [StateLeaf; 2]>(*leaf)[0]
}

fn square_of_planes(planes: [&Leaf; 8]) -> StateSquare {
    let mut square = StateSquare::default();
    for (bit, rows) in planes.into_iter().enumerate() {
        for (states, &row) in square.iter_mut().zip(rows).filter(|(_, row)| **row != 0) {
            for (x, state) in states.iter_mut().enumerate() {
                *state |= (row >> x & 1).to_le_bytes()[0] << bit;
            }
        }
    }
    square
}
