//! Makes the frames that the page draws.

use super::Controller;
use crate::Universe;
use crate::bins::Bins;
use crate::error::Result;
use crate::geometry::Cell;
use crate::protocol::{GHOST, Region};
use crate::tree::CENTRE;

impl Controller<'_> {
    pub(super) fn look(&mut self, region: Region, ghost_at: Option<Cell>) -> Result<Vec<u8>> {
        let (start, Region { origin, columns, rows, scale }) = ((self.clock)(), region);
        let read =
            if region.holds_counts() { Universe::read_region_scale } else { Universe::read_region_density };
        let mut frame = read(&self.universe, origin.x, origin.y, columns, rows, scale)?;
        if scale >= 16 {
            frame.iter_mut().for_each(|bin| *bin = (*bin).min(GHOST - 1));
        }

        if let (Some((ghost, _)), Some(at)) = (&self.ghost, ghost_at) {
            // Moved by whole bins, which is less than a pixel off and keeps its squares on the bins.
            let along = |first: i64, at: i64, home: i64| {
                (first.saturating_sub(at) & -(scale as i64)).saturating_add(home)
            };
            let origin = Cell::new(along(origin.x, at.x, CENTRE.x), along(origin.y, at.y, CENTRE.y));
            let mut bins = Bins::<u8>::new(origin, columns, rows, scale)?;
            ghost.tree().count_into(&mut bins);
            frame
                .iter_mut()
                .zip(bins.counts)
                .filter(|(_, count)| *count != 0)
                .for_each(|(bin, _)| *bin = GHOST);
        }
        self.page_is_told = false;
        self.delay_next_frame(start);
        Ok(frame)
    }
}
