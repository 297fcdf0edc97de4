//! Generations: a cell that does not survive ages through the higher states before it is gone.
//! Only state 1 counts as a neighbour, and only state 0 can give birth.

use std::fmt;

use super::life_like::square_of;
use super::spelling::{Mistake, SPLIT_NUMBER};
use super::{Behaviour, Family, LifeLike, Neighbours, State, Transition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Generations {
    /// Without B0.
    pub base: LifeLike,
    /// From 3 to 256.
    pub states: u16,
}

impl Generations {
    /// `None` if `body`, which is squeezed, gives no number of states. With two, it is its base rule.
    pub(super) fn parse(body: &str) -> Option<Result<Family, Mistake>> {
        let (base, states) = split(body)?;
        if states.contains(' ') {
            return Some(Err(Mistake::Invalid(SPLIT_NUMBER.into())));
        }
        Some(LifeLike::parse(&base).map(LifeLike::in_other_reading).and_then(|base| match states.parse() {
            Ok(2) => Ok(Family::LifeLike(base)),
            Ok(3..=256) if base.table.lives(0) => Err(Mistake::NotBuilt("a Generations rule with B0")),
            Ok(states @ 3..=256) => Ok(Family::Generations(Self { base, states })),
            _ => Err(Mistake::Invalid("the number of states is from 2 to 256".into())),
        }))
    }
}

/// The spelling of the two-state rule, and the digits of the number of states.
fn split(body: &str) -> Option<(String, &str)> {
    let separators = LifeLike::SEPARATORS;
    let (before, after) = match body.strip_prefix(['g', 'G']) {
        Some(after) => ("", after),
        None => body.rsplit_once(separators).filter(|(before, _)| has_both_sides(before))?,
    };
    let after =
        if before.is_empty() { after } else { after.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(after) };
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let states = &after[..after.len() - rest.len()];
    let base = match rest {
        _ if before.is_empty() => rest.strip_prefix(separators).unwrap_or(rest).into(),
        "" | "h" | "H" | "v" | "V" => format!("{before}{rest}"),
        _ => return None,
    };
    (!states.is_empty()).then_some((base, states))
}

/// Whether a slash and a number after this would be a third part, and not birth or survival.
fn has_both_sides(text: &str) -> bool {
    let has_both_letters = text.contains(['b', 'B']) && text.contains(['s', 'S']);
    has_both_letters || text.contains(LifeLike::SEPARATORS) || LifeLike::from_map(text).is_some()
}

impl Behaviour for Generations {
    fn states(&self) -> usize {
        self.states.into()
    }

    fn is_hexagonal(&self) -> bool {
        self.base.is_hexagonal()
    }
}

impl Transition for Generations {
    fn next(&self, cells: Neighbours) -> State {
        match cells[4] {
            0 | 1 if self.base.table.lives(square_of(cells, |state| state == 1)) => 1,
            0 => 0,
            state => ((u16::from(state) + 1) % self.states) as State,
        }
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { base, states } = self;
        match base.conditions() {
            Some([birth, survival]) => {
                write!(f, "{survival}/{birth}/{states}{}", base.neighbourhood.suffix())
            }
            None => write!(f, "{}/{states}", base.in_other_reading()),
        }
    }
}
