//! Reads the pattern that a command is given, with the rule files that it needs.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use lifeboard::{Bundle, Pattern, Rule, RuleBook};

use crate::args::{InputArgs, bad_usage};
use crate::folders::Folders;
use crate::{Failure, failure_at, is_standard_stream, warn};

/// No more than it takes for the library to see that a file is too large.
pub fn contents(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(Pattern::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// With `--rule`, the pattern is put under that, and its own is not needed.
pub fn read(path: Option<&Path>, args: &InputArgs) -> Result<Pattern, Failure> {
    if path.is_none() && io::stdin().is_terminal() {
        bad_usage("give a pattern file, or - to read one from standard input");
    }
    let path = path.filter(|path| !is_standard_stream(path));
    let in_file = |failure: Failure| failure_at(path.unwrap_or(Path::new("standard input")), &failure);
    let folders = Folders::new(path, &args.rules)?;

    let mut book = RuleBook::default();
    let bundle = read_bundle(path, &mut book).map_err(in_file)?;
    let index = pick(&bundle, args.pick.as_deref()).map_err(in_file)?;
    let rule = args.rule.as_deref().map(|name| find_rule(name, &book, &folders)).transpose()?;
    let pattern = bundle.open_fetching(index, &book, rule, &|name| folders.rule_file(name));
    let pattern = pattern.map_err(|error| in_file(folders.with_advice(error)))?;
    bundle.warnings().for_each(|warning| warn(&warning));
    Ok(rule.into_iter().fold(pattern, Pattern::with_rule))
}

fn read_bundle(path: Option<&Path>, book: &mut RuleBook) -> Result<Bundle, Failure> {
    let bytes = match path {
        Some(path) => contents(File::open(path)?)?,
        None => contents(io::stdin())?,
    };
    Ok(Bundle::read(vec![(String::new(), bytes)], book)?)
}

pub fn find_rule(name: &str, book: &RuleBook, folders: &Folders) -> Result<Rule, Failure> {
    book.find_fetching(name, &|name| folders.rule_file(name)).map_err(|error| folders.with_advice(error))
}

/// A name may be given whole, or without some of its folders.
fn pick(bundle: &Bundle, wanted: Option<&str>) -> Result<usize, Failure> {
    let names: Vec<String> = bundle.names().map(printable).collect();
    if names.is_empty() {
        return Err("not a pattern but a rule; put its .rule file beside a pattern that names it".into());
    }
    if wanted.is_some() && names == [""] {
        return Err("--pick chooses among the patterns of a zip, and this is not one".into());
    }
    let is_match = |name: &str| wanted.is_none_or(|wanted| Path::new(name).ends_with(wanted));
    let matches: Vec<usize> = (0..names.len()).filter(|&index| is_match(&names[index])).collect();
    let exact = names.iter().position(|name| Some(name.as_str()) == wanted);
    let fault = match (exact, &matches[..]) {
        (Some(index), _) | (None, &[index]) => return Ok(index),
        (None, []) => "none of its patterns has that name".into(),
        (None, several) => format!("there are {} patterns to pick from", several.len()),
    };
    Err(format!("{fault}; add --pick with one of these:\n  {}", names.join("\n  ")).into())
}

/// With nothing that a terminal would obey.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "�")
}
