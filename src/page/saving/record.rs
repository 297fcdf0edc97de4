//! One board's autosave: where it belongs, and what of it is still to be written.
//!
//! A write names the label that it expects to replace. If another tab has got there first, the board
//! moves to a key of its own, so no tab ever overwrites another's work.

use super::base::Base;
use crate::page::bytes::Bytes;
use crate::page::outbox::Outbox;
use crate::page::purpose::{NamedSave, StoragePurpose};
use crate::page::storage::{Change, StorageAnswer, StorageRequest};
use crate::protocol::{BoardId, Revision, Snapshot, Summary, View};
use crate::stored::label::{self, Label, Original};

/// How long the view must rest before it is stored.
const VIEW_MILLISECONDS: f64 = 700.0;
const RETRY_MILLISECONDS: f64 = 3000.0;
/// A deadline that has always come.
const AT_ONCE: f64 = 0.0;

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
pub(in crate::page) struct Record {
    key: String,
    base: Base,
    /// What is under the key, as far as this tab knows.
    stored: Option<KnownLabel>,
    stored_revision: Revision,

    /// `None` until the board has been framed.
    view: Option<View>,
    copy_of: Option<Original>,
    is_handmade: bool,
    /// What `is_handmade` goes back to if every edit that the worker knows of is undone.
    is_handmade_when_unedited: bool,
    /// In this tab, since it was opened.
    was_edited_here: bool,
    is_welcome: bool,
    /// The title of a pattern that came without a name. Only the label keeps it, so exports are as the file was.
    stand_in_title: String,

    unstored: Option<Held>,
    /// When to store a label that has changed by itself.
    label_due: Option<f64>,
    writing: Option<Write>,
    /// Set while the last write has failed.
    retry_at: Option<f64>,
}

pub(super) struct Held {
    pub snapshot: Snapshot,
    pub bytes: Bytes,
}

struct Write {
    key: String,
    label: KnownLabel,
    /// `None` if only the label is written.
    held: Option<Held>,
}

/// What happens to the board.
impl Record {
    pub(super) fn new(origin: Origin, fresh_key: String) -> Self {
        let stand_in_title = match &origin {
            Origin::Unstored(_) => String::new(),
            Origin::Autosave { label: KnownLabel { label, .. }, .. } | Origin::CopyOf { label, .. } => {
                label.summary.title.clone()
            }
        };
        let fresh = Self { key: fresh_key, stand_in_title, ..Self::default() };
        match origin {
            Origin::Unstored(base) => Self { is_welcome: base == Base::Welcome, base, ..fresh },
            Origin::Autosave { key, label: known } => Self {
                base: Base::Autosave(key.clone()),
                key,
                copy_of: known.label.copy_of.clone(),
                is_handmade: known.label.is_handmade,
                is_handmade_when_unedited: known.label.is_handmade,
                stored: Some(known),
                ..fresh
            },
            Origin::CopyOf { key, label } if label.name.is_some() => {
                Self { copy_of: Some(Original { key, time: label.time }), ..fresh }
            }
            Origin::CopyOf { key, label } => {
                Self { base: Base::Autosave(key), copy_of: label.copy_of, ..fresh }
            }
        }
    }

    pub fn set_stand_in_title(&mut self, title: String) {
        self.stand_in_title = title;
    }

    /// For a board that a person made before it was opened.
    pub fn mark_handmade(&mut self) {
        (self.is_handmade, self.is_handmade_when_unedited) = (true, true);
    }

    /// Undo and Redo are edits too.
    pub fn note_edit(&mut self, is_edited: bool) {
        self.is_handmade = is_edited || self.is_handmade_when_unedited;
        self.was_edited_here = true;
    }

    /// The view that it opens with, which is no reason to store it.
    pub fn set_first_view(&mut self, view: View) {
        self.view = Some(view);
    }

    pub fn note_view(&mut self, view: View, outbox: &Outbox) {
        if self.view.is_some_and(|old| old != view) {
            self.view = Some(view);
            self.label_due = Some(outbox.now().steady + VIEW_MILLISECONDS);
        }
    }

    /// It becomes a working copy, which may be pruned unless it has been changed again.
    pub fn note_named(&mut self, save: &NamedSave, last_edit: Revision) {
        self.copy_of = Some(save.original.clone());
        self.is_handmade_when_unedited = true;
        self.is_handmade &= Some(last_edit) != save.last_edit;
        self.label_due = Some(AT_ONCE);
    }

    /// Has a write find out whether an autosave that is missing or different in a list is really so.
    pub fn check_against(&mut self, listed_label: Option<&[u8]>) {
        if self.stored.as_ref().is_some_and(|stored| listed_label != Some(&stored.bytes)) {
            self.label_due = Some(AT_ONCE);
        }
    }

    pub(super) fn hold(&mut self, held: Held) {
        self.unstored = Some(held);
    }

    /// Leaves the key, and what is under it, to someone else.
    pub(super) fn fork(&mut self, outbox: &mut Outbox) {
        self.key = outbox.fresh_key();
        self.stored = None;
    }

    /// Another tab works on the autosave, so this one makes a copy for itself.
    pub(super) fn note_claim_refused(&mut self, outbox: &mut Outbox) {
        self.fork(outbox);
        self.label_due = Some(AT_ONCE);
        // The original is kept, so the copy need be only once it is edited.
        self.is_handmade &= self.was_edited_here;
    }

    pub(super) fn forget_revisions(&mut self) {
        self.is_handmade_when_unedited |= self.is_handmade;
        self.stored_revision = Revision::default();
        let being_written = self.writing.as_mut().and_then(|write| write.held.as_mut());
        for held in self.unstored.iter_mut().chain(being_written) {
            held.snapshot.revision = Revision::default();
        }
    }
}

/// Writing.
impl Record {
    /// Stops waiting for the view to rest, or for a time to try again.
    pub(super) fn hurry(&mut self) {
        self.label_due = self.label_due.map(|_| AT_ONCE);
        self.retry_at = self.retry_at.map(|_| AT_ONCE);
    }

    /// For a board that has been left. With storage full, those that were only looked at would pile up in memory.
    pub(super) fn give_up_unless_handmade(&mut self) {
        let was_only_on_show = self.is_untouched_welcome() && self.stored.is_none();
        if !self.is_handmade && (self.retry_at.take().is_some() || was_only_on_show) {
            self.unstored = None;
            self.label_due = None;
        }
    }

    pub(super) fn is_write_due(&self, outbox: &mut Outbox) -> bool {
        let is_claim =
            |purpose: &StoragePurpose| matches!(purpose, StoragePurpose::Claim(key) if *key == self.key);
        let may_be_anothers = self.stored.is_some() && outbox.awaited_from_storage().any(is_claim);
        self.writing.is_none()
            && self.view.is_some()
            && !may_be_anothers
            && self.retry_at.is_none_or(|time| outbox.has_come(time))
            && (self.unstored.is_some() || self.label_due.is_some_and(|time| outbox.has_come(time)))
    }

    /// A snapshot is labelled with `time`, or later if it must be. A label alone keeps its time.
    /// Returns `false` if there is neither a snapshot nor a stored board to label.
    pub(super) fn start_write(&mut self, board: BoardId, time: u64, outbox: &mut Outbox) -> bool {
        self.label_due = None;
        let stored = self.stored.as_ref().map(|stored| &stored.label);
        let (time, summary) = match (&self.unstored, stored) {
            (Some(held), _) => (time.max(stored.map_or(0, |label| label.time + 1)), &held.snapshot.summary),
            (None, Some(stored)) => (stored.time, &stored.summary),
            (None, None) => return false,
        };
        let label = Label {
            name: None,
            time,
            view: self.view.unwrap_or_default(),
            is_handmade: self.is_handmade,
            copy_of: self.copy_of.clone(),
            summary: Summary { title: self.title_for(&summary.title).into(), ..summary.clone() },
        };
        let label = KnownLabel { bytes: label::write(&label), label };
        let held = self.unstored.take();
        let request = StorageRequest::Write {
            key: self.key.clone(),
            expected: self.stored.as_ref().map(|stored| stored.bytes.clone()),
            change: Change::Put {
                label: label.bytes.clone(),
                board: held.as_ref().map(|held| held.bytes.clone()),
            },
        };
        outbox.store(request, StoragePurpose::Autosave(board));
        self.writing = Some(Write { key: self.key.clone(), label, held });
        true
    }

    /// Returns whether the board is now stored under a key that is new.
    pub fn finish_write(&mut self, answer: &StorageAnswer, outbox: &mut Outbox) -> bool {
        let Some(write) = self.writing.take() else { return false };
        self.retry_at = None;
        if let StorageAnswer::Done = answer {
            if let Some(held) = write.held {
                self.stored_revision = held.snapshot.revision;
                self.base = Base::Autosave(write.key.clone());
            }
            return write.key == self.key && self.stored.replace(write.label).is_none();
        }
        self.unstored = self.unstored.take().or(write.held);
        self.label_due = Some(AT_ONCE);
        match answer {
            StorageAnswer::Conflict => self.fork(outbox),
            _ => self.retry_at = Some(outbox.now().steady + RETRY_MILLISECONDS),
        }
        false
    }
}

/// Questions.
impl Record {
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn base(&self) -> &Base {
        &self.base
    }

    pub fn title_for<'a>(&'a self, own_name: &'a str) -> &'a str {
        if own_name.is_empty() { &self.stand_in_title } else { own_name }
    }

    pub fn view(&self) -> Option<View> {
        self.view
    }

    pub fn copy_of(&self) -> Option<&Original> {
        self.copy_of.as_ref()
    }

    pub fn is_handmade(&self) -> bool {
        self.is_handmade
    }

    pub fn is_untouched_welcome(&self) -> bool {
        self.is_welcome && !self.was_edited_here
    }

    pub(super) fn is_failing(&self) -> bool {
        self.retry_at.is_some()
    }

    pub(super) fn stored_revision(&self) -> Revision {
        self.stored_revision
    }

    /// The newest snapshot that is not known to be stored.
    pub(super) fn newest_held(&self) -> Option<&Held> {
        self.unstored.as_ref().or_else(|| self.writing.as_ref()?.held.as_ref())
    }

    /// The revision and label time of a snapshot that is on its way to the key that a reload would read.
    pub(super) fn overwrite(&self) -> Option<(Revision, u64)> {
        let write = self.writing.as_ref().filter(|write| self.base.key() == Some(&write.key))?;
        Some((write.held.as_ref()?.snapshot.revision, write.label.label.time))
    }
}
