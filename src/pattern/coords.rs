//! `coords`: that word, then a `row,column` line for each cell.

use std::fmt::Write;

use super::lines::Lines;
use super::surroundings::find_header;
use super::text::{pair, starts_with_number};
use super::{Pattern, flat};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cell;
use crate::tree::Draft;

pub(super) fn read(mut lines: Lines<'_>) -> Option<Result<Pattern>> {
    let is_one_line = lines.clone().filled().nth(1).is_none();
    find_header(&mut lines, |line| line.eq_ignore_ascii_case("coords"))?;
    if !is_one_line && !lines.first_data_line().is_some_and(starts_with_number) {
        return None;
    }
    let mut draft = Draft::default();
    let outcome = lines.filled().try_for_each(|(number, line)| {
        pair(line).and_then(|(y, x)| draft.add_run(Cell::new(x, y), 1)).map_err(|error| error.on_line(number))
    });
    Some(outcome.map(|()| Pattern { cells: draft.into(), ..Pattern::default() }))
}

/// Other readers take no minus sign, so cells are counted from the envelope's corner.
pub(super) fn write(pattern: &Pattern) -> Result<String> {
    let envelope = pattern.envelope();
    if envelope.is_some_and(|cells| cells.moved_to(Cell::default()).is_none()) {
        return Err(Error::new(
            ErrorKind::TooLarge,
            "the cells are too far apart for coords, which end at 2^62; RLE can hold them",
        ));
    }
    let corner = envelope.map(|envelope| envelope.corner()).unwrap_or_default();
    let mut text = String::from("coords\n");
    flat::write_list(pattern, &mut text, |text, cell| {
        _ = writeln!(text, "{},{}", cell.y - corner.y, cell.x - corner.x)
    })?;
    Ok(text)
}
