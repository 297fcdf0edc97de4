//! "Export all boards", and the import of what it makes.

use std::ops::Range;

use super::listing::Entry;
use crate::Pattern;
use crate::page::bytes::Bytes;
use crate::page::effect::Effect;
use crate::page::notice::Tone;
use crate::page::outbox::Outbox;
use crate::page::purpose::{ShelfPurpose, StoragePurpose};
use crate::page::rule_files::RuleFiles;
use crate::page::storage::{Change, StorageRequest, StoredBoard};
use crate::stored::archive::{self, Archive};
use crate::view::labels::plural;

/// Well under the most that can be opened, since a board is never split.
const BYTES_PER_FILE: usize = Pattern::MAX_FILE_BYTES / 2;

pub(super) fn export(boards: &[StoredBoard], rule_files: &RuleFiles, outbox: &mut Outbox) {
    let rule_files: Vec<_> = rule_files.all().collect();
    let board_sizes =
        boards.iter().map(|stored| stored.label.len() + stored.board.as_ref().map_or(0, Bytes::len));
    let sizes: Vec<usize> = board_sizes.chain(rule_files.iter().map(|(_, file)| file.len())).collect();
    for (number, batch) in (1..).zip(batches(&sizes, BYTES_PER_FILE)) {
        // The rule files are counted after the boards.
        let contents_of = |index: usize| match boards.get(index) {
            Some(stored) => stored.board.as_ref().map(Bytes::to_vec).unwrap_or_default(),
            None => rule_files[index - boards.len()].1.to_vec(),
        };
        let contents: Vec<Vec<u8>> = batch.clone().map(contents_of).collect();
        let mut archive = Archive::default();
        for (index, bytes) in batch.zip(&contents) {
            match boards.get(index) {
                Some(StoredBoard { key, label, .. }) => {
                    archive.boards.push(archive::Entry { key, label, board: bytes })
                }
                None => archive
                    .rule_files
                    .push(archive::RuleFile { name: rule_files[index - boards.len()].0, text: bytes }),
            }
        }
        let file_name =
            if number == 1 { "boards.lifeboard".into() } else { format!("boards-{number}.lifeboard") };
        outbox.push(Effect::Download { file_name, bytes: Bytes::new(archive::write(&archive)) });
    }
}

/// At least one, and each of at most `limit` bytes unless it has a single item.
fn batches(sizes: &[usize], limit: usize) -> Vec<Range<usize>> {
    let mut batches = Vec::new();
    let mut start = 0;
    let mut bytes = 0;
    for (index, size) in sizes.iter().enumerate() {
        if bytes + size > limit && index > start {
            batches.push(start..index);
            start = index;
            bytes = 0;
        }
        bytes += size;
    }
    batches.push(start..sizes.len());
    batches
}

/// Adds the boards and rule files that are not here yet, and replaces none.
pub(super) fn import(file: &Bytes, here: &[Entry], rules_here: &mut RuleFiles, outbox: &mut Outbox) {
    let file = file.to_vec();
    let Archive { mut boards, rule_files } = match archive::read(&file) {
        Ok(archive) => archive,
        Err(error) => return outbox.say(Tone::Error, &format!("Could not import the boards: {error}.")),
    };
    boards.retain(|board| here.iter().all(|entry| entry.stored != board.label));
    let mut news = Vec::new();
    if !boards.is_empty() {
        news.push(format!("{} imported into My boards.", plural(boards.len() as u128, "board")));
    }
    import_rules(&rule_files, rules_here, &mut news, outbox);
    if news.is_empty() {
        return outbox.say(Tone::Hint, "Every board in that file is here already");
    }
    let news = news.join(" ");
    if boards.is_empty() {
        outbox.say(Tone::News, &news);
    }
    for board in &boards {
        let is_taken = here.iter().any(|entry| entry.key == board.key);
        let key = if is_taken { outbox.fresh_key() } else { board.key.into() };
        let change = Change::Put { label: board.label.into(), board: Some(Bytes::new(board.board.to_vec())) };
        let purpose = StoragePurpose::Shelf(ShelfPurpose::Import { news: news.clone() });
        outbox.store(StorageRequest::Write { key, expected: None, change }, purpose);
    }
}

fn import_rules(
    files: &[archive::RuleFile<'_>],
    here: &mut RuleFiles,
    news: &mut Vec<String>,
    outbox: &mut Outbox,
) {
    let (mut added, mut clashing) = (0, 0);
    for &archive::RuleFile { name, text } in files {
        match here.get(name) {
            Some(own) => clashing += u128::from(own.to_vec() != text),
            None => {
                here.add(name.into(), Bytes::new(text.to_vec()), outbox);
                added += 1;
            }
        }
    }
    if added > 0 {
        news.push(format!("{} added to My rule files.", plural(added, "rule")));
    }
    if clashing > 0 {
        news.push(format!("{} left out, to keep yours of the same name.", plural(clashing, "rule")));
    }
}

pub(super) fn note_imported(news: &str, outbox: &mut Outbox) {
    let is_last = !outbox
        .awaited_from_storage()
        .any(|purpose| matches!(purpose, StoragePurpose::Shelf(ShelfPurpose::Import { .. })));
    if is_last && !outbox.has_notice(Tone::Error) {
        outbox.say(Tone::News, news);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_that_are_too_much_for_one_file_go_in_several() {
        assert_eq!(batches(&[21, 5, 5, 1, 9], 10), [0..1, 1..3, 3..5]);
    }
}
