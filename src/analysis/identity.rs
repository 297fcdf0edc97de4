//! What an object is, and how to say so.

use std::fmt;

use super::identify::MOST_CELLS;
use super::names::{self, Record};
use super::vitals::Vitals;
use crate::geometry::Cell;
use crate::number::with_commas;

/// How an object behaves. It prints as `still life`, `oscillator`, `spaceship`, `gun`, `puffer`,
/// `settles`, `dies` or `unknown`.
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
    /// None of the others was shown.
    Unknown,
    /// It stays in place and sends out spaceships for ever.
    Gun,
    /// It moves and leaves something behind for ever. A rake, which leaves spaceships, is one too.
    Puffer,
    /// It ends as periodic objects that never meet.
    Settles,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Settles => "settles",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// How a population rose while it was watched. It is an observation, and says nothing of what comes later.
/// It prints as `linear` or `quadratic`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// 1 for linear and 2 for quadratic.
    pub degree: u32,
    /// For how long it was watched.
    pub generations: u64,
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.degree == 1 { "linear" } else { "quadratic" })
    }
}

/// What an object is. It prints like "Glider: spaceship, period 4, c/4 diagonal".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// How it behaves.
    pub kind: Kind,
    /// The generations until it is back: 1 for a still life, and 0 if it settles, dies or is unknown.
    pub period: u64,
    /// How far it moves to the right in a period.
    pub dx: i64,
    /// How far it moves down in a period.
    pub dy: i64,
    /// Its code in Catagolue, which is the same in every phase and orientation. Only
    /// objects of two-state rules that have a [`Census`](super::Census) have one.
    pub apgcode: Option<String>,
    /// Its common name in Life, as written within a sentence.
    pub name: Option<&'static str>,
    /// The generations until it has settled or died.
    pub lifespan: Option<u64>,
    /// What it settles into, or what a gun emits in a period: each kind of object, and how many.
    pub census: Vec<(Identity, u64)>,
    /// Only of a pattern that is unknown.
    pub growth: Option<Growth>,
    /// Only of oscillators and spaceships, under two-state and Generations rules.
    pub vitals: Option<Box<Vitals>>,
    /// What its name is looked up by when the apgcode is missing or says too little, the most exact
    /// first. They may change from one release to the next.
    #[doc(hidden)]
    pub signatures: Vec<String>,
    /// Names and links are for Life only.
    pub(super) is_in_life: bool,
    /// Hexagons have no "diagonal" or "orthogonal".
    pub(super) is_on_hexagons: bool,
    pub(super) exceeded_limit: Option<usize>,
}

impl Identity {
    pub(super) const fn aperiodic(kind: Kind) -> Self {
        Self {
            kind,
            period: 0,
            dx: 0,
            dy: 0,
            apgcode: None,
            name: None,
            lifespan: None,
            census: Vec::new(),
            growth: None,
            vitals: None,
            signatures: Vec::new(),
            is_in_life: false,
            is_on_hexagons: false,
            exceeded_limit: None,
        }
    }

    pub(super) fn periodic(period: u64, shift: Cell, is_on_hexagons: bool) -> Self {
        let kind = match period {
            _ if shift != Cell::default() => Kind::Spaceship,
            1 => Kind::StillLife,
            _ => Kind::Oscillator,
        };
        Self { period, dx: shift.x, dy: shift.y, is_on_hexagons, ..Self::aperiodic(kind) }
    }

    /// What tells a periodic object from every other.
    pub(super) fn key(&self) -> Option<&String> {
        self.signatures.first().or(self.apgcode.as_ref())
    }

    /// What it may be listed under in a table of names.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &String> {
        self.signatures.iter().chain(&self.apgcode).filter(|_| self.is_in_life)
    }

    pub(super) fn named(self) -> Self {
        let name = self.keys().find_map(|key| names::find(key));
        Self { name, ..self }
    }

    fn record(&self) -> Option<Record<'static>> {
        self.keys().find_map(|key| names::BUILT_IN.find(key))
    }

    /// Who found it, according to LifeWiki.
    pub fn discoverer(&self) -> Option<&'static str> {
        Some(self.record()?.discoverer).filter(|name| !name.is_empty())
    }

    /// When it was found, according to LifeWiki.
    pub fn year(&self) -> Option<u16> {
        self.record()?.year.parse().ok()
    }

    /// The address of its article on LifeWiki.
    pub fn lifewiki(&self) -> Option<String> {
        self.record()?.address()
    }

    /// The address of its page on Catagolue, for a periodic object in Life.
    pub fn catagolue(&self) -> Option<String> {
        let code = self.apgcode.as_ref().filter(|code| self.is_in_life && code.starts_with('x'))?;
        Some(format!("https://catagolue.hatsya.com/object/{code}/b3s23"))
    }

    /// If it is unknown because it was too large to be run at all, the most cells that it could have had.
    pub fn exceeded_limit(&self) -> Option<usize> {
        self.exceeded_limit
    }

    /// What is known beyond the line that it prints as, in short sentences.
    pub fn details(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(limit) = self.exceeded_limit {
            let cause = if limit < MOST_CELLS { "memory allows" } else { "limit is" };
            lines.push(format!("Too large to identify: the {cause} {} cells", with_commas(limit)));
        }
        match (self.kind, self.lifespan) {
            (Kind::Settles, lifespan) if !self.census.is_empty() => {
                let verb = if lifespan == Some(0) { "Has" } else { "Leaves" };
                lines.push(format!("{verb} {}", self.listed()));
            }
            (Kind::Dies, Some(lifespan @ 1..)) => lines.push(format!("Lasts {}", generations(lifespan))),
            _ => {}
        }
        if let Some(vitals) = &self.vitals {
            lines.push(format!(
                "Heat {}, volatility {}",
                decimal(vitals.heat()),
                decimal(vitals.volatility())
            ));
            lines.extend(vitals.rule_range().map(|[least, most]| format!("Works from {least} to {most}")));
        }
        lines.extend(self.record().and_then(|record| record.credit()));
        lines
    }

    /// The start of its census, as "8 × block, 6 × glider".
    fn listed(&self) -> String {
        const MOST_KINDS: usize = 8;
        const LONGEST_CODE: usize = 24;
        let item = |(object, count): &(Self, u64)| {
            let code = object.apgcode.as_deref().filter(|code| code.len() <= LONGEST_CODE);
            let what = match (object.name.or(code), object.kind) {
                (Some(name), _) => name.into(),
                (None, Kind::Oscillator | Kind::Spaceship) => format!("p{} {}", object.period, object.kind),
                (None, kind) => kind.to_string(),
            };
            format!("{} × {what}", with_commas(*count))
        };
        let list = self.census.iter().take(MOST_KINDS).map(item).collect::<Vec<_>>().join(", ");
        match self.census.iter().skip(MOST_KINDS).map(|(_, count)| count).sum::<u64>() {
            0 => list,
            others => format!("{list} and {} more", with_commas(others)),
        }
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
        let is_ash = (self.kind, self.lifespan) == (Kind::Settles, Some(0));
        let what = if is_ash { "already settled" } else { self.kind.word() };
        let (initial, rest) = self.name.unwrap_or(what).split_at_checked(1).unwrap_or_default();
        write!(f, "{}{rest}", initial.to_ascii_uppercase())?;
        if self.name.is_some() {
            write!(f, ": {what}")?;
        }
        if matches!(self.kind, Kind::Oscillator | Kind::Spaceship | Kind::Gun | Kind::Puffer) {
            write!(f, ", period {}", with_commas(self.period))?;
        }
        match (self.kind, self.lifespan, self.growth) {
            (Kind::Spaceship | Kind::Puffer, ..) => {
                f.write_str(", ")?;
                self.write_speed(f)
            }
            (Kind::Gun, ..) => write!(f, ", emits {}", self.listed()),
            (Kind::Settles, Some(lifespan @ 1..), _) => write!(f, " after {}", generations(lifespan)),
            (.., Some(growth)) => {
                write!(f, ", with {growth} growth seen over {}", generations(growth.generations))
            }
            _ => Ok(()),
        }
    }
}

fn generations(count: u64) -> String {
    format!("{} generation{}", with_commas(count), if count == 1 { "" } else { "s" })
}

/// To two places, without zeros at the end.
fn decimal(number: f64) -> String {
    let hundredths = (number * 100.0).round() as u64;
    format!("{}.{:02}", hundredths / 100, hundredths % 100).trim_end_matches('0').trim_end_matches('.').into()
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
