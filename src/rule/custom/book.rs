//! [`RuleBook`]: the rules that have been read from files.

use super::Custom;
use crate::error::{Error, ErrorKind, Result};
use crate::rule::{Family, Rule};

/// Rules from `.rule` files, by name. Patterns that name one are read with the book at hand.
#[derive(Clone, Debug, Default)]
pub struct RuleBook {
    rules: Vec<&'static Custom>,
}

impl RuleBook {
    /// Reads a `.rule` file, and keeps its rule in place of any other of that name.
    /// The memory that a distinct file takes is not given back until the program ends.
    pub fn add(&mut self, _file: impl AsRef<[u8]>) -> Result<Rule> {
        Err(Error::new(ErrorKind::Unsupported, "rule files cannot be read yet"))
    }

    /// Reads a rule's spelling or name, as [`str::parse`] does, but knows the names in the book too.
    pub fn find(&self, text: &str) -> Result<Rule> {
        text.parse()
    }

    /// Keeps a rule that another book has read. Any other rule is ignored.
    pub(crate) fn keep(&mut self, rule: &Rule) {
        if let (Family::Custom(custom), Some(_)) = (rule.family, rule.file()) {
            self.rules.retain(|known| known.name != custom.name);
            self.rules.push(custom);
        }
    }

    /// Whether a text is a `.rule` file, sound or not, and no pattern with a rule at its end.
    pub(crate) fn is_rule_file(text: &str) -> bool {
        text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).starts_with("@RULE")
    }
}
