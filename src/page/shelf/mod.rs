//! "My boards": the list of stored boards, and what can be done to them.

mod export;
mod import;
mod listing;

use std::rc::Rc;

use import::Import;
pub(crate) use listing::Entry;
pub(super) use listing::entries;

use super::bytes::Bytes;
use super::effect::Effect;
use super::event::BoardsRequest;
use super::notice::Tone;
use super::outbox::Outbox;
use super::purpose::{NamedSave, Purpose, ShelfPurpose, StoragePurpose};
use super::rule_files::RuleFiles;
use super::saving::{KnownLabel, Ledger, Origin, Record};
use super::storage::{Change, StorageAnswer, StorageRequest, StoredBoard, StoredLabel, Topic};
use crate::protocol::{Age, Command, Revised, Revision, Status, Summary, View};
use crate::stored::label::{self, Label, Original};

const FULL: &str = "the browser's storage is full or blocked; export the board to keep it";
const GONE: &str = "that board has been changed or deleted in another tab";

#[derive(Default)]
pub(super) struct Shelf {
    /// Rises with every write that this tab makes or hears of.
    revision: Revision,
    listing: Option<Revised<Rc<Vec<Entry>>>>,
    /// Whether it must be listed again even if nobody is looking.
    is_listing_due: bool,
    is_unreachable: bool,
    import: Option<Import>,
}

/// A stored board that has been read in order to be opened.
pub(super) struct Opening {
    pub origin: Origin,
    pub view: View,
    /// On its label.
    pub time: u64,
    pub bytes: Bytes,
}

impl Opening {
    /// An autosave goes on under its key if `may_continue`. Anything else gets a working copy.
    pub fn of(stored: StoredBoard, may_continue: bool) -> Result<Self, String> {
        let (label, bytes) = unpack(&stored)?;
        let Label { view, time, .. } = label;
        let origin = match may_continue && label.name.is_none() {
            true => Origin::Autosave { key: stored.key, label: KnownLabel { label, bytes: stored.label } },
            false => Origin::CopyOf { key: stored.key, label },
        };
        Ok(Self { origin, view, time, bytes })
    }
}

fn unpack(stored: &StoredBoard) -> Result<(Label, Bytes), String> {
    let label = label::read(&stored.label).map_err(|error| error.to_string())?;
    Ok((label, stored.board.clone().ok_or("its cells are missing")?))
}

/// The list.
impl Shelf {
    /// An outdated list is being replaced. Acting on it is safe, since a write names what it expects.
    pub fn listing(&self) -> Option<Age<&Rc<Vec<Entry>>>> {
        self.listing.as_ref().map(|listing| listing.age(self.revision))
    }

    fn entry(&self, key: &str) -> Option<&Entry> {
        self.listing()?.split().0.iter().find(|entry| entry.key == key)
    }

    pub fn name_of(&self, original: &Original) -> Option<&str> {
        self.entry(&original.key)?.name()
    }

    /// `key` is of the board that is to have the name, if that is stored already.
    fn unused_name(&self, wanted: &str, key: &str) -> String {
        let entries = self.listing().map_or(&[][..], |listing| listing.split().0);
        let others = entries.iter().filter(|entry| entry.key != key);
        listing::unused_name(wanted, &others.filter_map(Entry::name).map(String::from).collect::<Vec<_>>())
    }

    pub fn is_unreachable(&self) -> bool {
        self.is_unreachable
    }

    pub fn note_write(&mut self) {
        self.revision = self.revision.next();
    }

    pub fn list_soon(&mut self) {
        self.note_write();
        self.is_listing_due = true;
    }

    pub fn reconcile(&mut self, is_shown: bool, outbox: &mut Outbox) {
        self.import.take_if(|import| import.go_on(outbox));
        let is_current = matches!(self.listing(), Some(Age::Current(_)));
        let is_listing = outbox
            .awaited_from_storage()
            .any(|purpose| matches!(purpose, StoragePurpose::Shelf(ShelfPurpose::List(_))));
        if (self.is_listing_due || is_shown) && !is_current && !is_listing {
            self.is_listing_due = false;
            outbox.store(StorageRequest::List, StoragePurpose::Shelf(ShelfPurpose::List(self.revision)));
        }
    }

    fn receive_list(
        &mut self,
        revision: Revision,
        answer: StorageAnswer,
        status: &Status,
        ledger: &mut Ledger,
        outbox: &mut Outbox,
    ) {
        self.is_unreachable = !matches!(answer, StorageAnswer::Labels(_));
        let mut listed = Vec::new();
        if let StorageAnswer::Labels(labels) = answer {
            listed = entries(labels);
            let own_key = ledger.get(status.board).map(|record| record.key().to_owned());
            let own = listed.iter().find(|entry| Some(&entry.key) == own_key.as_ref());
            ledger.change(status.board, |record| record.check_against(own.map(|entry| &entry.stored[..])));
            for entry in listing::spare(&listed).filter(|entry| Some(&entry.key) != own_key.as_ref()) {
                write(entry, Change::Delete, ShelfPurpose::Prune, outbox);
            }
        }
        self.listing = Some(Revised::new(revision, Rc::new(listed)));
    }
}

/// What the user asks.
impl Shelf {
    pub fn request(&self, request: BoardsRequest, outbox: &mut Outbox) {
        let read = |key, purpose, outbox: &mut Outbox| {
            outbox.store(StorageRequest::Read(key), StoragePurpose::Shelf(purpose))
        };
        match request {
            BoardsRequest::Save { .. } if is_saving(outbox) => {}
            BoardsRequest::Save { name } => {
                outbox.end_stroke();
                outbox.ask(Command::Pack, Purpose::SaveAs { name });
            }
            BoardsRequest::Open(key) => read(key, ShelfPurpose::Open, outbox),
            BoardsRequest::Download(key) => read(key, ShelfPurpose::Download, outbox),
            BoardsRequest::ExportAll => {
                outbox.store(StorageRequest::ReadAll, StoragePurpose::Shelf(ShelfPurpose::ExportAll))
            }
            BoardsRequest::Rename { key, name: wanted } => {
                let name = self.unused_name(&wanted, &key);
                if name != wanted {
                    outbox.say(Tone::Hint, &format!("That name is taken, so this one is “{name}”"));
                }
                match self.entry(&key).map(|entry| (entry, &entry.label)) {
                    Some((entry, Ok(label))) if label.name.is_some() => {
                        let label = label::write(&Label { name: Some(name), ..label.clone() });
                        write(entry, Change::Put { label, board: None }, ShelfPurpose::Change, outbox);
                    }
                    // Some tab may go on changing an autosave, so it is a copy that gets the name.
                    Some(_) if !is_saving(outbox) => read(key, ShelfPurpose::CopyAs { name }, outbox),
                    Some(_) => {}
                    None => outbox.say(Tone::Error, GONE),
                }
            }
            BoardsRequest::Delete(key) => match self.entry(&key) {
                Some(entry) if entry.is_claimed => {
                    outbox.say(Tone::Error, "that board is open, so it cannot be deleted")
                }
                Some(entry) => write(entry, Change::Delete, ShelfPurpose::Change, outbox),
                None => {}
            },
        }
    }

    pub fn import(&mut self, file: Bytes, outbox: &mut Outbox) {
        outbox.notices.dismiss();
        self.import.get_or_insert_default().waiting.push_back(file);
    }

    /// Under the name that the board already has, it replaces the one that it came from, unless that
    /// has been changed since.
    #[inline(never)] // It is in the second part.
    pub fn save_named(
        &self,
        label: Label,
        cells: Bytes,
        status: &Status,
        ledger: &Ledger,
        outbox: &mut Outbox,
    ) {
        let original = ledger.get(status.board).and_then(Record::copy_of);
        let namesake = original
            .and_then(|original| self.entry(&original.key))
            .filter(|entry| entry.name() == label.name.as_deref());
        let replaced = namesake.filter(|entry| {
            entry.label.as_ref().ok().map(|label| label.time) == original.map(|original| original.time)
        });
        let key = replaced.map_or_else(|| outbox.fresh_key(), |entry| entry.key.clone());
        let expected = replaced.map(|entry| entry.stored.clone());
        let time = label.time.max(original.map_or(0, |original| original.time + 1));
        let name = match replaced {
            Some(_) => label.name.clone(),
            None => label.name.as_deref().map(|name| self.unused_name(name, &key)),
        };
        let save = NamedSave {
            board: status.board,
            original: Original { key: key.clone(), time },
            has_kept_both: namesake.is_some() && replaced.is_none(),
            label: label::write(&Label { name, time, ..label }),
            last_edit: Some(status.last_edit),
        };
        let change = Change::Put { label: save.label.clone(), board: Some(cells) };
        outbox.push(Effect::AskToPersist);
        outbox.store(
            StorageRequest::Write { key, expected, change },
            StoragePurpose::Shelf(ShelfPurpose::SaveNamed(save)),
        );
    }
}

/// Storage's answers.
impl Shelf {
    /// Returns a board to open, if that was the purpose.
    pub fn receive(
        &mut self,
        purpose: ShelfPurpose,
        answer: StorageAnswer,
        status: &Status,
        ledger: &mut Ledger,
        rule_files: &mut RuleFiles,
        outbox: &mut Outbox,
    ) -> Option<Opening> {
        match (purpose, answer) {
            (ShelfPurpose::List(revision), answer) => {
                self.receive_list(revision, answer, status, ledger, outbox)
            }
            (ShelfPurpose::Prune, StorageAnswer::Conflict | StorageAnswer::Failed) => {}
            (_, StorageAnswer::Failed) => outbox.say(Tone::Error, FULL),
            (_, StorageAnswer::Conflict) => {
                self.list_soon();
                outbox.say(Tone::Error, GONE);
            }
            (ShelfPurpose::ExportAll, StorageAnswer::Boards(boards)) => {
                export::export(&boards, rule_files, outbox)
            }
            (ShelfPurpose::PrepareImport(file), StorageAnswer::Labels(labels)) => {
                self.import.as_mut()?.take_in(&file, &entries(labels), rule_files, outbox)
            }
            (purpose, StorageAnswer::Boards(mut boards)) => {
                match boards.pop().map(|stored| use_board(purpose, stored, outbox)) {
                    Some(Ok(opening)) => return opening,
                    Some(Err(why)) => outbox.say(Tone::Error, &format!("That board cannot be read: {why}")),
                    None => {
                        self.list_soon();
                        outbox.say(Tone::Error, GONE);
                    }
                }
            }
            (purpose, _) => self.finish_write(&purpose, status, ledger, outbox),
        }
        None
    }

    fn finish_write(
        &mut self,
        purpose: &ShelfPurpose,
        status: &Status,
        ledger: &mut Ledger,
        outbox: &mut Outbox,
    ) {
        self.list_soon();
        outbox.push(Effect::TellOtherTabs(Topic::Boards));
        if let ShelfPurpose::SaveNamed(save) = purpose {
            ledger.change(save.board, |record| record.note_named(save, status.last_edit));
            let entry = Entry::of(StoredLabel {
                key: save.original.key.clone(),
                label: save.label.clone(),
                is_claimed: false,
            });
            let title = entry.title();
            match save.has_kept_both {
                true => outbox.say(
                    Tone::News,
                    &format!("It had been changed elsewhere, so both are kept. This one is “{title}”."),
                ),
                false => outbox.say(Tone::Hint, &format!("Saved as “{title}”")),
            }
            self.put_first(entry);
        }
    }

    /// Ahead of the next list, so that the board has its name at once and another Save replaces it.
    fn put_first(&mut self, entry: Entry) {
        let listing = self.listing.take().unwrap_or(Revised::new(Revision::default(), Rc::default()));
        self.listing = Some(listing.map(|old| {
            let others = old.iter().filter(|other| other.key != entry.key);
            Rc::new([&entry].into_iter().chain(others).cloned().collect())
        }));
    }
}

pub(super) fn named_label(name: String, view: View, summary: Summary, outbox: &Outbox) -> Label {
    Label { name: Some(name), time: outbox.now().date, view, is_handmade: true, copy_of: None, summary }
}

#[inline(never)] // It is in the second part.
fn use_board(
    purpose: ShelfPurpose,
    stored: StoredBoard,
    outbox: &mut Outbox,
) -> Result<Option<Opening>, String> {
    if let ShelfPurpose::Open = purpose {
        return Opening::of(stored, true).map(Some);
    }
    let (label, cells) = unpack(&stored)?;
    if let ShelfPurpose::CopyAs { name } = purpose {
        let label = label::write(&named_label(name, label.view, label.summary, outbox));
        let request = StorageRequest::Write {
            key: outbox.fresh_key(),
            expected: None,
            change: Change::Put { label, board: Some(cells) },
        };
        outbox.push(Effect::AskToPersist);
        outbox.store(request, StoragePurpose::Shelf(ShelfPurpose::Change));
    } else {
        let purpose =
            Purpose::Download { title: listing::title_of(&label).into(), extension: None, board: None };
        outbox.ask_with(Command::ExportWhole { is_saved: true }, cells, purpose);
    }
    Ok(None)
}

fn write(entry: &Entry, change: Change, purpose: ShelfPurpose, outbox: &mut Outbox) {
    let request =
        StorageRequest::Write { key: entry.key.clone(), expected: Some(entry.stored.clone()), change };
    outbox.store(request, StoragePurpose::Shelf(purpose));
}

/// A second click must not make a second board of the same name.
fn is_saving(outbox: &Outbox) -> bool {
    let is_storing = |purpose: &StoragePurpose| {
        matches!(purpose, StoragePurpose::Shelf(ShelfPurpose::SaveNamed(_) | ShelfPurpose::CopyAs { .. }))
    };
    outbox.awaited().any(|purpose| matches!(purpose, Purpose::SaveAs { .. }))
        || outbox.awaited_from_storage().any(is_storing)
}
