//! Edits to a selected rectangle, and the ghost of a paste. All work on trees, so their cost follows
//! the distinct squares and not the cells.

use super::Controller;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Rect};
use crate::pattern::{Cells, Format, Pattern};
use crate::protocol::{Edit, Event};
use crate::tree::{Blend, CENTRE, Turn};

/// A selection that is being moved about. Kept apart from the rest, it does not pick up what it passes over.
#[derive(Clone)]
pub(super) struct Lifted {
    rest: Cells,
    piece: Cells,
}

impl Controller<'_> {
    fn selected(&self) -> Result<Rect> {
        self.selection.ok_or_else(|| Error::invalid("nothing is selected"))
    }

    pub(super) fn select(&mut self, area: Option<Rect>) {
        (self.selection, self.lifted) =
            (area.and_then(|area| area.intersection(self.universe.rule().bounds())), None);
    }

    fn lift(&mut self, area: Rect) -> Lifted {
        self.lifted.clone().unwrap_or_else(|| {
            let all = self.present().cells;
            let piece = all.cropped(area);
            Lifted { rest: all.blended(&piece, Blend::Difference), piece }
        })
    }

    pub(super) fn selected_cells(&mut self) -> Result<Cells> {
        let area = self.selected()?;
        Ok(self.lifted.clone().map_or_else(|| self.present().cells.cropped(area), |lifted| lifted.piece))
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        let mut area = self.selected()?;
        let Lifted { rest, mut piece } = self.lift(area);
        match edit {
            Edit::Erase => piece = Cells::default(),
            Edit::Fill { seed } => {
                let (width, height) = (area.width(), area.height());
                let soup = Pattern::random(width, height, 0.5, seed)?.cells;
                piece = soup.carried(Rect::centred(width, height), None, area.corner());
            }
            Edit::Move { dx, dy } => {
                let to = self.within_bounds(
                    area.moved_to(Cell::new(area.left.saturating_add(dx), area.top.saturating_add(dy))),
                )?;
                (piece, area) = (piece.carried(area, None, to.corner()), to);
            }
            Edit::Turn(turn) => {
                let to = self.within_bounds(turn.about_centre(area))?;
                (piece, area) = (piece.carried(area, Some(turn), to.corner()), to);
            }
        }
        self.commit_cells(rest.blended(&piece, Blend::Union))?;
        (self.selection, self.lifted) = (Some(area), Some(Lifted { rest, piece }));
        Ok(())
    }

    fn within_bounds(&self, area: Option<Rect>) -> Result<Rect> {
        area.filter(|&area| self.universe.rule().bounds().covers(area))
            .ok_or_else(|| Error::invalid("that would leave the board"))
    }

    fn commit_cells(&mut self, cells: Cells) -> Result<()> {
        let mut pattern = self.present();
        pattern.cells = cells;
        self.commit(pattern)
    }

    /// The selection as RLE, or as macrocell if it is too big for that.
    pub(super) fn copy_selection(&mut self) -> Result<String> {
        let piece = self.selected_cells()?;
        let pattern = Pattern::new(piece, *self.universe.rule(), 0, Default::default());
        let text = pattern.export(Format::Rle).or_else(|_| pattern.export(Format::Macrocell))?;
        self.clipboard = Some(pattern);
        // Where the cells were is of no use to whoever pastes them.
        Ok(text
            .strip_prefix("#CXRLE")
            .and_then(|rest| rest.split_once('\n'))
            .map_or(&*text, |(_, rest)| rest)
            .into())
    }

    pub(super) fn raise_ghost(&mut self, pattern: Pattern) -> Result<()> {
        let area = pattern.envelope().ok_or_else(|| Error::invalid("that pattern has no live cells"))?;
        let (theirs, ours) = (pattern.rule(), self.universe.rule());
        if theirs.table != ours.table {
            self.tell(Event::News(format!("this pattern is for {theirs}, but the board runs {ours}")));
        }
        self.shape_ghost(&pattern.cells, area, None)?;
        self.ghost_source = Some(pattern);
        Ok(())
    }

    pub(super) fn turn_ghost(&mut self, turn: Turn) -> Result<()> {
        self.ghost.clone().map_or(Ok(()), |(cells, area)| self.shape_ghost(&cells, area, Some(turn)))
    }

    /// A ghost is kept at the centre of the trees' grid, where it is quickest to draw.
    fn shape_ghost(&mut self, cells: &Cells, area: Rect, turn: Option<Turn>) -> Result<()> {
        let turned = turn.map_or(Some(area), |turn| turn.about_centre(area));
        let home = turned.and_then(|turned| turned.centred_on(CENTRE)).ok_or_else(Error::off_the_board)?;
        self.ghost = Some((cells.carried(area, turn, home.corner()), home));
        self.offer_frame();
        Ok(())
    }

    pub(super) fn place_ghost(&mut self, centre: Cell) -> Result<()> {
        let Some((cells, area)) = self.ghost.clone() else { return Ok(()) };
        let to = self.within_bounds(area.centred_on(centre))?;
        let board = self.present().cells;
        self.commit_cells(board.blended(&cells.carried(area, None, to.corner()), Blend::Union))?;
        self.drop_ghost();
        Ok(())
    }

    pub(super) fn drop_ghost(&mut self) {
        (self.ghost, self.ghost_source) = (None, None);
        self.offer_frame();
    }
}
