//! Drawing. The board waits while a stroke is under way, and the whole stroke is one undo step.

use super::Controller;
use super::history::Step;
use crate::error::Result;
use crate::geometry::Cell;

/// Longer than any screen; a stroke can only jump so far if the view moved under it.
const LONGEST_LINE: u64 = 1 << 14;

pub(super) struct Stroke {
    paints_alive: bool,
    pen: Cell,
    flipped: Vec<Cell>,
    /// Needed only if the stroke ends a timeline.
    way_back: Option<Step>,
}

impl Controller<'_> {
    /// A stroke that starts on a live cell erases.
    pub(super) fn begin_stroke(&mut self, cell: Cell) -> Result<()> {
        let paints_alive = !self.universe.get(cell);
        let way_back = self.history.timeline.origin().is_some().then(|| self.way_back());
        self.stroke = Some(Stroke { paints_alive, pen: cell, flipped: Vec::new(), way_back });
        self.extend_stroke(cell)
    }

    pub(super) fn extend_stroke(&mut self, to: Cell) -> Result<()> {
        let Some(stroke) = &mut self.stroke else { return Ok(()) };
        let (bounds, from) = (self.universe.rule().bounds(), std::mem::replace(&mut stroke.pen, to));
        let outcome = line(from, to).filter(|&cell| bounds.contains(cell)).try_for_each(|cell| {
            if self.universe.get(cell) != stroke.paints_alive {
                self.universe.set(cell, stroke.paints_alive)?;
                stroke.flipped.push(cell);
            }
            Ok(())
        });
        self.changed();
        outcome
    }

    pub(super) fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take().filter(|stroke| !stroke.flipped.is_empty()) {
            self.record_edit(stroke.way_back.unwrap_or(Step::Flip(stroke.flipped)));
        }
    }

    pub(super) fn cancel_stroke(&mut self) -> Result<()> {
        self.stroke.take().map_or(Ok(()), |stroke| self.flip(&stroke.flipped))
    }

    /// Toggles all of the cells, or none.
    pub(super) fn flip(&mut self, cells: &[Cell]) -> Result<()> {
        let mut toggle = |&cell: &Cell| self.universe.set(cell, !self.universe.get(cell));
        let failure = cells.iter().enumerate().find_map(|(done, cell)| Some((done, toggle(cell).err()?)));
        if let Some((done, error)) = failure {
            cells[..done].iter().for_each(|cell| _ = toggle(cell));
            return Err(error);
        }
        self.changed();
        Ok(())
    }
}

/// The cells from one to another, each touching the last.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let is_near = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= LONGEST_LINE;
    let from = if is_near { from } else { to };
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().max(dy.abs()).max(1);
    let nearest = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from.offset(nearest(dx, step), nearest(dy, step)))
}
