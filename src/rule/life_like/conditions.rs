//! One side of a rule, birth or survival: neighbour counts, each perhaps with letters, as in `2-i34q`.

use super::{FULL, Neighbourhood, Square};
use crate::error::quoted;

/// Which arrangements of neighbours meet a side's conditions, or what is wrong with it.
/// `side` is empty or starts with a digit.
pub(super) fn read(side: &str, neighbourhood: Neighbourhood) -> Result<[bool; FULL + 1], String> {
    let mut meets = [false; FULL + 1];
    let mut earlier = [Earlier::Unnamed; 9];
    let mut rest = side;
    while let Some(count) = rest.chars().next().and_then(|c| c.to_digit(10)) {
        let letters;
        (letters, rest) =
            rest[1..].split_at(rest[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len() - 1));
        let most = neighbourhood.size();
        if count > most {
            return Err(format!("a cell has only {most} neighbours, so it cannot have {count}"));
        }
        let listed = arrangements(count, letters.strip_prefix('-').unwrap_or(letters), neighbourhood)?;
        let picks = !letters.is_empty() && !letters.starts_with('-');
        let earlier = &mut earlier[count as usize];
        // As in Golly, a count that comes again starts from what it had, so `2-a2-c` is `2-ac`.
        for square in (0..=FULL).filter(|square| square.count_ones() == count) {
            let is_listed = listed.contains(&square);
            meets[square] = match *earlier {
                _ if picks => meets[square] || is_listed,
                Earlier::Unnamed => !is_listed,
                // Golly refuses `2a2-c`. Here either half will do.
                Earlier::Picked if !listed.is_empty() => meets[square] || !is_listed,
                _ => meets[square] && !is_listed,
            };
        }
        *earlier = if picks || *earlier == Earlier::Picked { Earlier::Picked } else { Earlier::Named };
    }
    Ok(meets)
}

/// What a side has already said of a count.
#[derive(Clone, Copy, PartialEq)]
enum Earlier {
    Unnamed,
    Named,
    /// With letters, and no minus before them.
    Picked,
}

fn arrangements(count: u32, letters: &str, neighbourhood: Neighbourhood) -> Result<Vec<Square>, String> {
    let known = neighbourhood.letters(count);
    let mut listed = Vec::new();
    for c in letters.chars() {
        let Some((_, example)) = known.clone().find(|&(letter, _)| letter == c) else {
            let known: String = known.map(|(letter, _)| letter).collect();
            let hint = if known.is_empty() { "no letters".into() } else { format!("the letters {known}") };
            return Err(format!("{} cannot follow {count}, which takes {hint}", quoted(&c.to_string())));
        };
        listed.extend(neighbourhood.orientations(example));
    }
    Ok(listed)
}

/// The shortest spelling of a side.
pub(super) fn write(neighbourhood: Neighbourhood, meets: &dyn Fn(Square) -> bool) -> String {
    let mut side = String::new();
    // Gains a neighbour at a time.
    let mut example: Square = 0;
    for count in 0..=neighbourhood.size() {
        let [with, without] = [true, false].map(|wanted| -> String {
            let letters = neighbourhood.letters(count);
            letters.filter(|&(_, shape)| meets(shape) == wanted).map(|(letter, _)| letter).collect()
        });
        // Of two spellings of one length Golly has the plain one, and hexagonal rules the minus.
        let minus = usize::from(neighbourhood == Neighbourhood::Moore);
        if with.is_empty() || without.is_empty() {
            side.extend(char::from_digit(count, 10).filter(|_| meets(example)));
        } else if with.len() > without.len() + minus {
            side += &format!("{count}-{without}");
        } else {
            side += &format!("{count}{with}");
        }
        let missing = neighbourhood.cells() & !example;
        example |= missing & missing.wrapping_neg();
    }
    side
}
