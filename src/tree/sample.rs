//! Picks a state to stand for each bin, stopping at any node that is no larger than one.

use super::{Square, Store, Tree};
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
    if !square.is_leaf(store) && square.area().width() > bins.scale {
        return square.quarters(store).into_iter().for_each(|quarter| sample(store, quarter, bins));
    }
    while !square.is_leaf(store) {
        // The most live cells, or failing those any marks.
        let fullness = |quarter: &Square| (store.weight(quarter.id).to_bits(), !quarter.id.is_empty());
        square = square.quarters(store).into_iter().max_by_key(fullness).unwrap_or(square);
    }
    let occupied = store.rows_with(square.id, State::MAX).map(u32::from);
    bins.sample_rows(square.corner, &occupied[..1 << square.level], &|x, y| store.state_in(square.id, x, y));
}
