//! Works out the ages in a region exactly.

use super::ages::{Ages, OLDEST};
use super::reading;
use super::rerun::Rerun;
use crate::controller::document::Document;
use crate::error::Result;
use crate::protocol::Region;
use crate::{Budget, shading};

/// More take too long to load. Their ages are then learned as the board runs on.
const MOST_CELLS: u128 = 10_000_000;

pub(super) struct AgeSearch {
    region: Region,
    rerun: Rerun,
    /// The first generation of the timeline.
    origin: u64,
    ages: Option<Ages>,
}

impl AgeSearch {
    /// The document must have been run since its last edit.
    pub fn new(document: &Document, region: Region) -> Result<Self> {
        let rerun = Rerun::new(document, region, OLDEST, MOST_CELLS)?;
        Ok(Self { region, rerun, origin: document.first_generation(), ages: None })
    }

    /// Gives `None` if it must be called again.
    pub fn resume(&mut self, budget: Budget<'_>) -> Result<Option<Ages>> {
        let region = self.region;
        let is_done = self.rerun.resume(budget, &mut |universe| {
            let read =
                if reading::ages_by_state(universe, region) { shading::samples } else { shading::counts };
            let (frame, generation) = (read(universe, region)?, universe.generation());
            match &mut self.ages {
                Some(ages) => ages.follow(region, &frame, generation),
                None if generation == self.origin => {
                    self.ages = Some(Ages::at_origin(region, &frame, generation))
                }
                None => self.ages = Some(Ages::unknown(region, &frame, generation)),
            }
            Ok(())
        })?;
        Ok(self.ages.take_if(|_| is_done))
    }
}
