//! RLE: comments, a header `x = 3, y = 3, rule = B3/S23`, then runs of cells.

mod header;
mod recognise;
mod write;

pub(super) use write::write;

use super::Pattern;
use super::lines::Lines;
use super::notes::Notes;
use super::runs::{self, States};
use super::text::{after, coordinate, generation, is_blank, pair, rule_on};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cell;
use crate::rule::Rule;
use header::{Header, unquoted};

pub(super) fn read(lines: Lines<'_>) -> Option<Result<Pattern>> {
    recognise::find_header(lines.clone()).map(|header| read_from(lines, header))
}

pub(super) fn read_headerless(lines: Lines<'_>) -> Option<Result<Pattern>> {
    recognise::imagine_header(lines.clone()).map(|header| read_from(lines, header))
}

pub(super) fn is_header(line: &str) -> bool {
    Header::parse(0, line).is_some()
}

fn read_from<'a>(lines: Lines<'a>, header: Header<'a>) -> Result<Pattern> {
    let mut preamble = Preamble::default();
    for (number, line) in
        unquoted(lines.clone()).take_while(|&(number, line)| number <= header.line || line.starts_with('#'))
    {
        preamble.read(number, line).map_err(|error| error.on_line(number))?;
    }
    let (number, name) = header.rule.map(|rule| (header.line, rule)).or(preamble.rule).unwrap_or((0, "Life"));
    let rule: Rule = name.parse().map_err(|error: Error| error.on_line(number))?;
    let states = if name.to_ascii_lowercase().contains("history") { States::History } else { States::Two };

    let corner = preamble.corner.unwrap_or_else(|| default_corner(&rule, header.size));
    let runs = runs::read(header.data_lines(lines.clone()), corner, states)?;

    for (_, line) in unquoted(lines).filter(|&(number, _)| number > runs.last_line) {
        if line.starts_with('#') {
            preamble.notes.read_hash_line(line)
        } else {
            preamble.notes.add_comment(line)
        }
    }
    let mut pattern = Pattern::new(runs.draft.into(), rule, preamble.generation, preamble.notes.into());
    if runs.has_killing_cells {
        pattern.warn_of_killing_cells();
    }
    Ok(pattern)
}

/// As in Golly: on a bounded grid the declared box is centred if it fits.
fn default_corner(rule: &Rule, (width, height): (u64, u64)) -> Cell {
    let Some(grid) = rule.grid else { return Cell::default() };
    let fits =
        |length: u64, side: u32| length > 0 && length <= if side == 0 { u32::MAX } else { side }.into();
    let (width, height) = match fits(width, grid.width) && fits(height, grid.height) {
        true => (width, height),
        false => (grid.width.into(), grid.height.into()),
    };
    Cell::new(-((width / 2) as i64), -((height / 2) as i64))
}

/// What the `#` lines above the data say.
#[derive(Default)]
struct Preamble<'a> {
    corner: Option<Cell>,
    generation: u64,
    rule: Option<(usize, &'a str)>,
    notes: Notes,
}

impl<'a> Preamble<'a> {
    fn read(&mut self, number: usize, line: &'a str) -> Result<()> {
        if let Some(fields) = after(line, "#CXRLE") {
            let mut words =
                fields.split(|c| matches!(c, '=' | ',') || is_blank(c)).filter(|word| !word.is_empty());
            while let Some(key) = words.next() {
                let mut value = || words.next().unwrap_or("");
                if key.eq_ignore_ascii_case("Pos") {
                    self.corner = Some(Cell::new(coordinate(value())?, coordinate(value())?));
                } else if key.eq_ignore_ascii_case("Gen") {
                    self.generation = generation(value())?;
                }
            }
        } else if let Some(value) = after(line, "#P").or(after(line, "#R")) {
            match pair(value) {
                Ok((x, y)) => _ = self.corner.get_or_insert(Cell::new(x, y)),
                Err(error) if error.kind() == ErrorKind::OutOfBounds => return Err(error),
                Err(_) => match rule_on(line) {
                    Some(rule) => self.rule = Some((number, rule)),
                    None => self.notes.read_hash_line(line),
                },
            }
        } else if line.starts_with('#') {
            self.notes.read_hash_line(line);
        }
        Ok(())
    }
}
