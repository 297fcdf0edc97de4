//! What an object is, and how to say so.

use std::fmt;

use crate::geometry::Cell;
use crate::number::with_commas;

/// How an object behaves. It prints as `still life`, `oscillator`, `spaceship`, `dies` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// Sooner or later no cell is left.
    Dies,
    /// It was not seen to come back or to die.
    Unknown,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// What an object is. It prints like "Glider: spaceship, period 4, c/4 diagonal".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// How it behaves.
    pub kind: Kind,
    /// The generations until it is back: 1 for a still life, and 0 if it dies or is unknown.
    pub period: u64,
    /// How far it moves to the right in a period.
    pub dx: i64,
    /// How far it moves down in a period.
    pub dy: i64,
    /// Its code in Catagolue, which is the same in every phase and orientation. Only
    /// objects of two-state rules with a range of one have one.
    pub apgcode: Option<String>,
    /// Its common name in Life, as written within a sentence.
    pub name: Option<&'static str>,
    /// Hexagons have no "diagonal" or "orthogonal".
    pub(super) is_on_hexagons: bool,
}

impl Identity {
    pub(super) const fn aperiodic(kind: Kind) -> Self {
        Self { kind, period: 0, dx: 0, dy: 0, apgcode: None, name: None, is_on_hexagons: false }
    }

    pub(super) fn periodic(period: u64, shift: Cell, is_on_hexagons: bool) -> Self {
        let kind = match period {
            _ if shift != Cell::default() => Kind::Spaceship,
            1 => Kind::StillLife,
            _ => Kind::Oscillator,
        };
        Self { period, dx: shift.x, dy: shift.y, is_on_hexagons, ..Self::aperiodic(kind) }
    }

    fn write_speed(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (across, down) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let (far, near) = (across.max(down), across.min(down));
        let direction = match near {
            _ if self.is_on_hexagons => return write!(f, "({},{})c/{}", self.dx, self.dy, self.period),
            0 => "orthogonal",
            _ if near == far => "diagonal",
            _ => return write!(f, "({far},{near})c/{} oblique", self.period),
        };
        let common = greatest_common_divisor(far, self.period);
        match (far / common, self.period / common) {
            (1, 1) => write!(f, "c {direction}"),
            (1, generations) => write!(f, "c/{generations} {direction}"),
            (cells, generations) => write!(f, "{cells}c/{generations} {direction}"),
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (initial, rest) = self.name.unwrap_or(self.kind.word()).split_at_checked(1).unwrap_or_default();
        write!(f, "{}{rest}", initial.to_ascii_uppercase())?;
        if self.name.is_some() {
            write!(f, ": {}", self.kind)?;
        }
        if matches!(self.kind, Kind::Oscillator | Kind::Spaceship) {
            write!(f, ", period {}", with_commas(self.period))?;
        }
        if self.kind == Kind::Spaceship {
            f.write_str(", ")?;
            self.write_speed(f)?;
        }
        Ok(())
    }
}

pub(super) fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_written_as_is_customary() {
        let ship = |dx, dy, period| Identity { dx, dy, period, ..Identity::aperiodic(Kind::Spaceship) };
        assert_eq!(ship(-1, 2, 6).to_string(), "Spaceship, period 6, (2,1)c/6 oblique");
        assert_eq!(ship(0, -4, 14).to_string(), "Spaceship, period 14, 2c/7 orthogonal");
        assert_eq!(ship(1, 0, 1).to_string(), "Spaceship, period 1, c orthogonal");
    }
}
