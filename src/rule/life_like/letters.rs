//! Hensel's letters, which name the ways that a number of neighbours can be arranged.

use super::{FULL, SELF, Square};

const NW: Square = 1;
const N: Square = 1 << 1;
const NE: Square = 1 << 2;
const W: Square = 1 << 3;
const E: Square = 1 << 5;
const SW: Square = 1 << 6;
const S: Square = 1 << 7;
const SE: Square = 1 << 8;

/// One arrangement for each letter of 0 to 4 neighbours, in alphabetical order.
#[rustfmt::skip]
const EXAMPLES: [&[(char, Square)]; 5] = [
    &[],
    &[('c', NW), ('e', N)],
    &[('a', NW | N), ('c', NW | NE), ('e', N | W), ('i', W | E), ('k', NW | E), ('n', NE | SW)],
    &[
        ('a', NW | N | W), ('c', NW | NE | SW), ('e', N | W | E), ('i', NW | N | NE), ('j', N | NE | W),
        ('k', N | E | SW), ('n', NW | NE | W), ('q', N | NE | SW), ('r', NW | W | E), ('y', NW | E | SW),
    ],
    &[
        ('a', NW | N | NE | W), ('c', NW | NE | SW | SE), ('e', N | W | E | S), ('i', NW | NE | W | E),
        ('j', N | W | E | SW), ('k', NW | N | E | SW), ('n', NW | N | NE | SW), ('q', N | NE | E | SW),
        ('r', NW | N | W | E), ('t', NW | W | E | SW), ('w', N | NE | W | SW), ('y', NW | NE | E | SW),
        ('z', NE | W | E | SW),
    ],
];

/// The letters of a neighbour count, each with an example. Above four they are the complements.
pub(super) fn letters(count: u32) -> impl Iterator<Item = (char, Square)> + Clone {
    let flip = if count > 4 { FULL ^ SELF } else { 0 };
    EXAMPLES[count.min(8 - count) as usize].iter().map(move |&(letter, example)| (letter, example ^ flip))
}

/// The letter of an arrangement of neighbours. None and all have no letter.
pub(crate) fn letter_of(neighbours: Square) -> Option<char> {
    letters(neighbours.count_ones())
        .find(|&(_, example)| orientations(example).any(|turned| turned == neighbours))
        .map(|(letter, _)| letter)
}

/// The eight rotations and mirror images of a square.
pub(super) fn orientations(square: Square) -> impl Iterator<Item = Square> {
    let moved = |square: Square, to: fn(usize, usize) -> usize| {
        (0..9).fold(0, |all, n| all | (square >> n & 1) << to(n % 3, n / 3))
    };
    let turns = std::iter::successors(Some(square), move |&square| Some(moved(square, |x, y| x * 3 + 2 - y)));
    turns.take(4).flat_map(move |square| [square, moved(square, |x, y| y * 3 + 2 - x)])
}
