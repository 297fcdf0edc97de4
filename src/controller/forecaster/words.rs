//! Says what a forecast has found.

use super::still_ghost::StillGhost;
use crate::geometry::Rect;
use crate::number::with_commas;
use crate::view::labels::plural;
use crate::{CensusRow, Kind};

/// Any further kinds are only counted.
const MOST_KINDS: usize = 4;
/// With more objects than this, those that the ghost has no effect on are only counted.
const MOST_OBJECTS: usize = 4;

/// Of a board that is settled from `age` on.
pub(super) fn objects(rows: &[CensusRow], is_new: &dyn Fn(Rect) -> bool, age: u64) -> String {
    let all: usize = rows.iter().map(|row| row.places.len()).sum();
    let count =
        |row: &CensusRow| row.places.iter().filter(|&&place| all <= MOST_OBJECTS || is_new(place)).count();
    let outcome = dated(&list(rows, &count).unwrap_or_else(|| "nothing new".into()), age);
    match all - rows.iter().map(count).sum::<usize>() {
        0 => outcome,
        others => format!("{outcome}, beside {}", plural(others as u128, "unchanged object")),
    }
}

/// As [`objects`], where there are none or they cannot be told apart.
pub(super) fn cells(population: u128, period: u64, age: u64) -> String {
    let outcome = match period {
        _ if population == 0 && age == 0 => return "nothing is left".into(),
        _ if population == 0 => "nothing is left".into(),
        1 => plural(population, "still cell"),
        _ => format!("{} with period {}", plural(population, "cell"), with_commas(period)),
    };
    dated(&outcome, age)
}

/// `changes` are what the ghost has added by then, and what it has removed, if that can be told.
pub(super) fn unsettled(changes: Option<(&[CensusRow], &[CensusRow])>, has_ship: bool, age: u64) -> String {
    let verdict = format!("still active after {}", plural(age.into(), "generation"));
    let all = |rows| list(rows, &|row| row.places.len());
    let effect = match changes.map(|(added, removed)| (all(added), all(removed))) {
        None if has_ship => return format!("{verdict}. A spaceship is still on its course"),
        None => return verdict,
        Some((None, None)) => "leaves no trace".into(),
        Some((Some(added), None)) => format!("adds {added}"),
        Some((None, Some(removed))) => format!("removes {removed}"),
        Some((Some(added), Some(removed))) => format!("adds {added}, and removes {removed}"),
    };
    format!("{effect}. The board is {verdict}")
}

pub(super) fn untouched(age: u64) -> String {
    format!("no reaction in the {} that were run", plural(age.into(), "generation"))
}

/// A further sentence, if there is such a ghost.
pub(super) fn fate(ghost: Option<StillGhost>, verb: &str) -> String {
    ghost.map(|ghost| format!(". The {} {verb}", ghost.name)).unwrap_or_default()
}

fn dated(outcome: &str, age: u64) -> String {
    match age {
        0 => format!("no reaction: {outcome}"),
        _ => format!("{outcome}, after {}", plural(age.into(), "generation")),
    }
}

/// `None` if every count is 0.
fn list(rows: &[CensusRow], count: &dyn Fn(&CensusRow) -> usize) -> Option<String> {
    let present: Vec<&CensusRow> = rows.iter().filter(|row| count(row) > 0).collect();
    let (named, rest) =
        present.split_at(if present.len() > MOST_KINDS { MOST_KINDS - 1 } else { present.len() });
    let mut parts: Vec<String> = named.iter().map(|row| some(row, count(row))).collect();
    if !rest.is_empty() {
        parts.push(plural(rest.iter().map(|row| count(row) as u128).sum(), "other object"));
    }
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
}

fn some(row: &CensusRow, count: usize) -> String {
    let identity = &row.identity;
    match (identity.name, identity.kind) {
        (Some(name), _) => counted(name, count),
        (None, Kind::StillLife) => {
            format!("{} of {}", counted("still life", count), plural(row.example.population(), "cell"))
        }
        (None, Kind::Oscillator | Kind::Spaceship) => {
            format!(
                "{} of period {}",
                counted(&identity.kind.to_string(), count),
                with_commas(identity.period)
            )
        }
        (None, _) => counted("unknown object", count),
    }
}

/// A name that is a phrase or a code has no plain plural, and is given a number.
fn counted(name: &str, count: usize) -> String {
    let starts_with_any =
        |starts: &[&str]| starts.iter().any(|start| name.to_ascii_lowercase().starts_with(start));
    let ends_with_any = |ends: &[&str]| ends.iter().any(|end| name.ends_with(end));
    if count == 1 {
        let has_vowel =
            starts_with_any(&["a", "e", "i", "o", "u", "8"]) && !starts_with_any(&["uni", "eu", "one"]);
        return format!("{} {name}", if has_vowel { "an" } else { "a" });
    }
    let count = with_commas(count);
    let is_phrase = name.split(' ').any(|word| ["and", "on", "with", "of"].contains(&word));
    match name {
        _ if is_phrase || !name.ends_with(|last: char| last.is_ascii_lowercase() && last != 's') => {
            format!("{count} × {name}")
        }
        _ if name.ends_with("loaf") => format!("{count} {}ves", &name[..name.len() - 1]),
        _ if ends_with_any(&["ry", "xy", "by", "ly"]) => format!("{count} {}ies", &name[..name.len() - 1]),
        _ if ends_with_any(&["x", "ch", "sh"]) => format!("{count} {name}es"),
        _ => format!("{count} {name}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn names_take_their_article_or_their_plural() {
        let one = ["eater", "unix", "Achim's p16", "block"].map(|name| counted(name, 1));
        assert_eq!(one, ["an eater", "a unix", "an Achim's p16", "a block"]);
        let two = ["loaf", "half-bakery", "fox", "tub with tail", "eater2", "bookends", "still life"];
        assert_eq!(
            two.map(|name| counted(name, 2)).join(", "),
            "2 loaves, 2 half-bakeries, 2 foxes, 2 × tub with tail, 2 × eater2, 2 × bookends, 2 still lifes"
        );
    }
}
