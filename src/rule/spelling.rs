//! Rules to and from text. What cannot be run is refused by name; nothing falls back to Life.

use std::{fmt, str::FromStr};

use super::{Family, Generations, Grid, LifeLike, Marked, Marks, Rule, custom, names, ranged};
use crate::error::{Error, ErrorKind, quoted};

/// In characters other than blanks.
const LONGEST: usize = 2000;

pub(super) const SPLIT_NUMBER: &str = "a space between digits could mean one number or two";

/// Drops blanks, but leaves one space wherever they part two digits. Only the reader of a notation
/// knows whether those are a list, as in `S2 3`, or a [`SPLIT_NUMBER`].
pub(super) fn squeezed(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut tight = String::new();
    for word in text.split_whitespace() {
        if tight.ends_with(is_digit) && word.starts_with(is_digit) {
            tight.push(' ');
        }
        tight += word;
    }
    tight
}

pub(super) enum Mistake {
    /// It is in no notation.
    Unknown,
    Invalid(String),
    /// What it is, such as "a Margolus rule".
    NotBuilt(&'static str),
    /// From the reader of another family.
    Other(Error),
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let subject = format!("invalid rule {}", quoted(text));
        if text.chars().filter(|c| !c.is_whitespace()).nth(LONGEST).is_some() {
            return Err(Error::invalid("it is too long").about(&subject));
        }
        // One name has a colon of its own.
        let parts = text.rsplit_once(':').filter(|_| names::spelling_of(text).is_none());
        let (body, grid) = parts.map_or((text, None), |(body, grid)| (body.trim_end(), Some(grid)));
        let family = family(body).map_err(|mistake| explain(mistake, body, text))?;
        let rule = Self { family, grid: None };
        Grid::parse(grid.unwrap_or(""))
            .and_then(|grid| rule.on_grid(grid))
            .map_err(|error| error.about(&subject))
    }
}

fn family(body: &str) -> Result<Family, Mistake> {
    unmarked(body).or_else(|mistake| {
        if let Some(base) = before_suffix(body, "investigator") {
            return match unmarked(base)? {
                Family::LifeLike(base) => {
                    custom::investigator(base).map(Family::Custom).map_err(Mistake::Other)
                }
                _ => Err(Mistake::NotBuilt("Investigator over more than two states or a wider range")),
            };
        }
        let Some((base, marks)) = split_marks(body) else { return Err(mistake) };
        // A name means the same live cells with marks as without.
        let is_named = names::spelling_of(base).is_some();
        match unmarked(base)? {
            Family::LifeLike(base) if !base.alternates() => Ok(Family::Marked(Marked {
                base: if is_named { base } else { base.in_other_reading() },
                marks,
            })),
            // Where the background blinks there is nothing to mark, but the live cells can still run.
            plain @ Family::LifeLike(_) if marks == Marks::History => Ok(plain),
            Family::LifeLike(_) => Err(Mistake::NotBuilt("a Super rule whose background alternates")),
            _ => Err(Mistake::NotBuilt("History or Super over more than two states or a wider range")),
        }
    })
}

fn split_marks(body: &str) -> Option<(&str, Marks)> {
    let with = |suffix, marks| before_suffix(body, suffix).map(|base| (base, marks));
    with("history", Marks::History).or(with("super", Marks::Super))
}

fn before_suffix<'a>(body: &'a str, suffix: &str) -> Option<&'a str> {
    let base = body[..body.to_ascii_lowercase().strip_suffix(suffix)?.len()].trim_end();
    // `Life_History` joins its words with a sign, but `Conway--History` does not.
    Some(base.strip_suffix(['-', '_']).filter(|name| name.ends_with(char::is_alphanumeric)).unwrap_or(base))
}

fn unmarked(body: &str) -> Result<Family, Mistake> {
    let spelling = names::spelling_of(body);
    if let Some(rule) = custom::built_in(spelling.unwrap_or(body)) {
        return rule.map(Family::Custom).map_err(Mistake::Other);
    }
    if let Some(what) = spelling.and_then(|spelling| spelling.strip_prefix('?')) {
        return Err(Mistake::NotBuilt(what));
    }
    let body = squeezed(spelling.unwrap_or(body));
    // Base 64 has slashes and digits, so it could pass for anything.
    if let Some(rule) = LifeLike::from_map(&body) {
        return Ok(Family::LifeLike(rule));
    }
    let lower = body.replace(' ', "").to_ascii_lowercase();
    if let Some(rule) = ranged::parse(&body) {
        return rule.map(Family::Ranged).map_err(Mistake::Other);
    }
    if let Some(what) = not_built(&lower) {
        return Err(Mistake::NotBuilt(what));
    }
    Generations::parse(&body).unwrap_or_else(|| LifeLike::parse(&body).map(Family::LifeLike))
}

/// Recognises the notations of other programs.
fn not_built(body: &str) -> Option<&'static str> {
    let is_numbered =
        |prefix| body.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_counts_with = |suffix| {
        let is_count = |c: char| c.is_ascii_digit() || "bscgxyz/_".contains(c);
        let counts = body.strip_suffix(suffix).filter(|counts| counts.chars().all(is_count));
        counts.is_some_and(|counts| counts.contains('/') || (is_numbered("b") && counts.contains('s')))
    };
    Some(if body.contains('|') {
        "a pair of alternating rules"
    } else if (is_numbered("m") && body.contains([',', ';'])) || body.starts_with("ms,d") {
        "a Margolus rule"
    } else if body.starts_with("2pca4,") {
        "a partitioned (PCA) rule"
    } else if body.starts_with("3d") && body.contains('/') {
        "a 3D rule"
    } else if ["l", "le", "lv", "li", "lo"].into_iter().any(is_counts_with) {
        "a triangular rule"
    } else if is_counts_with("ht") {
        "a hexagonal tripod rule"
    } else {
        return None;
    })
}

/// Whether a `.rule` file could have this name, and it is more than a slip in `b3s23` or `W30`.
fn could_name_a_file(body: &str) -> bool {
    let is_notation = |c: char| c.is_ascii_digit() || "bsghv-_aceijknqrtwyz".contains(c.to_ascii_lowercase());
    let is_cut_map = body.starts_with("MAP") && body.len() > 20;
    custom::is_valid_name(body) && !is_cut_map && !body.chars().all(is_notation)
}

fn explain(mistake: Mistake, body: &str, text: &str) -> Error {
    let shown = quoted(text);
    let error = match mistake {
        Mistake::Unknown if custom::is_valid_name(body) => return Error::unknown_rule(body),
        Mistake::Unknown => {
            Error::new(ErrorKind::Unsupported, format!("unknown rule {}: write it like B3/S23", quoted(body)))
        }
        Mistake::Invalid(_) if could_name_a_file(body) => return Error::unknown_rule(body),
        Mistake::Invalid(why) => Error::invalid(format!("invalid rule {shown}: {why}")),
        Mistake::NotBuilt(what) => Error::new(
            ErrorKind::Unsupported,
            format!("rule {shown} is {what}, which Lifeboard does not run"),
        ),
        Mistake::Other(error) if error.kind() == ErrorKind::Invalid => {
            error.about(&format!("invalid rule {shown}"))
        }
        Mistake::Other(error) => error.about(&format!("rule {shown}")),
    };
    let is_a_name =
        could_name_a_file(body) || (custom::is_valid_name(body) && names::spelling_of(body).is_some());
    if is_a_name && error.kind() == ErrorKind::Unsupported { error.unless_supplied(body) } else { error }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.behaviour().fmt(f)?;
        self.grid.map_or(Ok(()), |grid| grid.fmt(f))
    }
}
