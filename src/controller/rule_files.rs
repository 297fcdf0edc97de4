//! The `.rule` files that the user has brought. Each stays text until a pattern names it.

use std::collections::BTreeMap;

use super::outbox::Outbox;
use crate::error::{Error, Result};
use crate::protocol::Report;
use crate::rule::{Rule, RuleBook};

/// By the name of the rule. The page stores them, and gives them to each new worker.
#[derive(Default)]
pub(super) struct RuleFiles(BTreeMap<String, Vec<u8>>);

impl RuleFiles {
    pub fn learn(&mut self, name: String, file: Vec<u8>) {
        self.0.insert(name, file);
    }

    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// Has the page store the rule's file, if it has one. Returns whether that replaced a different one.
    pub fn keep(&mut self, rule: &Rule, outbox: &mut Outbox) -> bool {
        let Some(file) = rule.file().map(str::as_bytes) else { return false };
        let name = rule.behaviour().to_string();
        outbox.send(Report::RuleFile(name.clone()), file.into());
        self.0.insert(name, file.into()).is_some_and(|earlier| earlier != file)
    }

    /// For a rule that merely came along with a pattern, which must not displace one of the user's.
    pub fn keep_if_new(&mut self, rule: &Rule, outbox: &mut Outbox) {
        if self.file_of(&rule.behaviour().to_string()).is_none() {
            self.keep(rule, outbox);
        }
    }

    /// The file's name and text, as [`RuleBook::find_fetching`] wants them.
    pub fn file_of(&self, name: &str) -> Option<(String, Vec<u8>)> {
        let alike = || self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, file) = self.0.get_key_value(name).or_else(alike)?;
        Some((format!("{name}.rule"), file.clone()))
    }

    /// The board's own rule comes first, so that a change of grid changes nothing else.
    pub fn find(&self, text: &str, on_board: &Rule) -> Result<Rule> {
        book_with(on_board).find_fetching(text, &|name| self.file_of(name))
    }

    /// The rule as its file now has it, on the board's grid.
    pub fn find_afresh(&self, name: &str, on_board: &Rule) -> Result<Rule> {
        self.file_of(name).ok_or_else(|| Error::unknown_rule(name))?;
        self.find(name, &Rule::LIFE)?.on_grid(on_board.grid)
    }

    /// What a pattern that is opened may need besides these files: a saved board's rule need not be here.
    pub fn book_beside(&self, on_board: &Rule) -> RuleBook {
        match self.file_of(&on_board.behaviour().to_string()) {
            Some(_) => RuleBook::default(),
            None => book_with(on_board),
        }
    }
}

pub(super) fn book_with(rule: &Rule) -> RuleBook {
    let mut book = RuleBook::default();
    book.keep(rule);
    book
}
