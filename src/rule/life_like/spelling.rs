//! Two-state rules to and from text, in any of their notations.

use std::fmt;

use super::{LifeLike, Neighbourhood, Notation, SELF, Table, conditions, map};
use crate::rule::spelling::Mistake;

impl LifeLike {
    /// What may stand between the parts of a rule.
    pub(in crate::rule) const SEPARATORS: [char; 3] = ['/', '_', '\\'];

    /// `body` is squeezed.
    pub(in crate::rule) fn parse(body: &str) -> Result<Self, Mistake> {
        if map::code_of(body).is_some() {
            let why = "MAP is followed by 6, 22 or 86 characters of base 64";
            return Self::from_map(body).ok_or_else(|| Mistake::Invalid(why.into()));
        }
        let body = body.to_ascii_lowercase();
        Self::from_wolfram(&body).unwrap_or_else(|| Self::from_conditions(&body.replace(' ', "")))
    }

    fn from_conditions(body: &str) -> Result<Self, Mistake> {
        let (body, neighbourhood) = match (body.strip_suffix('h'), body.strip_suffix('v')) {
            (Some(body), _) => (body, Neighbourhood::Hexagonal),
            (_, Some(body)) => (body, Neighbourhood::VonNeumann),
            _ => (body, Neighbourhood::Moore),
        };
        let sides = sides(body).ok_or(Mistake::Unknown)?;
        let [birth, survival] = sides.map(|side| conditions::read(&side, neighbourhood));
        let (birth, survival) = (birth.map_err(Mistake::Invalid)?, survival.map_err(Mistake::Invalid)?);
        let table = Table::from_fn(
            |square| if square & SELF == 0 { &birth } else { &survival }[square & neighbourhood.cells()],
        );
        Ok(Self { table, neighbourhood, notation: Notation::Conditions })
    }

    /// What follows the B and the S, unless it is a MAP or a Wolfram rule.
    pub fn conditions(&self) -> Option<[String; 2]> {
        let side = |state| conditions::write(self.neighbourhood, &|square| self.table.lives(square | state));
        (self.notation == Notation::Conditions).then(|| [0, SELF].map(side))
    }

    /// Whether it is spelled like `B2o/S2m34H`.
    pub fn has_hexagonal_letters(&self) -> bool {
        let has_letters = |sides: [String; 2]| sides.concat().contains(['o', 'm', 'p']);
        self.neighbourhood == Neighbourhood::Hexagonal && self.conditions().is_some_and(has_letters)
    }

    pub fn is_wolfram(&self) -> bool {
        matches!(self.notation, Notation::Wolfram(_))
    }
}

/// The birth and the survival conditions. Unless a B or an S says otherwise, survival comes first.
fn sides(body: &str) -> Option<[String; 2]> {
    let (first, second) = match body.split_once(LifeLike::SEPARATORS) {
        Some((first, second)) if !(first.contains('b') && first.contains('s')) => (first, second),
        _ => body.split_at(body.rfind(['b', 's'])?),
    };
    let second = second.strip_suffix(LifeLike::SEPARATORS).unwrap_or(second);
    let is_birth_first = first.contains('b') || second.contains('s');
    let (birth, survival) = if is_birth_first { (first, second) } else { (second, first) };
    let sides = [birth.replacen('b', "", 1), survival.replacen('s', "", 1)];
    // Otherwise any word with a B or an S would be a bad spelling, and not an unknown name.
    sides.iter().all(|side| side.chars().next().is_none_or(|c| c.is_ascii_digit())).then_some(sides)
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.conditions(), self.notation) {
            (Some([birth, survival]), _) => write!(f, "B{birth}/S{survival}{}", self.neighbourhood.suffix()),
            (_, Notation::Wolfram(number)) => write!(f, "W{number}"),
            _ => f.write_str(&self.to_map()),
        }
    }
}
