//! Life 1.05 (pictures, each under a `#P x y`) and Life 1.06 (an `x y` line for each cell).

use std::fmt::Write;

use super::text::{Lines, after, is_letter, pair, rule_on, trim};
use super::{Pattern, flat, plaintext};
use crate::error::Result;
use crate::geometry::Cell;
use crate::tree::Draft;

pub(super) fn read(mut lines: Lines<'_>) -> Option<Result<Pattern>> {
    let version = |line| after(after(line, "#")?, "Life").filter(|version| version.starts_with("1.0"));
    let (_, header) = lines.find_header(|line| version(line).is_some())?;
    let is_list = version(trim(header))?.starts_with("1.06");

    let (mut pattern, mut draft, mut pen) = (Pattern::default(), Draft::default(), Cell::default());
    let mut read_line = |line: &str| -> Result<()> {
        if let Some(corner) =
            after(line, "#P").filter(|rest| !rest.starts_with(is_letter) || line[2..].starts_with(' '))
        {
            pen = if corner.is_empty() {
                Cell::default()
            } else {
                pair(corner).map(|(x, y)| Cell::new(x, y))?
            };
        } else if let Some(rule) = rule_on(line) {
            pattern.rule = rule.parse()?;
        } else if line.eq_ignore_ascii_case("#N") {
            // "Normal rules", which are the default.
        } else if line.starts_with('#') {
            pattern.notes_mut().read_hash_line(line);
        } else if is_list {
            let (x, y) = pair(line)?;
            draft.add_run(Cell::new(x, y), 1)?;
        } else {
            plaintext::add_row(&mut draft, pen, line)?;
            pen.y += 1;
        }
        Ok(())
    };
    let outcome =
        lines.filled().try_for_each(|(number, line)| read_line(line).map_err(|error| error.on_line(number)));
    Some(outcome.map(|()| Pattern { cells: draft.into(), ..pattern }))
}

pub(super) fn write(pattern: &Pattern) -> Result<String> {
    let mut text = String::from("#Life 1.06\n");
    flat::write_list(pattern, &mut text, |text, cell| _ = writeln!(text, "{} {}", cell.x, cell.y))?;
    Ok(text)
}
