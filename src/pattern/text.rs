//! Lines and numbers, as every text format needs them.

use std::num::IntErrorKind;

use crate::error::{Error, Result, quoted};
use crate::geometry::EDGE;

const LINES_ABOVE_HEADER: usize = 1000;
const MOST_CODE_BLOCKS: usize = 8;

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

    /// Goes past a title or a few lines of prose to the first line that `is_header`, and gives it untrimmed.
    /// What comes below the header of an RLE belongs to that.
    pub fn find_header(&mut self, is_header: impl Fn(&'a str) -> bool) -> Option<(usize, &'a str)> {
        let mut above_rle =
            self.by_ref().take(LINES_ABOVE_HEADER).take_while(|(_, line)| !super::rle::is_header(trim(line)));
        above_rle.find(|(_, line)| is_header(trim(line)))
    }

    /// What a forum post or a chat message has between `[code]` tags or fences.
    pub fn code_blocks(mut self) -> impl Iterator<Item = Self> {
        let find = |line: &str, tag: &str| {
            line.match_indices(&tag[..1]).map(|(at, _)| at).find(|&at| after(&line[at..], tag).is_some())
        };
        let next_block = move || loop {
            let (from_here, (number, line)) =
                (self.rest, self.next().filter(|&(number, _)| number < LINES_ABOVE_HEADER)?);
            if super::rle::is_header(trim(line)) {
                return None;
            }
            if trim(line).starts_with(['#', '!']) {
                continue;
            }
            for (open, close) in [("[code]", "[/code]"), ("```", "```")] {
                if let Some(start) = find(line, open) {
                    // A fence may name a language.
                    let is_label = open == close && trim(&line[start + 3..]).chars().all(is_letter);
                    let inside = &from_here[if is_label { line.len() } else { start + open.len() }..];
                    let end = find(inside, close).unwrap_or(inside.len());
                    let block = Self { rest: &inside[..end], number: number - 1 };
                    let number = block.clone().last().map_or(number, |(last, line)| {
                        last - usize::from(inside[..end].ends_with(line) && !line.is_empty())
                    });
                    self = Self { rest: inside.get(end + close.len()..).unwrap_or(""), number };
                    return Some(block);
                }
            }
        };
        std::iter::from_fn(next_block).take(MOST_CODE_BLOCKS)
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

/// Only ASCII, as the formats' own words are. Unicode's table would add 3 KB to the page.
pub(super) fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// What follows `keyword`, in any letter case, trimmed. A space at its end stands for any blank.
pub(super) fn after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.trim_end().len())?;
    let is_parted = !keyword.ends_with(' ') || rest.starts_with(is_blank);
    (start.eq_ignore_ascii_case(keyword.trim_end()) && is_parted).then(|| trim(rest))
}

/// The rule on a `#R` line. Without a blank after the R it may be a remark, so it must look like a rule.
pub(super) fn rule_on(line: &str) -> Option<&str> {
    let unspaced =
        after(line, "#Rule").or(after(line, "#R")).map(|rest| trim(rest.trim_start_matches([':', '='])));
    after(line, "#R ").or(unspaced
        .filter(|rule| rule.parse::<crate::Rule>().is_ok() || (rule.contains('/') && !rule.contains(' '))))
}

pub(super) fn coordinate(text: &str) -> Result<i64> {
    match trim(text).parse::<i64>().map_err(|error| *error.kind()) {
        Ok(value) if (-EDGE..=EDGE).contains(&value) => Ok(value),
        Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => Err(Error::off_the_board()),
        Err(_) => Err(Error::invalid(format!("bad coordinate {}", quoted(trim(text))))),
    }
}

/// Two coordinates, parted by a comma or by blanks.
pub(super) fn pair(text: &str) -> Result<(i64, i64)> {
    let (first, second) = (text.split_once(',').or_else(|| text.split_once(is_blank)))
        .ok_or_else(|| Error::invalid(format!("bad coordinate {}: two numbers are needed", quoted(text))))?;
    Ok((coordinate(first)?, coordinate(second)?))
}

pub(super) fn generation(text: &str) -> Result<u64> {
    crate::parse_count(text).map_err(|error| error.about("bad generation"))
}

pub(super) fn unexpected(c: char, place: &str) -> Error {
    Error::invalid(format!("unexpected character {} in {place}", quoted(&c.to_string())))
}
