//! Cells with their states: the form in which they travel.
//!
//! There is a [`Plane`] for each bit of a state. So a two-state board is one plain tree, and whatever
//! can be done to a set of cells is done to states by doing it to each plane.

use std::sync::{Arc, OnceLock};

use super::Plane;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Rect};
use crate::rule::State;
use crate::tree::{Blend, Draft, Id, Leaf, LeafKind, Root, Store, Tree, Turn};

#[derive(Clone)]
pub(crate) struct Cells(Arc<Planes>);

struct Planes {
    /// The lowest bit first. There is at least one, and the last is empty only if it is the first.
    all: Vec<Plane>,
    union: OnceLock<Plane>,
}

impl Cells {
    pub fn of_planes(planes: impl IntoIterator<Item = Plane>) -> Self {
        let mut all: Vec<Plane> = planes.into_iter().collect();
        let needed = all.iter().rposition(|plane| !plane.is_empty()).map_or(1, |last| last + 1);
        all.resize_with(needed, Plane::default);
        Self(Arc::new(Planes { all, union: OnceLock::new() }))
    }

    /// From a tree of any kind, in which no state needs more than `bits` bits.
    pub fn of_tree(tree: Tree<'_>, bits: usize) -> Self {
        if tree.store.kind() == LeafKind::Bits {
            return Plane::build(|store| store.import(tree)).into();
        }
        Self::picked_from(tree, bits, &|square, bit| tree.store.plane_of(square, bit))
    }

    /// `plane` gives one bit plane of a square of 16×16.
    fn picked_from(tree: Tree<'_>, bits: usize, plane: &dyn Fn(Id, usize) -> Leaf) -> Self {
        let plane = |bit| Plane::build(|store| store.import_where(tree, &|square| plane(square, bit)));
        Self::of_planes((0..bits).map(plane))
    }

    /// Builds the one tree of these cells, in a store of states.
    pub fn merge_into(&self, store: &mut Store) -> Root {
        store.merge(self.planes().iter().map(Plane::tree))
    }

    pub fn planes(&self) -> &[Plane] {
        &self.0.all
    }

    /// The cells in any state but 0.
    pub fn occupied(&self) -> &Plane {
        match self.planes() {
            [only] => only,
            all => self.0.union.get_or_init(|| {
                all.iter().fold(Plane::default(), |union, plane| union.blended(plane, Blend::Union))
            }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.planes().iter().all(Plane::is_empty)
    }

    pub fn state(&self, cell: Cell) -> State {
        self.planes().iter().rev().fold(0, |state, plane| state << 1 | State::from(plane.tree().get(cell)))
    }

    /// The smallest rectangle that holds every cell in any state but 0.
    pub fn extent(&self) -> Option<Rect> {
        self.planes().iter().filter_map(|plane| plane.tree().envelope()).reduce(Rect::union)
    }

    pub fn bytes(&self) -> usize {
        self.planes().iter().map(|plane| plane.tree().store.bytes()).sum()
    }

    fn each_plane(&self, change: impl Fn(&Plane) -> Plane) -> Self {
        Self::of_planes(self.planes().iter().map(change))
    }

    /// With each state but 0 replaced. Only the states below `states` occur.
    pub fn mapped(&self, states: usize, map: &dyn Fn(State) -> State) -> Self {
        let possible = (1..states.min(1 << self.planes().len())).map(|state| state as State);
        if possible.clone().all(|state| map(state) == state) {
            return self.clone();
        }
        let highest = possible.map(map).max().unwrap_or(0);
        let mut store = Store::new(LeafKind::ANY_STATES);
        let root = self.merge_into(&mut store);
        let table: [State; 256] =
            std::array::from_fn(|state| if state == 0 { 0 } else { map(state as State) });
        Self::picked_from(Tree { store: &store, root }, bits_for(highest), &|square, bit| {
            store.rows_where(square, |state| table[usize::from(state)] >> bit & 1 != 0)
        })
    }

    /// With these cells in state 0.
    pub fn without(&self, cells: &Plane) -> Self {
        self.each_plane(|plane| plane.blended(cells, Blend::Difference))
    }

    /// With `top` laid over it, showing through only where that has state 0.
    pub fn covered_by(&self, top: &Self) -> Self {
        let bits = self.planes().len().max(top.planes().len());
        let below = if bits == 1 { self.clone() } else { self.without(top.occupied()) };
        let plane = |cells: &Self, bit: usize| cells.planes().get(bit).cloned().unwrap_or_default();
        Self::of_planes((0..bits).map(|bit| plane(&below, bit).blended(&plane(top, bit), Blend::Union)))
    }

    /// Turns `area`, which holds all the cells, and puts its corner at `corner`. It must fit on the board there.
    pub fn carried(&self, area: Rect, turn: Option<Turn>, corner: Cell) -> Self {
        self.each_plane(|plane| plane.carried(area, turn, corner))
    }

    pub fn cropped(&self, area: Rect) -> Self {
        self.each_plane(|plane| plane.cropped(area))
    }

    /// The same cells with their extent's corner at `corner`.
    pub fn moved_to(&self, corner: Cell) -> Result<Self> {
        let Some(cells) = self.extent() else { return Ok(self.clone()) };
        cells.moved_to(corner).ok_or_else(Error::off_the_board)?;
        Ok(self.carried(cells, None, corner))
    }

    /// Whether one is a clone of the other.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// How many planes hold the states up to `highest`.
pub(crate) fn bits_for(highest: State) -> usize {
    (State::BITS - (highest | 1).leading_zeros()) as usize
}

impl Default for Cells {
    fn default() -> Self {
        Plane::default().into()
    }
}

impl From<Plane> for Cells {
    fn from(plane: Plane) -> Self {
        Self::of_planes([plane])
    }
}

impl From<Draft> for Cells {
    fn from(draft: Draft) -> Self {
        Plane::from(draft).into()
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.planes() == other.planes()
    }
}

/// Gathers cells with their states, in any order. No cell is given two different states.
#[derive(Default)]
pub(crate) struct StateDraft([Draft; 8]);

impl StateDraft {
    /// Adds `length` cells, from `start` to the right.
    #[inline]
    pub fn add_run(&mut self, start: Cell, length: u64, state: State) -> Result<()> {
        let mut bits = state;
        while bits != 0 {
            self.0[bits.trailing_zeros() as usize].add_run(start, length)?;
            bits &= bits - 1;
        }
        Ok(())
    }

    pub fn plane(&mut self, bit: usize) -> &mut Draft {
        &mut self.0[bit]
    }
}

impl From<StateDraft> for Cells {
    fn from(draft: StateDraft) -> Self {
        Self::of_planes(draft.0.into_iter().map(Plane::from))
    }
}
