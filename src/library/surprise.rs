//! "Surprise me": a random rule that is worth watching.
//!
//! Most random rules die, freeze or boil into noise within a few generations. So each one is tried on a
//! small soup, and the first that does none of these is taken.

use fastrand::Rng;

use super::presets::{FULL_SIZE, with_notes};
use crate::engine::{Budget, Universe};
use crate::error::Result;
use crate::pattern::Pattern;

const MOST_TRIALS: usize = 300;
const TRIAL_SIZE: (u64, u64) = (48, 48);
const TRIAL_GENERATIONS: u64 = 60;

/// A soup under the rule.
pub(crate) fn surprise(seed: u64) -> Result<Pattern> {
    let mut random = Rng::with_seed(seed);
    // The kind is drawn once, or the kinds that pass most easily would crowd out the rest.
    let kind = random.u8(..8);
    let mut rule = String::new();
    for _ in 0..MOST_TRIALS {
        rule = match kind {
            0..3 => by_counts(&mut random, 8, 2, ""),
            3..6 => by_counts(&mut random, 8, 12, ""),
            6 => by_counts(&mut random, 6, 6, "H"),
            _ => by_spans(&mut random),
        };
        if is_lively(&soup(&rule, TRIAL_SIZE, seed)?)? {
            break;
        }
    }
    Ok(with_notes(soup(&rule, FULL_SIZE, seed)?, "A surprise", "A rule drawn at random."))
}

fn by_counts(random: &mut Rng, neighbours: u8, most_states: u8, suffix: &str) -> String {
    let mut counts = |least| -> String {
        (least..=neighbours).filter(|_| random.u8(..5) < 2).map(|count| char::from(b'0' + count)).collect()
    };
    // Birth on one neighbour floods the grid.
    let (birth, survival) = (counts(2), counts(0));
    format!("{survival}/{birth}/{}{suffix}", random.u8(most_states.min(3)..=most_states))
}

/// Near the proportions of Life and of Bosco's Rule.
fn by_spans(random: &mut Rng) -> String {
    let range = random.u32(2..=5);
    let mut share = |percent| (2 * range + 1).pow(2) * random.u32(percent) / 100;
    let (survival, birth) = ([share(20..36), share(40..60)], [share(24..34), share(34..46)]);
    format!("R{range},C0,M1,S{}..{},B{}..{},NM", survival[0], survival[1], birth[0], birth[1])
}

fn soup(rule: &str, (width, height): (u64, u64), seed: u64) -> Result<Pattern> {
    Ok(Pattern::random(width, height, 0.4, seed)?.with_rule(format!("{rule}:T{width},{height}").parse()?))
}

/// Whether some of the cells are still changing, and there is room to see them. Blinking does not count.
fn is_lively(soup: &Pattern) -> Result<bool> {
    let area = soup.rule().bounds();
    let mut universe = Universe::default();
    universe.load(soup)?;
    let mut after = |generations| {
        _ = universe.advance(generations, Budget::unlimited());
        universe.read_states(area.left, area.top, area.width() as u32, area.height() as u32)
    };
    let (earlier, later) = (after(TRIAL_GENERATIONS)?, after(12)?);
    let changed = earlier.iter().zip(&later).filter(|(a, b)| a != b).count();
    let alive = later.iter().filter(|&&state| state == 1).count();
    let [changed, alive] = [changed, alive].map(|count| 100 * count / later.len());
    Ok((8..30).contains(&changed) && alive < 40)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn death_stillness_and_noise_are_not_lively() {
        let judge = |rule| is_lively(&soup(rule, TRIAL_SIZE, 1).unwrap()).unwrap();
        assert_eq!(
            ["B8/S8", "B3/S012345678", "B1357/S1357", "B3/S23"].map(judge),
            [false, false, false, true]
        );
    }

    #[test]
    fn surprises_differ_and_are_lively_at_full_size() {
        let soups: Vec<_> = (0..16).map(|seed| surprise(seed).unwrap()).collect();
        let rules: BTreeSet<_> = soups.iter().map(|soup| soup.rule().to_string()).collect();
        // Lively rules are few enough for one to come twice.
        assert!(rules.len() >= 14, "{rules:?}");
        let lively = soups.iter().filter(|soup| is_lively(soup).unwrap()).count();
        assert!(lively >= 12, "{lively} of {rules:?}");
    }
}
