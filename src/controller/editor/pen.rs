//! Toggling and drawing. The board waits while a stroke is under way, and a stroke is one undo step.

use std::time::Duration;

use super::line::line;
use crate::controller::Clock;
use crate::controller::document::Document;
use crate::error::Result;
use crate::geometry::Cell;
use crate::protocol::{Ink, Revised};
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
    at: Cell,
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
        document.begin_draft();
        let outcome = document.paint(cell, state_to_paint(document, cell, Ink { state, may_erase: true }));
        document.commit_draft().and(outcome)?;
        self.last_toggle = Some(Revised::new(document.revision(), ((cell, state), (self.clock)())));
        Ok(())
    }

    pub fn begin_stroke(&mut self, document: &mut Document, at: Cell, ink: Ink) -> Result<()> {
        self.stroke = Some(Stroke { state: state_to_paint(document, at, ink), at });
        document.begin_draft();
        self.extend_stroke(document, at)
    }

    /// It passes over whatever is outside the grid.
    pub fn extend_stroke(&mut self, document: &mut Document, to: Cell) -> Result<()> {
        let Some(stroke) = &mut self.stroke else { return Ok(()) };
        let from = std::mem::replace(&mut stroke.at, to);
        let bounds = document.universe().rule().bounds();
        line(from, to)
            .filter(|&cell| bounds.contains(cell))
            .try_for_each(|cell| document.paint(cell, stroke.state))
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
