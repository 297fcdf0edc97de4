//! Wolfram's one-dimensional rules. Each row is the future of the row above it, and no cell dies.

use super::{LifeLike, Neighbourhood, Notation, SELF, Table};
use crate::rule::spelling::{Mistake, SPLIT_NUMBER};

impl LifeLike {
    /// `None` unless `body` is `w` and a number.
    pub(super) fn from_wolfram(body: &str) -> Option<Result<Self, Mistake>> {
        let digits = body.strip_prefix('w')?;
        if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit() || b == b' ') {
            return None;
        }
        Some(match digits.parse::<u8>() {
            Ok(number) if number % 2 == 0 => {
                let table = Table::from_fn(|square| {
                    let above = (square & 1) << 2 | square & 2 | square >> 2 & 1;
                    square & SELF != 0 || number >> above & 1 != 0
                });
                Ok(Self { table, neighbourhood: Neighbourhood::Moore, notation: Notation::Wolfram(number) })
            }
            // It would fill the whole board at once.
            Ok(_) => Err(Mistake::NotBuilt("a Wolfram rule with an odd number")),
            Err(_) if digits.contains(' ') => Err(Mistake::Invalid(SPLIT_NUMBER.into())),
            Err(_) => Err(Mistake::Invalid("a Wolfram rule has an even number from 0 to 254".into())),
        })
    }
}
