//! A selected rectangle. The editor has the present one, and the undo history has earlier ones.

use crate::geometry::Rect;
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
}
