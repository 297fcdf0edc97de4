//! "Export all boards".

use std::ops::Range;

use super::listing;
use crate::page::bytes::Bytes;
use crate::page::effect::Effect;
use crate::page::files::{ARCHIVE_EXTENSION, LARGEST_ARCHIVE_MIB};
use crate::page::notice::Tone;
use crate::page::outbox::Outbox;
use crate::page::rule_files::RuleFiles;
use crate::page::storage::StoredBoard;
use crate::stored::archive::{self, Archive};
use crate::stored::label;
use crate::view::labels::first_few;

/// Unless one board is larger.
const BYTES_PER_FILE: usize = 64 << 20;
/// It leaves room for the board's key and the file's own few bytes.
const LARGEST_BOARD: usize = (LARGEST_ARCHIVE_MIB << 20) - 1024;

#[inline(never)] // It is in the second part.
pub(super) fn export(boards: &[StoredBoard], rule_files: &RuleFiles, outbox: &mut Outbox) {
    let size_of = |stored: &StoredBoard| stored.label.len() + stored.board.as_ref().map_or(0, Bytes::len);
    let (boards, too_large): (Vec<_>, Vec<_>) =
        boards.iter().partition(|stored| size_of(stored) <= LARGEST_BOARD);
    if !too_large.is_empty() {
        let title_of = |stored: &StoredBoard| {
            let label = label::read(&stored.label);
            format!("“{}”", label.as_ref().map_or("Untitled", listing::title_of))
        };
        let titles = first_few(&too_large.into_iter().map(title_of).collect::<Vec<_>>());
        outbox.say(
            Tone::Error,
            &format!(
                "Left out {titles}: a board of over {LARGEST_ARCHIVE_MIB} MiB could not be imported again."
            ),
        );
    }
    let rule_files: Vec<_> = rule_files.all().collect();
    let board_sizes = boards.iter().map(|stored| size_of(stored));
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
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let file_name = format!("boards{suffix}{ARCHIVE_EXTENSION}");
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Buffer;

    #[test]
    fn a_board_that_could_not_be_imported_is_left_out_and_named() {
        struct Huge;
        impl Buffer for Huge {
            fn len(&self) -> usize {
                LARGEST_ARCHIVE_MIB << 20
            }
            fn copy_of(&self, _: Range<usize>) -> Vec<u8> {
                panic!("it must not be read")
            }
        }
        let stored = |board| StoredBoard { key: "key".into(), label: Vec::new(), board: Some(board) };
        let mut outbox = Outbox::new(0);
        export(&[stored(Bytes::new(Huge)), stored(Bytes::default())], &RuleFiles::default(), &mut outbox);
        assert!(outbox.notices.shown().unwrap().text.starts_with("Left out “Untitled”"));
        let [Effect::Download { bytes, .. }] = &outbox.end_event()[..] else { panic!("not one file") };
        assert_eq!(archive::read(&bytes.to_vec()).unwrap().boards.len(), 1);
    }

    #[test]
    fn boards_that_are_too_much_for_one_file_go_in_several() {
        assert_eq!(batches(&[21, 5, 5, 1, 9], 10), [0..1, 1..3, 3..5]);
    }
}
