//! Tells the formats apart, and hands each file to its reader or writer.

use std::str::FromStr;

use super::text::Lines;
use super::{Pattern, chars, coords, gzip, macrocell, rle};
use crate::error::{Error, Result, quoted};

/// A format that can be written. It parses from its name: `rle`, `mc`, `chars` or `coords`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual way to share a pattern.
    Rle,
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
            "mc" | "macrocell" => Ok(Self::Macrocell),
            "chars" => Ok(Self::Chars),
            "coords" => Ok(Self::Coords),
            _ => Err(Error::new(format!("unknown format {}; use rle, mc, chars or coords", quoted(name)))),
        }
    }
}

pub(super) fn read(file: &[u8]) -> Result<Pattern> {
    if file.len() > Pattern::MAX_FILE_BYTES {
        return Err(Error::file_too_large());
    }
    let file = gzip::unpack(file)?;
    let text = String::from_utf8_lossy(&file);
    let lines = Lines::new(&text);
    let readers = [chars::read, coords::read, macrocell::read, rle::read, rle::read_headerless];
    readers.into_iter().find_map(|read| read(lines.clone())).unwrap_or_else(|| {
        Err(match lines.filled().next() {
            None => Error::new("not a pattern: the file is empty"),
            Some((number, line)) => {
                Error::new(format!("not a pattern: {} is in no format that Lifeboard reads", quoted(line)))
                    .on_line(number)
            }
        })
    })
}

pub(super) fn write(pattern: &Pattern, format: Format) -> Result<String> {
    match format {
        Format::Rle => rle::write(pattern),
        Format::Macrocell => macrocell::write(pattern),
        Format::Chars => chars::write(pattern),
        Format::Coords => coords::write(pattern),
    }
}
