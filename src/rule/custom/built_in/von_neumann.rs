//! Von Neumann's automaton of 29 states, and Renato Nobili's, which adds three for signals that cross.
//!
//! Arrows carry pulses, and an ordinary and a special one destroy each other with them. A confluent cell
//! is an AND gate with a delay, which feeds every arrow that does not point at it. Pulses into empty
//! space sensitise it, and the next few bits say what it becomes.

use super::{Looks, hutton};
use crate::rule::{Colour, Neighbours, State};

/// The first of four arrows, which point east, north, west and south.
pub(super) const ORDINARY: State = 9;
pub(super) const SPECIAL: State = 17;
/// Added to an arrow that has a pulse.
pub(super) const EXCITED: State = 4;
/// Plus 1 if it is to fire next, and 2 if it fires now.
pub(super) const CONFLUENT: State = 25;
/// Plus 1 if it fires east and west, and 2 if north and south. It is never plus 0.
pub(super) const CROSSING: State = 28;

/// A bit for each side of a cell: east, north, west, south.
pub(super) type Sides = u8;
const ACROSS: Sides = 0b0101;
const UPRIGHT: Sides = 0b1010;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VonNeumann {
    Original,
    Nobili,
    Hutton,
}

#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub heading: u8,
    pub is_special: bool,
    pub is_excited: bool,
}

impl Arrow {
    pub fn of(state: State) -> Option<Self> {
        let bits = state.wrapping_sub(ORDINARY);
        (bits < 16).then_some(Self {
            heading: bits % 4,
            is_special: bits & 8 != 0,
            is_excited: bits & 4 != 0,
        })
    }

    /// The state of the same arrow, with a pulse or without.
    pub fn with_pulse(self, is_excited: bool) -> State {
        (if self.is_special { SPECIAL } else { ORDINARY }) + self.heading + EXCITED * State::from(is_excited)
    }

    /// An arrow takes no pulse from the cell that it points at.
    pub fn inlets(self) -> Sides {
        !(1 << self.heading)
    }
}

/// What is on each side of a cell.
#[derive(Default)]
pub(super) struct Surroundings {
    /// Arrows that point at the cell.
    pub ordinary: Sides,
    pub special: Sides,
    /// Those of them that are excited.
    pub ordinary_pulses: Sides,
    pub special_pulses: Sides,
    /// Arrows that point elsewhere.
    pub outlets: Sides,
    /// Confluent cells that fire this way.
    pub firing: Sides,
}

impl Surroundings {
    fn new(sides: [State; 4]) -> Self {
        let mut around = Self::default();
        for (state, side) in sides.into_iter().zip(0..) {
            let bit = 1 << side;
            match Arrow::of(state) {
                Some(arrow) if arrow.heading != side ^ 2 => around.outlets |= bit,
                Some(Arrow { is_special: true, is_excited, .. }) => {
                    around.special |= bit;
                    around.special_pulses |= Sides::from(is_excited) << side;
                }
                Some(Arrow { is_excited, .. }) => {
                    around.ordinary |= bit;
                    around.ordinary_pulses |= Sides::from(is_excited) << side;
                }
                None if state < CONFLUENT + 2 => {}
                None if state == CROSSING + 1 => around.firing |= bit & ACROSS,
                None if state == CROSSING + 2 => around.firing |= bit & UPRIGHT,
                None => around.firing |= bit,
            }
        }
        around
    }

    /// Whether there are ordinary inputs, and all have a pulse.
    pub fn opens_gate(&self) -> bool {
        self.ordinary != 0 && self.ordinary_pulses == self.ordinary
    }

    /// What a confluent cell becomes if it works as a gate.
    pub fn after_gate(&self, state: State) -> State {
        let is_due = state == CONFLUENT + 1 || state == CONFLUENT + 3;
        CONFLUENT + State::from(self.opens_gate()) + 2 * State::from(is_due)
    }

    /// What a confluent cell becomes if it works as a crossing.
    pub fn after_crossing(&self) -> State {
        let [across, upright] = [ACROSS, UPRIGHT].map(|axis| State::from(self.ordinary_pulses & axis != 0));
        if self.ordinary_pulses == 0 { CONFLUENT } else { CROSSING + across + 2 * upright }
    }
}

impl VonNeumann {
    pub fn next(self, [_, n, _, w, cell, e, _, s, _]: Neighbours) -> State {
        let sides = [e, n, w, s];
        let around = Surroundings::new(sides);
        if self == Self::Hutton {
            return hutton::next(cell, sides, &around);
        }
        let pulses = around.ordinary_pulses | around.special_pulses;
        match Arrow::of(cell) {
            Some(Arrow { is_special: true, .. }) if around.ordinary_pulses != 0 => 0,
            Some(Arrow { is_special: false, .. }) if around.special_pulses != 0 => 0,
            Some(arrow) => arrow.with_pulse((pulses | around.firing) & arrow.inlets() != 0),
            None if cell < ORDINARY => sensitised(cell, pulses != 0),
            None if around.special_pulses != 0 => 0,
            None if self == Self::Original => around.after_gate(cell),
            None => nobili_confluent(cell, &around),
        }
    }

    pub(super) fn looks(self) -> Looks {
        const ARROWS: [(&str, Colour); 4] = [
            ("ordinary", Colour::themed(0x6c8fd6, 0x4c6fc4)),
            ("excited ordinary", Colour::themed(0x0b8a3c, 0x69f08c)),
            ("special", Colour::themed(0xe08585, 0xc04848)),
            ("excited special", Colour::themed(0xb5179e, 0xff8cf0)),
        ];
        const CONFLUENTS: [(&str, Colour); 7] = [
            ("confluent", Colour::themed(0xb8a642, 0x9c8f3a)),
            ("confluent, firing next", Colour::themed(0xe0a100, 0xe6c229)),
            ("confluent, firing", Colour::themed(0xe8740c, 0xffa94d)),
            ("confluent, firing now and next", Colour::themed(0xc2410c, 0xfff3a3)),
            ("crossing, firing east and west", Colour::themed(0x0c99ad, 0x3bc9db)),
            ("crossing, firing north and south", Colour::themed(0x0ca678, 0x38d9a9)),
            ("crossing, firing both ways", Colour::themed(0x0b5563, 0xc5f6fa)),
        ];
        Looks::from_fn(if self == Self::Original { 29 } else { 32 }, &|state| match state {
            0 => ("empty".into(), Colour::Live),
            1..ORDINARY => (
                format!("sensitised by {state:b}"),
                Colour::themed(0x7048e8, 0xb197fc).shade(usize::from(state - 1), 8),
            ),
            ORDINARY..CONFLUENT => {
                let index = usize::from(state - ORDINARY);
                let (kind, colour) = ARROWS[index / 4];
                (
                    format!("{kind} arrow {}", ["east", "north", "west", "south"][index % 4]),
                    colour.shade(index % 4, 4),
                )
            }
            _ => {
                let (name, colour) = CONFLUENTS[usize::from(state - CONFLUENT)];
                (name.into(), colour)
            }
        })
    }
}

/// The state of a sensitised cell is the bits that it has had so far.
fn sensitised(state: State, has_pulse: bool) -> State {
    match 2 * state + State::from(has_pulse) {
        bits @ ..=0b1000 => bits,
        bits @ 0b1001..=0b1010 => ORDINARY + 2 + (bits - 0b1001),
        bits @ 0b1011..=0b1110 => SPECIAL + (bits - 0b1011),
        0b1111 => CONFLUENT,
        bits => ORDINARY + (bits - 0b10000),
    }
}

/// With a way in and a way out on each axis it is a crossing. With no way out it holds what it has.
fn nobili_confluent(state: State, around: &Surroundings) -> State {
    if [ACROSS, UPRIGHT].iter().all(|axis| around.ordinary & axis != 0 && around.outlets & axis != 0) {
        around.after_crossing()
    } else if around.outlets == 0 && !around.opens_gate() && state <= CROSSING {
        state
    } else {
        around.after_gate(state)
    }
}
