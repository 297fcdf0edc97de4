//! Small sets of cells, as lists in reading order.
//!
//! Moving a set keeps that order, so two lists are the same shape when they differ by one offset.

use crate::geometry::{Cell, Rect};
use crate::rule::Table;
use crate::tree::{Draft, Leaf};

pub(super) type Shape = Vec<Cell>;

pub(super) fn sorted(mut cells: Shape) -> Shape {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

pub(super) fn position(cells: &[Cell], cell: Cell) -> Option<usize> {
    cells.binary_search_by_key(&(cell.y, cell.x), |cell| (cell.y, cell.x)).ok()
}

pub(super) fn moved(cells: &[Cell], by: Cell) -> Shape {
    cells.iter().map(|cell| cell.offset(by.x, by.y)).collect()
}

pub(super) fn offset(from: Cell, to: Cell) -> Cell {
    Cell::new(to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y))
}

/// How far `from` has moved, if `to` is the same shape.
pub(super) fn displacement(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let shift = offset(*from.first()?, *to.first()?);
    (from.len() == to.len() && from.iter().zip(to).all(|(&a, &b)| offset(a, b) == shift)).then_some(shift)
}

/// There must be at least one cell.
pub(super) fn envelope(cells: &[Cell]) -> Rect {
    cells.iter().fold(Rect::square(cells[0], 1), |all, &cell| all.union(Rect::square(cell, 1)))
}

pub(super) fn moved_area(area: Rect, by: Cell) -> Rect {
    Rect {
        left: area.left + by.x,
        top: area.top + by.y,
        right: area.right + by.x,
        bottom: area.bottom + by.y,
    }
}

/// Appends a row of cells, with `start` in bit 0.
pub(super) fn push_row(cells: &mut Shape, start: Cell, mut bits: u16) {
    while bits != 0 {
        cells.push(start.offset(bits.trailing_zeros().into(), 0));
        bits &= bits - 1;
    }
}

pub(super) fn push_leaf(cells: &mut Shape, corner: Cell, rows: &Leaf) {
    (0..).zip(rows).for_each(|(y, &row)| push_row(cells, corner.offset(0, y), row));
}

/// Leaves out any cell that is off the board.
pub(super) fn draw(draft: &mut Draft, cells: &[Cell], by: Cell) {
    for cell in cells {
        _ = draft.add_run(cell.offset(by.x, by.y), 1);
    }
}

/// The next generation on an endless board. A 3×3 window slides along each row, and jumps the gaps.
pub(super) fn next(cells: &[Cell], table: &Table) -> Shape {
    let mut next = Vec::with_capacity(cells.len() + 4);
    let mut rest = cells;
    let mut y = i64::MIN;
    while let Some(first) = rest.first() {
        y = y.max(first.y - 1);
        let mut below = rest;
        let mut rows = [y - 1, y, y + 1].map(|y| {
            let row;
            (row, below) = below.split_at(below.iter().take_while(|cell| cell.y == y).count());
            row
        });
        rest = &rest[rows[0].len()..];
        let mut square = 0;
        let mut x = 0;
        loop {
            square = square >> 1 & 0b011_011_011;
            if square == 0 {
                let Some(ahead) = rows.iter().filter_map(|row| Some(row.first()?.x)).min() else { break };
                x = ahead;
            }
            for (n, row) in rows.iter_mut().enumerate() {
                if row.first().is_some_and(|cell| cell.x == x) {
                    square |= 4 << (3 * n);
                    *row = &row[1..];
                }
            }
            if table.lives(square) {
                next.push(Cell::new(x - 1, y));
            }
            x += 1;
        }
        y += 1;
    }
    next
}
