//! The fragment of a share link: `v1.`, then URL-safe base64 of the gzip of a view and a pattern file.
//! Gzip's length and checksum are what catch a link that was cut off.

use std::io::Write;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};

use super::records::View;
use super::{decode, encode};
use crate::error::{Error, Result};
use crate::pattern::{Format, Notes, Pattern, gzip};

const PREFIX: &str = "v1.";
/// Browsers take far more, but mail and chat programs do not.
const LONGEST: usize = 32_000;
/// With more leaves or nodes than this, a pattern is not worth trying.
const MOST_SQUARES: usize = 1 << 16;

pub(crate) fn write(pattern: &Pattern, view: View) -> Result<String> {
    let mut without_comments = pattern.clone();
    without_comments.notes = Notes { comments: String::new(), ..pattern.notes.abridged() }.into();
    let tree = pattern.cells.tree();
    let formats = [(Format::Rle, tree.leaf_count()), (Format::Macrocell, tree.store.count() as u128)];
    let shortest = |pattern: &Pattern| {
        let files = formats
            .iter()
            .filter(|(_, size)| *size <= MOST_SQUARES as u128)
            .map(|&(format, _)| pattern.export(format));
        files
            .filter_map(|file| fragment(view, &file.ok()?))
            .min_by_key(String::len)
            .filter(|link| link.len() <= LONGEST)
    };
    shortest(pattern)
        .or_else(|| shortest(&without_comments))
        .ok_or_else(|| Error::new("this pattern is too big for a link"))
}

fn fragment(view: View, file: &str) -> Option<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&[&encode(&view), file.as_bytes()].concat()).ok()?;
    Some(format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(encoder.finish().ok()?)))
}

pub(crate) fn read(fragment: &[u8]) -> Result<(Pattern, View)> {
    let cut_off = || Error::new("this link is cut off or damaged; ask for it again");
    // A link at the end of a sentence often picks up its punctuation.
    let end = fragment.iter().rposition(|c| !b".,;:!?)]>\"'".contains(c)).map_or(0, |last| last + 1);
    let packed = match &fragment[..end] {
        whole @ [b'v', b'2'..=b'9', ..] if whole.contains(&b'.') => {
            return Err(Error::new("this link needs a newer Lifeboard; reload the page"));
        }
        whole => whole.strip_prefix(PREFIX.as_bytes()).and_then(|text| URL_SAFE_NO_PAD.decode(text).ok()),
    };
    let bytes = gzip::unpack(packed.as_deref().filter(|packed| gzip::is_packed(packed)).ok_or_else(cut_off)?)
        .map_err(|_| cut_off())?;
    let (view, file) = decode(&bytes).map_err(|_| cut_off())?;
    Ok((Pattern::parse(file)?, view))
}
