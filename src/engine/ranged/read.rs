//! Reads a region into bins.

use super::patch::{count_cells, is_blank};
use super::{Patch, RangedBoard};
use crate::bins::{Bins, Count};
use crate::geometry::{Cell, Rect};
use crate::rule::State;

impl RangedBoard {
    /// Counts the cells in any state but 0.
    pub fn count_into<T: Count>(&self, bins: &mut Bins<T>) {
        let Some(view) = bins.cells else { return };
        self.now.visit(view, &mut |number, part| {
            let patch = &self.now.patches()[number];
            match bins.holding(part).filter(|_| patch.content == Some(part)) {
                Some(bin) => bin.add_cells(patch.population()),
                None => for_each_run(patch, part, bins, |bin, run| match run {
                    [state] => bin.add_cells((*state != 0).into()),
                    _ => bin.add_cells(count_cells(run)),
                }),
            }
        });
    }

    /// Puts in each bin the state of one of its cells that is not in state 0, if it has any.
    pub fn sample_into(&self, bins: &mut Bins<State>) {
        let Some(view) = bins.cells else { return };
        self.now.visit(view, &mut |number, part| {
            for_each_run(&self.now.patches()[number], part, bins, |bin, run| {
                if *bin == 0 {
                    *bin = run.iter().copied().find(|&state| state != 0).unwrap_or(0);
                }
            });
        });
    }
}

/// Cuts the rows of `part` at the sides of the bins. Blank rows are left out.
fn for_each_run<T: Count>(patch: &Patch, part: Rect, bins: &mut Bins<T>, add: impl Fn(&mut T, &[State])) {
    let scale = bins.scale.min(part.width()) as usize;
    for y in part.top..=part.bottom {
        let states = patch.row(part, y);
        if is_blank(states) {
            continue;
        }
        let (column, row) = bins.place(Cell::new(part.left, y));
        let (first, rest) = states.split_at(column.room.min(part.width()) as usize);
        add(bins.at(column.bin, row.bin), first);
        for (bin, run) in (column.bin + 1..).zip(rest.chunks(scale)) {
            add(bins.at(bin, row.bin), run);
        }
    }
}
