//! An RLE may end with the text of its `.rule` file, from a line that starts with `@RULE`.

use crate::error::Result;
use crate::pattern::lines::Lines;
use crate::pattern::rules::Rules;
use crate::pattern::text::is_blank;
use crate::rule::Rule;

const KEYWORD: &str = "@RULE";

/// Gives the lines above the first such line that is below `header_line`, and the lines from there on.
pub(super) fn split(lines: Lines<'_>, header_line: usize) -> (Lines<'_>, Option<Lines<'_>>) {
    let mut below = lines.clone();
    below.by_ref().take_while(|&(number, _)| number < header_line).for_each(drop);
    match start_in(below.rest()) {
        Some(start) => {
            let (pattern, rule) = lines.split_at(lines.rest().len() - below.rest().len() + start);
            (pattern, Some(rule))
        }
        None => (lines, None),
    }
}

fn start_in(text: &str) -> Option<usize> {
    let is_indent = |c: char| is_blank(c) && !matches!(c, '\n' | '\r');
    text.match_indices('@').map(|(start, _)| start).find(|&start| {
        let above = text[..start].trim_end_matches(is_indent);
        text[start..].starts_with(KEYWORD) && (above.is_empty() || above.ends_with(['\n', '\r']))
    })
}

/// The rule called `name`, and whether it is the one in `file`, which comes before any in the book.
pub(super) fn find(name: &str, file: Option<&Lines<'_>>, rules: &Rules<'_>) -> Result<(Rule, bool)> {
    let Some(file) = file else { return Ok((rules.find(name)?, false)) };
    let mut book = rules.book.clone();
    let added = book.add(file.rest());
    let found = match (book.find_fetching(name, rules.fetch), &added) {
        // A fault in the file matters only if the rule is needed.
        (Err(error), Err(fault)) if error.missing_rule().is_some() => {
            Err(fault.clone().below_line(file.passed()))
        }
        (found, _) => found,
    };
    let rule = rules.or_stand_in(name, found)?;
    Ok((rule, added.is_ok_and(|added| added.family == rule.family)))
}

/// What goes after the `!`.
pub(super) fn text_of(rule: &Rule) -> &'static str {
    rule.file().map_or("", |file| &file[start_in(file).unwrap_or(0)..])
}
