//! Takes cells from one rule to another, by a change of rule or a paste, and says what they lose.

use super::Controller;
use crate::error::Result;
use crate::protocol::Source;
use crate::rule::{Family, Rule};

/// The rule that a History or Super rule adds its marks to. Any other stays as it is.
fn unmarked(rule: &Rule) -> Rule {
    match rule.family {
        Family::Marked(marked) => Rule { family: Family::LifeLike(marked.base), ..*rule },
        _ => *rule,
    }
}

impl Controller<'_> {
    pub(super) fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule != *self.document.universe().rule() {
            let mut pattern = self.document.pattern();
            let mut warnings = Vec::new();
            let plain = unmarked(pattern.rule());
            if plain != *pattern.rule() && !rule.has_marks() && !rule.is_table() {
                pattern = pattern.with_rule(plain);
                if pattern.warnings.pop().is_some() {
                    warnings.push("only the live cells are kept, and Undo brings back the marks".into());
                }
            }
            pattern = pattern.with_rule(rule);
            warnings.append(&mut pattern.warnings);
            self.document.commit(pattern, self.editor.selection())?;
            self.editor.select(&self.document, self.editor.selected_area());
            self.pass_on(warnings);
        }
        Ok(())
    }

    /// Gives its warnings.
    pub(super) fn raise_ghost(&mut self, source: Source, bytes: Vec<u8>) -> Result<Vec<String>> {
        let mut pattern = self.fetch(source, bytes)?.pattern;
        let mut warnings = std::mem::take(&mut pattern.warnings);
        let (theirs, ours) = (*pattern.rule(), *self.document.universe().rule());
        let ghost = self.editor.raise_ghost(pattern, &self.document)?;
        let has_lost_states = ghost.has_lost_states();
        // A pattern that names no grid is at home on any, and a plain one where its history is tracked.
        let is_same_law = theirs.family == ours.family || theirs.family == unmarked(&ours).family;
        if !is_same_law || theirs.grid.is_some() && theirs.grid != ours.grid {
            let is_namesake = theirs.to_string() == ours.to_string();
            let ours = if is_namesake { "another rule of that name".into() } else { ours.to_string() };
            warnings.push(format!("this pattern is for {theirs}, but the board runs {ours}"));
        }
        if has_lost_states && theirs.has_marks() && !ours.has_marks() && !ours.is_table() {
            warnings.push("only its live cells are pasted, and “Open instead” keeps the marks".into());
        } else if has_lost_states {
            warnings.push("cells in states that the board lacks are pasted as plainly alive or dead".into());
        }
        Ok(warnings)
    }
}
