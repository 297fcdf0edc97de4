//! Rules to and from text. What cannot be run is refused by name; nothing falls back to Life.

use std::{fmt, str::FromStr};

use super::{Family, Grid, LifeLike, Rule, names};
use crate::error::{Error, ErrorKind, quoted};

/// Longer than any rule that can be run.
const LONGEST: usize = 400;

pub(super) enum Mistake {
    Unknown,
    Invalid(String),
    Grid(Error),
    OtherFamily(&'static str),
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = quoted(text.trim());
        parse(text).map_err(|mistake| match mistake {
            // It may well be the name of a rule table.
            Mistake::Unknown => Error::unknown_rule(text.split(':').next().unwrap_or(text).trim()),
            Mistake::Invalid(why) => Error::invalid(format!("invalid rule {name}: {why}")),
            Mistake::Grid(error) => error.about(&format!("invalid rule {name}")),
            Mistake::OtherFamily(family) => Error::new(
                ErrorKind::Unsupported,
                format!("rule {name} is {family}, which Lifeboard does not run"),
            ),
        })
    }
}

fn parse(text: &str) -> Result<Rule, Mistake> {
    let mut symbols = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase());
    let text: String = symbols.by_ref().take(LONGEST).collect();
    let (body, grid) = text.split_once(':').map_or((&*text, None), |(body, grid)| (body, Some(grid)));
    let body = body.strip_suffix("history").unwrap_or(body);
    let body = names::spelling_of(body).unwrap_or(body).to_ascii_lowercase();
    if let Some(family) = other_family(&body) {
        return Err(Mistake::OtherFamily(family));
    }
    if symbols.next().is_some() {
        return Err(Mistake::Invalid("it is too long".into()));
    }
    let family = Family::LifeLike(LifeLike::parse(&body)?);
    let grid = grid.map_or(Ok(None), Grid::parse).map_err(Mistake::Grid)?;
    Ok(Rule { family, grid })
}

fn other_family(body: &str) -> Option<&'static str> {
    let is_numbered = |text: &str, prefix| {
        text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let has_state_count = body
        .split(['/', '_'])
        .nth(2)
        .is_some_and(|states| is_numbered(states.trim_start_matches(['c', 'g']), ""));
    if body.starts_with("map") {
        Some("a MAP rule")
    } else if body.contains(',') && (is_numbered(body, "r") || is_numbered(body, "")) {
        Some("a Larger than Life rule")
    } else if is_numbered(body, "w") {
        Some("a one-dimensional Wolfram rule")
    } else if has_state_count || (is_numbered(body, "g") && body.contains('b')) {
        Some("a Generations rule, with more than two states")
    } else {
        None
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.behaviour().fmt(f)?;
        self.grid.map_or(Ok(()), |grid| grid.fmt(f))
    }
}
