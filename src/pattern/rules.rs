//! Where a reader gets the rule that its file names.

use std::cell::OnceCell;

use super::Pattern;
use crate::error::{Result, quoted};
use crate::rule::{Rule, RuleBook, State};

/// As many as a cell can have.
pub(super) const ALL_STATES: usize = State::MAX as usize + 1;

pub(super) struct Rules<'a> {
    pub book: &'a RuleBook,
    /// Takes the place of a rule that cannot be had.
    stand_in: Option<Rule>,
    /// The name that it has stood in for.
    replaced: OnceCell<String>,
}

impl<'a> Rules<'a> {
    pub fn new(book: &'a RuleBook, stand_in: Option<Rule>) -> Self {
        Self { book, stand_in, replaced: OnceCell::new() }
    }

    pub fn find(&self, name: &str) -> Result<Rule> {
        self.or_stand_in(name, self.book.find(name))
    }

    /// The stand-in takes the file's grid, so that the cells lie where the file puts them.
    pub fn or_stand_in(&self, name: &str, found: Result<Rule>) -> Result<Rule> {
        let (Err(_), Some(stand_in)) = (&found, self.stand_in) else { return found };
        self.replaced.get_or_init(|| quoted(name));
        let on_grid = name.split_once(':').and_then(|(_, grid)| format!("Life:{grid}").parse::<Rule>().ok());
        Ok(Rule { grid: on_grid.and_then(|rule| rule.grid), ..stand_in })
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
