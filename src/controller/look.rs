//! Makes the frames that the page draws.

use super::ages::Ages;
use super::{Controller, picture, why};
use crate::Universe;
use crate::bins::Bins;
use crate::error::Result;
use crate::geometry::Cell;
use crate::protocol::{GHOST, Region, Sight};
use crate::stored::records::Colouring;
use crate::tree::CENTRE;

impl Controller<'_> {
    pub(super) fn look(&mut self, region: Region, ghost_at: Option<Cell>) -> Result<(Sight, Vec<u8>)> {
        let (start, Region { origin, columns, rows, scale }) = ((self.clock)(), region);
        let read =
            if region.holds_counts() { Universe::read_region_scale } else { Universe::read_region_density };
        let mut frame = read(&self.universe, origin.x, origin.y, columns, rows, scale)?;
        let nearest_life =
            if frame.iter().all(|&bin| bin == 0) { self.life_nearest_to(region) } else { None };
        let is_coloured = self.colour(region, &mut frame);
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
        let envelope = self.settings.minimap.then(|| self.universe.envelope()).flatten();
        let overview =
            envelope.map(|area| (area, picture::of_area(area, &|bins| self.universe.count_into(bins))));
        self.page_is_told = false;
        self.delay_next_frame(start);
        Ok((Sight { is_coloured, nearest_life, overview }, frame))
    }

    /// Returns whether it did.
    fn colour(&mut self, region: Region, frame: &mut [u8]) -> bool {
        let (generation, colouring) = (self.universe.generation(), self.settings.colouring);
        let ages = self.ages.take().filter(|ages| ages.can_follow(region, generation));
        if self.settings.preview && region.scale == 1 {
            why::preview(&self.universe, region, frame);
        } else if colouring != Colouring::Plain {
            let ages = self.ages.insert(ages.unwrap_or_else(|| Ages::new(region, frame, generation)));
            ages.colour(region, frame, generation, colouring == Colouring::Activity);
        } else {
            return false;
        }
        true
    }

    /// Closes in on a live cell, through the nearest bin that has one at each scale.
    fn life_nearest_to(&self, region: Region) -> Option<Cell> {
        const BINS: u32 = 32;
        let middle =
            |first: i64, bins: u32| first.saturating_add_unsigned(u64::from(bins / 2) * region.scale);
        let from = Cell::new(middle(region.origin.x, region.columns), middle(region.origin.y, region.rows));
        let envelope = self.universe.envelope()?;
        let (mut corner, mut side) = (envelope.corner(), envelope.width().max(envelope.height()));
        while side > 1 {
            side = side.div_ceil(BINS.into());
            let counts = self.universe.read_region_scale(corner.x, corner.y, BINS, BINS, side).ok()?;
            let bins = (0..).zip(counts).filter(|&(_, count)| count > 0).map(|(n, _): (i64, u8)| {
                corner.offset(n % i64::from(BINS) * side as i64, n / i64::from(BINS) * side as i64)
            });
            let gap = |first: i64, to: i64| {
                u128::from(first.saturating_add_unsigned(side / 2).abs_diff(to)).pow(2) / 2
            };
            corner = bins.min_by_key(|bin| gap(bin.x, from.x) + gap(bin.y, from.y))?;
        }
        Some(corner)
    }
}
