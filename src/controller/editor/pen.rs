//! Toggling and drawing. The board waits while a stroke is under way, and a stroke is one undo step.

use std::time::Duration;

use super::line::line;
use crate::controller::Clock;
use crate::controller::document::Document;
use crate::error::Result;
use crate::geometry::Cell;
use crate::number::with_commas;
use crate::protocol::{Figure, Ink, Pencil, Revised};
use crate::rule::State;

/// A second toggle of a cell within this time is the other half of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(600);

pub(in crate::controller) struct Pen<'a> {
    clock: Clock<'a>,
    stroke: Option<Stroke>,
    last_toggle: Option<Revised<((Cell, State), Duration)>>,
}

struct Stroke {
    state: State,
    pencil: Pencil,
    /// Where a line or a rectangle began, or where a freehand stroke has got to.
    from: Cell,
}

impl Stroke {
    /// It passes over whatever is outside the grid.
    fn paint_line(&self, document: &mut Document, from: Cell, to: Cell) -> Result<()> {
        let (rule, mirror) = (document.universe().rule(), self.pencil.mirror);
        let (bounds, is_hexagonal) = (rule.bounds(), rule.behaviour().is_hexagonal());
        let copies = if mirror.is_on() { 4 } else { 1 };
        line(from, to)
            .flat_map(|cell| mirror.images(cell, is_hexagonal).into_iter().take(copies))
            .filter(|&cell| bounds.contains(cell))
            .try_for_each(|cell| document.paint(cell, self.state))
    }
}

impl<'a> Pen<'a> {
    pub fn new(clock: Clock<'a>) -> Self {
        Self { clock, stroke: None, last_toggle: None }
    }

    pub fn toggle(&mut self, document: &mut Document, cell: Cell, state: State) -> Result<()> {
        let last_toggle = self.last_toggle.take();
        if let Some(&(last, time)) = last_toggle.as_ref().and_then(|last| last.current(document.revision()))
            && last == (cell, state)
            && (self.clock)() < time + DOUBLE_CLICK
        {
            return document.take_back();
        }
        let last_edit = document.last_edit();
        document.begin_draft();
        let outcome = document.paint(cell, state_to_paint(document, cell, Ink { state, may_erase: true }));
        document.commit_draft().and(outcome)?;
        // One that changed nothing has left nothing of its own to take back.
        self.last_toggle = (document.last_edit() != last_edit)
            .then(|| Revised::new(document.revision(), ((cell, state), (self.clock)())));
        Ok(())
    }

    pub fn begin_stroke(
        &mut self,
        document: &mut Document,
        at: Cell,
        ink: Ink,
        pencil: Pencil,
    ) -> Result<()> {
        self.stroke = Some(Stroke { state: state_to_paint(document, at, ink), pencil, from: at });
        document.begin_draft();
        self.extend_stroke(document, at).map(drop)
    }

    /// Gives a warning if a figure stops short.
    pub fn extend_stroke(&mut self, document: &mut Document, to: Cell) -> Result<Option<String>> {
        let Some(stroke) = &mut self.stroke else { return Ok(None) };
        if stroke.pencil.figure == Figure::Freehand {
            let from = std::mem::replace(&mut stroke.from, to);
            return stroke.paint_line(document, from, to).map(|()| None);
        }
        document.empty_draft()?;
        let points = stroke.pencil.figure.points(stroke.from, to);
        points.windows(2).try_for_each(|ends| stroke.paint_line(document, ends[0], ends[1]))?;
        let limit = || format!("lines and rectangles stop at {} cells", with_commas(Figure::LONGEST));
        Ok((!points.contains(&to)).then(limit))
    }

    pub fn end_stroke(&mut self, document: &mut Document) -> Result<()> {
        self.stroke = None;
        document.commit_draft()
    }

    pub fn cancel_stroke(&mut self, document: &mut Document) -> Result<()> {
        self.stroke = None;
        document.discard_draft()
    }
}

fn state_to_paint(document: &Document, start: Cell, ink: Ink) -> State {
    if ink.may_erase && document.universe().state(start) == ink.state { 0 } else { ink.state }
}
