//! The census panel: the objects on the board, counted.

use super::derived::{Derived, Shown};
use super::effect::Effect;
use super::names::Names;
use super::outbox::Outbox;
use super::purpose::Purpose;
use crate::geometry::Rect;
use crate::protocol::{Answer, Command, Finding, Question, Revised, Revision};
use crate::view::camera::Camera;

#[derive(Default)]
pub(super) struct Census {
    findings: Derived<Vec<Finding>>,
    visit: Option<Revised<Visit>>,
    is_open: bool,
}

#[derive(Clone, Copy)]
struct Visit {
    row: usize,
    place: usize,
}

impl Census {
    pub fn shown(&self, revision: Revision) -> Shown<Vec<Finding>> {
        self.findings.shown(revision, ())
    }

    pub fn visited_row(&self, revision: Revision) -> Option<usize> {
        Some(self.visit.as_ref()?.current(revision)?.row)
    }

    /// The objects of the row that was chosen.
    pub fn highlights(&self, revision: Revision) -> Vec<Rect> {
        match (self.shown(revision), self.visited_row(revision)) {
            (Shown::Current(findings), Some(row)) => {
                findings.get(row).map(|finding| finding.places.clone()).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    pub fn reconcile(&mut self, is_open: bool, revision: Revision, is_at_rest: bool, outbox: &mut Outbox) {
        let is_counting = outbox.is_awaiting(&Purpose::Census);
        if self.is_open && !is_open {
            *self = Self::default();
            if is_counting {
                outbox.ask(Command::CancelCensus, Purpose::Plain);
            }
        }
        if is_open && !self.is_open {
            self.count_again(outbox);
        }
        if is_open && !is_counting && self.findings.is_due(revision, (), is_at_rest, outbox) {
            outbox.ask(Command::Inquire(Question::Census), Purpose::Census);
        }
    }

    /// A running board would outdate the count before it was shown, so it is paused.
    pub fn count_again(&mut self, outbox: &mut Outbox) {
        *self = Self { is_open: true, ..Self::default() };
        outbox.ask(Command::Pause, Purpose::SetPlaying(false));
    }

    pub fn receive(&mut self, result: Result<Answer, String>) {
        match result {
            _ if !self.is_open => {}
            Ok(Answer::Findings(findings)) => self.findings.receive((), findings),
            Ok(_) => {}
            Err(why) => self.findings.fail(why),
        }
    }

    /// Flies to each of a row's objects in turn. Those of an outdated count may be gone.
    pub fn visit(&mut self, row: usize, revision: Revision, camera: &mut Camera) {
        let Shown::Current(findings) = self.shown(revision) else { return };
        let Some(places) =
            findings.get(row).map(|finding| &finding.places).filter(|places| !places.is_empty())
        else {
            return;
        };
        let last =
            self.visit.as_ref().and_then(|visit| visit.current(revision)).filter(|visit| visit.row == row);
        let place = last.map_or(0, |visit| (visit.place + 1) % places.len());
        camera.fly_to(places[place]);
        self.visit = Some(Revised::new(revision, Visit { row, place }));
    }

    pub fn export(&self, revision: Revision, names: &Names, outbox: &mut Outbox) {
        let (Shown::Current(findings) | Shown::Outdated { value: findings, .. }) = self.shown(revision)
        else {
            return;
        };
        let rows = findings.iter().map(|row| names.complete(row)).map(|row| {
            let name = if row.name.is_empty() { row.stand_in } else { row.name };
            format!("{},{name},{}", row.apgcode, row.count)
        });
        outbox.push(Effect::download_csv("census.csv", "apgcode,name,count", rows));
    }
}
