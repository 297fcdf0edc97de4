//! The numbered lines of a text.

use super::text::trim;

/// Gives each line with its number, counted from 1. LF, CRLF and a bare CR each end one.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    /// How many lines end above `rest`.
    passed: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, passed: 0 }
    }

    /// The text that has not been given yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// How many lines are above the rest.
    pub fn passed(&self) -> usize {
        self.passed
    }

    /// Cuts the rest at a byte. On both sides, lines keep the numbers that they have in the whole.
    pub fn split_at(&self, byte: usize) -> (Self, Self) {
        let (before, after) = self.rest.split_at(byte);
        let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        (Self { rest: before, passed: self.passed }, Self { rest: after, passed: self.passed + line_ends })
    }

    /// The lines that are not blank, trimmed.
    pub fn filled(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.map(|(number, line)| (number, trim(line))).filter(|(_, line)| !line.is_empty())
    }

    /// The first line that is neither blank nor a `#` line, trimmed.
    pub fn first_data_line(&self) -> Option<&'a str> {
        self.clone().filled().map(|(_, line)| line).find(|line| !line.starts_with('#'))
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
        self.passed += 1;
        Some((self.passed, line))
    }
}
