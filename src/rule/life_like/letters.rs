//! The letters of isotropic rules, which name the ways that a number of neighbours can be arranged.

use super::{Neighbourhood, Square};

const NW: Square = 1;
const N: Square = 1 << 1;
const NE: Square = 1 << 2;
const W: Square = 1 << 3;
const E: Square = 1 << 5;
const SW: Square = 1 << 6;
const S: Square = 1 << 7;
const SE: Square = 1 << 8;

/// Hensel's: one arrangement for each letter of 0 to 4 neighbours, in alphabetical order.
#[rustfmt::skip]
const MOORE: [&[(char, Square)]; 5] = [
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

/// Callahan's, of 0 to 3 neighbours: ortho, meta and para.
const HEXAGONAL: [&[(char, Square)]; 4] = [
    &[],
    &[],
    &[('o', NW | N), ('m', NW | E), ('p', NW | SE)],
    &[('o', NW | N | E), ('m', NW | N | SE), ('p', NW | E | S)],
];

impl Neighbourhood {
    /// The letters of a neighbour count, each with an example. Above half they are the complements.
    pub(super) fn letters(self, count: u32) -> impl Iterator<Item = (char, Square)> + Clone {
        let fewer = count.min(self.size() - count);
        let flip = if fewer < count { self.cells() } else { 0 };
        let examples = match self {
            Self::Moore => MOORE[fewer as usize],
            Self::Hexagonal => HEXAGONAL[fewer as usize],
            Self::VonNeumann => &[],
        };
        examples.iter().map(move |&(letter, example)| (letter, example ^ flip))
    }

    /// The letter of the arrangement of neighbours in a square, if their number has letters.
    pub fn letter_of(self, square: Square) -> Option<char> {
        let neighbours = square & self.cells();
        self.letters(neighbours.count_ones())
            .find(|&(_, example)| self.orientations(example).any(|turned| turned == neighbours))
            .map(|(letter, _)| letter)
    }
}
