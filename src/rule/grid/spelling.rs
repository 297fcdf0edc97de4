//! The `:T30,20` after a rule, as Golly reads and writes it.

use std::fmt;
use std::num::IntErrorKind;

use super::{Edges, Grid, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::rule::spelling::{SPLIT_NUMBER, squeezed};

/// A length, and what is said of the two edges that have it: `30`, `30*`, `30+5` or `30*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u32,
    is_twisted: bool,
    shift: i32,
}

impl Side {
    fn parse(text: &str) -> Result<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let is_twisted = length.ends_with('*');
        let length = number(length.strip_suffix('*').unwrap_or(length))?;
        let distance = number(shift.get(1..).unwrap_or_default())?;
        if distance != 0 && length == 0 {
            return Err(Error::invalid("an endless side cannot be shifted"));
        }
        let distance = (distance % length.max(1)) as i32;
        Ok(Self { length, is_twisted, shift: if shift.starts_with('-') { -distance } else { distance } })
    }
}

fn number(text: &str) -> Result<u32> {
    let kind = match text.parse::<u32>().map_err(|error| *error.kind()) {
        Ok(side @ ..=Grid::LONGEST_SIDE) => return Ok(side),
        Err(IntErrorKind::Empty) => return Ok(0),
        Ok(_) | Err(IntErrorKind::PosOverflow) => ErrorKind::TooLarge,
        Err(_) => ErrorKind::Invalid,
    };
    Err(Error::new(kind, "a grid's sides are whole numbers up to 2,000,000,000"))
}

impl Grid {
    /// Golly's limit too.
    pub const LONGEST_SIDE: u32 = 2_000_000_000;

    /// Reads what follows the colon. Endless both ways is no grid at all.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let text = squeezed(text).to_ascii_lowercase();
        let Some(letter) = text.chars().next() else { return Ok(None) };
        let Some(size) = text.strip_prefix(['t', 'p', 'k', 'c', 's']) else {
            return Err(Error::invalid(
                "a grid is written like :T30,20, with T for a torus, P a plane, K a Klein bottle, \
                 C a cross-surface or S a sphere",
            ));
        };
        if size.is_empty() {
            return Ok(None);
        }
        if size.contains(' ') {
            return Err(Error::invalid(format!("{SPLIT_NUMBER}; a grid is written like :T30,20")));
        }
        let (width, height) = size.split_once([',', 'x']).unwrap_or((size, ""));
        let width = Side::parse(width)?;
        let height = if height.is_empty() {
            Side { length: width.length, ..Side::default() }
        } else {
            Side::parse(height)?
        };
        let shape = shape_of(letter, width, height).map_err(Error::invalid)?;
        let grid = Self { shape, width: width.length, height: height.length };
        if (grid.width == 0 || grid.height == 0) && !(grid.is_plane() || grid.is_plain_torus()) {
            return Err(Error::invalid(format!("a {} cannot have an endless side", grid.name())));
        }
        Ok((grid.width != 0 || grid.height != 0).then_some(grid))
    }
}

fn shape_of(letter: char, width: Side, height: Side) -> std::result::Result<Shape, &'static str> {
    let is_shifted = width.shift != 0 || height.shift != 0;
    match letter {
        'k' if width.is_twisted && height.is_twisted => Err("a Klein bottle has only one twisted side"),
        'k' => {
            let (twisted, side, other) = match width.is_twisted {
                true => (Edges::TopAndBottom, width, height),
                false => (Edges::LeftAndRight, height, width),
            };
            if other.shift != 0 {
                return Err("a Klein bottle can be shifted only on its twisted side");
            }
            // As in Golly, any shift counts as one cell, and only along an even side.
            Ok(Shape::KleinBottle { twisted, is_shifted: is_shifted && side.length % 2 == 0 })
        }
        _ if width.is_twisted || height.is_twisted => Err("only a Klein bottle has a side marked with *"),
        't' => match (width.shift, height.shift) {
            (0, 0) => Ok(Shape::Torus),
            (by, 0) => Ok(Shape::ShiftedTorus { edges: Edges::TopAndBottom, by }),
            (0, by) => Ok(Shape::ShiftedTorus { edges: Edges::LeftAndRight, by }),
            _ => Err("a torus can be shifted on one side only"),
        },
        _ if is_shifted => Err("only a torus or a Klein bottle can be shifted"),
        'c' => Ok(Shape::CrossSurface),
        's' if width.length != height.length => Err("a sphere is made from a square, like :S30"),
        's' => Ok(Shape::Sphere),
        _ => Ok(Shape::Plane),
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape, width, height } = *self;
        let (letter, edges, joint) = match shape {
            Shape::Sphere => return write!(f, ":S{width}"),
            Shape::Plane => return write!(f, ":P{width},{height}"),
            Shape::Torus => return write!(f, ":T{width},{height}"),
            Shape::CrossSurface => return write!(f, ":C{width},{height}"),
            Shape::ShiftedTorus { edges, by } => ('T', edges, format!("{by:+}")),
            Shape::KleinBottle { twisted, is_shifted } => {
                ('K', twisted, if is_shifted { "*+1" } else { "*" }.into())
            }
        };
        match edges {
            Edges::TopAndBottom => write!(f, ":{letter}{width}{joint},{height}"),
            Edges::LeftAndRight => write!(f, ":{letter}{width},{height}{joint}"),
        }
    }
}
