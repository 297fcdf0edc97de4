//! The cells under a straight stroke.

use crate::geometry::Cell;

/// Wider than any screen at the furthest zoom that draws. Only a view that moved under the pen is further.
const LONGEST: u64 = 1 << 20;

/// The cells from one to another, each touching the last.
pub(super) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let is_near = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= LONGEST;
    let from = if is_near { from } else { to };
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().max(dy.abs()).max(1);
    let nearest = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from.offset(nearest(dx, step), nearest(dy, step)))
}
