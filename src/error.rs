//! The one error type: a kind for programs, and a sentence that can be shown to a user as it is.

use std::fmt;

/// Why a file, a rule or a request was refused. Whatever it was aimed at is unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, fuzzing, feature = "page"), derive(serde::Serialize, serde::Deserialize))]
pub struct Error {
    kind: ErrorKind,
    cause: String,
    line: Option<usize>,
    missing_rule: Option<Box<str>>,
    /// Whether the cause says no more than that the missing rule is unknown.
    is_only_unknown_rule: bool,
}

/// What sort of thing went wrong. Match on this, and never on the words of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, fuzzing, feature = "page"), derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input has a mistake in it, or the request makes no sense.
    Invalid,
    /// The input is in no pattern format at all.
    NotAPattern,
    /// The input is well formed, but needs a rule, a grid or a version that this release lacks.
    Unsupported,
    /// The input was cut off or altered after it was written.
    Damaged,
    /// A file or a number is past a stated limit.
    TooLarge,
    /// A cell lies outside the board, or outside a bounded grid.
    OutOfBounds,
    /// The cells do not fit in the memory limit.
    OutOfMemory,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), line: None, missing_rule: None, is_only_unknown_rule: false }
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    /// Says what was being read.
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { cause: format!("{subject}: {}", self.cause), is_only_unknown_rule: false, ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// For a text that was read apart from the so many lines above it.
    pub(crate) fn below_line(self, lines_above: usize) -> Self {
        Self { line: Some(lines_above + self.line.unwrap_or(1)), ..self }
    }

    /// Says which of several files is at fault. The line is that file's.
    pub(crate) fn within(self, file: &str) -> Self {
        Self { cause: format!("{}: {self}", quoted(file)), line: None, is_only_unknown_rule: false, ..self }
    }

    pub(crate) fn off_the_board() -> Self {
        Self::new(ErrorKind::OutOfBounds, "coordinate out of range: the board ends at ±2^62")
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::new(ErrorKind::OutOfMemory, "the pattern does not fit in the memory limit")
    }

    pub(crate) fn file_too_large() -> Self {
        Self::new(ErrorKind::TooLarge, "the file is too large: the limit is 128 MiB")
    }

    pub(crate) fn unknown_rule(name: &str) -> Self {
        let cause = format!("unknown rule {}: write it like B3/S23, or supply its .rule file", quoted(name));
        Self {
            missing_rule: Some(name.into()),
            is_only_unknown_rule: true,
            ..Self::new(ErrorKind::Unsupported, cause)
        }
    }

    /// Adds that a `.rule` file of this name would do instead.
    pub(crate) fn unless_supplied(self, name: &str) -> Self {
        let cause = format!("{}; if it is a rule table, supply its .rule file", self.cause);
        Self { cause, missing_rule: Some(name.into()), is_only_unknown_rule: false, ..self }
    }

    /// The name of a rule that is not built in. With its file in a [`RuleBook`](crate::RuleBook), try again.
    pub fn missing_rule(&self) -> Option<&str> {
        self.missing_rule.as_deref()
    }

    /// If not, it has more to tell, such as what kind of rule that name is.
    #[cfg(any(test, fuzzing, feature = "page"))]
    pub(crate) fn is_only_unknown_rule(&self) -> bool {
        self.is_only_unknown_rule
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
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
