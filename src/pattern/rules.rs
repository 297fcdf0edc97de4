//! Where a reader gets the rule that its file names.

use std::cell::OnceCell;

use super::Pattern;
use crate::error::{Error, Result, quoted};
use crate::rule::{Grid, Rule, RuleBook, State};

/// As many as a cell can have.
pub(super) const ALL_STATES: usize = State::MAX as usize + 1;

/// Given the name of a rule, gives the name and the contents of its file.
pub(super) type Fetch<'a> = &'a dyn Fn(&str) -> Option<(String, Vec<u8>)>;

impl RuleBook {
    /// As [`RuleBook::find`], but for a name that is not in the book, `fetch` is asked for the name and the
    /// contents of its `.rule` file. That comes before a built-in rule, and is not added to the book.
    ///
    /// The name may be any text from a pattern, so check it before using it as a path.
    pub fn find_fetching(&self, text: &str, fetch: Fetch<'_>) -> Result<Rule> {
        let name = text.split(':').next().unwrap_or(text).trim();
        let is_named_so = |rule: Rule| rule.to_string().eq_ignore_ascii_case(name);
        let file = if self.rules().any(is_named_so) { None } else { fetch(name) };
        let Some((file_name, bytes)) = file else { return self.find(text) };
        let mut book = Self::default();
        let rule = book.add(bytes).map_err(|fault| fault.within(&file_name))?;
        if rule.file().is_some() && !is_named_so(rule) {
            let cause = format!("it holds the rule {}, not {}", quoted(&rule.to_string()), quoted(name));
            return Err(Error::invalid(cause).within(&file_name));
        }
        book.find(text)
    }
}

pub(super) struct Rules<'a> {
    pub book: &'a RuleBook,
    pub fetch: Fetch<'a>,
    /// Takes the place of a rule that cannot be had.
    stand_in: Option<Rule>,
    /// The name that it has stood in for.
    replaced: OnceCell<String>,
}

impl<'a> Rules<'a> {
    pub fn new(book: &'a RuleBook, stand_in: Option<Rule>) -> Self {
        Self { book, fetch: &|_| None, stand_in, replaced: OnceCell::new() }
    }

    pub fn find(&self, name: &str) -> Result<Rule> {
        self.or_stand_in(name, self.book.find_fetching(name, self.fetch))
    }

    /// The stand-in takes the file's grid, so that the cells lie where the file puts them.
    pub fn or_stand_in(&self, name: &str, found: Result<Rule>) -> Result<Rule> {
        let (Err(_), Some(stand_in)) = (&found, self.stand_in) else { return found };
        self.replaced.get_or_init(|| quoted(name));
        let grid = name.split_once(':').and_then(|(_, grid)| Grid::parse(grid).ok()?);
        Ok(stand_in.on_grid(grid).unwrap_or(Rule { grid: None, ..stand_in }))
    }

    /// How many states a file may use, if `rule` was found for it.
    pub fn states_under(&self, rule: &Rule) -> usize {
        if self.replaced.get().is_some() { ALL_STATES } else { rule.states() }
    }

    /// If a pattern was read under the stand-in, says so, and leaves it only states that it can have.
    pub fn settle(&self, mut pattern: Pattern) -> Pattern {
        if let Some(name) = self.replaced.get() {
            let rule = Rule { grid: None, ..pattern.rule };
            pattern.warnings.push(format!("the file's rule {name} is not at hand, so it was read as {rule}"));
            let states = rule.states();
            pattern.carry_states(ALL_STATES, &rule, &|state| {
                if usize::from(state) < states { state } else { 1 }
            });
        }
        pattern
    }
}
