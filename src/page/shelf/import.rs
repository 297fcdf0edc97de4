//! The import of what "Export all boards" makes. It adds what is not here yet, and replaces nothing.

use std::collections::VecDeque;

use super::listing::{self, Entry};
use crate::page::bytes::Bytes;
use crate::page::notice::Tone;
use crate::page::outbox::Outbox;
use crate::page::purpose::{ShelfPurpose, StoragePurpose};
use crate::page::rule_files::RuleFiles;
use crate::page::storage::{Change, StorageRequest};
use crate::stored::archive::{self, Archive};
use crate::stored::label::{self, Label};
use crate::view::labels::{first_few, plural};

/// The files go in one at a time, since each must see the names and the room that the last one left.
#[derive(Default)]
pub(super) struct Import {
    pub waiting: VecDeque<Bytes>,
    boards: u128,
    rules: u128,
    /// Those left out because another rule has their name here.
    clashing_rules: Vec<String>,
}

impl Import {
    /// Begins the next file once the last is stored. Returns whether all are, and the news has been told.
    #[inline(never)] // It is in the second part.
    pub fn go_on(&mut self, outbox: &mut Outbox) -> bool {
        let is_busy = outbox.awaited_from_storage().any(|purpose| {
            matches!(purpose, StoragePurpose::Shelf(ShelfPurpose::PrepareImport(_) | ShelfPurpose::Import))
        });
        if is_busy {
            return false;
        }
        if let Some(file) = self.waiting.pop_front() {
            outbox.store(StorageRequest::List, StoragePurpose::Shelf(ShelfPurpose::PrepareImport(file)));
            return false;
        }
        if !outbox.notices.has(Tone::Error) {
            self.tell_news(outbox);
        }
        true
    }

    fn tell_news(&self, outbox: &mut Outbox) {
        let mut news = Vec::new();
        if self.boards > 0 {
            news.push(format!("{} imported into My boards.", plural(self.boards, "board")));
        }
        if self.rules > 0 {
            news.push(format!("{} added to My rule files.", plural(self.rules, "rule")));
        }
        if !self.clashing_rules.is_empty() {
            let names = first_few(&self.clashing_rules);
            news.push(format!("Left out {names}: My rule files has another of the same name."));
        }
        match news.is_empty() {
            true => outbox.say(Tone::Hint, "Every one of those boards is here already"),
            false => outbox.say(Tone::News, &news.join(" ")),
        }
    }

    #[inline(never)] // It is in the second part.
    pub fn take_in(&mut self, file: &Bytes, here: &[Entry], rules_here: &mut RuleFiles, outbox: &mut Outbox) {
        match archive::read(&file.to_vec()) {
            Ok(Archive { boards, rule_files }) => {
                self.add_rules(&rule_files, rules_here, outbox);
                self.add_boards(boards, here, outbox);
            }
            Err(error) => outbox.say(Tone::Error, &format!("Could not import the boards: {error}.")),
        }
    }

    fn add_rules(&mut self, files: &[archive::RuleFile<'_>], here: &mut RuleFiles, outbox: &mut Outbox) {
        for &archive::RuleFile { name, text } in files {
            match here.get(name) {
                Some(own) if own.to_vec() == text => {}
                Some(_) => self.clashing_rules.push(name.into()),
                None => {
                    here.add(name.into(), Bytes::new(text.to_vec()), outbox);
                    self.rules += 1;
                }
            }
        }
    }

    fn add_boards(&mut self, mut boards: Vec<archive::Entry<'_>>, here: &[Entry], outbox: &mut Outbox) {
        boards.retain(|board| !is_among(here, board.label));
        self.boards += boards.len() as u128;
        let arriving: Vec<String> =
            boards.iter().filter_map(|board| label::read(board.label).ok()?.name).collect();
        let mut names: Vec<String> = here.iter().filter_map(Entry::name).map(String::from).collect();
        let unedited =
            |board: &archive::Entry<'_>| label::read(board.label).ok().filter(listing::is_unedited);
        let would_be_pruned = boards.iter().filter_map(unedited).count() > listing::room_for_unedited(here);
        for board in &boards {
            let is_taken = here.iter().any(|entry| entry.key == board.key);
            let key = if is_taken { outbox.fresh_key() } else { board.key.into() };
            let label = match unedited(board).filter(|_| would_be_pruned) {
                Some(label) => label::write(&kept_for_good(label)),
                None => with_unused_name(board.label, &mut names, &arriving),
            };
            let change = Change::Put { label, board: Some(Bytes::new(board.board.to_vec())) };
            let purpose = StoragePurpose::Shelf(ShelfPurpose::Import);
            outbox.store(StorageRequest::Write { key, expected: None, change }, purpose);
        }
    }
}

/// As if it had been edited, but not shown as an edited copy of any board.
fn kept_for_good(label: Label) -> Label {
    Label { is_handmade: true, copy_of: None, ..label }
}

/// On either side a board may have been renamed, or kept for good.
fn is_among(here: &[Entry], stored: &[u8]) -> bool {
    let essence = |label: &Label| Label {
        name: label.name.as_ref().map(|_| String::new()),
        ..kept_for_good(label.clone())
    };
    let theirs = label::read(stored).ok().as_ref().map(essence);
    here.iter().any(|entry| {
        entry.stored == stored || entry.label.as_ref().is_ok_and(|ours| Some(essence(ours)) == theirs)
    })
}

/// The label stays byte for byte as it is, unless its name is taken. A new name is none of those `arriving`.
fn with_unused_name(stored: &[u8], taken: &mut Vec<String>, arriving: &[String]) -> Vec<u8> {
    let Ok(label) = label::read(stored) else { return stored.into() };
    let clash = label.name.as_ref().filter(|name| taken.contains(name));
    let Some(name) = clash.map(|name| listing::unused_name(name, &[taken, arriving].concat())) else {
        taken.extend(label.name);
        return stored.into();
    };
    taken.push(name.clone());
    label::write(&Label { name: Some(name), ..label })
}
