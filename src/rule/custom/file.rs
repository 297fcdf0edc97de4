//! A `.rule` file: its name and its sections.

use super::built_in::wireworld;
use super::{Custom, Logic, Looks, table, tree};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::rule::{Rule, Transition};

const MOST_BYTES: usize = 16 << 20;
/// With `.rule` after it, a name still fits in that of a file.
const LONGEST_NAME: usize = 250;
/// People have files for these from older Gollys. As tables they would be slow, and could not be analysed.
const ALWAYS_BUILT_IN: [&str; 5] = ["Life", "LifeHistory", "LifeSuper", "tlife", "JustFriends"];

/// Some of a file's lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Section<'a> {
    text: &'a str,
    /// The number of the line before the first.
    heading: usize,
}

impl<'a> Section<'a> {
    /// Trimmed, and with their numbers.
    pub fn lines(self) -> impl Iterator<Item = (&'a str, usize)> {
        self.text.lines().map(str::trim).take_while(|line| !line.starts_with('@')).zip(self.heading + 1..)
    }

    /// Gives what each line has before any comment, if anything, and adds the line's number to an error.
    pub fn read(self, each: &mut dyn FnMut(&'a str) -> Result<()>) -> Result<()> {
        self.lines().try_for_each(|(line, number)| match without_comment(line) {
            "" => Ok(()),
            line => each(line).map_err(|error| error.on_line(number)),
        })
    }

    /// The first section that has one of these headings, and which it has.
    fn find(file: &'a str, headings: &[&'static str]) -> Option<(&'static str, Self)> {
        let mut end = 0;
        file.split_inclusive('\n').zip(1..).find_map(|(line, number)| {
            end += line.len();
            let line = without_comment(line);
            let heading = headings.iter().find(|heading| heading.eq_ignore_ascii_case(line))?;
            Some((*heading, Self { text: &file[end..], heading: number }))
        })
    }
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before).trim()
}

/// The number that a word starts with. Golly ignores the rest, so files have come to rely on that.
pub(super) fn number(word: &str) -> Option<usize> {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| word[..digits].parse().unwrap_or(usize::MAX))
}

pub(super) fn count_of_states(word: &str) -> Result<usize> {
    let states = number(word).filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| Error::invalid(format!("a rule has from 2 to 256 states, not {}", quoted(word))))
}

/// The index of the `@RULE` line and the name on it, if only comments come before it.
pub(super) fn heading(text: &str) -> Option<(usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(without_comment);
    let (index, line) = lines.enumerate().find(|(_, line)| !line.is_empty())?;
    let mut words = line.split_whitespace();
    words.next()?.eq_ignore_ascii_case("@RULE").then(|| (index, words.next().unwrap_or("")))
}

pub(super) fn read(file: &[u8]) -> Result<Rule> {
    if file.len() > MOST_BYTES {
        return Err(Error::new(ErrorKind::TooLarge, "the rule file is too large: the limit is 16 MiB"));
    }
    let text = String::from_utf8_lossy(file).replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{feff}');
    let Some((index, name)) = heading(text) else {
        return Err(Error::invalid(match text.contains('\0') {
            true => "not a rule file: it is binary data, or UTF-16 text that should be saved as UTF-8",
            false => "not a rule file: it does not start with @RULE and a name",
        }));
    };
    check_name(name).map_err(|error| error.on_line(index + 1))?;
    if ALWAYS_BUILT_IN.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return name.parse();
    }
    let Some(logic) = Section::find(text, &["@TABLE", "@TREE"]) else {
        // Such a file only gives colours or icons to a rule that is known already.
        let cause = format!("rule {} has no @TABLE or @TREE section", quoted(name));
        return name.parse().map_err(|_| Error::invalid(cause));
    };
    let rule = compile(name, text, logic).map_err(|error| error.about(&format!("rule {}", quoted(name))))?;
    Ok(Custom { file: Some(tidied(text, index)), ..rule }.interned().into())
}

/// Whether a `.rule` file can have this name.
pub(in crate::rule) fn is_valid_name(name: &str) -> bool {
    check_name(name).is_ok()
}

/// A name goes into the headers of patterns, and is looked for as a file.
fn check_name(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_+.'()&~^".contains(c);
    let fault = if name.is_empty() {
        "@RULE needs a name after it"
    } else if name.len() > LONGEST_NAME {
        "a rule's name has at most 250 bytes"
    } else if name.starts_with('.') || !name.chars().all(is_plain) {
        "a rule's name has only letters, digits and -_+.'()&~^, and does not start with a dot"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("invalid rule name {}: {fault}", quoted(name))))
}

fn compile(name: &str, text: &str, (kind, section): (&str, Section<'_>)) -> Result<Custom> {
    let logic = match kind {
        "@TABLE" => table::read(section).map(|rows| (rows.states(), Logic::Table(rows))),
        _ => tree::Tree::read(section).map(|tree| (tree.states(), Logic::Tree(tree))),
    };
    let (states, logic) = logic.map_err(|error| error.on_line(section.heading))?;
    let [names, colours] = ["@NAMES", "@COLORS"]
        .map(|heading| Section::find(text, &[heading]).map(|(_, section)| section).unwrap_or_default());
    let rule = Custom { name: name.into(), file: None, logic, looks: Looks::read(states, names, colours) };
    match rule.next([0; 9]) {
        // A file of it can then run on its kernel.
        0 if states == wireworld::STATES && wireworld::agrees_with(&rule) => {
            Ok(Custom { logic: Logic::WireWorld, ..rule })
        }
        0 => Ok(rule),
        // Golly fills as much space as its tree happens to cover, so there is no answer to agree with.
        state => Err(Error::new(
            ErrorKind::Unsupported,
            format!("it turns empty space into state {state}, but state 0 must stay 0 among 0s"),
        )),
    }
}

/// With the `@RULE` line first, where Golly needs it, and any comments from above it after it.
fn tidied(text: &str, heading: usize) -> String {
    let mut lines = text.trim_end().lines();
    let above: String = lines.by_ref().take(heading).flat_map(|line| [line, "\n"]).collect();
    let first = lines.next().unwrap_or("").trim();
    let mut tidy = format!("@RULE{}\n{}", &first["@RULE".len()..], above.trim_start());
    lines.for_each(|line| tidy.extend([line, "\n"]));
    tidy
}
