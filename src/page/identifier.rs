//! Names the object that the user points at or has selected.

use std::rc::Rc;

use super::outbox::Outbox;
use super::pointing::DWELL_MILLISECONDS;
use super::purpose::Purpose;
use crate::geometry::{Cell, Rect};
use crate::protocol::{Command, Finding, Question, Revised, Revision};

/// A pointer this many cells from an object still counts as on it.
const REACH: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Cell(Cell),
    Selection(Rect),
}

#[derive(Default)]
pub(super) struct Identifier {
    watched: Option<Watched>,
    found: Option<Revised<Option<Rc<Finding>>>>,
}

struct Watched {
    subject: Subject,
    revision: Revision,
    /// `None` once it has been asked about.
    since: Option<f64>,
}

impl Identifier {
    pub fn finding(&self, revision: Revision) -> Option<&Rc<Finding>> {
        self.found.as_ref()?.current(revision)?.as_ref()
    }

    pub fn reconcile(
        &mut self,
        subject: Option<Subject>,
        revision: Revision,
        is_at_rest: bool,
        outbox: &mut Outbox,
    ) {
        let Some(subject) = subject else {
            *self = Self::default();
            return;
        };
        let is_unchanged =
            self.watched.as_ref().is_some_and(|old| old.subject == subject && old.revision == revision);
        if !is_unchanged && !self.is_still_on_finding(subject, revision) {
            self.found = None;
            self.watched = Some(Watched { subject, revision, since: Some(outbox.now().steady) });
        }
        if let Some(watched) = self.watched.as_mut().filter(|_| is_at_rest)
            && watched.since.take_if(|since| outbox.has_come(*since + DWELL_MILLISECONDS)).is_some()
        {
            let question = match subject {
                Subject::Cell(cell) => Question::At(cell),
                Subject::Selection(_) => Question::Selection,
            };
            outbox.ask(Command::Inquire(question), Purpose::Identify(subject));
        }
    }

    pub fn receive(&mut self, subject: Subject, findings: Revised<(u64, Vec<Finding>)>) {
        if self.watched.as_ref().is_some_and(|watched| watched.subject == subject) {
            self.found = Some(findings.map(|(_, findings)| nearest(findings, subject).map(Rc::new)));
        }
    }

    fn is_still_on_finding(&self, subject: Subject, revision: Revision) -> bool {
        match (self.watched.as_ref().map(|watched| watched.subject), subject, self.finding(revision)) {
            (Some(Subject::Cell(_)), Subject::Cell(cell), Some(finding)) => {
                finding.places.iter().any(|place| place.grown(REACH).contains(cell))
            }
            _ => false,
        }
    }
}

/// Of several objects near a cell, the one that it is closest to.
fn nearest(findings: Vec<Finding>, subject: Subject) -> Option<Finding> {
    let Subject::Cell(cell) = subject else { return findings.into_iter().next() };
    let distance =
        |place: &Rect| (0..=REACH).take_while(|&margin| !place.grown(margin).contains(cell)).count();
    let places = findings.iter().flat_map(|finding| finding.places.iter().map(move |place| (finding, place)));
    let (finding, &place) = places.min_by_key(|(_, place)| distance(place))?;
    Some(Finding { places: vec![place], ..finding.clone() })
}
