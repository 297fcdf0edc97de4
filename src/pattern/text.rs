//! Keywords and numbers within a line, as every text format needs them.

use std::num::IntErrorKind;

use crate::error::{Error, Result, quoted};
use crate::geometry::EDGE;
use crate::number::parse_count;
use crate::rule::Rule;

/// Whitespace, a byte order mark, or the invisible marks that web pages and DOS editors leave.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// What follows `keyword`, in any letter case, trimmed. A space at its end stands for any blank.
pub(super) fn after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let needs_blank = keyword.ends_with(' ');
    let keyword = keyword.trim_end();
    let (start, rest) = text.split_at_checked(keyword.len())?;
    let is_match = start.eq_ignore_ascii_case(keyword) && (!needs_blank || rest.starts_with(is_blank));
    is_match.then(|| trim(rest))
}

/// The rule on a `#R` line.
pub(super) fn rule_on(line: &str) -> Option<&str> {
    if let Some(rule) = after(line, "#R ") {
        return Some(rule);
    }
    // Without a blank after the R it may be a remark, so it must look like a rule.
    let rest = after(line, "#Rule").or(after(line, "#R"))?;
    let rule = trim(rest.trim_start_matches([':', '=']));
    let is_spelled_like_one = rule.contains('/') && !rule.contains(' ');
    (is_spelled_like_one || rule.parse::<Rule>().is_ok()).then_some(rule)
}

/// Whether a line starts as a pair of coordinates does, whatever mistake may follow.
pub(super) fn starts_with_number(line: &str) -> bool {
    line.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
}

pub(super) fn coordinate(text: &str) -> Result<i64> {
    let text = trim(text);
    match text.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(value) if (-EDGE..=EDGE).contains(&value) => Ok(value),
        Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => Err(Error::off_the_board()),
        Err(_) => Err(Error::invalid(format!("bad coordinate {}", quoted(text)))),
    }
}

/// Two coordinates, parted by a comma or by blanks.
pub(super) fn pair(text: &str) -> Result<(i64, i64)> {
    let Some((first, second)) = text.split_once(',').or_else(|| text.split_once(is_blank)) else {
        return Err(Error::invalid(format!("bad coordinate {}: two numbers are needed", quoted(text))));
    };
    Ok((coordinate(first)?, coordinate(second)?))
}

pub(super) fn generation(text: &str) -> Result<u64> {
    parse_count(text).map_err(|error| error.about("bad generation"))
}

pub(super) fn unexpected(c: char, place: &str) -> Error {
    Error::invalid(format!("unexpected character {} in {place}", quoted(&c.to_string())))
}
