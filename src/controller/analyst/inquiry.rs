//! Identify and census, which work on a copy of the board and can be dropped at any point.

use crate::analysis::Scope;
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
    pub revision: Revision,
    generation: u64,
    work: Work,
}

enum Work {
    Split(Box<Census>),
    Whole(Box<Identification>),
}

impl Inquiry {
    /// `subject` is the selection if that is what is asked about, and otherwise the board.
    pub fn new(
        id: u32,
        question: Question,
        subject: &Pattern,
        revision: Revision,
        bytes: usize,
    ) -> Result<Self> {
        let work = match question {
            Question::Census => Work::Split(Census::within(subject, Scope::Board, bytes)?.into()),
            Question::At(cell) => Work::Split(Census::within(subject, Scope::Around(cell), bytes)?.into()),
            Question::Selection => Work::Whole(Identification::with_memory_limit(subject, bytes).into()),
        };
        Ok(Self {
            id,
            is_census: question == Question::Census,
            revision,
            generation: subject.generation(),
            work,
        })
    }

    pub fn resume(&mut self, budget: Budget<'_>) -> Option<Result<Answer>> {
        let findings = match &mut self.work {
            Work::Split(census) => match census.try_resume(budget)? {
                Ok(rows) => rows.into_iter().map(finding_of_row).collect(),
                Err(error) => return Some(Err(error)),
            },
            Work::Whole(identification) => vec![finding_of_whole(&identification.resume(budget)?)],
        };
        Some(Ok(Answer::Findings(Revised::new(self.revision, (self.generation, findings)))))
    }
}

fn finding_of_whole(identity: &Identity) -> Finding {
    let was_run = identity.exceeded_limit().is_none();
    let is_blank = identity.kind == Kind::Unknown && identity.growth.is_none() && identity.name.is_none();
    let mut unnamed = identity.clone();
    unnamed.name = None;
    Finding {
        name: identity.name.unwrap_or_default().into(),
        description: match (identity.kind, identity.lifespan) {
            _ if was_run && is_blank => "Unknown, as far as it was run".into(),
            (Kind::Dies, Some(0)) => "No live cells".into(),
            _ => unnamed.to_string(),
        },
        apgcode: identity.apgcode.clone().unwrap_or_default(),
        details: identity.details(),
        keys: identity.keys().cloned().collect(),
        catagolue: identity.catagolue(),
        ..Finding::default()
    }
}

fn finding_of_row(CensusRow { identity, mut places, example, .. }: CensusRow) -> Finding {
    let count = places.len() as u64;
    places.truncate(MOST_PLACES);
    let mut finding =
        Finding { picture: picture::of(&example.cells), count, places, ..finding_of_whole(&identity) };
    match identity.kind {
        Kind::Unknown => {
            (finding.stand_in, finding.description) = ("active".into(), "Unknown: still active".into())
        }
        Kind::Gun | Kind::Puffer => finding.stand_in = identity.kind.to_string(),
        Kind::Settles | Kind::Dies => finding.description += ", on its own",
        _ if identity.apgcode.is_none() => {
            finding.stand_in = format!("{} of period {}", identity.kind, identity.period)
        }
        _ => {}
    }
    finding
}
