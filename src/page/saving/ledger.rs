//! The autosaves of this tab's boards: where each belongs, and what of it is still to be written.
//!
//! A write names the label that it expects to replace. If another tab has got there first, the board
//! moves to a key of its own, so no tab ever overwrites another's work.

use std::collections::BTreeMap;

use super::base::Base;
use crate::page::bytes::Bytes;
use crate::page::outbox::Outbox;
use crate::page::purpose::{NamedSave, Purpose, StoragePurpose};
use crate::page::storage::{Change, StorageAnswer, StorageRequest};
use crate::protocol::{BoardId, Command, Revision, Snapshot, Status, View};
use crate::stored::label::{self, Label, Original};

/// How long the view must rest before it is stored.
const VIEW_MILLISECONDS: f64 = 700.0;
const RETRY_MILLISECONDS: f64 = 3000.0;

/// Where a board comes from.
pub(in crate::page) enum Origin {
    Unstored(Base),
    /// It goes on in the same autosave.
    Autosave {
        key: String,
        label: KnownLabel,
    },
    /// It gets an autosave of its own.
    CopyOf {
        key: String,
        label: Label,
    },
}

/// A label, and exactly how it is stored.
#[derive(Clone)]
pub(in crate::page) struct KnownLabel {
    pub label: Label,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub(in crate::page) struct Ledger {
    records: BTreeMap<BoardId, Record>,
    last_board: u32,
    /// The key that was last claimed or asked for.
    claimed: Option<String>,
    /// Of the last snapshot that came, of any board.
    newest_revision: Revision,
    last_time: u64,
}

struct Record {
    key: String,
    base: Base,
    /// What is under the key, as far as this tab knows.
    stored: Option<KnownLabel>,
    stored_revision: Revision,

    /// `None` until the board has been framed.
    view: Option<View>,
    copy_of: Option<Original>,
    is_handmade: bool,
    /// In this tab, since it was opened.
    was_edited_here: bool,
    is_welcome: bool,

    unstored: Option<Held>,
    /// When to store a label that has changed by itself.
    label_due: Option<f64>,
    writing: Option<Write>,
    /// Set while the last write has failed.
    retry_at: Option<f64>,
}

#[derive(Clone)]
struct Held {
    snapshot: Snapshot,
    bytes: Bytes,
}

struct Write {
    key: String,
    label: KnownLabel,
    /// `None` if only the label is written.
    held: Option<Held>,
}

/// A snapshot that is on its way to the key that its board would be reloaded from.
pub(in crate::page) struct Overwrite {
    pub board: BoardId,
    pub revision: Revision,
    /// On its label.
    pub time: u64,
}

impl Record {
    fn newest_held(&self) -> Option<&Held> {
        self.unstored.as_ref().or_else(|| self.writing.as_ref()?.held.as_ref())
    }

    /// Leaves the key, and what is under it, to someone else.
    fn fork(&mut self, outbox: &mut Outbox) {
        self.key = outbox.fresh_key();
        self.stored = None;
    }

    fn next_label(&self, time: u64) -> Option<Label> {
        let (time, summary) = match (&self.unstored, &self.stored) {
            (Some(held), _) => (time, held.snapshot.summary.clone()),
            (None, Some(stored)) => (stored.label.time, stored.label.summary.clone()),
            (None, None) => return None,
        };
        let view = self.view.unwrap_or_default();
        Some(Label {
            name: None,
            time,
            view,
            is_handmade: self.is_handmade,
            copy_of: self.copy_of.clone(),
            summary,
        })
    }
}

/// Boards coming and going.
impl Ledger {
    /// For a board that is about to be opened.
    pub fn enter(&mut self, origin: Origin, outbox: &mut Outbox) -> BoardId {
        let mut record = Record {
            key: outbox.fresh_key(),
            base: Base::None,
            stored: None,
            stored_revision: Revision::default(),
            view: None,
            copy_of: None,
            is_handmade: false,
            was_edited_here: false,
            is_welcome: false,
            unstored: None,
            label_due: None,
            writing: None,
            retry_at: None,
        };
        match origin {
            Origin::Unstored(base) => {
                record.is_welcome = base == Base::Welcome;
                record.base = base;
            }
            Origin::Autosave { key, label: known } => {
                record.base = Base::Autosave(key.clone());
                record.key = key;
                record.copy_of = known.label.copy_of.clone();
                record.is_handmade = known.label.is_handmade;
                record.stored = Some(known);
            }
            Origin::CopyOf { key, label } if label.name.is_some() => {
                record.copy_of = Some(Original { key, time: label.time })
            }
            Origin::CopyOf { key, label } => {
                record.base = Base::Autosave(key);
                record.copy_of = label.copy_of;
            }
        }
        self.last_board += 1;
        self.records.insert(BoardId(self.last_board), record);
        BoardId(self.last_board)
    }

    /// Undo and Redo are edits too.
    pub fn note_edit(&mut self, board: BoardId) {
        if let Some(record) = self.records.get_mut(&board) {
            record.is_handmade = true;
            record.was_edited_here = true;
        }
    }

    /// An earlier board of this tab, which Undo can bring back, may have come from the same autosave.
    pub fn note_arrival(&mut self, board: BoardId, outbox: &mut Outbox) {
        let Some(key) = self.key(board).map(String::from) else { return };
        for (_, other) in self.records.iter_mut().filter(|(id, other)| **id != board && other.key == key) {
            other.fork(outbox);
        }
    }

    pub fn receive_snapshot(&mut self, snapshot: Snapshot, bytes: Bytes) {
        self.newest_revision = snapshot.revision;
        if let Some(record) = self.records.get_mut(&snapshot.board) {
            record.unstored = Some(Held { snapshot, bytes });
        }
    }

    /// The view that a board opens with, which is no reason to store it.
    pub fn set_first_view(&mut self, board: BoardId, view: View) {
        if let Some(record) = self.records.get_mut(&board) {
            record.view = Some(view);
        }
    }

    pub fn note_view(&mut self, board: BoardId, view: View, outbox: &Outbox) {
        if let Some(record) = self.records.get_mut(&board)
            && record.view.is_some_and(|old| old != view)
        {
            record.view = Some(view);
            record.label_due = Some(outbox.now().steady + VIEW_MILLISECONDS);
        }
    }

    /// Its autosave becomes a working copy, which may be pruned unless it is changed again.
    pub fn note_named(&mut self, save: &NamedSave, status: &Status) {
        if let Some(record) = self.records.get_mut(&save.board) {
            record.copy_of = Some(save.original.clone());
            record.is_handmade &= Some(status.last_edit) != save.last_edit;
            record.label_due = Some(0.0);
        }
    }

    /// Stops waiting for the view to rest, or for a time to try again.
    pub fn hurry(&mut self) {
        for record in self.records.values_mut() {
            record.label_due = record.label_due.map(|_| 0.0);
            record.retry_at = record.retry_at.map(|_| 0.0);
        }
    }

    /// The next worker counts revisions from the start.
    pub fn forget_revisions(&mut self) {
        self.newest_revision = Revision::default();
        for record in self.records.values_mut() {
            record.stored_revision = Revision::default();
            let being_written = record.writing.as_mut().and_then(|write| write.held.as_mut());
            for held in record.unstored.iter_mut().chain(being_written) {
                held.snapshot.revision = Revision::default();
            }
        }
    }
}

/// Writing.
impl Ledger {
    pub fn reconcile(&mut self, current: BoardId, outbox: &mut Outbox) -> Vec<Overwrite> {
        if let Some(record) = self.records.get(&current)
            && self.claimed.as_ref() != Some(&record.key)
        {
            self.claimed = Some(record.key.clone());
            outbox
                .store(StorageRequest::Claim(record.key.clone()), StoragePurpose::Claim(record.key.clone()));
        }
        let mut overwrites = Vec::new();
        for (&board, record) in &mut self.records {
            if board != current && !record.is_handmade && record.retry_at.is_some() {
                // With storage full, boards that were only looked at would pile up in memory.
                record.unstored = None;
                record.label_due = None;
                record.retry_at = None;
            }
            if !is_write_due(record, outbox) {
                continue;
            }
            record.label_due = None;
            let stored_time = record.stored.as_ref().map_or(0, |stored| stored.label.time);
            let time = outbox.now().date.max(self.last_time + 1).max(stored_time + 1);
            let Some(label) = record.next_label(time) else {
                if board == current {
                    outbox.ask(Command::Resave, Purpose::Plain);
                }
                continue;
            };
            self.last_time = time;
            if let Some(held) = record.unstored.as_ref().filter(|_| record.base.key() == Some(&record.key)) {
                overwrites.push(Overwrite { board, revision: held.snapshot.revision, time });
            }
            start_write(board, record, label, outbox);
        }
        overwrites
    }

    /// Returns whether a board is now stored under a key that is new.
    pub fn finish_write(&mut self, board: BoardId, answer: &StorageAnswer, outbox: &mut Outbox) -> bool {
        let Some(record) = self.records.get_mut(&board) else { return false };
        let Some(write) = record.writing.take() else { return false };
        record.retry_at = None;
        if let StorageAnswer::Done = answer {
            if let Some(held) = write.held {
                record.stored_revision = held.snapshot.revision;
                record.base = Base::Autosave(write.key.clone());
            }
            return write.key == record.key && record.stored.replace(write.label).is_none();
        }
        record.unstored = record.unstored.take().or(write.held);
        record.label_due = Some(0.0);
        match answer {
            StorageAnswer::Conflict => record.fork(outbox),
            _ => record.retry_at = Some(outbox.now().steady + RETRY_MILLISECONDS),
        }
        false
    }

    /// Another tab works on this autosave, so this one makes a copy for itself.
    pub fn note_claim_refused(&mut self, key: &str, outbox: &mut Outbox) {
        for record in self.records.values_mut().filter(|record| record.key == key) {
            record.fork(outbox);
            record.label_due = Some(0.0);
            // The original is kept, so the copy need be only once it is edited.
            record.is_handmade &= record.was_edited_here;
        }
    }

    /// Has a write find out whether an autosave that is missing or different in a list is really so.
    pub fn check_against(&mut self, board: BoardId, listed: impl Fn(&str, &[u8]) -> bool) {
        if let Some(record) = self.records.get_mut(&board)
            && record.stored.as_ref().is_some_and(|stored| !listed(&record.key, &stored.bytes))
        {
            record.label_due = Some(0.0);
        }
    }
}

fn is_write_due(record: &Record, outbox: &mut Outbox) -> bool {
    let is_claim_open =
        |purpose: &StoragePurpose| matches!(purpose, StoragePurpose::Claim(key) if *key == record.key);
    record.writing.is_none()
        && record.view.is_some()
        && !(record.stored.is_some() && outbox.awaited_from_storage().any(is_claim_open))
        && record.retry_at.is_none_or(|time| outbox.has_come(time))
        && (record.unstored.is_some() || record.label_due.is_some_and(|time| outbox.has_come(time)))
}

fn start_write(board: BoardId, record: &mut Record, label: Label, outbox: &mut Outbox) {
    let label = KnownLabel { bytes: label::write(&label), label };
    let held = record.unstored.take();
    let request = StorageRequest::Write {
        key: record.key.clone(),
        expected: record.stored.as_ref().map(|stored| stored.bytes.clone()),
        change: Change::Put {
            label: label.bytes.clone(),
            board: held.as_ref().map(|held| held.bytes.clone()),
        },
    };
    outbox.store(request, StoragePurpose::Autosave(board));
    record.writing = Some(Write { key: record.key.clone(), label, held });
}

/// Questions.
impl Ledger {
    pub fn key(&self, board: BoardId) -> Option<&str> {
        Some(&self.records.get(&board)?.key)
    }

    pub fn view(&self, board: BoardId) -> Option<View> {
        self.records.get(&board)?.view
    }

    pub fn base(&self, board: BoardId) -> &Base {
        self.records.get(&board).map_or(&Base::None, |record| &record.base)
    }

    pub fn copy_of(&self, board: BoardId) -> Option<&Original> {
        self.records.get(&board)?.copy_of.as_ref()
    }

    pub fn is_handmade(&self, board: BoardId) -> bool {
        self.records.get(&board).is_some_and(|record| record.is_handmade)
    }

    pub fn is_untouched_welcome(&self, board: BoardId) -> bool {
        self.records.get(&board).is_some_and(|record| record.is_welcome && !record.was_edited_here)
    }

    /// The newest snapshot that is not known to be stored, and its revision.
    pub fn unstored(&self, board: BoardId) -> Option<(Revision, Bytes)> {
        self.records.get(&board)?.newest_held().map(|held| (held.snapshot.revision, held.bytes.clone()))
    }

    /// Whether the board, as it was at this revision, needs no more storing.
    pub fn has_stored(&self, board: BoardId, revision: Revision) -> bool {
        let Some(record) = self.records.get(&board) else { return true };
        // The worker sends a snapshot before it leaves a board, if that is worth one.
        record.stored_revision >= revision
            || (self.newest_revision >= revision && record.newest_held().is_none())
    }

    pub fn is_failing(&self) -> bool {
        self.records.values().any(|record| record.retry_at.is_some())
    }

    pub fn is_failing_with_handmade(&self) -> bool {
        let is_at_risk = |record: &Record| record.is_handmade && record.newest_held().is_some();
        self.records.values().any(|record| record.retry_at.is_some() && is_at_risk(record))
    }
}
