//! The formats that can be written, and what each can hold.

use std::str::FromStr;

use super::{Pattern, chars, coords, life, macrocell, plaintext, rle};
use crate::error::{Error, Result, quoted};

/// A format that can be written. It parses from its name: `rle`, `cells`, `lif`, `mc`, `chars` or `coords`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual way to share a pattern.
    Rle,
    /// A picture of dots and O's, as on LifeWiki.
    Plaintext,
    /// Life 1.06: an `x y` line for each cell.
    Life106,
    /// A tree of distinct squares, for patterns too large to list.
    Macrocell,
    /// A picture under a line that declares its two symbols.
    Chars,
    /// A `row,column` line for each cell.
    Coords,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "rle" => Ok(Self::Rle),
            "cells" | "plaintext" => Ok(Self::Plaintext),
            "lif" | "life" => Ok(Self::Life106),
            "mc" | "macrocell" => Ok(Self::Macrocell),
            "chars" => Ok(Self::Chars),
            "coords" => Ok(Self::Coords),
            _ => Err(Error::invalid(format!(
                "unknown format {}; use rle, cells, lif, mc, chars or coords",
                quoted(name)
            ))),
        }
    }
}

impl Pattern {
    /// The text of a file. A pattern whose text would pass [`Pattern::MAX_FILE_BYTES`] is refused.
    pub fn export(&self, format: Format) -> Result<String> {
        match format {
            Format::Rle => rle::write(self),
            Format::Plaintext => plaintext::write(self),
            Format::Life106 => life::write(self),
            Format::Macrocell => macrocell::write(self),
            Format::Chars => chars::write(self),
            Format::Coords => coords::write(self),
        }
    }

    /// The file and its extension: RLE, or macrocell if the pattern is too big for that.
    pub(crate) fn export_whole(&self) -> Result<(&'static str, String)> {
        match self.export(Format::Rle) {
            Ok(file) => Ok(("rle", file)),
            Err(_) => Ok(("mc", self.export(Format::Macrocell)?)),
        }
    }
}
