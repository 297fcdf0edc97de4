//! The run-length cell data that RLE and MCell files hold: `3bo$2o!`.

use super::text::{is_blank, unexpected};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, EDGE};
use crate::tree::{Draft, LEAF_SIDE, MAX_FLAT_LEAVES};

/// What the letters stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum States {
    Two,
    /// The odd states are alive and the even ones are marks on dead cells.
    History,
    /// MCell's Life, in which a letter is only the colour of a live cell.
    Colours,
}

pub(super) struct Runs {
    pub draft: Draft,
    /// Whether there was a History cell of state 6.
    pub has_killing_cells: bool,
    /// The line of the closing `!`.
    pub last_line: usize,
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
    corner: Cell,
    states: States,
) -> Result<Runs> {
    check_size(lines.clone(), corner, states)?;
    draw(lines, corner, states)
}

/// A few bytes can ask for billions of cells, so the runs are sized up before any is made.
fn check_size<'a>(lines: impl Iterator<Item = (usize, &'a str)>, corner: Cell, states: States) -> Result<()> {
    // Each band of 16 rows touches at least as many leaves as its fullest row does.
    let mut leaves_above = 0;
    let mut band_leaves = 0;
    let mut row_cells = 0;
    let mut row = corner.y;
    decode(lines, corner, states, |start, length| {
        if start.y.div_euclid(LEAF_SIDE as i64) != row.div_euclid(LEAF_SIDE as i64) {
            leaves_above += std::mem::take(&mut band_leaves);
        }
        row_cells = if start.y == row { row_cells + length } else { length };
        row = start.y;
        band_leaves = band_leaves.max(row_cells / LEAF_SIDE as u64);
        match leaves_above + band_leaves > MAX_FLAT_LEAVES as u64 {
            true => Err(Draft::too_large().about("run count too large")),
            false => Ok(()),
        }
    })
    .map(drop)
}

fn draw<'a>(lines: impl Iterator<Item = (usize, &'a str)>, corner: Cell, states: States) -> Result<Runs> {
    let mut draft = Draft::default();
    let (last_line, has_killing_cells) =
        decode(lines, corner, states, |start, length| draft.add_run(start, length))?;
    Ok(Runs { draft, has_killing_cells, last_line })
}

fn decode<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    corner: Cell,
    states: States,
    mut live_run: impl FnMut(Cell, u64) -> Result<()>,
) -> Result<(usize, bool)> {
    let mut decoder = Decoder {
        states,
        left: corner.x,
        pen: corner,
        count: None,
        capitals: [false; 2],
        has_killing_cells: false,
    };
    let mut last_line = 0;
    for (number, line) in lines {
        // A viewer script above the data is skipped. Below, it ends the data if the "!" was lost.
        if line.starts_with("[[") && line.ends_with("]]") && decoder.pen == corner {
            continue;
        }
        let end =
            line.find(['!', '[']).filter(|&at| at > 0 || decoder.pen != corner || line.starts_with('!'));
        let data = &line[..end.unwrap_or(line.len())];
        data.chars()
            .try_for_each(|c| decoder.take(c, &mut live_run))
            .map_err(|error| error.on_line(number))?;
        if end.is_some() {
            return Ok((number, decoder.has_killing_cells));
        }
        last_line = number;
    }
    match decoder.count {
        Some(_) => Err(Error::new(ErrorKind::Damaged, "the file is cut off: it ends in the middle of a run")
            .on_line(last_line)),
        None => Ok((usize::MAX, decoder.has_killing_cells)),
    }
}

struct Decoder {
    states: States,
    left: i64,
    pen: Cell,
    count: Option<u64>,
    /// Whether `A`, and whether `B` or `O`, have been met. A two-state file uses one set or the other.
    capitals: [bool; 2],
    has_killing_cells: bool,
}

impl Decoder {
    #[inline]
    fn take(&mut self, c: char, live_run: &mut impl FnMut(Cell, u64) -> Result<()>) -> Result<()> {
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
        let alive = self.is_alive(c)?;
        self.pen.x = moved(start.x)?;
        if alive { live_run(start, count) } else { Ok(()) }
    }

    #[inline]
    fn is_alive(&mut self, c: char) -> Result<bool> {
        let many_states = || Error::invalid(format!("\"{c}\" is a cell state that this rule does not have"));
        match (c, self.states) {
            ('a'..='z', States::Colours) => Err(unexpected(c, "MCell's cell data")),
            ('b' | '.', _) => Ok(false),
            ('A'..='X', States::Colours) => Ok(true),
            ('F', States::History) => {
                self.has_killing_cells = true;
                Ok(false)
            }
            ('o' | 'x' | 'y' | 'z', _) => Ok(true),
            ('A'..='E', States::History) => Ok(matches!(c, 'A' | 'C' | 'E')),
            ('A' | 'B' | 'O', States::Two) => {
                self.capitals[usize::from(c != 'A')] = true;
                if self.capitals == [true; 2] { Err(many_states()) } else { Ok(c != 'B') }
            }
            ('X' | 'Y' | 'Z', States::Two) if !self.capitals[0] => Ok(true),
            ('A'..='X', _) => Err(many_states()),
            _ => Err(unexpected(c, "the cell data")),
        }
    }
}
