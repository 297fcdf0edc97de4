//! The selection, the clipboard and the ghost of a paste. All work on trees, so their cost follows the
//! distinct squares and not the cells.

mod edits;
mod ghost;
mod hexagons;
mod line;
mod pen;
mod phases;

use super::document::Document;
use super::selection::{Lifted, Selection};
use super::side_board::SideBoard;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, Rect};
use crate::pattern::{Cells, Pattern};
use crate::protocol::{Edit, GhostChange, Handling, PasteMode};
use crate::tree::Turn;
pub(super) use ghost::{Ghost, differences, pasted};
pub(super) use pen::Pen;
use phases::Stepper;

#[derive(Default)]
pub(super) struct Editor {
    selection: Option<Selection>,
    clipboard: Option<Pattern>,
    ghost: Option<Ghost>,
    /// These two last from one ghost to the next.
    paste_mode: PasteMode,
    hides_forecast: bool,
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

    pub fn handling(&self) -> Handling {
        let mut handling = Handling {
            paste_mode: self.paste_mode,
            hides_forecast: self.hides_forecast,
            ..Handling::default()
        };
        if let Some(ghost) = &self.ghost {
            handling.phase = ghost.generations;
            handling.origin = ghost.last_stamp;
            handling.repeats = ghost.repeats;
        } else if let Some(Selection { area, lifted }) = &self.selection {
            let moved = lifted.as_ref().map_or(Cell::default(), |lifted| lifted.moved);
            handling.phase = lifted.as_ref().map_or(0, |lifted| lifted.generations);
            handling.origin =
                Some(Cell::new(area.left.wrapping_sub(moved.x), area.top.wrapping_sub(moved.y)));
        }
        handling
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

    pub fn edit(&mut self, document: &mut Document, edit: Edit, side: SideBoard) -> Result<()> {
        let mut board = document.pattern();
        let (area, lifted) = self.selected_on(&board.cells)?;
        let mut lifted = lifted.unwrap_or_else(|| Lifted::out_of(&board.cells, area));
        let area =
            edits::apply(edit, area, &mut lifted, &Stepper::new(side, document.universe()), side.bytes)?;
        if !matches!(edit, Edit::Shrink | Edit::Stamp) {
            lifted.whole = lifted.rest.covered_by(&lifted.piece);
            board.cells = lifted.whole.clone();
            document.commit(board, self.selection())?;
        }
        self.selection = Some(Selection { area, lifted: Some(lifted) });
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

    pub fn turn_ghost(&mut self, turn: Turn, document: &Document) -> Result<()> {
        self.ghost.as_mut().map_or(Ok(()), |ghost| ghost.turn(turn, document.universe().rule()))
    }

    pub fn change_ghost(&mut self, change: GhostChange, document: &Document, side: SideBoard) -> Result<()> {
        let Some(ghost) = &mut self.ghost else { return Ok(()) };
        match change {
            GhostChange::Step { is_back } => ghost.step(is_back, &Stepper::new(side, document.universe()))?,
            GhostChange::ToggleRepeat => ghost.repeats ^= true,
            GhostChange::ToggleForecast => self.hides_forecast ^= true,
            GhostChange::NextPasteMode => {
                self.paste_mode = match self.paste_mode {
                    PasteMode::Or => PasteMode::Copy,
                    PasteMode::Copy => PasteMode::Xor,
                    PasteMode::Xor => PasteMode::Or,
                }
            }
        }
        Ok(())
    }

    pub fn place_ghost(&mut self, document: &mut Document, centre: Cell) -> Result<()> {
        let Some(ghost) = &mut self.ghost else { return Ok(()) };
        let mut board = document.pattern();
        board.cells = pasted(&board.cells, &ghost.placed(centre, board.rule())?, self.paste_mode);
        document.commit(board, None)?;
        ghost.last_stamp = Some(centre);
        self.ghost.take_if(|ghost| !ghost.repeats);
        Ok(())
    }

    pub fn drop_ghost(&mut self) {
        self.ghost = None;
    }
}

fn within(bounds: Rect, area: Option<Rect>) -> Result<Rect> {
    area.filter(|&area| bounds.covers(area))
        .ok_or_else(|| Error::new(ErrorKind::OutOfBounds, "that would leave the board"))
}
