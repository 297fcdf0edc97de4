//! "Export all boards", and the import of what it makes.

use super::listing::Entry;
use crate::page::bytes::Bytes;
use crate::page::effect::Effect;
use crate::page::notice::Tone;
use crate::page::outbox::Outbox;
use crate::page::purpose::{Errand, ShelfErrand};
use crate::page::storage::{Change, StorageRequest, StoredBoard};
use crate::stored::archive;
use crate::view::labels::plural;

const FILE_NAME: &str = "boards.lifeboard";

pub(super) fn export(boards: &[StoredBoard], outbox: &mut Outbox) {
    let cells: Vec<Vec<u8>> =
        boards.iter().map(|stored| stored.board.as_ref().map(Bytes::to_vec).unwrap_or_default()).collect();
    let entries: Vec<archive::Entry> = (boards.iter().zip(&cells))
        .map(|(stored, board)| archive::Entry { key: &stored.key, label: &stored.label, board })
        .collect();
    outbox
        .push(Effect::Download { file_name: FILE_NAME.into(), bytes: Bytes::new(archive::write(&entries)) });
}

/// Adds the boards that are not here yet, and replaces none.
pub(super) fn import(file: &Bytes, here: &[Entry], outbox: &mut Outbox) {
    let file = file.to_vec();
    let mut boards = match archive::read(&file) {
        Ok(boards) => boards,
        Err(error) => return outbox.say(Tone::Error, &format!("Could not import the boards: {error}.")),
    };
    boards.retain(|board| here.iter().all(|entry| entry.stored != board.label));
    if boards.is_empty() {
        outbox.say(Tone::Hint, "Every board in that file is here already");
    }
    for board in &boards {
        let is_taken = here.iter().any(|entry| entry.key == board.key);
        let key = if is_taken { outbox.fresh_key() } else { board.key.into() };
        let change = Change::Put { label: board.label.into(), board: Some(Bytes::new(board.board.to_vec())) };
        let errand = Errand::Shelf(ShelfErrand::Import { count: boards.len() });
        outbox.store(StorageRequest::Write { key, expected: None, change }, errand);
    }
}

pub(super) fn note_imported(count: usize, outbox: &mut Outbox) {
    let is_last = !outbox.errands().any(|errand| matches!(errand, Errand::Shelf(ShelfErrand::Import { .. })));
    if is_last && !outbox.has_notice(Tone::Error) {
        outbox.say(Tone::News, &format!("{} imported, under My boards.", plural(count as u128, "board")));
    }
}
