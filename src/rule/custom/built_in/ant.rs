//! Langton's ant, with any string of turns. An ant turns as the colour under it says, gives that square
//! the next colour, and steps forward. Ants that step onto one square vanish.
//!
//! The first states are the bare colours. Then each colour has four, for an ant on it that faces north,
//! east, south or west, and is yet to turn.

use super::Looks;
use crate::error::{Error, ErrorKind, Result};
use crate::rule::{Colour, Neighbours, State};

/// By the number of quarter turns to the right: none, right, U-turn, left.
const TURNS: &str = "NRUL";
const MOST_COLOURS: usize = 256 / 5;
const NO_ANT: u8 = 4;

pub struct Ant {
    colours: State,
    /// For each state, the colour that it leaves and the way that its ant goes.
    moves: Vec<(State, u8)>,
}

impl Ant {
    pub(super) fn are_turns(text: &str) -> bool {
        !text.is_empty() && text.chars().all(|letter| TURNS.contains(letter))
    }

    pub(super) fn new(turns: &str) -> Result<Self> {
        if turns.len() > MOST_COLOURS {
            return Err(Error::new(ErrorKind::TooLarge, "an ant has at most 51 turns"));
        }
        let colours = turns.len() as State;
        let mut moves: Vec<_> = (0..colours).map(|colour| (colour, NO_ANT)).collect();
        for (turn, next) in turns.chars().filter_map(|letter| TURNS.find(letter)).zip(1..) {
            moves.extend((0..4).map(|facing| (next % colours, (facing + turn as u8) % 4)));
        }
        Ok(Self { colours, moves })
    }

    pub fn next(&self, [_, n, _, w, cell, e, _, s, _]: Neighbours) -> State {
        let (colour, _) = self.moves[usize::from(cell)];
        // An ant that goes north comes from the south.
        let sources = [s, w, n, e].into_iter().zip(0..);
        let mut arrivals = sources.filter(|&(state, way)| self.moves[usize::from(state)].1 == way);
        match (arrivals.next(), arrivals.next()) {
            (Some((_, way)), None) => self.colours + 4 * colour + way,
            _ => colour,
        }
    }

    pub(super) fn looks(&self) -> Looks {
        Looks::from_fn(self.moves.len(), &|state| match state.checked_sub(self.colours) {
            None if state == 0 => ("empty".into(), Colour::Live),
            // State 2 is passed over, as its orange is too like an ant.
            None => (format!("colour {state}"), Colour::distinct(state + State::from(state > 1))),
            Some(ant) => {
                let facing = ["north", "east", "south", "west"][usize::from(ant % 4)];
                (format!("ant facing {facing}, on colour {}", ant / 4), Colour::themed(0xe8190c, 0xff5c4d))
            }
        })
    }
}
