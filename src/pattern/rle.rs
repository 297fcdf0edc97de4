//! RLE: comments, a header `x = 3, y = 3, rule = B3/S23`, then runs of cells.

use std::fmt::Write;

use super::notes::{HASH_MARKS, Notes};
use super::runs::{self, States};
use super::text::{Lines, after, coordinate, generation, is_blank, pair, rule_on};
use super::{Pattern, flat};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cell;
use crate::rule::Rule;

const LINE_LENGTH: usize = 70;

#[derive(Clone, Copy, Default)]
struct Header<'a> {
    line: usize,
    /// Often wrong, so it is used only to centre the cells on a bounded grid.
    size: (u64, u64),
    rule: Option<&'a str>,
    /// Cell data on the header's own line.
    data: &'a str,
}

/// The lines with anything on them, without the marks of a quoted message.
fn unquoted(lines: Lines<'_>) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines.filled().map(|(number, line)| (number, line.trim_start_matches(|c| c == '>' || is_blank(c))))
}

pub(super) fn read(lines: Lines<'_>) -> Option<Result<Pattern>> {
    let candidates = unquoted(lines.clone()).filter(|(_, line)| !line.starts_with(['#', '!']));
    // Prose can mention "x = 3, y = 4" too, so a header that starts its line comes first.
    let header = candidates.clone().find_map(|(number, line)| header(number, line)).or_else(|| {
        candidates.filter(|(_, line)| line.contains('=')).find_map(|(number, line)| {
            let starts = line.match_indices(['x', 'X']).map(|(at, _)| at);
            let mut starts =
                starts.filter(|&at| !line[..at].ends_with(|c: char| c.is_ascii_alphanumeric())).take(16);
            starts.find_map(|at| {
                header(number, &line[at..])
                    .filter(|header| header.data.is_empty() || header.data.contains(['$', '!']))
            })
        })
    })?;
    Some(read_from(lines, header))
}

pub(super) fn read_headerless(lines: Lines<'_>) -> Option<Result<Pattern>> {
    let mut data = unquoted(lines.clone()).filter(|(_, line)| !line.starts_with('#')).peekable();
    let first_line = data.peek()?.0;
    let (mut has_cell, mut is_runs) = (false, false);
    for c in data.flat_map(|(_, line)| line.chars()).map(|c| c.to_ascii_lowercase()).filter(|&c| !is_blank(c))
    {
        has_cell |= matches!(c, 'b' | 'o');
        // Only these tell it from a picture made of the letter o.
        is_runs |= c != 'o';
        match c {
            '!' => break,
            '0'..='9' | 'b' | 'o' | '$' => {}
            _ => return None,
        }
    }
    (has_cell && is_runs).then(|| read_from(lines, Header { line: first_line - 1, ..Header::default() }))
}

pub(super) fn is_header(line: &str) -> bool {
    header(0, line).is_some()
}

fn header(line: usize, text: &str) -> Option<Header<'_>> {
    fn number<'a>(text: &'a str, key: &str) -> Option<(u64, &'a str)> {
        let value = after(after(text, key)?, "=")?;
        let (digits, rest) =
            value.split_at(value.find(|c: char| c != '-' && !c.is_ascii_digit()).unwrap_or(value.len()));
        let rest = rest.trim_start_matches(|c| matches!(c, ',' | ';') || is_blank(c));
        (!digits.is_empty()).then(|| (digits.parse().unwrap_or(0), rest))
    }
    let (width, rest) = number(text, "x")?;
    let (height, mut rest) = number(rest, "y")?;
    let size = (width, height);
    // Some old programs add a view position.
    while let Some((_, after_key)) = number(rest, "h").or_else(|| number(rest, "v")) {
        rest = after_key;
    }
    let Some(rule) = after(rest, "rules").or(after(rest, "rule")).and_then(|rest| after(rest, "=")) else {
        return Some(Header { line, size, rule: None, data: rest });
    };
    // A name may have spaces in it; otherwise the first space ends the rule.
    let is_all_rule = !rule.contains(['$', '!']);
    let (rule, data) = rule.split_once(is_blank).filter(|_| !is_all_rule).unwrap_or((rule, ""));
    Some(Header { line, size, rule: Some(rule.trim_end_matches(',')).filter(|rule| !rule.is_empty()), data })
}

fn read_from(lines: Lines<'_>, header: Header<'_>) -> Result<Pattern> {
    let mut preamble = Preamble::default();
    for (number, line) in
        unquoted(lines.clone()).take_while(|&(number, line)| number <= header.line || line.starts_with('#'))
    {
        preamble.read(number, line).map_err(|error| error.on_line(number))?;
    }
    let (number, name) = header.rule.map(|rule| (header.line, rule)).or(preamble.rule).unwrap_or((0, "Life"));
    let rule: Rule = name.parse().map_err(|error: Error| error.on_line(number))?;
    let states = if name.to_ascii_lowercase().contains("history") { States::History } else { States::Two };

    let below =
        unquoted(lines.clone()).filter(|&(number, line)| number > header.line && !line.starts_with('#'));
    let data = [(header.line, header.data)].into_iter().chain(below);
    let runs =
        runs::read(data, preamble.corner.unwrap_or_else(|| default_corner(&rule, header.size)), states)?;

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

pub(super) fn write(pattern: &Pattern) -> Result<String> {
    let envelope = pattern.envelope();
    let corner = envelope.map(|envelope| envelope.corner()).unwrap_or_default();
    let (width, height) = envelope.map_or((0, 0), |envelope| (envelope.width(), envelope.height()));
    let mut text = format!("#CXRLE Pos={},{}", corner.x, corner.y);
    if pattern.generation != 0 {
        _ = write!(text, " Gen={}", pattern.generation);
    }
    text.push('\n');
    pattern.notes.write(&mut text, HASH_MARKS);
    _ = writeln!(text, "x = {width}, y = {height}, rule = {}", pattern.rule);

    let mut writer = RunWriter { line_start: text.len(), text };
    let mut pen = corner;
    flat::for_each_run(pattern, |start, length| {
        writer.push(start.y.abs_diff(pen.y), '$');
        writer.push(start.x.abs_diff(if start.y == pen.y { pen.x } else { corner.x }), 'b');
        writer.push(length, 'o');
        pen = start.offset(length as i64, 0);
        flat::check_size(writer.text.len() as u128 + 3)
    })?;
    writer.push(1, '!');
    Ok(writer.text + "\n")
}

struct RunWriter {
    text: String,
    line_start: usize,
}

impl RunWriter {
    fn push(&mut self, count: u64, tag: char) {
        let item_start = self.text.len();
        match count {
            0 => return,
            1 => {}
            2..=9 => self.text.push(char::from(b'0' + count as u8)),
            _ => _ = write!(self.text, "{count}"),
        }
        self.text.push(tag);
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(item_start, '\n');
            self.line_start = item_start + 1;
        }
    }
}
