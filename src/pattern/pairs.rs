//! A bare list: an `x y` or `x,y` line for each cell, with no header to say so.

use super::Pattern;
use super::lines::Lines;
use super::text::{is_blank, pair};
use crate::error::{ErrorKind, Result};
use crate::geometry::Cell;
use crate::tree::Draft;

/// It takes so many at the top to tell a list of cells from stray numbers.
const LEAST_PAIRS: usize = 3;

pub(super) fn read(lines: Lines<'_>) -> Option<Result<Pattern>> {
    let is_heading = |line: &str| line.chars().filter(|&c| c != ',' && !is_blank(c)).eq("xy".chars());
    let filled = lines.filled();
    let pairs = filled.clone().filter(|(_, line)| !line.starts_with('#'));
    let mut pairs = pairs.skip_while(|(_, line)| line.len() < 9 && is_heading(&line.to_ascii_lowercase()));
    let is_pair = |line| pair(line).err().is_none_or(|error| error.kind() == ErrorKind::OutOfBounds);
    if pairs.clone().take(LEAST_PAIRS).filter(|(_, line)| is_pair(line)).count() < LEAST_PAIRS {
        return None;
    }
    let mut pattern = Pattern::default();
    for (_, line) in filled.filter(|(_, line)| line.starts_with('#')) {
        pattern.notes_mut().read_hash_line(line);
    }
    let mut draft = Draft::default();
    let outcome = pairs.try_for_each(|(number, line)| {
        pair(line).and_then(|(x, y)| draft.add_run(Cell::new(x, y), 1)).map_err(|error| error.on_line(number))
    });
    Some(outcome.map(|()| Pattern { cells: draft.into(), ..pattern }))
}
