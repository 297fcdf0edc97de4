//! Questions about a tree. None of them unfolds more of it than the answer needs.

use std::ops::ControlFlow;

use foldhash::{HashMap, HashSet};

use super::{Id, LEAF_LEVEL, Leaf, Root, Square, Store};
use crate::geometry::{Cell, Rect};

#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    pub store: &'a Store,
    pub root: Root,
}

impl<'a> Tree<'a> {
    pub fn population(self) -> u128 {
        fn count(store: &Store, id: Id, known: &mut HashMap<Id, u128>) -> u128 {
            let weight = store.weight(id);
            if weight < (1 << f32::MANTISSA_DIGITS) as f32 {
                return (weight as u32).into();
            }
            if let Some(&cells) = known.get(&id) {
                return cells;
            }
            let cells = store.children(id).iter().map(|&child| count(store, child, known)).sum();
            known.insert(id, cells);
            cells
        }
        count(self.store, self.root.id, &mut HashMap::default())
    }

    pub fn envelope(self) -> Option<Rect> {
        let area = self.root.square().area();
        let columns = |rows: &Leaf| rows.iter().fold(0, |all, row| all | row);
        let filled_rows = |rows: &Leaf| rows.iter().rev().fold(0, |all, &row| all << 1 | u16::from(row != 0));
        Some(Rect {
            left: area.left + self.margin([0, 2], |rows| columns(rows).trailing_zeros())?,
            right: area.right - self.margin([1, 3], |rows| columns(rows).leading_zeros())?,
            top: area.top + self.margin([0, 1], |rows| filled_rows(rows).trailing_zeros())?,
            bottom: area.bottom - self.margin([2, 3], |rows| filled_rows(rows).leading_zeros())?,
        })
    }

    /// The empty margin on the side of the `near` quarters. It keeps only the distinct squares that
    /// are nearest to that side, level by level.
    fn margin(self, near: [usize; 2], leaf_margin: impl Fn(&Leaf) -> u32) -> Option<i64> {
        let mut front = HashSet::from_iter([self.root.id].into_iter().filter(|id| !id.is_empty()));
        let mut margin = 0;
        for level in (LEAF_LEVEL..self.root.level).rev() {
            let children = |quarters: [usize; 2]| -> HashSet<Id> {
                let all =
                    front.iter().flat_map(|&id| quarters.map(|quarter| self.store.children(id)[quarter]));
                all.filter(|child| !child.is_empty()).collect()
            };
            let mut next = children(near);
            if next.is_empty() {
                next = children(near.map(|quarter| 3 - quarter));
                margin += 1 << level;
            }
            front = next;
        }
        front.iter().map(|&id| margin + i64::from(leaf_margin(self.store.rows(id)))).min()
    }

    /// Calls `visit` with the corner and rows of each leaf that has a live cell, until it breaks.
    pub fn try_for_each_leaf<B>(
        self,
        visit: &mut impl FnMut(Cell, &'a Leaf) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.walk(self.root.square(), visit)
    }

    fn walk<B>(
        self,
        square: Square,
        visit: &mut impl FnMut(Cell, &'a Leaf) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match square.id {
            id if id.is_empty() => ControlFlow::Continue(()),
            id if id.is_leaf() => visit(square.corner, self.store.rows(id)),
            _ => square.quarters(self.store).into_iter().try_for_each(|quarter| self.walk(quarter, visit)),
        }
    }

    /// Whether there are more than `limit` leaves to visit. It gives up counting there.
    pub fn has_more_leaves_than(self, limit: usize) -> bool {
        let mut seen = 0;
        let mut count = |_, _| {
            seen += 1;
            if seen > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.try_for_each_leaf(&mut count).is_break()
    }

    pub fn has_same_cells(self, other: Tree<'_>) -> bool {
        fn same(stores: (&Store, &Store), a: Id, b: Id, matched: &mut HashMap<Id, Id>) -> bool {
            if a.is_empty() || b.is_empty() {
                return a == b;
            }
            if a.is_leaf() {
                return stores.0.rows(a) == stores.1.rows(b);
            }
            // A store holds each square once, so a node can only ever match one other.
            if let Some(twin) = matched.insert(a, b) {
                return twin == b;
            }
            stores
                .0
                .children(a)
                .into_iter()
                .zip(stores.1.children(b))
                .all(|(a, b)| same(stores, a, b, matched))
        }
        self.root.level == other.root.level
            && same((self.store, other.store), self.root.id, other.root.id, &mut HashMap::default())
    }
}
