//! What must hold for any bytes at all. The library includes this file, so that it can reach private
//! parts, and so that the ordinary lints and tests keep it working.

use flate2::Crc;

use crate::stored::{archive, board, journal, label, link, settings};
use crate::{Cell, Error, Format, Pattern, Rule};

/// A file that is read comes back from each format, but for what the export's warning names.
pub fn pattern(file: &[u8]) {
    let Some(before) = accepted(Pattern::parse(file)) else { return };
    assert!(before.envelope().is_none_or(|cells| before.rule().bounds().covers(cells)));
    for format in
        [Format::Macrocell, Format::Rle, Format::Plaintext, Format::Life106, Format::Chars, Format::Coords]
    {
        if let Some(text) = exported(&before, format) {
            let after = Pattern::parse(&text).unwrap_or_else(|error| panic!("{format:?}: {error}"));
            assert_same(&before, &after, &before.export_warning(format).unwrap_or_default(), format);
        }
    }
}

/// A rule that is read is printed in a spelling that gives it back.
pub fn rule(text: &[u8]) {
    if let Some(rule) = accepted(String::from_utf8_lossy(text).parse::<Rule>()) {
        assert_eq!(rule.to_string().parse(), Ok(rule), "{rule}");
    }
}

/// A link or a saved board that is read can be stored again. No mutation gets past a checksum, so the
/// bytes are also tried as a link's contents, and as a board with the right sum.
pub fn stored(bytes: &[u8]) {
    let links = [link::read(&String::from_utf8_lossy(bytes)), link::read_contents(bytes)];
    for (before, view) in links.into_iter().filter_map(accepted) {
        if let Some(fragment) = accepted(link::write(&before, view)) {
            let (after, view_after) = link::read(&fragment).unwrap();
            assert_same(&before, &after, "", "link");
            // As text, because NaN is not equal to itself.
            assert_eq!(format!("{view:?}"), format!("{view_after:?}"));
        }
        assert_saved(&[before]);
    }

    let (body, mut sum) = (&bytes[..bytes.len().saturating_sub(4)], Crc::new());
    sum.update(body);
    if let Some(generations) = accepted(board::read(&[body, &sum.sum().to_le_bytes()].concat())) {
        assert_saved(&generations);
    }
    accepted(label::read(bytes));
    accepted(settings::read(bytes));
    accepted(archive::read(bytes));
    accepted(journal::read(&String::from_utf8_lossy(bytes)));
}

/// A refusal is one short line, with nothing in it that a terminal would obey.
fn accepted<T>(outcome: Result<T, Error>) -> Option<T> {
    let message = outcome.as_ref().err().map(Error::to_string).unwrap_or_default();
    assert!(message.chars().count() < 300 && !message.contains(char::is_control), "{message:?}");
    outcome.ok()
}

/// Passes over a file that may be within the limit but is large, since it would take all the time.
fn exported(pattern: &Pattern, format: Format) -> Option<String> {
    let size = match format {
        Format::Macrocell => 0,
        Format::Plaintext | Format::Chars => {
            pattern.envelope().map_or(0, |cells| u128::from(cells.width()) * u128::from(cells.height()) / 16)
        }
        _ => pattern.population(),
    };
    if size <= 1 << 12 {
        let outcome = pattern.export(format);
        assert!(outcome.is_ok() || format == Format::Coords, "{format:?}: {outcome:?}");
        return outcome.ok();
    }
    (pattern.population() > 1 << 30).then(|| accepted(pattern.export(format)))?
}

fn assert_saved(generations: &[Pattern]) {
    let mut writer = board::Writer::new(&generations[0]);
    generations.iter().for_each(|pattern| writer.add(pattern));
    let read = board::read(&writer.finish()).unwrap();
    assert_eq!(read.len(), generations.len());
    generations.iter().zip(&read).for_each(|(before, after)| assert_same(before, after, "", "saved board"));
}

fn assert_same(before: &Pattern, after: &Pattern, warning: &str, way: impl std::fmt::Debug) {
    let corner = before.envelope().map_or(Cell::default(), |cells| cells.corner());
    for (what, is_kept) in [
        ("cells", after.cells == before.cells || after.cells.moved_to(corner).unwrap() == before.cells),
        ("position", after.envelope() == before.envelope()),
        ("rule", after.rule() == before.rule()),
        ("generation", after.generation() == before.generation()),
        ("name", after.name() == before.name()),
        ("author", after.author() == before.author()),
        ("comments", after.comments().eq(before.comments())),
    ] {
        assert!(
            is_kept || warning.contains(what),
            "{way:?} lost the {what}: {:?}, {:?}",
            before.notes,
            after.notes
        );
    }
}

#[test]
fn the_fuzzers_seeds_pass_their_checks() {
    for folder in ["cases", "samples"] {
        for entry in std::fs::read_dir(format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let bytes = std::fs::read(entry.unwrap().path()).unwrap();
            [pattern, rule, stored].iter().for_each(|check| check(&bytes));
        }
    }
}
