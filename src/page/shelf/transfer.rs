//! "Export all boards", and the import of what it makes.

use super::listing::Entry;
use crate::Pattern;
use crate::page::bytes::Bytes;
use crate::page::effect::Effect;
use crate::page::notice::Tone;
use crate::page::outbox::Outbox;
use crate::page::purpose::{ShelfPurpose, StoragePurpose};
use crate::page::storage::{Change, StorageRequest, StoredBoard};
use crate::stored::archive;
use crate::view::labels::plural;

/// Well under the most that can be opened, since a board is never split.
const BYTES_PER_FILE: usize = Pattern::MAX_FILE_BYTES / 2;

pub(super) fn export(boards: &[StoredBoard], outbox: &mut Outbox) {
    for (index, batch) in batches(boards, BYTES_PER_FILE).into_iter().enumerate() {
        let cells: Vec<Vec<u8>> =
            batch.iter().map(|stored| stored.board.as_ref().map(Bytes::to_vec).unwrap_or_default()).collect();
        let entries: Vec<archive::Entry> = (batch.iter().zip(&cells))
            .map(|(stored, board)| archive::Entry { key: &stored.key, label: &stored.label, board })
            .collect();
        let file_name =
            if index == 0 { "boards.lifeboard".into() } else { format!("boards-{}.lifeboard", index + 1) };
        outbox.push(Effect::Download { file_name, bytes: Bytes::new(archive::write(&entries)) });
    }
}

/// At least one, and each of at most `limit` bytes unless it is a single board.
fn batches(boards: &[StoredBoard], limit: usize) -> Vec<&[StoredBoard]> {
    let mut batches = Vec::new();
    let mut start = 0;
    let mut bytes = 0;
    for (index, stored) in boards.iter().enumerate() {
        let size = stored.label.len() + stored.board.as_ref().map_or(0, Bytes::len);
        if bytes + size > limit && index > start {
            batches.push(&boards[start..index]);
            start = index;
            bytes = 0;
        }
        bytes += size;
    }
    batches.push(&boards[start..]);
    batches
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
        let purpose = StoragePurpose::Shelf(ShelfPurpose::Import { count: boards.len() });
        outbox.store(StorageRequest::Write { key, expected: None, change }, purpose);
    }
}

pub(super) fn note_imported(count: usize, outbox: &mut Outbox) {
    let is_last = !outbox
        .awaited_from_storage()
        .any(|purpose| matches!(purpose, StoragePurpose::Shelf(ShelfPurpose::Import { .. })));
    if is_last && !outbox.has_notice(Tone::Error) {
        outbox.say(Tone::News, &format!("{} imported into My boards.", plural(count as u128, "board")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_that_are_too_much_for_one_file_go_in_several() {
        let board =
            |size| StoredBoard { key: String::new(), label: vec![0], board: Some(Bytes::new(vec![0; size])) };
        let boards = [20, 4, 4, 0, 8].map(board);
        assert_eq!(batches(&boards, 10).iter().map(|batch| batch.len()).collect::<Vec<_>>(), [1, 2, 2]);
    }
}
