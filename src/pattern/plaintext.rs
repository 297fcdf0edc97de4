//! Plaintext (`.cells`): `!` comments, and a picture in which an empty line is a dead row.

use super::notes::Marks;
use super::text::{Lines, is_blank, rule_on, trim, unexpected};
use super::{Pattern, flat};
use crate::error::{Error, Result};
use crate::geometry::Cell;
use crate::rule::Rule;
use crate::tree::Draft;

const MARKS: Marks = ["!Name: ", "!Author: ", "!"];

fn is_row(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|b| matches!(b, b'.' | b'O' | b'o' | b'*'))
}

/// A first row with a typo in it must not be taken for a title.
fn is_nearly_a_row(line: &str) -> bool {
    line.bytes().filter(|b| b".Oo*".contains(b)).count() * 2 > line.len()
        && (is_row(line) || line.contains('.'))
}

pub(super) fn add_row(draft: &mut Draft, start: Cell, row: &str) -> Result<()> {
    (0..).zip(row.chars()).try_for_each(|(x, c)| match c {
        '.' => Ok(()),
        'O' | 'o' | '*' => draft.add_run(start.offset(x, 0), 1),
        _ => Err(unexpected(c, "a row of cells")),
    })
}

pub(super) fn read(lines: Lines<'_>) -> Option<Result<Pattern>> {
    let filled = lines.clone().filled();
    let (start, first) = filled.clone().find(|(_, line)| line.starts_with('!') || is_nearly_a_row(line))?;
    let mut rest = filled.clone().skip_while(|&(number, _)| number < start);
    let has_title = filled.clone().next()?.0 < start;
    // Below other text it takes more than a stray "..." or "***" to make a picture.
    let is_picture =
        |(_, row): (usize, &str)| is_row(row) && row.contains('.') && row.contains(['O', 'o', '*']);
    let is_plaintext = match (first.starts_with('!'), has_title) {
        (true, false) => true,
        (true, true) => rest.any(|(_, line)| is_row(line)),
        (false, false) => {
            rest.clone().all(|(_, line)| is_row(line) || line.starts_with('!')) || rest.any(is_picture)
        }
        (false, true) => {
            rest.clone().take(2).filter(|(_, line)| is_row(line)).count() == 2 && rest.any(is_picture)
        }
    };
    let rule = filled
        .take_while(|&(number, _)| number < start)
        .find_map(|(number, line)| Some((number, rule_on(line)?)));
    is_plaintext.then(|| {
        let rule = rule.map_or(Ok(Rule::LIFE), |(number, rule)| {
            rule.parse().map_err(|error: Error| error.on_line(number))
        })?;
        Ok(Pattern { rule, ..read_from(lines, start)? })
    })
}

fn read_from(lines: Lines<'_>, start: usize) -> Result<Pattern> {
    let (mut pattern, mut draft) = (Pattern::default(), Draft::default());
    let (mut y, mut indent, mut uneven_line, mut has_dots) = (0, None, None, false);
    for (number, line) in lines.skip_while(|&(number, _)| number < start) {
        let row = trim(line);
        if pattern.notes_mut().read(row, MARKS) || (row.is_empty() && y == 0) {
            continue;
        }
        add_row(&mut draft, Cell::new(0, y), row).map_err(|error| error.on_line(number))?;
        let blanks = line.trim_start_matches('\u{feff}').chars().take_while(|&c| is_blank(c)).count();
        if !row.is_empty() && *indent.get_or_insert(blanks) != blanks {
            uneven_line.get_or_insert(number);
        }
        (y, has_dots) = (y + 1, has_dots || row.contains('.'));
    }
    match uneven_line.filter(|_| !has_dots) {
        Some(number) => {
            Err(Error::invalid("the spaces may be indentation or dead cells; write dead cells as dots")
                .on_line(number))
        }
        None => Ok(Pattern { cells: draft.into(), ..pattern }),
    }
}

pub(super) fn write(pattern: &Pattern) -> Result<String> {
    let mut text = String::new();
    pattern.notes.write(&mut text, MARKS);
    flat::write_picture(pattern, 'O', &mut text)?;
    Ok(if text.is_empty() { ".\n".into() } else { text })
}
