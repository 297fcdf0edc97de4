//! Tim Hutton's variant of Nobili's automaton, in which one line of arrows can build and draw back.
//!
//! The tip of a line shows each bit to the cell that it builds: as an excited ordinary arrow for 1, and
//! an excited special one for 0. What is built points relative to the tip.

use super::von_neumann::{Arrow, CONFLUENT, CROSSING, EXCITED, ORDINARY, SPECIAL, Surroundings};
use crate::rule::State;

const LEFT: u8 = 1;
const BACK: u8 = 2;
const RIGHT: u8 = 3;

/// `sides` are the states to the east, north, west and south.
pub(super) fn next(cell: State, sides: [State; 4], around: &Surroundings) -> State {
    match Arrow::of(cell) {
        Some(arrow) if arrow.is_special => special(arrow, sides[usize::from(arrow.heading)], around),
        Some(arrow) => ordinary(arrow, sides[usize::from(arrow.heading)], around),
        None if cell < ORDINARY => sensitised(cell, around),
        None if around.special_pulses != 0 => 0,
        None => {
            let inlets = around.ordinary | around.special;
            let is_crossed = inlets.count_ones() == 2 && around.outlets.count_ones() == 2;
            match cell > CROSSING || (cell == CONFLUENT && is_crossed) {
                true => around.after_crossing(),
                false => around.after_gate(cell),
            }
        }
    }
}

fn ordinary(arrow: Arrow, ahead: State, around: &Surroundings) -> State {
    if around.special_pulses != 0 {
        return 0;
    }
    let is_fed = (around.ordinary_pulses | around.firing) & arrow.inlets() != 0;
    let faces_quiet_special = (SPECIAL..SPECIAL + EXCITED).contains(&ahead);
    match (ahead, arrow.is_excited) {
        // It gives way to a confluent cell, and starts the next if there is a pulse.
        (0b111, true) => is_fed.into(),
        // A pulse just after an arrow is finished draws the line back.
        (0b1000, _) | (0b100, true) | (0b101, false) if is_fed => 0,
        _ if is_fed && faces_quiet_special => 0,
        (..=0b11, true) if !is_fed => SPECIAL + EXCITED + arrow.heading,
        _ => arrow.with_pulse(is_fed),
    }
}

fn special(arrow: Arrow, ahead: State, around: &Surroundings) -> State {
    let is_hit = around.ordinary_pulses != 0;
    let is_tip = arrow.is_excited && around.ordinary != 0;
    match ahead {
        0b1..=0b100 if is_tip && is_hit => ORDINARY + EXCITED + arrow.heading,
        0b1..=0b100 if is_tip => arrow.with_pulse(true),
        0b101..=0b1000 if is_tip && !is_hit => ORDINARY + arrow.heading,
        0 if arrow.is_excited => arrow.with_pulse(around.special_pulses & arrow.inlets() != 0),
        _ if is_hit => 0,
        _ => arrow.with_pulse((around.special_pulses | around.firing) & arrow.inlets() != 0),
    }
}

fn sensitised(cell: State, around: &Surroundings) -> State {
    let bits = 2 * cell + State::from(around.ordinary_pulses != 0);
    // Of several tips, the first of those to the west, south, east and north counts.
    let pulses = around.ordinary_pulses | around.special_pulses;
    let Some(side) = [2, 3, 0, 1].into_iter().find(|side| pulses >> side & 1 != 0) else {
        return without_tip(bits);
    };
    let turned = |turn: u8| (side + BACK + turn) % 4;
    match bits {
        0 => ORDINARY + turned(0),
        1..=0b1000 => bits,
        0b1001 => ORDINARY + turned(BACK),
        0b1010 => ORDINARY + turned(RIGHT),
        // No machine has two tips on one cell, but in a soup Golly gives this.
        0b1011 if around.special_pulses >> side & 1 != 0 => CONFLUENT + turned(0),
        0b1011 => SPECIAL + turned(0),
        0b1100 => SPECIAL + turned(LEFT),
        0b1101 => SPECIAL + turned(BACK),
        0b1110 => SPECIAL + turned(RIGHT),
        0b1111 => CONFLUENT,
        0b10000 => ORDINARY + turned(0),
        _ => ORDINARY + turned(LEFT),
    }
}

/// The definition does not say what is built with no tip to take a direction from. These are Golly's results.
fn without_tip(bits: State) -> State {
    match bits {
        0..=0b1000 => bits,
        0b1010 => 0b111,
        0b1100 => SPECIAL,
        0b1110 => ORDINARY + EXCITED + 2,
        _ => 0b1000,
    }
}
