//! A rule as it is typed: a name or a spelling, and perhaps a grid after a colon.

use crate::error::Result;
use crate::rule::{Grid, Rule};

/// The name and the grid, which may be empty.
pub(crate) fn split(text: &str) -> (&str, &str) {
    text.split_once(':').unwrap_or((text, ""))
}

pub(crate) fn name_of(text: &str) -> &str {
    split(text).0
}

/// Finds the mistakes that the worker would, if it has the rule files that are named.
pub(crate) fn check(text: &str, rule_files: &[String]) -> Result<()> {
    let (name, grid) = split(text);
    if rule_files.iter().any(|known| known.eq_ignore_ascii_case(name.trim())) {
        Grid::parse(grid).map(drop)
    } else {
        text.parse::<Rule>().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn a_name_must_be_known_and_a_grid_sound() {
        let texts = ["HighLife", " drift:T9", "hilife", "Drift:Q9", "B9"];
        assert_eq!(
            texts.map(|text| check(text, &["Drift".into()]).is_ok()),
            [true, true, false, false, false]
        );
    }
}
