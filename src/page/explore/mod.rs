//! The gallery in the Explore panel: its index and its patterns come over the network, when wanted.

mod search;
mod showpiece;

use std::rc::Rc;

pub(crate) use search::{CLASSICS, Found, search};
pub(crate) use showpiece::{Showpiece, of_the_day};

use super::Page;
use super::action::Panel;
use super::bytes::Bytes;
use super::effect::Effect;
use super::mode::Mode;
use super::outbox::Outbox;
use super::purpose::Asker;
use crate::library::gallery::{file_of, id_of};
use crate::protocol::Source;
use showpiece::{INDEX, path_of, read_index};

/// A file of the gallery that is wanted and has not come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wish {
    pub file: String,
    pub has_failed: bool,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Gallery {
    pub showpieces: Rc<Vec<Showpiece>>,
    pub index: Option<Wish>,
    /// The last that was clicked. Any earlier one is no longer wanted.
    pub chosen: Option<Wish>,
}

impl Gallery {
    pub(super) fn reconcile(&mut self, is_shown: bool, outbox: &mut Outbox) {
        if !is_shown {
            // The user has moved on, and a slow pattern must not land on what they are doing.
            (self.index, self.chosen) = (None, None);
        } else if self.showpieces.is_empty() && self.index.is_none() {
            self.fetch_index(outbox);
        }
    }

    pub(super) fn fetch_index(&mut self, outbox: &mut Outbox) {
        wish_for(INDEX.into(), &mut self.index, outbox);
    }

    pub(super) fn choose(&mut self, file: String, outbox: &mut Outbox) {
        wish_for(file, &mut self.chosen, outbox);
    }

    /// Returns the chosen pattern's file name and bytes, if that is what has come.
    fn receive(&mut self, path: &str, bytes: Option<Bytes>) -> Option<(String, Bytes)> {
        let is_answered = |wish: &&mut Wish| path_of(&wish.file) == path;
        if let Some(wish) = self.index.as_mut().filter(is_answered) {
            self.showpieces = Rc::new(read_index(&bytes.unwrap_or_default().to_vec()));
            wish.has_failed = true;
            self.index.take_if(|_| !self.showpieces.is_empty());
            return None;
        }
        let wish = self.chosen.as_mut().filter(is_answered)?;
        wish.has_failed = bytes.is_none();
        Some((wish.file.clone(), bytes?))
    }
}

/// Asks for the file, unless it is on its way.
fn wish_for(file: String, wish: &mut Option<Wish>, outbox: &mut Outbox) {
    let path = path_of(&file);
    let new = Some(Wish { file, has_failed: false });
    if *wish != new {
        *wish = new;
        outbox.push(Effect::Fetch(path));
    }
}

/// An address names classics and showpieces alike, but only the classics are in the worker.
pub(super) fn showpiece_path(source: &Source) -> Option<String> {
    let Source::Classic(id) = source else { return None };
    file_of(id).map(path_of)
}

impl Page {
    pub fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    pub(super) fn reconcile_gallery(&mut self) {
        self.gallery.reconcile(self.panel == Some(Panel::Explore), &mut self.outbox);
    }

    pub(super) fn hear_fetched(&mut self, path: &str, bytes: Option<Bytes>) {
        if path == super::names::PATH {
            self.names.receive(bytes);
        } else if self.start.is_fetching(path) {
            let has_come = bytes.is_some();
            self.start.receive_fetched(bytes, &mut self.saving, &mut self.outbox);
            if has_come {
                self.note_showpiece(path);
            }
        } else if let Some((name, bytes)) = self.gallery.receive(path, bytes) {
            self.open_to_watch(Source::File, bytes, Asker::file(name));
            self.note_showpiece(path);
        }
    }

    /// A drag to look round it must not scribble on it.
    pub(super) fn open_to_watch(&mut self, source: Source, bytes: Bytes, asker: Asker) {
        self.close_panel();
        self.tools.enter(Mode::Idle, &mut self.outbox);
        self.open(source, bytes, asker);
    }

    fn note_showpiece(&mut self, path: &str) {
        let file = path.rsplit('/').next().unwrap_or_default();
        self.sharing.showpiece = Some((self.saving.ledger.newest_board(), id_of(file).into()));
    }
}
