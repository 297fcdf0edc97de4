//! dblife (`.l`): `!` comments, then a row on each line, with counts: `2.3O.O`.

use super::letters::Letters;
use super::lines::Lines;
use super::plaintext::{MARKS, is_nearly_a_row};
use super::text::trim;
use super::{Pattern, runs};
use crate::error::Result;
use crate::geometry::Cell;

/// A move of the editor's cursor, such as `5k10h@!`. It places the cells and is passed over, as in Golly.
fn is_command(line: &str) -> bool {
    line.contains('@') && line.bytes().all(|b| b.is_ascii_digit() || b"hjklyubn@!".contains(&b))
}

/// A count never starts with 0, which in a picture is a slip for an O.
fn is_row(line: &str) -> bool {
    let is_cell = |c| matches!(c, '.' | 'O' | 'o' | '*');
    line.split(is_cell).all(|count| !count.starts_with('0') && count.bytes().all(|b| b.is_ascii_digit()))
}

fn is_opening(line: &str) -> bool {
    line.starts_with('!') || is_command(line)
}

/// The trimmed lines from the first comment, command or row on.
fn below_title(lines: Lines<'_>) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_title =
        |line: &str| line.is_empty() || !(is_opening(line) || is_row(line) || is_nearly_a_row(line));
    lines.map(|(number, line)| (number, trim(line))).skip_while(move |(_, line)| is_title(line))
}

/// Without a count or a command it is plaintext.
pub(super) fn is_in(lines: Lines<'_>) -> bool {
    let filled = below_title(lines).map(|(_, line)| line).filter(|line| !line.is_empty());
    let body = filled.clone().filter(|line| !line.starts_with('!'));
    filled.take(1).any(is_opening)
        && body.clone().any(|line| is_command(line) || line.contains(|c: char| c.is_ascii_digit()))
        && body.clone().all(|line| is_command(line) || (is_row(line) && !line.ends_with(char::is_numeric)))
        && body.clone().any(|line| line.contains(['O', 'o', '*']))
}

pub(super) fn read(lines: Lines<'_>) -> Option<Result<Pattern>> {
    is_in(lines.clone()).then(|| {
        let mut pattern = Pattern::default();
        below_title(lines.clone()).for_each(|(_, line)| _ = pattern.notes_mut().read(line, MARKS));
        let rows =
            below_title(lines).filter(|(_, line)| !is_opening(line)).skip_while(|(_, line)| line.is_empty());
        let data = rows.flat_map(|(number, row)| [(number, row), (number, "$")]);
        (pattern.cells, _) = runs::read(data, Cell::default(), Letters::Picture)?;
        Ok(pattern)
    })
}
