//! Bounded grids: the `:T30,20` after a rule.

use std::fmt;
use std::num::IntErrorKind;

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, Rect};

/// Golly's limit too.
const LONGEST_SIDE: u32 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    /// A torus, and not a plane with dead surroundings.
    pub wraps: bool,
    /// 0 is endless.
    pub width: u32,
    pub height: u32,
}

impl Grid {
    /// Reads what follows the colon, in lower case. Endless both ways is no grid at all.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let unsupported = |shape| {
            let cause = format!("{shape} is not supported; the grid can be a torus (:T) or a plane (:P)");
            Err(Error::new(ErrorKind::Unsupported, cause))
        };
        let wraps = match text.chars().next() {
            Some('t') if text.contains(['+', '-']) => return unsupported("a shifted torus"),
            Some('k') => return unsupported("a Klein bottle"),
            Some('c') => return unsupported("a cross-surface"),
            Some('s') => return unsupported("a sphere"),
            Some(shape @ ('t' | 'p')) => shape == 't',
            _ => return Err(Error::invalid("a grid is written like :T30,20 (a torus) or :P30,20 (a plane)")),
        };
        let (width, height) = text[1..].split_once([',', 'x']).unwrap_or((&text[1..], &text[1..]));
        let grid = Self { wraps, width: parse_side(width)?, height: parse_side(height)? };
        Ok((grid.width != 0 || grid.height != 0).then_some(grid))
    }

    /// The cell of a torus that one just outside it stands for.
    pub fn wrapped(self, cell: Cell) -> Cell {
        let along = |n: i64, side: i64| {
            if self.wraps && side > 0 { (n + side / 2).rem_euclid(side) - side / 2 } else { n }
        };
        Cell::new(along(cell.x, self.width.into()), along(cell.y, self.height.into()))
    }

    pub fn bounds(self) -> Rect {
        let side = |cells: u32| if cells == 0 { Rect::BOARD.width() } else { cells.into() };
        Rect::centred(side(self.width), side(self.height))
    }
}

fn parse_side(text: &str) -> Result<u32> {
    let kind = match text.parse::<u32>().map_err(|error| *error.kind()) {
        Ok(side @ ..=LONGEST_SIDE) => return Ok(side),
        Ok(_) | Err(IntErrorKind::PosOverflow) => ErrorKind::TooLarge,
        Err(_) => ErrorKind::Invalid,
    };
    Err(Error::new(kind, "a grid's sides are whole numbers up to 2,000,000,000"))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ":{}{},{}", if self.wraps { 'T' } else { 'P' }, self.width, self.height)
    }
}
