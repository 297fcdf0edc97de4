//! Keeps the ages of what is in view. While the board runs they are those that successive frames show.
//! At rest they are exact, and a bin whose age is still being worked out is left plain.

use std::time::Duration;

use super::age_search::AgeSearch;
use super::ages::Ages;
use crate::Budget;
use crate::controller::Clock;
use crate::controller::document::Document;
use crate::protocol::{Region, Revised, Revision};

const SLICE: Duration = Duration::from_millis(8);

#[derive(Default)]
pub(super) struct Colourist {
    seen: Option<Seen>,
    /// For the latest frame.
    search: Option<Revised<Box<AgeSearch>>>,
}

struct Seen {
    ages: Ages,
    timeline: Revision,
    revision: Revision,
    /// Whether the board has been in states that no frame showed.
    has_gaps: bool,
}

impl Colourist {
    /// Turns a frame's counts into shades.
    pub fn colour(
        &mut self,
        document: &Document,
        region: Region,
        frame: &mut [u8],
        trails: bool,
        is_at_rest: bool,
        clock: Clock,
    ) {
        let mut seen = self.follow(document, region, frame, is_at_rest);
        self.search = None;
        if is_at_rest
            && !seen.ages.are_all_known()
            && let Ok(mut search) = AgeSearch::new(document, region)
        {
            // On most boards it is done at once, and nothing is ever seen plain.
            match search.resume(Budget::with_clock(SLICE, clock)) {
                Ok(Some(ages)) => seen.ages = ages,
                Ok(None) => self.search = Some(Revised::new(document.revision(), Box::new(search))),
                Err(_) => {}
            }
        }
        seen.ages.colour(frame, trails);
        self.seen = Some(seen);
    }

    fn follow(&mut self, document: &Document, region: Region, frame: &[u8], is_at_rest: bool) -> Seen {
        let generation = document.generation();
        let fresh = |ages| Seen {
            ages,
            timeline: document.timeline_revision(),
            revision: document.revision(),
            has_gaps: false,
        };
        if generation == document.first_generation() {
            return fresh(Ages::at_origin(region, frame, generation));
        }
        let earlier = self.seen.take().filter(|seen| {
            seen.timeline == document.timeline_revision() && seen.ages.can_follow(region, generation)
        });
        if let Some(Seen { mut ages, revision, has_gaps, .. }) = earlier {
            let is_next = revision == document.revision() || ages.generation() + 1 == generation;
            let has_gaps = has_gaps || !is_next || document.has_draft();
            if !(has_gaps && is_at_rest) {
                ages.follow(region, frame, generation);
                return Seen { has_gaps, ..fresh(ages) };
            }
        }
        fresh(Ages::unknown(region, frame, generation))
    }

    /// Whether the latest frame's colours were not exact, and could now be made so.
    pub fn is_rough(&self) -> bool {
        self.seen.as_ref().is_some_and(|seen| seen.has_gaps)
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Does a slice of the search, and returns whether it has found better colours than the last frame's.
    pub fn work(&mut self, document: &Document, clock: Clock) -> bool {
        let revision = document.revision();
        let Some(mut search) = self.search.take().and_then(|search| search.into_current(revision)) else {
            return false;
        };
        match (search.resume(Budget::with_clock(SLICE, clock)), &mut self.seen) {
            (Ok(Some(ages)), Some(seen)) => {
                seen.ages = ages;
                return true;
            }
            (Ok(None), _) => self.search = Some(Revised::new(revision, search)),
            _ => {}
        }
        false
    }
}
