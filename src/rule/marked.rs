//! History and Super: a two-state rule with marks that show what has happened where.
//! The odd states are alive. State 6 is a wall: nothing is born on it, and it kills what touches it.

use std::fmt;

use super::life_like::square_of;
use super::{Behaviour, Colour, LifeLike, Neighbours, SELF, State, Transition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marked {
    /// It does not alternate.
    pub base: LifeLike,
    pub marks: Marks,
}

impl Marked {
    pub const WALL: State = 6;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marks {
    History,
    /// History's states, and nineteen more.
    Super,
}

const STATES: [(&str, Colour); 26] = [
    ("dead", Colour::Live),
    ("alive", Colour::Live),
    ("once alive", Colour::themed(0xc5d8f5, 0x24407a)),
    ("marked, alive", Colour::themed(0x2b9348, 0x8ce99a)),
    ("marked, dead", Colour::themed(0xf2989b, 0xb3373c)),
    ("alive from the start", Colour::themed(0xc78500, 0xffe066)),
    ("wall", Colour::themed(0x8d939c, 0x6c727c)),
    ("marked 2, alive", Colour::themed(0x0b7f8f, 0x99e9f2)),
    ("marked 2, dead", Colour::themed(0xd9a8ec, 0x862e9c)),
    ("trail 2, alive", Colour::themed(0xc2255c, 0xfaa2c1)),
    ("trail 2, dead", Colour::themed(0xf8d0de, 0x64233c)),
    ("trail 3, alive", Colour::themed(0x5c8a0b, 0xc0eb75)),
    ("trail 3, dead", Colour::themed(0xd7ebb0, 0x36500f)),
    ("no trail 1, alive", Colour::themed(0x5f3dc4, 0xb197fc)),
    ("label 1", Colour::themed(0xf3c98b, 0x8a5a14)),
    ("no trail 2, alive", Colour::themed(0xd9480f, 0xffa94d)),
    ("label 2", Colour::themed(0xa3ddd0, 0x1b6b5b)),
    ("no trail 3, alive", Colour::themed(0x1971c2, 0x74c0fc)),
    ("label 3", Colour::themed(0xf0b6a0, 0x8f4226)),
    ("no trail 4, alive", Colour::themed(0x087f5b, 0x63e6be)),
    ("label 4", Colour::themed(0xbcb6f0, 0x4c439c)),
    ("no trail 5, alive", Colour::themed(0x9c36b5, 0xe599f7)),
    ("label 5", Colour::themed(0xdcd68a, 0x6f6a1a)),
    ("no trail 6, alive", Colour::themed(0xc92a2a, 0xff8787)),
    ("label 6", Colour::themed(0xb9c4cc, 0x45535e)),
    ("no trail 7, alive", Colour::themed(0x7a5c3a, 0xd9bf9e)),
];

impl Behaviour for Marked {
    fn states(&self) -> usize {
        if self.marks == Marks::History { 7 } else { STATES.len() }
    }

    fn live_bits(&self) -> State {
        1
    }

    fn state_name(&self, state: State) -> String {
        STATES[usize::from(state)].0.into()
    }

    fn colour(&self, state: State) -> Colour {
        STATES[usize::from(state)].1
    }

    fn is_hexagonal(&self) -> bool {
        self.base.is_hexagonal()
    }
}

/// A set of states, as a bit for each.
#[derive(Clone, Copy)]
struct StateSet(u32);

impl StateSet {
    const LIVE: u32 = 0x02aa_aaaa;
    const WITH_OWN_TRAIL: u32 = 1 << 9 | 1 << 11;
    const WITHOUT_TRAIL: u32 = Self::LIVE >> 13 << 13;

    fn has(self, state: State) -> bool {
        self.0 >> state & 1 != 0
    }

    /// The state that a newborn takes from these neighbours. A colour is passed on if every parent
    /// has it, or is marked in the way that lets it through.
    fn inherited(self) -> State {
        let parents = self.0 & Self::LIVE;
        let sole = |among: u32, ignoring: u32| {
            let rest = parents & !ignoring;
            (rest.is_power_of_two() && rest & among != 0).then(|| rest.trailing_zeros() as State)
        };
        let are_all_trailless = parents != 0 && parents & !(Self::WITHOUT_TRAIL | 1 << 7) == 0;
        sole(Self::WITHOUT_TRAIL, 1 << 3)
            .or(sole(Self::WITH_OWN_TRAIL, 1 << 7))
            .unwrap_or(if are_all_trailless { 13 } else { 1 })
    }
}

impl Transition for Marked {
    fn next(&self, cells: Neighbours) -> State {
        let neighbourhood = self.base.neighbourhood.cells();
        let seen = (0..9).filter(|place| neighbourhood >> place & 1 != 0);
        let around = StateSet(seen.fold(0, |set, place| set | 1 << cells[place]));
        let square = square_of(cells, |state| state % 2 == 1);
        let state = cells[4];
        match (square & SELF != 0, self.base.stored_lives(square)) {
            _ if around.has(Self::WALL) && matches!(state, 7 | 8 | 13..) => 0,
            (true, true) if !around.has(Self::WALL) => state,
            (true, _) => left_by(state),
            (false, true) => match state {
                Self::WALL => state,
                4 | 8 => state - 1,
                _ => around.inherited(),
            },
            (false, false) => match state {
                14 => 0,
                16 if around.0 & StateSet::LIVE != 0 || around.has(14) => 14,
                18 if around.has(22) => 22,
                20 if around.has(18) => 18,
                22 if around.has(20) => 20,
                24 if around.0 & StateSet::LIVE != 0 || around.has(14) || around.has(18) => 18,
                _ => state,
            },
        }
    }
}

/// What a live cell leaves behind when it dies.
fn left_by(state: State) -> State {
    match state {
        5 => 4,
        ..=11 => state + 1,
        _ => 0,
    }
}

impl fmt::Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.base {
            LifeLike::LIFE => write!(f, "Life{:?}", self.marks),
            base => write!(f, "{}{:?}", base.in_other_reading(), self.marks),
        }
    }
}
