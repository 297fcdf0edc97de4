//! Turns cells as they look on a hexagonal grid, where a rotation is a sixth of a circle.
//!
//! No such turn takes squares to squares, so it goes cell by cell.

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cell;
use crate::number::with_commas;
use crate::pattern::{Cells, StateDraft};
use crate::tree::Turn;

const MOST_CELLS: u64 = 1_000_000;

pub(super) fn turned(cells: &Cells, turn: Turn, pivot: Cell) -> Result<Cells> {
    if cells.occupied().tree().population() > MOST_CELLS.into() {
        let message = format!("on hexagons, at most {} cells can be turned", with_commas(MOST_CELLS));
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let mut draft = StateDraft::default();
    for (bit, plane) in cells.planes().iter().enumerate() {
        for cell in plane.tree().cells() {
            let (x, y) = turn.on_hexagons(((cell.x - pivot.x).into(), (cell.y - pivot.y).into()));
            let along = |from: i64, by: i128| i64::try_from(i128::from(from) + by).ok();
            let place = along(pivot.x, x).zip(along(pivot.y, y)).ok_or_else(Error::off_the_board)?;
            draft.plane(bit).add_run(place.into(), 1)?;
        }
    }
    Ok(draft.into())
}
