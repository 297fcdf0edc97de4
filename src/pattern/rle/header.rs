//! The header of an RLE: `x = 3, y = 3, rule = B3/S23`.

use crate::pattern::lines::Lines;
use crate::pattern::text::{after, is_blank};

#[derive(Clone, Copy, Default)]
pub(super) struct Header<'a> {
    pub line: usize,
    /// Often wrong, so it is used only to centre the cells on a bounded grid.
    pub size: (u64, u64),
    pub rule: Option<&'a str>,
    /// Cell data on the header's own line.
    pub data: &'a str,
}

impl<'a> Header<'a> {
    pub fn parse(line: usize, text: &'a str) -> Option<Self> {
        let (width, rest) = field(text, "x")?;
        let (height, mut rest) = field(rest, "y")?;
        let size = (width, height);
        // Some old programs add a view position.
        while let Some((_, after_field)) = field(rest, "h").or_else(|| field(rest, "v")) {
            rest = after_field;
        }
        let Some(rest) = after(rest, "rules").or(after(rest, "rule")).and_then(|rest| after(rest, "="))
        else {
            return Some(Self { line, size, rule: None, data: rest });
        };
        // A rule's name may have spaces in it, unless cell data follows.
        let has_data = rest.contains(['$', '!']);
        let (rule, data) = rest.split_once(is_blank).filter(|_| has_data).unwrap_or((rest, ""));
        let rule = rule.trim_end_matches(',');
        Some(Self { line, size, rule: (!rule.is_empty()).then_some(rule), data })
    }

    pub fn has_depth(self) -> bool {
        field(self.data, "z").is_some()
    }

    /// The lines of cell data in the file that has this header, and all that follows them.
    pub fn data_lines(self, file: Lines<'a>) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let below =
            unquoted(file).filter(move |&(number, line)| number > self.line && !line.starts_with('#'));
        [(self.line, self.data)].into_iter().chain(below)
    }
}

/// The number in `key = 12,` and the text after it.
fn field<'a>(text: &'a str, key: &str) -> Option<(u64, &'a str)> {
    let value = after(after(text, key)?, "=")?;
    let end = value.find(|c: char| c != '-' && !c.is_ascii_digit()).unwrap_or(value.len());
    let (digits, rest) = value.split_at(end);
    let rest = rest.trim_start_matches(|c| matches!(c, ',' | ';') || is_blank(c));
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(0), rest))
}

/// The lines with anything on them, without the marks of a quoted message.
pub(super) fn unquoted(lines: Lines<'_>) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines.filled().map(|(number, line)| (number, unquote(line)))
}

pub(super) fn unquote(line: &str) -> &str {
    line.trim_start_matches(|c| c == '>' || is_blank(c))
}
