//! The fragment of a share link: `v1.`, then URL-safe base64 of the gzip of a view and a pattern file.
//! Gzip's length and checksum are what catch a link that was cut off.
//!
//! The browser does the gzip, so the steps on either side of it are apart.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

use super::records::View;
use super::{decode, encode};
use crate::error::{Error, Result};
use crate::pattern::{Format, Notes, Pattern, gzip};

const PREFIX: &str = "v1.";
/// Browsers take far more, but mail and chat programs do not.
const LONGEST: usize = 32_000;
pub(crate) const MOST_PACKED_BYTES: usize = (LONGEST - PREFIX.len()) * 3 / 4;
/// With more leaves or nodes than this, a pattern is not worth trying.
const MOST_SQUARES: u128 = 1 << 16;

/// What is gzipped, unless the pattern is far too big.
pub(crate) fn write(
    pattern: &Pattern,
    view: View,
    is_macrocell: bool,
    has_comments: bool,
) -> Option<Vec<u8>> {
    let tree = pattern.cells.tree();
    let (format, squares) = if is_macrocell {
        (Format::Macrocell, tree.store.count() as u128)
    } else {
        (Format::Rle, tree.leaf_count())
    };
    if squares > MOST_SQUARES {
        return None;
    }
    let mut pattern = pattern.clone();
    if !has_comments {
        pattern.notes = Notes { comments: String::new(), ..pattern.notes.abridged() }.into();
    }
    Some([encode(&view), pattern.export(format).ok()?.into_bytes()].concat())
}

pub(crate) fn read(contents: &[u8]) -> Result<(Pattern, View)> {
    let (view, file) = decode(contents).map_err(|_| cut_off())?;
    Ok((Pattern::parse(file)?, view))
}

pub(crate) fn to_fragment(packed: &[u8]) -> String {
    format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(packed))
}

pub(crate) fn from_fragment(fragment: &[u8]) -> Result<Vec<u8>> {
    // A link at the end of a sentence often picks up its punctuation.
    let end = fragment.iter().rposition(|c| !b".,;:!?)]>\"'".contains(c)).map_or(0, |last| last + 1);
    let packed = match &fragment[..end] {
        whole @ [b'v', b'2'..=b'9', ..] if whole.contains(&b'.') => {
            return Err(Error::invalid("this link needs a newer Lifeboard; reload the page"));
        }
        whole => whole.strip_prefix(PREFIX.as_bytes()).and_then(|text| URL_SAFE_NO_PAD.decode(text).ok()),
    };
    packed.filter(|packed| gzip::is_packed(packed)).ok_or_else(cut_off)
}

pub(crate) fn cut_off() -> Error {
    Error::invalid("this link is cut off or damaged; ask for it again")
}
