//! Tells an RLE from prose. "x = 3, y = 4" may be algebra, and "Bob" is made of cells.

use super::header::{Header, unquoted};
use crate::pattern::lines::Lines;
use crate::pattern::text::is_blank;

/// Each candidate costs a pass over the text above it.
const MOST_CANDIDATES: usize = 16;
/// How many symbols of the data are judged.
const SAMPLE_LENGTH: usize = 200;
/// The rest may be typing mistakes, which the reader then names.
const LEAST_SHARE_OF_RUN_SYMBOLS: f64 = 0.75;

/// The first header that the text bears out. One that starts its line comes before one in a sentence.
pub(super) fn find_header(file: Lines<'_>) -> Option<Header<'_>> {
    let lines = unquoted(file.clone()).filter(|(_, line)| !line.starts_with(['#', '!']));
    let at_line_start = lines.clone().filter_map(|(number, line)| Header::parse(number, line));
    let in_sentences = lines.filter(|(_, line)| line.contains('=')).flat_map(headers_within);
    at_line_start
        .take(MOST_CANDIDATES)
        .find(|&header| header.rule.is_some() || has_runs(header, &file) || is_empty_board(header, &file))
        .or_else(|| in_sentences.take(MOST_CANDIDATES).find(|&header| has_runs(header, &file)))
}

/// The headers that start at a word of the line, and have nothing but cell data after them.
fn headers_within((number, line): (usize, &str)) -> impl Iterator<Item = Header<'_>> {
    line.match_indices(['x', 'X'])
        .filter(|&(start, _)| !line[..start].ends_with(|c: char| c.is_ascii_alphanumeric()))
        .take(MOST_CANDIDATES)
        .filter_map(move |(start, _)| Header::parse(number, &line[start..]))
        .filter(|header| header.data.is_empty() || header.data.contains(['$', '!']))
}

fn has_runs<'a>(header: Header<'a>, file: &Lines<'a>) -> bool {
    let sample = sample_of_data(header, file);
    let is_punctuated = sample.contains(['$', '!']);
    if is_punctuated && header.rule.is_some() {
        // A rule may have states with any letters.
        return true;
    }
    let has_cell = sample.contains(|c: char| c.is_ascii_alphabetic());
    let count_among = |tags: &str| sample.chars().filter(|&c| c.is_ascii_digit() || tags.contains(c)).count();
    let length = sample.chars().count();
    let is_made_of_runs = if is_punctuated {
        count_among("$!.boxyzABOXYZ") as f64 >= LEAST_SHARE_OF_RUN_SYMBOLS * length as f64
    } else {
        ["bo", "BO", ".A"].into_iter().any(|tags| count_among(tags) == length)
    };
    has_cell && is_made_of_runs
}

/// The start of the cell data, without blanks or viewer scripts, up to and with the `!`.
fn sample_of_data<'a>(header: Header<'a>, file: &Lines<'a>) -> String {
    let lines = header.data_lines(file.clone()).filter(|(_, line)| !line.starts_with("[["));
    let symbols = lines.flat_map(|(_, line)| line.chars()).filter(|&c| !is_blank(c));
    let mut sample: String = symbols.take(SAMPLE_LENGTH).collect();
    if let Some(end) = sample.find('!') {
        sample.truncate(end + 1);
    }
    sample
}

/// With no rule and no cells to go by, the `!` must close a line of its own, or the file must be
/// nothing but `x = 0, y = 0`.
fn is_empty_board<'a>(header: Header<'a>, file: &Lines<'a>) -> bool {
    let is_filler = |c: char| c.is_ascii_digit() || matches!(c, '$' | '.');
    let first_below = header.data_lines(file.clone()).nth(1);
    if header.data.is_empty()
        && first_below.is_some_and(|(_, line)| line.trim_start_matches(is_filler) == "!")
    {
        return true;
    }
    let symbols = without_comments(file).filter(|&c| !is_blank(c)).map(|c| c.to_ascii_lowercase());
    ["x=0,y=0", "x=0,y=0!"].into_iter().any(|whole| symbols.clone().eq(whole.chars()))
}

/// If the file is cell data alone, a header for it that says nothing.
pub(super) fn imagine_header(file: Lines<'_>) -> Option<Header<'_>> {
    let mut text = without_comments(&file);
    let is_symbol = |c: char| c.is_ascii_digit() || "boBO$".contains(c) || is_blank(c);
    if !text.clone().take_while(|&c| c != '!').all(is_symbol) {
        return None;
    }
    let is_closed = text.clone().any(|c| c == '!');
    let runs: String = text.by_ref().take_while(|&c| c != '!').collect();
    let has_remark = text.next().is_some();

    let has_live_cell = runs.contains(['o', 'O']);
    let has_several_rows = runs.trim_matches(|c: char| !c.is_ascii_alphabetic()).contains('$');
    if !has_live_cell || !(has_several_rows || is_row_of_runs(&runs, is_closed, has_remark)) {
        return None;
    }
    let (first_line, _) = unquoted(file).find(|(_, line)| !line.starts_with('#'))?;
    Some(Header { line: first_line - 1, ..Header::default() })
}

/// One row must be written as a program would write it, to be told from "Bob", "O2" and "$500 obo".
fn is_row_of_runs(runs: &str, is_closed: bool, has_remark: bool) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    if runs.contains(char::is_lowercase) && runs.contains(char::is_uppercase) {
        false
    } else if runs.contains(is_digit) {
        !runs.starts_with('0') && !runs.ends_with(is_digit) && (is_closed || !runs.contains(is_blank))
    } else {
        is_closed && !has_remark && !runs.ends_with(['b', 'B'])
    }
}

fn without_comments<'a>(file: &Lines<'a>) -> impl Iterator<Item = char> + Clone + use<'a> {
    unquoted(file.clone()).filter(|(_, line)| !line.starts_with('#')).flat_map(|(_, line)| line.chars())
}
