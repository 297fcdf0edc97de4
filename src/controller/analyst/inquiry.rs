//! Identify and census, which work on a copy of the board and can be dropped at any point.

use crate::controller::picture;
use crate::error::Result;
use crate::protocol::{Answer, Finding, Question, Revised, Revision};
use crate::{Budget, Census, CensusRow, Identification, Identity, Kind, Pattern};

/// The page highlights no more of a kind than this.
const MOST_PLACES: usize = 5000;

pub(super) struct Inquiry {
    /// The request to answer.
    pub id: u32,
    pub is_census: bool,
    revision: Revision,
    generation: u64,
    work: Work,
}

enum Work {
    Split(Box<Census>),
    Whole(Box<Identification>),
}

impl Inquiry {
    /// `subject` is the selection if that is what is asked about, and otherwise the board.
    pub fn new(id: u32, question: Question, subject: &Pattern, revision: Revision) -> Result<Self> {
        let work = match question {
            Question::Census => Work::Split(Census::new(subject)?.into()),
            Question::At(cell) => Work::Split(Census::around(subject, cell)?.into()),
            Question::Selection => Work::Whole(Identification::new(subject).into()),
        };
        Ok(Self {
            id,
            is_census: question == Question::Census,
            revision,
            generation: subject.generation(),
            work,
        })
    }

    pub fn resume(&mut self, budget: Budget<'_>) -> Option<Answer> {
        let findings = match &mut self.work {
            Work::Split(census) => census.resume(budget)?.into_iter().map(finding_of_row).collect(),
            Work::Whole(identification) => vec![finding_of_whole(identification.resume(budget)?)],
        };
        Some(Answer::Findings(Revised::new(self.revision, (self.generation, findings))))
    }
}

fn finding_of_whole(identity: Identity) -> Finding {
    let text = match identity.kind {
        Kind::Unknown => "Unknown: not seen to repeat or die".into(),
        _ => identity.to_string(),
    };
    Finding { text, apgcode: identity.apgcode.unwrap_or_default(), ..Finding::default() }
}

fn finding_of_row(CensusRow { identity, mut places, example, .. }: CensusRow) -> Finding {
    let count = places.len() as u64;
    let is_active = identity.kind == Kind::Unknown;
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
