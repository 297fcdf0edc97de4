//! The files that the user brings: which of them opens, what is left to pick from, and what waits for a rule.

use std::rc::Rc;

use super::outbox::Outbox;
use super::rule_files::RuleFiles;
use crate::error::{Error, Result};
use crate::pattern::{Bundle, Pattern};
use crate::protocol::Delivery;
use crate::rule::RuleBook;

/// They are shown as one message.
const MOST_WARNINGS: usize = 3;

#[derive(Default)]
pub(super) struct Inbox {
    pub rules: RuleFiles,
    /// Each has its name. They are about to be opened together.
    attached: Vec<(String, Vec<u8>)>,
    /// The last files that had several patterns.
    listed: Rc<Bundle>,
    waiting: Option<Waiting>,
}

/// A pattern whose rule is missing.
struct Waiting {
    bundle: Rc<Bundle>,
    index: usize,
    rule: String,
}

pub(super) enum Arrival {
    Pattern(Pattern),
    /// There is none to open, or more than one.
    Other(Delivery),
}

impl Inbox {
    pub fn attach(&mut self, name: String, file: Vec<u8>) {
        self.attached.push((name, file));
    }

    /// Reads what was attached. `book` has rules that come before the stored ones.
    pub fn unpack(&mut self, mut book: RuleBook, outbox: &mut Outbox) -> Result<Arrival> {
        let bundle = Rc::new(Bundle::read(std::mem::take(&mut self.attached), &mut book)?);
        let mut warnings: Vec<String> = bundle.warnings().collect();
        let mut rules = Vec::new();
        for rule in bundle.rules() {
            if self.rules.keep(rule, outbox) {
                warnings.push(format!("{rule} replaces an earlier rule of that name"));
            }
            rules.push(rule.to_string());
        }
        if warnings.len() > MOST_WARNINGS {
            let rest = warnings.drain(MOST_WARNINGS - 1..).count();
            warnings.push(format!("{rest} more rules are faulty or replace others"));
        }
        let patterns: Vec<String> = bundle.names().map(String::from).collect();
        let is_supplied = |waiting: &mut Waiting| {
            patterns.is_empty() && rules.iter().any(|rule| rule.eq_ignore_ascii_case(&waiting.rule))
        };
        let (bundle, index) = match self.waiting.take_if(is_supplied) {
            Some(waiting) => (waiting.bundle, waiting.index),
            None if patterns.len() == 1 => (bundle, 0),
            None => {
                if !patterns.is_empty() {
                    self.listed = bundle;
                }
                let awaited =
                    self.waiting.as_ref().filter(|_| patterns.is_empty()).map(|waiting| waiting.rule.clone());
                return Ok(Arrival::Other(Delivery { patterns, rules, awaited, warnings }));
            }
        };
        let mut pattern = self.open(bundle, index, &book, outbox)?;
        pattern.warnings.append(&mut warnings);
        Ok(Arrival::Pattern(pattern))
    }

    /// As [`Inbox::unpack`], where nothing but a pattern will do.
    pub fn unpack_pattern(&mut self, book: RuleBook, outbox: &mut Outbox) -> Result<Pattern> {
        match self.unpack(book, outbox)? {
            Arrival::Pattern(pattern) => Ok(pattern),
            Arrival::Other(_) => Err(Error::invalid("that is not one pattern")),
        }
    }

    pub fn pick(&mut self, index: usize, book: &RuleBook, outbox: &mut Outbox) -> Result<Pattern> {
        self.open(self.listed.clone(), index, book, outbox)
    }

    /// Once the user has gone on to another board, a rule that arrives must not take them away from it.
    pub fn stop_waiting(&mut self) {
        self.waiting = None;
    }

    fn open(
        &mut self,
        bundle: Rc<Bundle>,
        index: usize,
        book: &RuleBook,
        outbox: &mut Outbox,
    ) -> Result<Pattern> {
        let opened = bundle.open_fetching(index, book, None, &|name| self.rules.file_of(name));
        match &opened {
            Ok(pattern) => self.rules.keep_if_new(pattern.rule(), outbox),
            Err(error) => {
                if let Some(rule) = error.missing_rule() {
                    self.waiting = Some(Waiting { bundle, index, rule: rule.into() });
                }
            }
        }
        opened
    }
}
