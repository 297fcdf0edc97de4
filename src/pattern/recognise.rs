//! Tells the formats apart by their content, and hands each file to its reader.
//!
//! Opening a pattern replaces the board, so a reader takes only text that is unmistakably its own.
//! A keyword or a header that could occur in prose must be followed by cells, and a file with no
//! live cell must say so in a way that prose does not.

use super::lines::Lines;
use super::surroundings::code_blocks;
use super::{Pattern, apgcode, chars, coords, life, macrocell, mcell, plaintext, rle};
use crate::error::{Error, ErrorKind, Result, quoted};

/// A reader gives `None` if the text is not in its format.
type Reader = fn(Lines<'_>) -> Option<Result<Pattern>>;

const WITH_HEADER: &[Reader] =
    &[chars::read, coords::read, life::read, macrocell::read, mcell::read, apgcode::read, rle::read];
/// A snippet of prose can pass for one of these, so they come last.
const WITHOUT_HEADER: &[Reader] = &[rle::read_headerless, plaintext::read];

pub(super) fn read(file: &[u8]) -> Result<Pattern> {
    if file.len() > Pattern::MAX_FILE_BYTES {
        return Err(Error::file_too_large());
    }
    let file = &super::gzip::unpack(file)?;
    let text = String::from_utf8_lossy(file);
    let lines = Lines::new(&text);
    let pattern = [WITH_HEADER, WITHOUT_HEADER].into_iter().find_map(|readers| {
        let mut candidates = code_blocks(lines.clone()).chain([lines.clone()]);
        candidates.find_map(|lines| readers.iter().find_map(|read| read(lines.clone())))
    });
    Ok(pattern.unwrap_or_else(|| Err(not_a_pattern(lines)))?.cropped_to_grid())
}

fn not_a_pattern(lines: Lines<'_>) -> Error {
    let Some((number, line)) = lines.filled().next() else {
        return Error::new(ErrorKind::NotAPattern, "not a pattern: the file is empty");
    };
    Error::new(
        ErrorKind::NotAPattern,
        match line {
            _ if line.starts_with("PK\u{3}\u{4}") => {
                "not a pattern but a ZIP archive; unpack it, and open a file from inside".into()
            }
            _ if line.contains('\0') => {
                "not a pattern: it is binary data, or UTF-16 text that should be saved as UTF-8".into()
            }
            _ if line.starts_with('<') => "not a pattern but a web page; download the raw file".into(),
            _ => format!("not a pattern: {} is in no format that Lifeboard reads", quoted(line)),
        },
    )
    .on_line(number)
}
