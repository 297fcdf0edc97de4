//! Birth and survival conditions, to and from text.

use std::fmt;

use super::letters::{letters, orientations};
use super::{FULL, LifeLike, Neighbourhood, SELF, Square, Table};
use crate::error::quoted;
use crate::rule::spelling::Mistake;

impl LifeLike {
    /// `body` is in lower case, without blanks.
    pub(in crate::rule) fn parse(body: &str) -> Result<Self, Mistake> {
        let (body, neighbourhood) = match (body.strip_suffix('h'), body.strip_suffix('v')) {
            (Some(body), _) => (body, Neighbourhood::Hexagonal),
            (_, Some(body)) => (body, Neighbourhood::VonNeumann),
            _ => (&*body, Neighbourhood::Moore),
        };
        let [birth, survival] =
            sides(body).ok_or(Mistake::Unknown)?.map(|side| conditions(side, neighbourhood));
        let (birth, survival) = (birth?, survival?);
        let table = Table::from_fn(
            |square| if square & SELF == 0 { &birth } else { &survival }[square & neighbourhood.cells()],
        );
        Ok(Self { table, neighbourhood })
    }
}

/// The birth and the survival conditions. Without the letters B and S, survival comes first.
fn sides(body: &str) -> Option<[&str; 2]> {
    let separators = ['/', '_', '\\'];
    let sides = match body.chars().next()? {
        'b' => body[1..].split_once('s').or(body[1..].split_once(separators)).unwrap_or((&body[1..], "")),
        's' => body[1..]
            .split_once('b')
            .or(body[1..].split_once(separators))
            .map_or(("", &body[1..]), |(s, b)| (b, s)),
        _ => body.split_once(separators).map(|(survival, birth)| (birth, survival))?,
    };
    let sides = <[&str; 2]>::from(sides).map(|side| side.strip_suffix(separators).unwrap_or(side));
    // Otherwise any word that starts with B or S would be a bad spelling, and not an unknown name.
    sides.iter().all(|side| side.chars().next().is_none_or(|c| c.is_ascii_digit())).then_some(sides)
}

/// Which arrangements of neighbours meet one side's conditions.
fn conditions(side: &str, neighbourhood: Neighbourhood) -> Result<[bool; FULL + 1], Mistake> {
    let invalid = |why: String| Err(Mistake::Invalid(why));
    let mut meets = [false; FULL + 1];
    let mut rest = side;
    while let Some(count) = rest.chars().next().and_then(|c| c.to_digit(10)) {
        let shapes;
        (shapes, rest) =
            rest[1..].split_at(rest[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len() - 1));
        let most = neighbourhood.cells().count_ones();
        if count > most {
            return invalid(format!("a cell has only {most} neighbours, so it cannot have {count}"));
        }
        if !shapes.is_empty() && neighbourhood != Neighbourhood::Moore {
            return Err(Mistake::OtherFamily("an isotropic rule on fewer than eight neighbours"));
        }
        let (chosen, is_inverted) =
            shapes.strip_prefix('-').map_or((shapes, shapes.is_empty()), |chosen| (chosen, true));
        if shapes == "-" {
            return invalid(format!("letters must follow {count}-"));
        }
        let mut listed: Vec<Square> = Vec::new();
        for c in chosen.chars() {
            let Some((_, example)) = letters(count).find(|&(letter, _)| letter == c) else {
                let known: String = letters(count).map(|(letter, _)| letter).collect();
                let hint =
                    if known.is_empty() { "no letters".into() } else { format!("the letters {known}") };
                return invalid(format!(
                    "{} cannot follow {count}, which takes {hint}",
                    quoted(&c.to_string())
                ));
            };
            listed.extend(orientations(example));
        }
        for square in (0..=FULL).filter(|square| square.count_ones() == count) {
            meets[square] |= listed.contains(&square) != is_inverted;
        }
    }
    Ok(meets)
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.neighbourhood.cells();
        for (prefix, state) in [("B", 0), ("/S", SELF)] {
            f.write_str(prefix)?;
            // Drops a neighbour at a time, which gives one arrangement for each count.
            let examples: Vec<Square> =
                std::iter::successors(Some(cells), |&left| left.checked_sub(1).map(|less| left & less))
                    .collect();
            for &example in examples.iter().rev() {
                let count = example.count_ones();
                let shapes = letters(count).filter(|_| self.neighbourhood == Neighbourhood::Moore);
                let [with, without] = [true, false].map(|lives| -> String {
                    shapes
                        .clone()
                        .filter(|(_, shape)| self.table.lives(shape | state) == lives)
                        .map(|(letter, _)| letter)
                        .collect()
                });
                if with.len() > without.len() + 1 && !without.is_empty() {
                    write!(f, "{count}-{without}")?;
                } else if !with.is_empty() && !without.is_empty() {
                    write!(f, "{count}{with}")?;
                } else if self.table.lives(example | state) {
                    write!(f, "{count}")?;
                }
            }
        }
        f.write_str(match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        })
    }
}
