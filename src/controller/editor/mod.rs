//! The selection, the clipboard and the ghost of a paste. All work on trees, so their cost follows the
//! distinct squares and not the cells.

mod ghost;
mod line;
mod pen;

use super::document::Document;
use super::selection::{Lifted, Selection};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, Rect};
use crate::pattern::{Cells, Pattern};
use crate::protocol::Edit;
use crate::tree::Turn;
pub(super) use ghost::Ghost;
pub(super) use pen::Pen;

#[derive(Default)]
pub(super) struct Editor {
    selection: Option<Selection>,
    clipboard: Option<Pattern>,
    ghost: Option<Ghost>,
}

impl Editor {
    pub fn selection(&self) -> Option<Selection> {
        self.selection.clone()
    }

    pub fn selected_area(&self) -> Option<Rect> {
        self.selection.as_ref().map(|selection| selection.area)
    }

    pub fn clipboard(&self) -> Option<&Pattern> {
        self.clipboard.as_ref()
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    /// Only as much of it as is on the grid.
    pub fn select(&mut self, document: &Document, area: Option<Rect>) {
        let area = area.and_then(|area| area.intersection(document.universe().rule().bounds()));
        self.selection = area.map(|area| Selection { area, lifted: None });
    }

    /// A selection and a ghost are never there together, and the ghost is the newer wish.
    pub fn restore_selection(&mut self, selection: Option<Selection>) {
        self.selection = selection.filter(|_| self.ghost.is_none());
    }

    /// Leaves nothing selected and nothing to place.
    pub fn let_go(&mut self) {
        self.selection = None;
        self.ghost = None;
    }

    /// The selected area, and the layers that it was last edited in if the board is still just those.
    fn selected_on(&self, board: &Cells) -> Result<(Rect, Option<Lifted>)> {
        let Selection { area, lifted } =
            self.selection().ok_or_else(|| Error::invalid("nothing is selected"))?;
        Ok((area, lifted.filter(|lifted| lifted.whole.is_shared_with(board))))
    }

    pub fn selected_pattern(&self, document: &mut Document) -> Result<Pattern> {
        let board = document.pattern();
        let (area, lifted) = self.selected_on(&board.cells)?;
        let piece = lifted.map_or_else(|| board.cells.cropped(area), |lifted| lifted.piece);
        Ok(Pattern::new(piece, *board.rule(), board.generation(), Default::default()))
    }

    pub fn edit(&mut self, document: &mut Document, edit: Edit) -> Result<()> {
        let mut board = document.pattern();
        let (area, lifted) = self.selected_on(&board.cells)?;
        let (piece, rest) = match lifted {
            Some(lifted) => (lifted.piece, lifted.rest),
            None => {
                let piece = board.cells.cropped(area);
                let rest = board.cells.without(piece.occupied());
                (piece, rest)
            }
        };
        let (area, piece) = edited(area, &piece, edit, board.rule().bounds())?;
        let whole = rest.covered_by(&piece);
        board.cells = whole.clone();
        document.commit(board, self.selection())?;
        self.selection = Some(Selection { area, lifted: Some(Lifted { piece, rest, whole }) });
        Ok(())
    }

    /// Gives the selection as a file too.
    pub fn copy(&mut self, document: &mut Document) -> Result<String> {
        let selected = self.selected_pattern(document)?;
        let pattern = Pattern::new(selected.cells.clone(), *selected.rule(), 0, Default::default());
        let (_, file) = pattern.export_whole()?;
        self.clipboard = Some(pattern);
        // Where the cells were is of no use to whoever pastes them.
        let without_position = file.strip_prefix("#CXRLE").and_then(|rest| rest.split_once('\n'));
        Ok(without_position.map_or(&*file, |(_, rest)| rest).into())
    }

    pub fn raise_ghost(&mut self, pattern: Pattern, document: &Document) -> Result<&Ghost> {
        let ghost = Ghost::new(pattern, *document.universe().rule())?;
        self.selection = None;
        Ok(self.ghost.insert(ghost))
    }

    pub fn turn_ghost(&mut self, turn: Turn) -> Result<()> {
        self.ghost.as_mut().map_or(Ok(()), |ghost| ghost.turn(turn))
    }

    pub fn place_ghost(&mut self, document: &mut Document, centre: Cell) -> Result<()> {
        let Some(ghost) = &self.ghost else { return Ok(()) };
        let mut board = document.pattern();
        let place = within(board.rule().bounds(), ghost.envelope().centred_on(centre))?;
        let placed = ghost.placed(place.corner(), board.rule());
        board.cells = board.cells.covered_by(&placed);
        document.commit(board, None)?;
        self.drop_ghost();
        Ok(())
    }

    pub fn drop_ghost(&mut self) {
        self.ghost = None;
    }
}

/// What an edit makes of a selected area and of the cells in it.
fn edited(area: Rect, piece: &Cells, edit: Edit, bounds: Rect) -> Result<(Rect, Cells)> {
    Ok(match edit {
        Edit::Erase => (area, Cells::default()),
        Edit::Fill { seed } => {
            let (width, height) = (area.width(), area.height());
            let soup = Pattern::random(width, height, 0.5, seed)?.cells;
            (area, soup.carried(Rect::centred(width, height), None, area.corner()))
        }
        Edit::Move { dx, dy } => {
            let corner = Cell::new(area.left.saturating_add(dx), area.top.saturating_add(dy));
            let moved = within(bounds, area.moved_to(corner))?;
            (moved, piece.carried(area, None, moved.corner()))
        }
        Edit::Turn(turn) => {
            let turned = within(bounds, turn.about_centre(area))?;
            (turned, piece.carried(area, Some(turn), turned.corner()))
        }
    })
}

fn within(bounds: Rect, area: Option<Rect>) -> Result<Rect> {
    area.filter(|&area| bounds.covers(area))
        .ok_or_else(|| Error::new(ErrorKind::OutOfBounds, "that would leave the board"))
}
