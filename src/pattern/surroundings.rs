//! Finds a pattern among what people paste with it: a title, a message, the markup of a forum.
//!
//! No search goes past the header of an RLE, since all that follows belongs to that.

use super::lines::Lines;
use super::rle;
use super::text::trim;

const MOST_LINES_ABOVE: usize = 1000;
const MOST_CODE_BLOCKS: usize = 8;

const OPENING_TAG: &str = "[code]";
const CLOSING_TAG: &str = "[/code]";
const FENCE: &str = "```";

/// Moves `lines` past the first line that `is_header`, and gives that line untrimmed.
pub(super) fn find_header<'a>(
    lines: &mut Lines<'a>,
    is_header: impl Fn(&'a str) -> bool,
) -> Option<(usize, &'a str)> {
    lines
        .take(MOST_LINES_ABOVE)
        .take_while(|(_, line)| !rle::is_header(trim(line)))
        .find(|(_, line)| is_header(trim(line)))
}

/// What a forum post or a chat message has between `[code]` tags or Markdown fences.
pub(super) fn code_blocks(mut lines: Lines<'_>) -> impl Iterator<Item = Lines<'_>> {
    std::iter::from_fn(move || next_code_block(&mut lines)).take(MOST_CODE_BLOCKS)
}

/// Moves `lines` past the next block, and gives what is inside it.
fn next_code_block<'a>(lines: &mut Lines<'a>) -> Option<Lines<'a>> {
    loop {
        let from_this_line = lines.clone();
        let (number, line) = lines.next()?;
        if number >= MOST_LINES_ABOVE || rle::is_header(trim(line)) {
            return None;
        }
        let Some(opening) = Opening::find(line) else { continue };
        let (_, opened) = from_this_line.split_at(opening.end);
        let Some(length) = find_tag(opened.rest(), opening.closed_by) else {
            *lines = Lines::new("");
            return Some(opened);
        };
        let (block, closing) = opened.split_at(length);
        (_, *lines) = closing.split_at(opening.closed_by.len());
        return Some(block);
    }
}

/// The markup that opens a code block.
struct Opening {
    /// The byte of the line at which the code starts.
    end: usize,
    closed_by: &'static str,
}

impl Opening {
    fn find(line: &str) -> Option<Self> {
        // Markup in a pattern's own comments opens nothing.
        if trim(line).starts_with(['#', '!']) {
            return None;
        }
        if let Some(start) = find_tag(line, OPENING_TAG) {
            return Some(Self { end: start + OPENING_TAG.len(), closed_by: CLOSING_TAG });
        }
        let fence_end = find_tag(line, FENCE)? + FENCE.len();
        let names_a_language = trim(&line[fence_end..]).chars().all(|c| c.is_ascii_alphabetic());
        Some(Self { end: if names_a_language { line.len() } else { fence_end }, closed_by: FENCE })
    }
}

/// As `str::find`, in any letter case. The tag must start with punctuation.
fn find_tag(text: &str, tag: &str) -> Option<usize> {
    let is_at = |start: usize| {
        text.get(start..start + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag))
    };
    text.match_indices(&tag[..1]).map(|(start, _)| start).find(|&start| is_at(start))
}

/// Where an RLE starts that a post has below its rule. One above the last section is part of the description.
pub(super) fn pattern_below_rule(post: &[u8]) -> Option<usize> {
    let mut start_of_pattern = None;
    // Of the comments and blank lines that have just gone by, which go with a pattern that follows them.
    let mut start_of_preamble = 0;
    let mut end = 0;
    for line in post.split_inclusive(|&byte| byte == b'\n') {
        end += line.len();
        let line = String::from_utf8_lossy(line).replace(' ', "");
        if line.starts_with('@') {
            start_of_pattern = None;
        } else if line.starts_with("x=") && line.contains(",y=") {
            start_of_pattern.get_or_insert(start_of_preamble);
        }
        if !(line.trim().is_empty() || line.starts_with('#') || line.starts_with("Code:")) {
            start_of_preamble = end;
        }
    }
    start_of_pattern
}
