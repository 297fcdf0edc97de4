//! The fragment of a share link: `v2.`, then URL-safe base64 of the gzip of a view and a pattern file.
//! Gzip's length and checksum are what catch a link that was cut off.

use std::io::{Cursor, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{decode, encode, split_version};
use crate::error::{Error, ErrorKind, Result};
use crate::pattern::{Format, Notes, Pattern, gzip};
use crate::protocol::{SharedView, View};

const VERSION: u8 = 2;
/// Browsers take far more, but mail and chat programs do not.
const LONGEST: usize = 32_000;
const MOST_PACKED_BYTES: usize = (LONGEST - "v2.".len()) * 3 / 4;
/// With more leaves or nodes than this, a pattern is not worth trying.
const MOST_SQUARES: u128 = 1 << 16;
/// Version 1 does not say what screen a link was made on. This is a common one.
const SCREEN_OF_V1: (u16, u16) = (1280, 800);

#[derive(Serialize, Deserialize)]
struct ViewV1 {
    x: (i64, f64),
    y: (i64, f64),
    zoom: f64,
}

#[derive(Serialize, Deserialize)]
struct ViewV2 {
    first: ViewV1,
    screen: (u16, u16),
}

/// In whichever format is shorter, and without the comments only if it is too long with them.
pub(crate) fn write(pattern: &Pattern, shared: SharedView) -> Result<String> {
    let View { x, y, zoom } = shared.view;
    let head =
        encode(VERSION, &ViewV2 { first: ViewV1 { x, y, zoom }, screen: (shared.width, shared.height) });
    let without_comments = || {
        let mut bare = pattern.clone();
        bare.notes = Notes { comments: String::new(), ..pattern.notes.abridged() }.into();
        if bare.notes == pattern.notes { None } else { shortest(&head, &bare) }
    };
    let too_big = || Error::new(ErrorKind::TooLarge, "this pattern is too big for a link");
    let packed = shortest(&head, pattern).or_else(without_comments).ok_or_else(too_big)?;
    Ok(format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed)))
}

fn shortest(head: &[u8], pattern: &Pattern) -> Option<Vec<u8>> {
    let tree = pattern.live().tree();
    [(Format::Rle, tree.leaf_count()), (Format::Macrocell, tree.store.count() as u128)]
        .into_iter()
        .filter(|&(_, squares)| squares <= MOST_SQUARES)
        .filter_map(|(format, _)| pack(head, pattern.export(format).ok()?.as_bytes()).ok())
        .min_by_key(Vec::len)
}

/// Fails as soon as the result is too long for a link.
fn pack(head: &[u8], file: &[u8]) -> std::io::Result<Vec<u8>> {
    let room = Cursor::new(vec![0; MOST_PACKED_BYTES].into_boxed_slice());
    let mut encoder = GzEncoder::new(room, Compression::default());
    encoder.write_all(head)?;
    encoder.write_all(file)?;
    let filled = encoder.finish()?;
    Ok(filled.get_ref()[..filled.position() as usize].to_vec())
}

pub(crate) fn read(fragment: &str) -> Result<(Pattern, SharedView)> {
    // A link at the end of a sentence often picks up its punctuation.
    let fragment = fragment.trim_end_matches(|c| ".,;:!?)]>\"'".contains(c));
    let (version, text) =
        fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or_else(cut_off)?;
    if version.parse::<u32>().map_err(|_| cut_off())? > VERSION.into() {
        return Err(Error::new(ErrorKind::Unsupported, "this link needs a newer Lifeboard; reload the page"));
    }
    let packed =
        URL_SAFE_NO_PAD.decode(text).ok().filter(|packed| gzip::is_packed(packed)).ok_or_else(cut_off)?;
    read_contents(&gzip::unpack(&packed).map_err(|_| cut_off())?)
}

/// Reads what was gzipped.
pub(crate) fn read_contents(contents: &[u8]) -> Result<(Pattern, SharedView)> {
    let parts = split_version(contents, VERSION).and_then(|(version, rest)| match version {
        1 => decode(rest).map(|(first, file)| (ViewV2 { first, screen: SCREEN_OF_V1 }, file)),
        _ => decode(rest),
    });
    let (ViewV2 { first: ViewV1 { x, y, zoom }, screen: (width, height) }, file) =
        parts.map_err(|_| cut_off())?;
    Ok((Pattern::parse(file)?, SharedView { view: View { x, y, zoom }, width, height }))
}

fn cut_off() -> Error {
    Error::new(ErrorKind::Damaged, "this link is cut off or damaged; ask for it again")
}
