//! The run-length cell data that RLE, MCell and dblife files hold: `3bo$2o!`.

use std::str::Chars;

use super::letters::Letters;
use super::text::is_blank;
use super::{Cells, StateDraft};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, EDGE};
use crate::rule::State;
use crate::tree::{Draft, LEAF_SIDE, MAX_FLAT_LEAVES};

/// Where the data stops.
pub(super) enum End<'a> {
    /// At a `!` or a viewer script. `rest` is what else that line has, without the `!`.
    Closed { line: usize, rest: &'a str },
    /// At the end of the text, having begun so many rows.
    Open { rows: u64 },
}

pub(super) fn read<'a>(
    mut lines: impl Iterator<Item = (usize, &'a str)> + Clone,
    corner: Cell,
    letters: Letters,
) -> Result<(Cells, End<'a>)> {
    check_size(&mut lines.clone(), corner, letters)?;
    let mut draft = StateDraft::default();
    let end =
        decode(&mut lines, corner, letters, |start, length, state| draft.add_run(start, length, state))?;
    Ok((draft.into(), end))
}

/// A few bytes can ask for billions of cells, so the runs are sized up before any is made.
fn check_size(lines: &mut dyn Iterator<Item = (usize, &str)>, corner: Cell, letters: Letters) -> Result<()> {
    // Each band of 16 rows touches at least as many leaves as its fullest row does, over all planes.
    let mut leaves_above = 0;
    let mut band_leaves = 0;
    let mut row_bits = 0u64;
    let mut row = corner.y;
    decode(lines, corner, letters, |start, length, state| {
        if start.y.div_euclid(LEAF_SIDE as i64) != row.div_euclid(LEAF_SIDE as i64) {
            leaves_above += std::mem::take(&mut band_leaves);
        }
        let bits = if state == 1 { length } else { length.saturating_mul(state.count_ones().into()) };
        row_bits = if start.y == row { row_bits.saturating_add(bits) } else { bits };
        row = start.y;
        band_leaves = band_leaves.max(row_bits / LEAF_SIDE as u64);
        match leaves_above + band_leaves > MAX_FLAT_LEAVES as u64 {
            true => Err(Draft::too_large().about("run count too large")),
            false => Ok(()),
        }
    })
    .map(drop)
}

/// Calls `run` for each run of any state but 0.
fn decode<'a>(
    lines: &mut dyn Iterator<Item = (usize, &'a str)>,
    corner: Cell,
    letters: Letters,
    mut run: impl FnMut(Cell, u64, State) -> Result<()>,
) -> Result<End<'a>> {
    let mut decoder = Decoder { letters, left: corner.x, pen: corner, count: None };
    let mut last_line = 0;
    for (number, line) in lines {
        // A viewer script above the data is skipped. Below, it ends the data if the "!" was lost.
        if line.starts_with("[[") && line.ends_with("]]") && decoder.pen == corner {
            continue;
        }
        let end =
            line.find(['!', '[']).filter(|&at| at > 0 || decoder.pen != corner || line.starts_with('!'));
        let (data, rest) = line.split_at(end.unwrap_or(line.len()));
        let mut symbols = data.chars();
        while let Some(c) = symbols.next() {
            decoder.take(c, &mut symbols, &mut run).map_err(|error| error.on_line(number))?;
        }
        if end.is_some() {
            return Ok(End::Closed { line: number, rest: rest.strip_prefix('!').unwrap_or(rest) });
        }
        last_line = number;
    }
    match decoder.count {
        Some(_) => Err(Error::new(ErrorKind::Damaged, "the file is cut off: it ends in the middle of a run")
            .on_line(last_line)),
        None => {
            Ok(End::Open { rows: decoder.pen.y.abs_diff(corner.y) + u64::from(decoder.pen.x != corner.x) })
        }
    }
}

struct Decoder {
    letters: Letters,
    left: i64,
    pen: Cell,
    count: Option<u64>,
}

impl Decoder {
    #[inline]
    fn take(
        &mut self,
        c: char,
        rest: &mut Chars<'_>,
        run: &mut impl FnMut(Cell, u64, State) -> Result<()>,
    ) -> Result<()> {
        let too_large = || {
            Error::new(
                ErrorKind::OutOfBounds,
                "run count too large: it passes the edge of the board, at ±2^62",
            )
        };
        if let Some(digit) = c.to_digit(10) {
            let count =
                self.count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
            self.count = Some(count.ok_or_else(too_large)?);
            return Ok(());
        }
        if !c.is_ascii_graphic() && is_blank(c) {
            return Ok(());
        }
        let start = self.pen;
        let count = self.count.take().unwrap_or(1).max(1);
        let moved =
            |from: i64| from.checked_add_unsigned(count).filter(|&to| to <= EDGE + 1).ok_or_else(too_large);
        if c == '$' {
            self.pen = Cell::new(self.left, moved(start.y)?);
            return Ok(());
        }
        let state = self.letters.state(c, rest)?;
        self.pen.x = moved(start.x)?;
        if state != 0 { run(start, count, state) } else { Ok(()) }
    }
}
