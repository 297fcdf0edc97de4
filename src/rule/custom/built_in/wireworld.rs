//! Brian Silverman's WireWorld: electrons run along wires.

use super::Looks;
use crate::rule::{Colour, Neighbours, State};

const HEAD: State = 1;
const TAIL: State = 2;
const WIRE: State = 3;

pub fn next(cells: Neighbours) -> State {
    match cells[4] {
        HEAD => TAIL,
        WIRE if matches!(cells.iter().filter(|&&state| state == HEAD).count(), 1 | 2) => HEAD,
        TAIL | WIRE => WIRE,
        _ => 0,
    }
}

pub(super) fn looks() -> Looks {
    const STATES: [(&str, Colour); 4] = [
        ("empty", Colour::Live),
        ("electron head", Colour::themed(0x1259c9, 0xe7f5ff)),
        ("electron tail", Colour::themed(0x74b3f5, 0x4dabf7)),
        ("wire", Colour::themed(0xe09a3e, 0xb8691c)),
    ];
    Looks::from_fn(STATES.len(), &|state| {
        let (name, colour) = STATES[usize::from(state)];
        (name.into(), colour)
    })
}
