//! dblife (`.l`): `!` comments, then a row on each line, with counts: `2.3O.O`.

use super::letters::Letters;
use super::lines::Lines;
use super::plaintext::MARKS;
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

/// Without a count or a command it is plaintext.
pub(super) fn is_in(lines: Lines<'_>) -> bool {
    let filled = lines.filled().map(|(_, line)| line);
    let body = filled.clone().filter(|line| !line.starts_with('!'));
    filled.take(1).any(|line| line.starts_with('!') || is_command(line))
        && body.clone().any(|line| is_command(line) || line.contains(|c: char| c.is_ascii_digit()))
        && body.clone().all(|line| is_command(line) || (is_row(line) && !line.ends_with(char::is_numeric)))
        && body.clone().any(|line| line.contains(['O', 'o', '*']))
}

pub(super) fn read(lines: Lines<'_>) -> Option<Result<Pattern>> {
    is_in(lines.clone()).then(|| {
        let mut pattern = Pattern::default();
        lines.clone().filled().for_each(|(_, line)| _ = pattern.notes_mut().read(line, MARKS));
        let rows = lines
            .map(|(number, line)| (number, trim(line)))
            .filter(|(_, line)| !line.starts_with('!') && !is_command(line))
            .skip_while(|(_, line)| line.is_empty());
        let data = rows.flat_map(|(number, row)| [(number, row), (number, "$")]);
        (pattern.cells, _) = runs::read(data, Cell::default(), Letters::Picture)?;
        Ok(pattern)
    })
}
