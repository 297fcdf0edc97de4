//! [`Bundle`]: the patterns and rules in a zip, or in several files that are opened together.

use std::borrow::Cow;

use super::rules::{Fetch, Rules};
use super::surroundings::pattern_below_rule;
use super::{Pattern, gzip, recognise, zip};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::rule::{Family, Rule, RuleBook};

/// Each takes time to compile, and memory that is not given back.
const MOST_RULES: usize = 500;
/// A short table can expand a long way, so all together may take only as much as this many of the largest.
const MOST_FULL_TABLES: f64 = 4.0;

/// Scripts, pages, pictures and what goes with old rules. Some have an RLE in them, and are still no pattern.
const PASSED_OVER: &str =
    "lua py pl js sh bat html htm css png gif jpg jpeg bmp svg pdf icons colors table tree";
/// These are listed unseen, so that a faulty one is not silently left out.
const PATTERNS: &str = "rle mc mcl cells lif life l gz";

/// The pattern files among some files, each of which may be a zip or be gzipped.
///
/// ```
/// use lifeboard::{Bundle, RuleBook};
///
/// let files = [("glider.rle", "bo$2bo$3o!"), ("show.lua", "g.show('hello')"), ("blinker.txt", "3o!")];
/// let mut book = RuleBook::default();
/// let bundle = Bundle::read(files.map(|(name, text)| (name.into(), text.into())).into(), &mut book)?;
/// assert!(bundle.names().eq(["glider.rle", "blinker.txt"]));
/// assert_eq!(bundle.open(1, &book, None)?.population(), 3);
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Default)]
pub struct Bundle {
    patterns: Vec<File>,
    rules: Vec<Rule>,
    /// Why rule files were refused, with their names.
    faults: Vec<(String, Error)>,
}

/// A name and the contents.
type File = (String, Vec<u8>);

impl std::fmt::Debug for Bundle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

impl Bundle {
    /// Lists the patterns among `files`, each a name and its contents, and adds the rule files to `book`.
    ///
    /// Scripts, pictures, prose and `__MACOSX` are passed over, but a lone file is taken for a pattern
    /// unless it is a zip or a rule. It is an error if there is neither a pattern nor a sound rule, or if all
    /// together unpack to more than [`Pattern::MAX_FILE_BYTES`].
    pub fn read(files: Vec<(String, Vec<u8>)>, book: &mut RuleBook) -> Result<Self> {
        let is_alone = files.len() == 1;
        let mut room = Pattern::MAX_FILE_BYTES as u64;
        let mut bundle = Self::default();
        let mut rule_files = Vec::new();
        for (name, bytes) in files.into_iter().filter(|(name, _)| is_alone || is_wanted(name)) {
            let about_it = |error: Error| if is_alone { error } else { error.about(&quoted(&name)) };
            recognise::check_size(&bytes).map_err(about_it)?;
            let bytes = match gzip::unpack(&bytes).map_err(about_it)? {
                Cow::Owned(unpacked) => unpacked,
                Cow::Borrowed(_) => bytes,
            };
            if zip::is_zip(&bytes) {
                for file in zip::unpack(&bytes, is_wanted, &mut room).map_err(about_it)? {
                    bundle.sort(file, false, &mut rule_files);
                }
            } else {
                room = room.checked_sub(bytes.len() as u64).ok_or_else(gzip::too_large_unpacked)?;
                bundle.sort((name, bytes), is_alone, &mut rule_files);
            }
        }
        bundle.compile(rule_files)?;
        if bundle.patterns.is_empty() && bundle.rules.is_empty() {
            return Err(bundle.faults.pop().map_or_else(no_pattern, |(_, fault)| fault));
        }
        bundle.rules.iter().for_each(|rule| book.keep(rule));
        Ok(bundle)
    }

    fn sort(&mut self, file: File, is_alone: bool, rule_files: &mut Vec<File>) {
        let (name, text) = (&file.0, String::from_utf8_lossy(&file.1));
        if RuleBook::is_rule_file(&text) && !has_extension(name, "rule") {
            let (name, mut rule) = file;
            let pattern = pattern_below_rule(&rule).map(|start| rule.split_off(start));
            self.patterns.extend(pattern.map(|pattern| (name.clone(), pattern)));
            rule_files.push((name, rule));
        } else if has_extension(name, "rule")
            && (RuleBook::is_rule_file(&text) || !recognise::is_pattern(&text))
        {
            rule_files.push(file);
        } else if is_alone || has_extension(name, PATTERNS) || recognise::is_pattern(&text) {
            self.patterns.push(file);
        }
    }

    fn compile(&mut self, files: Vec<File>) -> Result<()> {
        if files.len() > MOST_RULES {
            return Err(Error::new(ErrorKind::TooLarge, "too many rule files at once: the limit is 500"));
        }
        let mut full_tables = 0.0;
        // A `.rule` file comes last, to take the place of a stray copy under another extension.
        for is_named_so in [false, true] {
            for (name, bytes) in files.iter().filter(|(name, _)| has_extension(name, "rule") == is_named_so) {
                let outcome = RuleBook::default().add(bytes);
                full_tables += share_of_limit(&outcome);
                if full_tables > MOST_FULL_TABLES {
                    let cause = "the rule tables are too large together; open fewer at a time";
                    return Err(Error::new(ErrorKind::TooLarge, cause));
                }
                match outcome {
                    Ok(rule) => {
                        self.rules.retain(|earlier| earlier.to_string() != rule.to_string());
                        self.rules.push(rule);
                    }
                    Err(fault) if name.is_empty() => self.faults.push((String::new(), fault)),
                    Err(fault) => self.faults.push((name.clone(), fault.within(name))),
                }
            }
        }
        Ok(())
    }

    /// The names of the patterns, in the order in which they came. One from a zip has its folders, with `/`.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.patterns.iter().map(|(name, _)| name.as_str())
    }

    /// The rules that were added to the book.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Why other rule files were not, as sentences for the user.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.faults.iter().map(|(_, fault)| fault.to_string())
    }

    /// Reads the pattern at `index` among the [names](Self::names).
    ///
    /// If the rule that it names is missing or cannot be run, `stand_in` takes its place, on the file's grid
    /// and with a warning. States keep their numbers, and any that it lacks become 1.
    pub fn open(&self, index: usize, book: &RuleBook, stand_in: Option<Rule>) -> Result<Pattern> {
        self.open_fetching(index, book, stand_in, &|_| None)
    }

    /// As [`Bundle::open`], but the rule is found by [`RuleBook::find_fetching`].
    pub fn open_fetching(
        &self,
        index: usize,
        book: &RuleBook,
        stand_in: Option<Rule>,
        fetch: Fetch<'_>,
    ) -> Result<Pattern> {
        let mut rules = Rules::new(book, stand_in);
        rules.fetch = fetch;
        let (_, file) = self.patterns.get(index).ok_or_else(no_pattern)?;
        recognise::read_one(&gzip::unpack(file)?, &rules).map_err(|error| {
            let is_needed = |name: &str| error.missing_rule().is_some_and(|rule| stem(name) == rule);
            self.faults
                .iter()
                .find(|(name, _)| is_needed(name))
                .map_or(error.clone(), |(_, fault)| fault.clone())
        })
    }

    /// As [`Bundle::open`], if there is just one pattern. If there are more, the error names some.
    pub(super) fn open_only(&self, book: &RuleBook) -> Result<Pattern> {
        const MOST_NAMED: usize = 4;
        let count = self.patterns.len();
        if count <= 1 {
            return self.open(0, book, None);
        }
        let names: Vec<_> = self.names().take(MOST_NAMED).map(|name| quoted(last_part(name))).collect();
        let (names, more) = (names.join(", "), if count > MOST_NAMED { ", …" } else { "" });
        Err(Error::invalid(format!("there are {count} patterns to pick from: {names}{more}")))
    }
}

fn share_of_limit(compiled: &Result<Rule>) -> f64 {
    match compiled {
        Ok(Rule { family: Family::Custom(rule), .. }) => rule.share_of_limit(),
        Err(error) if error.kind() == ErrorKind::TooLarge => 1.0,
        _ => 0.0,
    }
}

fn no_pattern() -> Error {
    Error::new(
        ErrorKind::NotAPattern,
        "not a pattern: there is none among these files, and scripts are not run",
    )
}

fn is_wanted(path: &str) -> bool {
    let is_hidden = path.split('/').any(|part| part == "__MACOSX") || last_part(path).starts_with('.');
    !is_hidden && !has_extension(path, PASSED_OVER)
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn stem(path: &str) -> &str {
    last_part(path).rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// `extensions` are parted by spaces.
fn has_extension(name: &str, extensions: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| extensions.split(' ').any(|one| one.eq_ignore_ascii_case(own)))
}
