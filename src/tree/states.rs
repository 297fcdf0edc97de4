//! Trees whose leaves hold states, and their bit planes.
//!
//! Cells with several states travel as one plain tree for each bit. HashLife and macrocell files want
//! them whole, in a tree whose leaves are 4×4 states: without a SIMD kernel, small leaves are met again
//! often enough to make up for their number.

use foldhash::HashMap;

use super::{CENTRE, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Root, Store, Tree};
use crate::geometry::Cell;
use crate::rule::State;

pub(crate) const STATE_LEAF_LEVEL: u8 = 2;

/// Four rows of four states.
pub(crate) type StateLeaf = [[State; 4]; 4];

/// The states of a square that is as large as a [`Leaf`], row by row.
pub(crate) type StateSquare = [[State; LEAF_SIDE]; LEAF_SIDE];

/// What the leaves of one store hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LeafKind {
    Bits,
    /// A cell is alive if its state has one of the `live_bits`.
    States {
        live_bits: State,
    },
}

impl LeafKind {
    pub const ANY_STATES: Self = Self::States { live_bits: State::MAX };
}

impl Store {
    #[inline]
    pub fn leaf_level(&self) -> u8 {
        if self.kind() == LeafKind::Bits { LEAF_LEVEL } else { STATE_LEAF_LEVEL }
    }

    #[inline]
    pub fn state_leaf(&mut self, states: StateLeaf) -> Id {
        self.leaf(pack(states))
    }

    #[inline]
    pub fn states(&self, leaf: Id) -> StateLeaf {
        unpack(self.rows(leaf))
    }

    /// The live cells of a leaf of either kind.
    #[inline]
    pub(super) fn live_rows(&self, leaf: Id) -> Leaf {
        match self.kind() {
            LeafKind::Bits => *self.rows(leaf),
            LeafKind::States { live_bits } => self.rows_with(leaf, live_bits),
        }
    }

    /// The cells of a leaf of states that have one of `bits`.
    pub(super) fn rows_with(&self, leaf: Id, bits: State) -> Leaf {
        let mut rows = Leaf::default();
        for (row, states) in rows.iter_mut().zip(self.states(leaf)) {
            *row = states.iter().rev().fold(0, |row, state| row << 1 | u16::from(state & bits != 0));
        }
        rows
    }

    /// `node` is of [`LEAF_LEVEL`].
    pub fn state_square(&self, node: Id) -> StateSquare {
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

    fn node_of_square(&mut self, square: &StateSquare) -> Id {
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

    /// From a tree of states, brings in the cells whose states are `chosen`. State 0 is not.
    pub fn import_where(&mut self, tree: Tree<'_>, chosen: &dyn Fn(State) -> bool) -> Root {
        let table = std::array::from_fn(|state| state != 0 && chosen(state as State));
        let Root { id, level } = tree.root;
        let id = self.import_square_where(tree.store, id, level, &table, &mut HashMap::default());
        self.shrink(Root { id, level })
    }

    fn import_square_where(
        &mut self,
        from: &Store,
        id: Id,
        level: u8,
        chosen: &[bool; 256],
        known: &mut HashMap<Id, Id>,
    ) -> Id {
        if let Some(&copy) = known.get(&id).or(id.is_empty().then_some(&id)) {
            return copy;
        }
        let copy = if level == LEAF_LEVEL {
            self.leaf(rows_where(&from.state_square(id), |state| chosen[usize::from(state)]))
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
            self.store.node_of_square(&square_of_planes(ids.map(|id| self.bits.rows(id))))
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
    /// For a tree of either kind.
    pub fn state(self, cell: Cell) -> State {
        match self.store.kind() {
            LeafKind::Bits => self.get(cell).into(),
            LeafKind::States { .. } => {
                let (x, y) = ((cell.x - CENTRE.x) & 3, (cell.y - CENTRE.y) & 3);
                unpack(self.leaf_with(cell))[y as usize][x as usize]
            }
        }
    }
}

#[inline(always)]
pub(crate) fn pack(states: StateLeaf) -> Leaf {
    bytemuck::cast([states, StateLeaf::default()])
}

#[inline(always)]
pub(crate) fn unpack(leaf: &Leaf) -> StateLeaf {
    bytemuck::cast::<_, [StateLeaf; 2]>(*leaf)[0]
}

pub(crate) fn rows_where(square: &StateSquare, chosen: impl Fn(State) -> bool) -> Leaf {
    square.map(|row| row.iter().rev().fold(0, |bits, &state| bits << 1 | u16::from(chosen(state))))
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
