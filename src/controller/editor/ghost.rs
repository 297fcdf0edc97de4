//! A paste that is still to be placed.

use super::phases::Stepper;
use super::{hexagons, within};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Rect};
use crate::pattern::{Cells, Pattern, Plane};
use crate::protocol::PasteMode;
use crate::rule::Rule;
use crate::tree::{Blend, CENTRE, Turn};

const NO_CELLS: &str = "that pattern has no live cells";

pub(in crate::controller) struct Ghost {
    source: Pattern,
    /// As it has been turned. It is kept at the centre of the trees' grid, where it is quickest to draw.
    first: Phase,
    /// What that has been stepped to. A spaceship drifts from the centre, and so stays in its lane.
    shown: Phase,
    /// The one that the states of both are meant for.
    rule: Rule,
    pub(super) generations: i64,
    pub(super) repeats: bool,
    pub(super) last_stamp: Option<Cell>,
}

#[derive(Clone)]
struct Phase {
    cells: Cells,
    envelope: Rect,
}

impl Phase {
    fn of(cells: Cells, if_empty: &str) -> Result<Self> {
        Ok(Self { envelope: cells.extent().ok_or_else(|| Error::invalid(if_empty))?, cells })
    }

    /// Its envelope as a turn about the centre of the grid would leave it.
    fn turned_envelope(&self, turn: Option<Turn>) -> Option<Rect> {
        let Some(turn) = turn else { return Some(self.envelope) };
        let (width, height) = (self.envelope.width(), self.envelope.height());
        let is_quarter = matches!(turn, Turn::Clockwise | Turn::Anticlockwise);
        let size = if is_quarter { Rect::centred(height, width) } else { self.envelope };
        size.moved_to(turn.corner_after(self.envelope))
    }

    /// Turned about the centre of the grid, and then moved as from one cell to the other.
    fn carried(&self, turn: Option<Turn>, from: Cell, to: Cell) -> Option<Self> {
        let envelope = self.turned_envelope(turn)?.shifted(from, to)?;
        Some(Self { cells: self.cells.carried(self.envelope, turn, envelope.corner()), envelope })
    }
}

impl Ghost {
    /// To be placed on a board that runs `rule`.
    pub(super) fn new(source: Pattern, rule: Rule) -> Result<Self> {
        let cells = translated(&source.cells, source.rule(), &rule);
        let first = Phase::of(cells, NO_CELLS)?;
        let shown = first.clone();
        let mut ghost = Self { source, first, shown, rule, generations: 0, repeats: false, last_stamp: None };
        ghost.carry_to_centre(None)?;
        Ok(ghost)
    }

    /// The cells with the ghost's centre here. The board's rule may have changed since it was raised.
    pub fn placed(&self, centre: Cell, rule: &Rule) -> Result<Cells> {
        let Phase { cells, envelope } = &self.shown;
        let place = within(rule.bounds(), envelope.shifted(CENTRE, centre))?;
        Ok(translated(cells, &self.rule, rule).carried(*envelope, None, place.corner()))
    }

    /// Whether some cells had a state that the board's rule lacks.
    pub fn has_lost_states(&self) -> bool {
        let kept = translated(&self.source.cells, self.source.rule(), &self.rule);
        !kept.is_shared_with(&self.source.cells) && kept != self.source.cells
    }

    pub(super) fn turn(&mut self, turn: Turn, rule: &Rule) -> Result<()> {
        if !rule.behaviour().is_hexagonal() {
            return self.carry_to_centre(Some(turn));
        }
        let turned = |phase: &Phase| Phase::of(hexagons::turned(&phase.cells, turn, CENTRE)?, NO_CELLS);
        (self.first, self.shown) = (turned(&self.first)?, turned(&self.shown)?);
        Ok(())
    }

    fn carry_to_centre(&mut self, turn: Option<Turn>) -> Result<()> {
        let carry = |phase: &Phase| {
            let turned = self.first.turned_envelope(turn)?;
            phase.carried(turn, turned.corner(), turned.centred_on(CENTRE)?.corner())
        };
        let first = carry(&self.first).ok_or_else(Error::off_the_board)?;
        self.shown = match self.generations {
            0 => first.clone(),
            _ => carry(&self.shown).ok_or_else(Error::off_the_board)?,
        };
        self.first = first;
        Ok(())
    }

    /// Anything can go back as far as it has come, and what repeats can go further.
    pub(super) fn step(&mut self, is_back: bool, stepper: &Stepper) -> Result<()> {
        let stepper = stepper.without_grid();
        let [first, shown] =
            [&self.first, &self.shown].map(|phase| translated(&phase.cells, &self.rule, &stepper.rule));
        let generations = self.generations + if is_back { -stepper.stride() } else { stepper.stride() };
        let cells = match generations {
            0 => first.clone(),
            _ if !is_back => stepper.later(&shown, stepper.stride())?,
            1.. => stepper.later(&first, generations)?,
            _ => stepper.earlier(&shown)?,
        };
        self.shown = Phase::of(cells, "nothing would be left of it")?;
        self.first.cells = first;
        self.rule = stepper.rule;
        self.generations = generations;
        Ok(())
    }

    /// The pattern as it came.
    pub fn source(&self) -> &Pattern {
        &self.source
    }

    pub fn cells(&self) -> &Cells {
        &self.shown.cells
    }

    pub fn envelope(&self) -> Rect {
        self.shown.envelope
    }
}

/// The board with a paste on it.
pub(in crate::controller) fn pasted(board: &Cells, paste: &Cells, mode: PasteMode) -> Cells {
    match (mode, paste.extent()) {
        (PasteMode::Copy, Some(area)) => board.without(board.cropped(area).occupied()).covered_by(paste),
        (PasteMode::Xor, _) => {
            let alike = paste.without(&differences(board, paste));
            board.covered_by(paste).without(alike.occupied())
        }
        _ => board.covered_by(paste),
    }
}

/// The cells whose states are not the same in both.
pub(in crate::controller) fn differences(a: &Cells, b: &Cells) -> Plane {
    let plane = |cells: &Cells, bit: usize| cells.planes().get(bit).cloned().unwrap_or_default();
    (0..a.planes().len().max(b.planes().len())).fold(Plane::default(), |all, bit| {
        let (a, b) = (plane(a, bit), plane(b, bit));
        all.blended(&a.blended(&b, Blend::Difference), Blend::Union)
            .blended(&b.blended(&a, Blend::Difference), Blend::Union)
    })
}

fn translated(cells: &Cells, from: &Rule, to: &Rule) -> Cells {
    cells.mapped(from.states(), &|state| from.carry(state, to))
}
