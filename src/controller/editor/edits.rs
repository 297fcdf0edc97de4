//! What each edit makes of a selected area, and of the board's two layers.

use super::phases::Stepper;
use super::{hexagons, within};
use crate::controller::selection::Lifted;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Rect};
use crate::pattern::{Cells, Pattern};
use crate::protocol::Edit;

/// Gives the area that is selected afterwards. `lifted.whole` is left as the board was.
pub(super) fn apply(
    edit: Edit,
    area: Rect,
    lifted: &mut Lifted,
    stepper: &Stepper,
    max_bytes: usize,
) -> Result<Rect> {
    let bounds = stepper.rule.bounds();
    let has_no_cells = || Error::invalid("the selection has no cells");
    let last_pivot = lifted.pivot.take();
    let mut place = area;
    match edit {
        Edit::Erase => lifted.piece = Cells::default(),
        Edit::Fill { seed } => {
            let (width, height) = (area.width(), area.height());
            let soup = Pattern::random_within(width, height, 0.5, seed, max_bytes)?.cells;
            lifted.piece = soup.carried(Rect::centred(width, height), None, area.corner());
        }
        Edit::Move { dx, dy } => {
            place = within(bounds, area.shifted(Cell::default(), Cell::new(dx, dy)))?;
            lifted.piece = lifted.piece.carried(area, None, place.corner());
            lifted.moved = Cell::new(lifted.moved.x.saturating_add(dx), lifted.moved.y.saturating_add(dy));
        }
        Edit::Turn(turn) if stepper.rule.behaviour().is_hexagonal() => {
            let pivot = *lifted.pivot.insert(last_pivot.unwrap_or(area.centre()));
            lifted.piece = hexagons::turned(&lifted.piece, turn, pivot)?;
            place = within(bounds, lifted.piece.extent().or(Some(area)))?;
        }
        Edit::Turn(turn) => {
            place = within(bounds, turn.about_centre(area))?;
            lifted.piece = lifted.piece.carried(area, Some(turn), place.corner());
        }
        Edit::Step { is_back } => {
            let was_tight = lifted.piece.extent().ok_or_else(has_no_cells)? == area;
            lifted.piece = match is_back {
                true => stepper.earlier(&lifted.piece)?,
                false => stepper.later(&lifted.piece, stepper.stride())?,
            };
            lifted.generations += if is_back { -stepper.stride() } else { stepper.stride() };
            if let Some(cells) = lifted.piece.extent() {
                place = within(bounds, Some(if was_tight { cells } else { cells.union(area) }))?;
            }
        }
        Edit::Crop => {
            lifted.piece = lifted.whole.cropped(area);
            lifted.piece.extent().ok_or_else(has_no_cells)?;
            lifted.rest = Cells::default();
        }
        Edit::Shrink => place = lifted.piece.extent().ok_or_else(has_no_cells)?,
        Edit::Stamp => {
            lifted.rest = lifted.whole.clone();
            lifted.moved = Cell::default();
        }
    }
    Ok(place)
}
