//! Brian Silverman's WireWorld: electrons run along wires.

use super::Looks;
use crate::rule::{Colour, Neighbours, State, Transition};

pub const STATES: usize = 4;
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

pub fn agrees_with(rule: &dyn Transition) -> bool {
    let neighbourhood = |number: usize| std::array::from_fn(|n| (number >> (2 * n) & 0b11) as State);
    (0..STATES.pow(9)).map(neighbourhood).all(|cells| rule.next(cells) == next(cells))
}

pub(super) fn looks() -> Looks {
    const LOOKS: [(&str, Colour); STATES] = [
        ("empty", Colour::Live),
        ("electron head", Colour::themed(0x1259c9, 0xe7f5ff)),
        ("electron tail", Colour::themed(0x74b3f5, 0x4dabf7)),
        ("wire", Colour::themed(0xe09a3e, 0xb8691c)),
    ];
    Looks::from_fn(STATES, &|state| {
        let (name, colour) = LOOKS[usize::from(state)];
        (name.into(), colour)
    })
}
