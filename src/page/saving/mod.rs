//! Keeps the user's work: in autosaves, and in a journal until it has reached them.

mod base;
mod journal;
mod ledger;
mod record;

pub(super) use base::Base;
pub(super) use journal::Journal;
pub(super) use ledger::Ledger;
pub(super) use record::{KnownLabel, Origin, Record};

use super::bytes::Bytes;
use super::effect::Effect;
use super::outbox::Outbox;
use super::storage::Session;
use crate::protocol::{BoardId, Status};
use crate::stored;

pub(super) struct Saving {
    pub ledger: Ledger,
    pub journal: Journal,
    /// As it is in session storage.
    session: Session,
}

impl Saving {
    pub fn new(session: Session) -> Self {
        Self { ledger: Ledger::default(), journal: Journal::default(), session }
    }

    /// To be called once for each event, after all that may send a command.
    pub fn reconcile(&mut self, status: &Status, outbox: &mut Outbox) {
        for request in outbox.requests() {
            self.journal.note_request(request, status, outbox.now().steady);
        }
        self.ledger.reconcile(status.board, outbox);
        self.journal.note_overwrites(&self.ledger);
        self.journal.forget(|board, revision| self.ledger.has_stored(board, revision));
    }

    fn session_now(&self, board: BoardId) -> Session {
        let autosave = self.ledger.base(board).key().map(String::from);
        let journal = self.journal.contents(board, &self.ledger);
        Session {
            autosave: autosave.or_else(|| self.session.autosave.clone()),
            journal: journal.map(|journal| stored::journal::write(&journal)),
        }
    }

    pub fn keep_session(&mut self, board: BoardId, outbox: &mut Outbox) {
        let session = self.session_now(board);
        if session != self.session {
            self.session = session.clone();
            outbox.push(Effect::KeepSession(session));
        }
    }

    /// After the worker's death. Returns what to start again from, and any snapshot that is newer than the
    /// board's autosave.
    pub fn rescue(&mut self, board: BoardId) -> (Session, Option<Bytes>) {
        let held = self.ledger.get(board).and_then(Record::newest_held);
        let unstored = held.map(|held| (held.snapshot.revision, held.bytes.clone()));
        if let Some((held_revision, _)) = &unstored {
            self.journal.forget(|other, revision| other != board || revision <= *held_revision);
        }
        self.journal.close_open_stroke();
        let session = self.session_now(board);
        self.journal = Journal::default();
        self.ledger.forget_revisions();
        (session, unstored.map(|(_, bytes)| bytes))
    }

    pub fn would_lose_work(&self, board: BoardId, now: f64) -> bool {
        self.journal.is_at_risk(board, &self.ledger, now) || self.ledger.is_failing_with_handmade()
    }
}
