//! What an export leaves out, and what Golly will make of it.

use super::{Format, Pattern};
use crate::geometry::{Cell, Rect};
use crate::rule::{Family, Rule};

/// Golly breaks a longer line of a picture in two.
const LONGEST_ROW_IN_GOLLY: u64 = 20_000;

impl Pattern {
    /// A sentence naming what this pattern has that `format` cannot hold, if there is anything.
    pub fn export_warning(&self, format: Format) -> Option<String> {
        if matches!(format, Format::Rle | Format::Macrocell) {
            return None;
        }
        let loses_words = format != Format::Plaintext;
        let is_placed = self.envelope().is_some_and(|cells| cells.corner() != Cell::default());
        let states = if self.rule.has_marks() { "marks" } else { "states above 1" };
        let all = [
            (states, self.cells.planes().len() > 1),
            ("rule", self.rule != Rule::LIFE),
            ("generation", self.generation != 0),
            ("position", is_placed && format != Format::Life106),
            ("name", loses_words && self.name().is_some()),
            ("author", loses_words && self.author().is_some()),
            ("comments", loses_words && self.comments().next().is_some()),
        ];
        let lost: Vec<&str> = all.into_iter().filter_map(|(what, is_lost)| is_lost.then_some(what)).collect();
        let list = match lost.split_last()? {
            (only, []) => (*only).to_owned(),
            (last, others) => format!("{} or {last}", others.join(", ")),
        };
        Some(format!("this format cannot hold the {list}; RLE and macrocell can"))
    }

    /// All that a user should know of an export, as sentences: the [`Pattern::export_warning`], a rule file
    /// that must go with it, and whether Golly will misread or refuse it.
    pub fn export_warnings(&self, format: Format) -> Vec<String> {
        let needs_file = format == Format::Macrocell && self.rule.file().is_some();
        let rule_file = needs_file.then(|| {
            format!(
                "a macrocell file opens only with {}.rule at hand; RLE carries the rule",
                self.rule.behaviour()
            )
        });
        let in_golly = self.trouble_in_golly(format).map(String::from);
        [self.export_warning(format), rule_file, in_golly].into_iter().flatten().collect()
    }

    fn trouble_in_golly(&self, format: Format) -> Option<&'static str> {
        const WRAPS: &str = "Golly will wrap this file's coordinates, which pass ±2^31; macrocell keeps them";
        let wraps = |cells: Rect| {
            [cells.left, cells.top, cells.right, cells.bottom].iter().any(|&n| i32::try_from(n).is_err())
        };
        match format {
            Format::Rle | Format::Macrocell if self.rule.is_foreign_to_golly() => {
                Some("Golly will refuse this file, since it lacks the notation of the rule")
            }
            Format::Rle if self.extent().is_some_and(wraps) => Some(WRAPS),
            Format::Life106 if self.envelope().is_some_and(wraps) => Some(WRAPS),
            Format::Plaintext
                if self.envelope().is_some_and(|cells| cells.width() >= LONGEST_ROW_IN_GOLLY) =>
            {
                Some("Golly will wrap this file's rows, which reach 20,000 cells; RLE keeps them")
            }
            Format::Macrocell if matches!(self.rule.family, Family::Ranged(_)) => {
                Some("Golly will refuse a macrocell file under a Larger than Life rule; it takes RLE")
            }
            Format::Macrocell if self.rule.alternates() => {
                Some("Golly will refuse a macrocell file under an alternating B0 rule; it takes RLE")
            }
            _ => None,
        }
    }
}
