//! A paste that is still to be placed.

use crate::error::{Error, Result};
use crate::geometry::{Cell, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::tree::{CENTRE, Turn};

pub(in crate::controller) struct Ghost {
    source: Pattern,
    /// As it has been turned. It is kept at the centre of the trees' grid, where it is quickest to draw.
    cells: Cells,
    /// The one that the states of `cells` are meant for.
    rule: Rule,
    envelope: Rect,
}

impl Ghost {
    /// To be placed on a board that runs `rule`.
    pub(super) fn new(source: Pattern, rule: Rule) -> Result<Self> {
        let cells = translated(&source.cells, source.rule(), &rule);
        let envelope = cells.extent().ok_or_else(|| Error::invalid("that pattern has no live cells"))?;
        let mut ghost = Self { source, cells, rule, envelope };
        ghost.carry_to_centre(None)?;
        Ok(ghost)
    }

    /// The cells with their corner here. The board's rule may have changed since the ghost was raised.
    pub(super) fn placed(&self, corner: Cell, rule: &Rule) -> Cells {
        translated(&self.cells, &self.rule, rule).carried(self.envelope, None, corner)
    }

    /// Whether some cells had a state that the board's rule lacks.
    pub fn has_lost_states(&self) -> bool {
        let kept = translated(&self.source.cells, self.source.rule(), &self.rule);
        !kept.is_shared_with(&self.source.cells) && kept != self.source.cells
    }

    pub(super) fn turn(&mut self, turn: Turn) -> Result<()> {
        self.carry_to_centre(Some(turn))
    }

    fn carry_to_centre(&mut self, turn: Option<Turn>) -> Result<()> {
        let turned = turn.map_or(Some(self.envelope), |turn| turn.about_centre(self.envelope));
        let centred = turned.and_then(|turned| turned.centred_on(CENTRE)).ok_or_else(Error::off_the_board)?;
        self.cells = self.cells.carried(self.envelope, turn, centred.corner());
        self.envelope = centred;
        Ok(())
    }

    /// The pattern as it came.
    pub fn source(&self) -> &Pattern {
        &self.source
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub fn envelope(&self) -> Rect {
        self.envelope
    }
}

fn translated(cells: &Cells, from: &Rule, to: &Rule) -> Cells {
    cells.mapped(from.states(), &|state| from.carry(state, to))
}
