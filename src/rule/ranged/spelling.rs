//! The three spellings: `R5,C0,M1,S34..58,B34..45,NM`, `R5,C2,S33-57,B34-45` and `5,34,45,34,58`.

use std::fmt;

use super::{Counts, Ranged, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::rule::intern::Interner;
use crate::rule::spelling::SPLIT_NUMBER;

/// Golly's limit too. It bounds the work that a list of weights or counts can ask for.
const LONGEST: usize = 2000;

static RULES: Interner<Ranged> = Interner::new();

/// Reads a rule that is squeezed, and has no grid. `None` if it is not of this family.
pub(in crate::rule) fn parse(body: &str) -> Option<Result<&'static Ranged>> {
    let mut text = body.to_ascii_uppercase();
    // A neighbourhood is a list of digits, which spaces may set out in rows.
    let has_split_number = text.split_once(",N").map_or(&*text, |(numbers, _)| numbers).contains(' ');
    text = text.replace(' ', "");
    let (first, _) = text.split_once(',')?;
    number(first.strip_prefix('R').unwrap_or(first))?;
    if !text.starts_with('R') {
        let [range, b0, b1, s0, s1] = text.split(',').collect::<Vec<_>>()[..] else { return None };
        text = format!("R{range},C0,M1,S{s0}..{s1},B{b0}..{b1},NM");
    }
    if has_split_number {
        return Some(Err(Error::invalid(SPLIT_NUMBER)));
    }
    Some(read(&text).map(|rule| RULES.intern(rule)))
}

fn read(text: &str) -> Result<Ranged> {
    if text.len() > LONGEST {
        return Err(Error::new(ErrorKind::TooLarge, "a Larger than Life rule has at most 2,000 characters"));
    }
    let (text, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
    let (text, births) = text.split_once(",B").ok_or_else(malformed)?;
    let (text, survivals) = text.split_once(",S").ok_or_else(malformed)?;
    let (text, middle) = text.split_once(",M").map_or((text, None), |(text, middle)| (text, Some(middle)));
    let (radius, states) = text[1..].split_once(",C").ok_or_else(malformed)?;

    let states = number(states).ok_or_else(malformed)?.max(2);
    if states > 256 {
        return Err(Error::new(ErrorKind::TooLarge, "a rule has at most 256 states"));
    }
    let middle = match middle {
        None => None,
        Some(digit @ ("0" | "1")) => Some(digit == "1"),
        Some(_) => return Err(Error::invalid("M is 1 if a cell counts itself, and otherwise 0")),
    };
    let (shape, state_weights) = Shape::parse(neighbourhood, number(radius).ok_or_else(malformed)?)?;
    if !state_weights.is_empty() && state_weights.len() != states as usize {
        return Err(Error::invalid(format!("it needs a weight for each of its {states} states")));
    }
    let mut rule = Ranged {
        states: states as u16,
        shape,
        state_weights,
        births: Counts::default(),
        survivals: Counts::default(),
        middle,
    };
    // Rules with an M are often written up to one more than a cell can have.
    let most = rule.sum_limits().1 + rule.shape.own_share(false) + i32::from(middle.is_some());
    rule.births = read_counts(births, most)?;
    rule.survivals = read_counts(survivals, most)?;
    if middle.is_some() && (rule.births.spans().len() != 1 || rule.survivals.spans().len() != 1) {
        return Err(Error::invalid(
            "with M, S and B each take one span, like S34..58; for lists leave M out",
        ));
    }
    if states > 2 && rule.has_b0() {
        return Err(Error::new(ErrorKind::Unsupported, "B0 cannot be run with more than two states"));
    }
    Ok(rule)
}

fn read_counts(list: &str, most: i32) -> Result<Counts> {
    let mut counts = Counts::default();
    for span in list.split_terminator(',') {
        let (low, high) = span.split_once("..").or(span.split_once('-')).unwrap_or((span, span));
        let (low, high) = number(low).zip(number(high)).ok_or_else(malformed)?;
        if low > high || high > most {
            return Err(Error::invalid(format!("its counts go upwards, from 0 to at most {most}")));
        }
        counts.add(low, high);
    }
    Ok(counts)
}

/// One that is too large for any use is `i32::MAX`.
fn number(text: &str) -> Option<i32> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(i32::MAX))
}

fn malformed() -> Error {
    Error::invalid("a Larger than Life rule is written like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8")
}

impl Ranged {
    /// The part of the spelling that decides for a live cell or a dead one, such as `S34..58`.
    pub fn clause(&self, is_alive: bool) -> String {
        let (letter, counts) = if is_alive { ('S', &self.survivals) } else { ('B', &self.births) };
        let span = |&(low, high): &(i32, i32)| match self.middle {
            Some(_) => format!("{low}..{high}"),
            None if low == high => format!("{low}"),
            None => format!("{low}-{high}"),
        };
        format!("{letter}{}", counts.spans().iter().map(span).collect::<Vec<_>>().join(","))
    }
}

impl fmt::Display for Ranged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "R{},C{},", self.shape.radius, if self.states == 2 { 0 } else { self.states })?;
        if let Some(middle) = self.middle {
            write!(f, "M{},", u8::from(middle))?;
        }
        write!(f, "{},{}", self.clause(true), self.clause(false))?;
        if self.middle.is_some() || self.shape.spelling != "M" {
            write!(f, ",N{}", self.shape.spelling)?;
        }
        Ok(())
    }
}
