//! A selected rectangle. The editor has the present one, and the undo history has earlier ones.

use crate::geometry::{Cell, Rect};
use crate::pattern::Cells;

#[derive(Clone)]
pub(super) struct Selection {
    pub area: Rect,
    pub lifted: Option<Lifted>,
}

/// A board in two layers, so that a selection that is moved about does not pick up what it passes over.
#[derive(Clone)]
pub(super) struct Lifted {
    pub piece: Cells,
    pub rest: Cells,
    /// The two together. The layers apply only while this is the board.
    pub whole: Cells,
    /// How far the piece has been moved since it was lifted or stamped.
    pub moved: Cell,
    /// How far it has been run by itself.
    pub generations: i64,
    /// If it was last turned on hexagons, about which cell. That moves the centre, and turns must come home.
    pub pivot: Option<Cell>,
}

impl Lifted {
    pub fn out_of(board: &Cells, area: Rect) -> Self {
        let piece = board.cropped(area);
        let rest = board.without(piece.occupied());
        Self { piece, rest, whole: board.clone(), moved: Cell::default(), generations: 0, pivot: None }
    }
}
