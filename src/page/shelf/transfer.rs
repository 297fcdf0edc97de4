//! "Export all boards", and the import of what it makes.

use std::ops::Range;

use super::listing::{self, Entry};
use crate::page::bytes::Bytes;
use crate::page::effect::Effect;
use crate::page::files::{ARCHIVE_EXTENSION, LARGEST_ARCHIVE_MIB};
use crate::page::notice::Tone;
use crate::page::outbox::Outbox;
use crate::page::purpose::{ShelfPurpose, StoragePurpose};
use crate::page::rule_files::RuleFiles;
use crate::page::storage::{Change, StorageRequest, StoredBoard};
use crate::stored::archive::{self, Archive};
use crate::stored::label::{self, Label};
use crate::view::labels::{first_few, plural};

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

/// Adds the boards and rule files that are not here yet, and replaces none.
#[inline(never)] // It is in the second part.
pub(super) fn import(file: &Bytes, here: &[Entry], rules_here: &mut RuleFiles, outbox: &mut Outbox) {
    let file = file.to_vec();
    let Archive { mut boards, rule_files } = match archive::read(&file) {
        Ok(archive) => archive,
        Err(error) => return outbox.say(Tone::Error, &format!("Could not import the boards: {error}.")),
    };
    boards.retain(|board| !is_among(here, board.label));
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
    let arriving: Vec<String> =
        boards.iter().filter_map(|board| label::read(board.label).ok()?.name).collect();
    let mut names: Vec<String> = here.iter().filter_map(Entry::name).map(String::from).collect();
    let unedited = |board: &archive::Entry<'_>| label::read(board.label).ok().filter(listing::is_unedited);
    let would_be_pruned = boards.iter().filter_map(unedited).count() > listing::room_for_unedited(here);
    for board in &boards {
        let is_taken = here.iter().any(|entry| entry.key == board.key);
        let key = if is_taken { outbox.fresh_key() } else { board.key.into() };
        let label = match unedited(board).filter(|_| would_be_pruned) {
            Some(label) => label::write(&kept_for_good(label)),
            None => with_unused_name(board.label, &mut names, &arriving),
        };
        let change = Change::Put { label, board: Some(Bytes::new(board.board.to_vec())) };
        let purpose = StoragePurpose::Shelf(ShelfPurpose::Import { news: news.clone() });
        outbox.store(StorageRequest::Write { key, expected: None, change }, purpose);
    }
}

/// As if it had been edited, but not shown as an edited copy of any board.
fn kept_for_good(label: Label) -> Label {
    Label { is_handmade: true, copy_of: None, ..label }
}

/// A named board may have another name here, from an earlier import or from the user.
fn is_among(here: &[Entry], stored: &[u8]) -> bool {
    let theirs = label::read(stored);
    here.iter().any(|entry| match (&theirs, &entry.label) {
        (Ok(theirs), Ok(ours)) if theirs.name.is_some() && ours.name.is_some() => {
            Label { name: ours.name.clone(), ..theirs.clone() } == *ours
        }
        (Ok(theirs), Ok(ours)) if kept_for_good(theirs.clone()) == *ours => true,
        _ => entry.stored == stored,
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
    if is_last && !outbox.notices.has(Tone::Error) {
        outbox.say(Tone::News, news);
    }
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
