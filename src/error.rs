//! The one error type: a sentence that can be shown to a user as it is.

use std::fmt;

/// Why a file, a rule or a request was refused. Whatever it was aimed at is unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: String,
    line: Option<usize>,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), line: None }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    pub(crate) fn off_the_board() -> Self {
        Self::new("coordinate out of range: the board ends at ±2^62")
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::new("the pattern does not fit in the memory limit")
    }

    pub(crate) fn file_too_large() -> Self {
        Self::new("the file is too large: the limit is 128 MiB")
    }

    /// The line of the file that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// Quotes a user's text in a message: short, and with nothing that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    let mut shown: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { '�' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    format!("\"{shown}\"")
}
