//! Lines and numbers, as every text format needs them.

use std::num::IntErrorKind;

use crate::error::{Error, Result, quoted};
use crate::geometry::EDGE;

/// The lines of a text, numbered from 1. LF, CRLF and a bare CR each end one.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    /// The lines that are not blank, trimmed.
    pub fn filled(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.map(|(number, line)| (number, trim(line))).filter(|(_, line)| !line.is_empty())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|b| b == b'\n' || b == b'\r').unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        self.number += 1;
        Some((self.number, line))
    }
}

/// Whitespace, a byte order mark, or the invisible marks that web pages and DOS editors leave.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// What follows `keyword`, in any letter case, trimmed.
pub(super) fn after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then(|| trim(rest))
}

pub(super) fn coordinate(text: &str) -> Result<i64> {
    match trim(text).parse::<i64>().map_err(|error| *error.kind()) {
        Ok(value) if (-EDGE..=EDGE).contains(&value) => Ok(value),
        Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => Err(Error::off_the_board()),
        Err(_) => Err(Error::new(format!("bad coordinate {}", quoted(trim(text))))),
    }
}

/// Two coordinates, parted by a comma or by blanks.
pub(super) fn pair(text: &str) -> Result<(i64, i64)> {
    let (first, second) = (text.split_once(',').or_else(|| text.split_once(is_blank)))
        .ok_or_else(|| Error::new(format!("bad coordinate {}: two numbers are needed", quoted(text))))?;
    Ok((coordinate(first)?, coordinate(second)?))
}

pub(super) fn generation(text: &str) -> Result<u64> {
    crate::parse_count(text).map_err(|error| Error::new(format!("bad generation: {error}")))
}

pub(super) fn unexpected(c: char, place: &str) -> Error {
    Error::new(format!("unexpected character {} in {place}", quoted(&c.to_string())))
}
