//! Rules that have names.

/// Lines of `name;other name=spelling`. A rule that cannot be run has `?` and what it is for a spelling.
const NAMES: &str = include_str!("names.txt");

/// What counts in a name. Case, spaces and quotes do not, nor do signs that only join two words.
/// Other signs do: `Conway++` and `Conway--` are rules of their own.
fn essence(name: &str) -> String {
    let is_ignored = |c: char| c.is_whitespace() || matches!(c, '\'' | '’' | '‘' | '`' | '"');
    let symbols: String = name.chars().filter(|&c| !is_ignored(c)).collect();
    let is_in_word = |c: char| c.is_ascii_alphanumeric();
    let words = symbols.find(is_in_word).unwrap_or(0)..symbols.rfind(is_in_word).unwrap_or(0);
    let joins = |at: usize, c: char| matches!(c, '-' | '_' | '&' | '.' | '/' | ',') && words.contains(&at);
    symbols.char_indices().filter(|&(at, c)| !joins(at, c)).map(|(_, c)| c.to_ascii_lowercase()).collect()
}

#[cfg(any(test, feature = "page"))]
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    essence(a) == essence(b)
}

/// Each name, with its spelling.
fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = NAMES.lines().filter_map(|line| line.split_once('='));
    lines.flat_map(|(names, spelling)| names.split(';').map(move |name| (name, spelling)))
}

/// An exact match comes first, since a few names differ only in case or spaces.
pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let wanted = essence(name);
    let initial = wanted.bytes().next();
    let mut found = None;
    for (known, spelling) in all() {
        if known == name {
            return Some(spelling);
        }
        let may_match = found.is_none() && known.bytes().next().map(|b| b.to_ascii_lowercase()) == initial;
        if may_match && essence(known) == wanted {
            found = Some(spelling);
        }
    }
    found
}
