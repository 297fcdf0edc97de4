//! The letters that stand for states in run-length data.
//!
//! `A` to `X` are 1 to 24. A small letter in front adds 24 for each step from the first such prefix.

use std::str::Chars;

use super::rules::ALL_STATES;
use super::text::unexpected;
use crate::error::{Error, Result};
use crate::rule::State;

const CAPITALS: u8 = 24;

#[derive(Clone, Copy)]
pub(super) enum Letters {
    /// An RLE of two states. It uses `A`, or else `B` and `O`; these say which have been met.
    Two([bool; 2]),
    /// An RLE with this many states. The prefixes are `p` to `y`.
    Many(usize),
    /// The prefixes are `a` to `j`.
    MCell,
    /// Dots, and `O`, `o` or `*`.
    Picture,
}

impl Letters {
    pub fn of_rle(states: usize) -> Self {
        if states == 2 { Self::Two([false; 2]) } else { Self::Many(states) }
    }

    /// If `c` is a prefix, the letter that it goes with is taken from `rest`.
    #[inline]
    pub fn state(&mut self, c: char, rest: &mut Chars<'_>) -> Result<State> {
        match (c, &*self) {
            ('b', Self::Two(_) | Self::Many(_)) | ('.', _) => Ok(0),
            ('o', Self::Two(_) | Self::Many(_)) => Ok(1),
            _ => self.rarer_state(c, rest),
        }
    }

    fn rarer_state(&mut self, c: char, rest: &mut Chars<'_>) -> Result<State> {
        let is_prefix = rest.as_str().starts_with(|next| matches!(next, 'A'..='X'));
        match (c, self) {
            ('A'..='X', Self::Many(states)) => spelled(None, c, *states),
            ('A'..='X', Self::MCell) => spelled(None, c, ALL_STATES),
            ('p'..='y', Self::Many(states)) if is_prefix => {
                spelled(Some((c, 'p')), rest.next().unwrap_or(c), *states)
            }
            ('a'..='j', Self::MCell) if is_prefix => {
                spelled(Some((c, 'a')), rest.next().unwrap_or(c), ALL_STATES)
            }
            (_, Self::MCell) => Err(unexpected(c, "MCell's cell data")),
            ('O' | 'o' | '*', Self::Picture) | ('x'..='z', _) => Ok(1),
            ('A' | 'B' | 'O', Self::Two(met)) => {
                met[usize::from(c != 'A')] = true;
                if *met == [true; 2] { Err(no_such_state(&c.to_string())) } else { Ok((c != 'B').into()) }
            }
            ('X' | 'Y' | 'Z', Self::Two([false, _])) => Ok(1),
            ('A'..='X', _) => Err(no_such_state(&c.to_string())),
            _ => Err(unexpected(c, "the cell data")),
        }
    }
}

/// A prefix comes with the first of its kind.
fn spelled(prefix: Option<(char, char)>, capital: char, states: usize) -> Result<State> {
    let steps = prefix.map_or(0, |(prefix, first)| prefix as usize - first as usize + 1);
    let state = steps * usize::from(CAPITALS) + (capital as usize - 'A' as usize + 1);
    if state < states {
        return Ok(state as State);
    }
    Err(no_such_state(&prefix.map(|(prefix, _)| prefix).into_iter().chain([capital]).collect::<String>()))
}

fn no_such_state(letters: &str) -> Error {
    Error::invalid(format!("\"{letters}\" is a cell state that this rule does not have"))
}

/// How an RLE spells any state but 0: perhaps a prefix, and a capital.
pub(super) fn of_state(state: State) -> (Option<char>, char) {
    let (steps, capital) = ((state - 1) / CAPITALS, (state - 1) % CAPITALS);
    ((steps > 0).then(|| (b'p' + steps - 1).into()), (b'A' + capital).into())
}
