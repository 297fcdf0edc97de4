//! Picks a state to stand for each bin, stopping at any node that is no larger than one.

use super::{LeafKind, Square, Store, Tree};
use crate::bins::Bins;
use crate::rule::State;

impl Tree<'_> {
    /// Where bins cut across the tree's squares, one that has few cells may be left at 0.
    pub fn sample_into(self, bins: &mut Bins<State>) {
        sample(self.store, self.root.square(), bins);
    }
}

fn sample(store: &Store, mut square: Square, bins: &mut Bins<State>) {
    if square.id.is_empty() || bins.cells.and_then(|view| view.intersection(square.area())).is_none() {
        return;
    }
    if !square.id.is_leaf() && square.area().width() > bins.scale {
        return square.quarters(store).into_iter().for_each(|quarter| sample(store, quarter, bins));
    }
    while !square.id.is_leaf() {
        // The most live cells, or failing those any marks.
        let fullness = |quarter: &Square| (store.weight(quarter.id).to_bits(), !quarter.id.is_empty());
        square = square.quarters(store).into_iter().max_by_key(fullness).unwrap_or(square);
    }
    sample_leaf(store, square, bins);
}

fn sample_leaf(store: &Store, Square { id, corner, .. }: Square, bins: &mut Bins<State>) {
    match store.kind() {
        LeafKind::Bits => bins.sample_rows(corner, &store.rows(id).map(u32::from), &|_, _| 1),
        LeafKind::States { .. } => {
            let (occupied, states) = (store.rows_with(id, State::MAX).map(u32::from), store.states(id));
            bins.sample_rows(corner, &occupied[..states.len()], &|x, y| states[y][x]);
        }
    }
}
