//! [`RuleBook`]: the rules that have been read from files.

use super::{Custom, file};
use crate::error::{Result, quoted};
use crate::rule::{Family, Grid, Rule};

/// Rules from `.rule` files, by name. Patterns that name one are read with the book at hand.
///
/// ```
/// let mut book = lifeboard::RuleBook::default();
/// book.add("@RULE Drift\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101\n1000")?;
/// assert_eq!(book.find("Drift:T40")?.to_string(), "Drift:T40,40");
/// assert_eq!(book.find("Flow").unwrap_err().missing_rule(), Some("Flow"));
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct RuleBook {
    rules: Vec<&'static Custom>,
}

impl RuleBook {
    /// Reads a `.rule` file, and keeps its rule in place of any other of that name.
    /// The memory that a distinct file takes is not given back until the program ends.
    ///
    /// A file for `Life`, `LifeHistory`, `LifeSuper`, `tlife` or `JustFriends` gives the built-in rule,
    /// and is not kept.
    pub fn add(&mut self, file: impl AsRef<[u8]>) -> Result<Rule> {
        let rule = file::read(file.as_ref())?;
        self.keep(&rule);
        Ok(rule)
    }

    /// Reads a rule's spelling or name, as [`str::parse`] does, but looks in the book first.
    /// Letter case matters only between names that differ in nothing else.
    pub fn find(&self, text: &str) -> Result<Rule> {
        let (name, grid) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim();
        let alike = self.rules.iter().filter(|rule| rule.name.eq_ignore_ascii_case(name));
        let Some(custom) = alike.max_by_key(|rule| rule.name == name) else {
            return text.parse();
        };
        let grid = Grid::parse(grid)
            .map_err(|error| error.about(&format!("invalid rule {}", quoted(text.trim()))))?;
        Ok(Rule { family: Family::Custom(custom), grid })
    }

    /// The rules in the book, from the first that was added to the last.
    pub(crate) fn rules(&self) -> impl Iterator<Item = Rule> + '_ {
        self.rules.iter().map(|&custom| custom.into())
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
        file::heading(text).is_some()
    }
}

impl From<&'static Custom> for Rule {
    fn from(custom: &'static Custom) -> Self {
        Self { family: Family::Custom(custom), grid: None }
    }
}
