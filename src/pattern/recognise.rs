//! Tells the formats apart by their content, and hands each file to its reader.
//!
//! Opening a pattern replaces the board, so a reader takes only text that is unmistakably its own.
//! A keyword or a header that could occur in prose must be followed by cells, and a file with no
//! live cell must say so in a way that prose does not.

use super::lines::Lines;
use super::rules::Rules;
use super::surroundings::code_blocks;
use super::{
    Bundle, Pattern, apgcode, chars, coords, dblife, gzip, life, macrocell, mcell, pairs, plaintext, rle, zip,
};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::rule::RuleBook;
use crate::script::Anchor;

/// A reader gives `None` if the text is not in its format.
type Reader = fn(Lines<'_>, &Rules<'_>) -> Option<Result<Pattern>>;

const WITH_HEADER: &[Reader] = &[
    |lines, _| chars::read(lines),
    |lines, _| coords::read(lines),
    life::read,
    macrocell::read,
    mcell::read,
    |lines, _| apgcode::read(lines),
    rle::read,
];
/// A snippet of prose can pass for one of these, so they come last.
const WITHOUT_HEADER: &[Reader] = &[
    rle::read_headerless,
    life::read_headerless,
    |lines, _| dblife::read(lines),
    plaintext::read,
    |lines, _| pairs::read(lines),
];

pub(super) fn check_size(file: &[u8]) -> Result<()> {
    if file.len() > Pattern::MAX_FILE_BYTES { Err(Error::file_too_large()) } else { Ok(()) }
}

pub(super) fn read(file: &[u8], book: &RuleBook) -> Result<Pattern> {
    check_size(file)?;
    let file = gzip::unpack(file)?;
    if zip::is_zip(&file) {
        let mut book = book.clone();
        return Bundle::read(vec![(String::new(), file.into_owned())], &mut book)?.open_only(&book);
    }
    read_one(&file, &Rules::new(book, None))
}

/// `file` is not packed.
pub(super) fn read_one(file: &[u8], rules: &Rules<'_>) -> Result<Pattern> {
    if let Some(what) = other_kind_of_file(file) {
        return Err(Error::new(ErrorKind::NotAPattern, format!("not a pattern but {what}")));
    }
    let text = String::from_utf8_lossy(file);
    if RuleBook::is_rule_file(&text) {
        return Err(Error::new(ErrorKind::NotAPattern, "not a pattern but a rule file"));
    }
    let mut pattern = read_text(&text, rules).unwrap_or_else(|| Err(not_a_pattern(Lines::new(&text))))?;
    let cells = pattern.cells.clone();
    pattern.notes_mut().tie_to(|| Anchor::at_corner(cells.extent()));
    pattern.warnings.extend(pattern.script().warning());
    Ok(rules.settle(pattern).cropped_to_grid())
}

/// Those that people take for patterns. A tar holds its files as they are, so a reader might find cells in it.
fn other_kind_of_file(file: &[u8]) -> Option<&'static str> {
    const TAR_MAGIC_AT: usize = 257;
    let starts_with_any =
        |bytes: &[u8], starts: &[&[u8]]| starts.iter().any(|start| bytes.starts_with(start));
    if starts_with_any(file, &[b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"<svg"]) {
        return Some("a picture; open an RLE of it instead");
    }
    starts_with_any(file.get(TAR_MAGIC_AT..)?, &[b"ustar\0", b"ustar  \0"])
        .then_some("a tar archive; unpack it first")
}

fn read_text(text: &str, rules: &Rules<'_>) -> Option<Result<Pattern>> {
    [WITH_HEADER, WITHOUT_HEADER].into_iter().find_map(|readers| {
        candidates(text).find_map(|lines| readers.iter().find_map(|read| read(lines.clone(), rules)))
    })
}

fn candidates(text: &str) -> impl Iterator<Item = Lines<'_>> {
    code_blocks(Lines::new(text)).chain([Lines::new(text)])
}

/// Whether a text is in one of the formats, sound or not. Runs are not unfolded, so the time follows its length.
pub(super) fn is_pattern(text: &str) -> bool {
    let has_runs = |lines: Lines<'_>| {
        rle::is_in(lines.clone()) || dblife::is_in(lines.clone()) || mcell::body(lines).is_some()
    };
    !text.contains('\0')
        && (candidates(text).any(has_runs)
            || read_text(text, &Rules::new(&RuleBook::default(), None)).is_some())
}

fn is_runs_of_states(line: &str) -> bool {
    line.contains('$')
        && line.contains(|c: char| c.is_ascii_uppercase())
        && line.chars().all(|c| matches!(c, '0'..='9' | 'A'..='X' | 'p'..='y' | '.' | '$' | '!'))
}

fn not_a_pattern(lines: Lines<'_>) -> Error {
    let Some((number, line)) = lines.filled().next() else {
        return Error::new(ErrorKind::NotAPattern, "not a pattern: the file is empty");
    };
    Error::new(
        ErrorKind::NotAPattern,
        match line {
            _ if line.starts_with("PK\u{3}\u{4}") => {
                "not a pattern but a zip within a zip; unpack the outer one".into()
            }
            _ if line.contains('\0') => {
                "not a pattern: it is binary data, or UTF-16 text that should be saved as UTF-8".into()
            }
            _ if line.starts_with('<') => "not a pattern but a web page; download the raw file".into(),
            _ if is_runs_of_states(line) => {
                "not a pattern without its rule; put a line such as \"x = 0, y = 0, rule = LifeHistory\" above it".into()
            }
            _ => format!("not a pattern: {} is in no format that Lifeboard reads", quoted(line)),
        },
    )
    .on_line(number)
}
