//! A paste that is still to be placed.

use crate::error::{Error, Result};
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::tree::{CENTRE, Turn};

pub(in crate::controller) struct Ghost {
    source: Pattern,
    /// As it has been turned. It is kept at the centre of the trees' grid, where it is quickest to draw.
    cells: Cells,
    envelope: Rect,
}

impl Ghost {
    pub(super) fn new(source: Pattern) -> Result<Self> {
        let envelope = source.extent().ok_or_else(|| Error::invalid("that pattern has no live cells"))?;
        let mut ghost = Self { cells: source.cells.clone(), source, envelope };
        ghost.carry_to_centre(None)?;
        Ok(ghost)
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
