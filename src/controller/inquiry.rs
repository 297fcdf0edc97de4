//! Identify and census, which take turns with the running board and can be dropped at any point.

use std::time::Duration;

use super::{Controller, picture};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::protocol::{Answer, Finding, Question};
use crate::{Budget, Census, CensusRow, Identification, Kind};

const SLICE: Duration = Duration::from_millis(5);
/// The page highlights no more of a kind than this.
const MOST_PLACES: usize = 5000;

pub(super) struct Inquiry {
    id: u32,
    /// The census has a panel of its own; the others share a label, so one replaces another.
    is_census: bool,
    work: Work,
}

enum Work {
    Split(Box<Census>),
    Whole(Box<Identification>),
}

impl Controller<'_> {
    pub(super) fn inquire(&mut self, id: u32, question: Question) -> Result<()> {
        let is_census = question == Question::Census;
        self.drop_inquiry(is_census);
        let work = match question {
            Question::Census => Work::Split(Census::new(&self.present())?.into()),
            Question::At(cell) => Work::Split(Census::around(&self.present(), cell)?.into()),
            Question::Selection => {
                let (piece, generation) = (self.selected_cells()?, self.universe.generation());
                Work::Whole(
                    Identification::new(&Pattern::new(
                        piece,
                        *self.universe.rule(),
                        generation,
                        Default::default(),
                    ))
                    .into(),
                )
            }
        };
        self.inquiries.push_back(Inquiry { id, is_census, work });
        Ok(())
    }

    pub(super) fn drop_inquiry(&mut self, is_census: bool) {
        if let Some(dropped) = self
            .inquiries
            .iter()
            .position(|other| other.is_census == is_census)
            .and_then(|n| self.inquiries.remove(n))
        {
            self.reply(dropped.id, Ok(Answer::Done), Vec::new());
        }
    }

    /// Returns whether there is more to do.
    pub(super) fn work_on_inquiry(&mut self) -> bool {
        let Some(mut inquiry) = self.inquiries.pop_front() else { return false };
        let budget = Budget::with_clock(SLICE, self.clock);
        let findings = match &mut inquiry.work {
            Work::Split(census) => census.resume(budget).map(|rows| rows.into_iter().map(finding).collect()),
            Work::Whole(identification) => identification.resume(budget).map(|identity| {
                vec![Finding {
                    text: match identity.kind {
                        Kind::Unknown => "Unknown: not seen to repeat or die".into(),
                        _ => identity.to_string(),
                    },
                    apgcode: identity.apgcode.unwrap_or_default(),
                    ..Finding::default()
                }]
            }),
        };
        match findings {
            Some(findings) => self.reply(inquiry.id, Ok(Answer::Findings(findings)), Vec::new()),
            None => self.inquiries.push_back(inquiry),
        }
        !self.inquiries.is_empty()
    }
}

fn finding(CensusRow { identity, mut places, example, .. }: CensusRow) -> Finding {
    let (count, is_active) = (places.len() as u64, identity.kind == Kind::Unknown);
    places.truncate(MOST_PLACES);
    Finding {
        name: if is_active { "active" } else { identity.name.unwrap_or("") }.into(),
        text: if is_active { "Unknown: still active".into() } else { identity.to_string() },
        apgcode: identity.apgcode.unwrap_or_default(),
        picture: picture::of(&example.cells),
        count,
        places,
    }
}
