//! MCell (`.mcl`): `#KEY value` lines, with runs of cells on the `#L` lines.

use super::Pattern;
use super::lines::Lines;
use super::runs::{self, States};
use super::surroundings::find_header;
use super::text::{after, is_blank, trim};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::geometry::Cell;
use crate::rule::Grid;

pub(super) fn read(mut lines: Lines<'_>) -> Option<Result<Pattern>> {
    let (_, header) = find_header(&mut lines, |line| after(line, "#MCell").is_some())?;
    let version = after(trim(header), "#MCell")?;
    let is_exact = version.chars().all(|c| c.is_ascii_digit() || c == '.');
    let has_cells = || lines.clone().filled().any(|(_, line)| after(line, "#L ").is_some());
    (is_exact || has_cells()).then(|| read_body(lines))
}

fn read_body(lines: Lines<'_>) -> Result<Pattern> {
    let fields = lines.filled().map(|(number, line)| {
        let (key, value) = line.split_once(is_blank).unwrap_or((line, ""));
        (number, key, trim(value))
    });
    let all = |name: &'static str| {
        fields
            .clone()
            .filter(move |(_, key, _)| key.eq_ignore_ascii_case(name))
            .map(|(n, _, value)| (n, value))
    };
    if let Some((number, _, _)) = fields.clone().find(|(_, key, _)| !key.starts_with('#')) {
        return Err(Error::invalid("every line of an MCell file starts with #").on_line(number));
    }

    let mut pattern = Pattern::default();
    // Golly adds a line of its own for a rule that MCell has no spelling for.
    let golly_rule = all("#GOLLY").next();
    let is_life_like =
        |game: &str| ["Life", "Generations"].iter().any(|family| game.eq_ignore_ascii_case(family));
    if let Some((number, game)) = all("#GAME").find(|(_, game)| !is_life_like(game) && golly_rule.is_none()) {
        return Err(Error::new(
            ErrorKind::Unsupported,
            format!("MCell's {} family of rules is not supported", quoted(game)),
        )
        .on_line(number));
    }
    if let Some((number, rule)) = golly_rule.or(all("#RULE").next()) {
        pattern.rule = rule.parse().map_err(|error: Error| error.on_line(number))?;
    }
    all("#D").for_each(|(_, comment)| pattern.notes_mut().add_comment(comment));
    pattern.cells = runs::read(all("#L"), Cell::default(), States::Colours)?.draft.into();

    if let Some((number, size)) = all("#BOARD").next() {
        let shape = if all("#WRAP").any(|(_, wrap)| wrap == "1") { 't' } else { 'p' };
        let size: String = size.to_ascii_lowercase().split_whitespace().collect();
        pattern.rule.grid = Grid::parse(&format!("{shape}{size}")).map_err(|error| error.on_line(number))?;
    }
    if let (Some(grid), Some(cells)) = (pattern.rule.grid, pattern.envelope()) {
        let first = |side: u32, length: u64| -i64::from(side / 2) + (i64::from(side) + 1 - length as i64) / 2;
        pattern.cells = pattern
            .cells
            .moved_to(Cell::new(first(grid.width, cells.width()), first(grid.height, cells.height())))?;
    }
    Ok(pattern)
}
