//! Rules with two states and a range of one cell, each held as a lookup table.

mod conditions;
mod letters;
mod map;
mod spelling;
mod wolfram;

use super::{Behaviour, Neighbours, State};

/// The states of a cell and its neighbours, as bits:
///
/// ```text
///   0 1 2
///   3 4 5
///   6 7 8
/// ```
pub(crate) type Square = usize;
pub(crate) const SELF: Square = 1 << 4;
const FULL: Square = 0x1ff;

/// Whether the middle cell of each of the 512 squares is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Table([u64; 8]);

impl Table {
    const LIFE: Self = {
        let mut table = [0; 8];
        let mut square = 0;
        while square <= FULL {
            let neighbours = (square & !SELF).count_ones();
            table[square / 64] |=
                ((neighbours == 3 || (neighbours == 2 && square & SELF != 0)) as u64) << (square % 64);
            square += 1;
        }
        Self(table)
    };

    pub fn from_fn(lives: impl Fn(Square) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64).fold(0, |bits, bit| bits | u64::from(lives(word * 64 + bit)) << bit)
        }))
    }

    /// Square `n` is bit `n % 64` of word `n / 64`.
    pub fn bits(&self) -> [u64; 8] {
        self.0
    }

    pub const fn lives(&self, square: Square) -> bool {
        self.0[square / 64] >> (square % 64) & 1 != 0
    }

    /// The next state by state and neighbour count. Only a totalistic table has one answer.
    pub fn lives_by_count(&self, alive: bool, neighbours: u32) -> bool {
        let some_neighbours = (1 << neighbours) - 1;
        self.lives(some_neighbours & 0xf | some_neighbours >> 4 << 5 | if alive { SELF } else { 0 })
    }

    pub fn is_totalistic(&self) -> bool {
        *self
            == Self::from_fn(|square| self.lives_by_count(square & SELF != 0, (square & !SELF).count_ones()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    pub fn cells(self) -> Square {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// How many neighbours a cell has.
    pub fn size(self) -> u32 {
        self.cells().count_ones()
    }

    /// What ends a rule's spelling.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }

    /// Every turn and mirror image of a square: twelve on hexagons, and otherwise eight.
    fn orientations(self, square: Square) -> impl Iterator<Item = Square> {
        // The neighbours' bits going round the cell, and how many places a turn moves them.
        let (ring, turn): (&[usize], _) = match self {
            Self::Moore => (&[1, 2, 5, 8, 7, 6, 3, 0], 2),
            Self::Hexagonal => (&[1, 5, 8, 7, 3, 0], 1),
            Self::VonNeumann => (&[1, 5, 7, 3], 1),
        };
        let size = ring.len();
        (0..2 * size / turn).map(move |n| {
            let to = |from: usize| (n / 2 * turn + if n % 2 == 0 { from } else { size - from }) % size;
            (0..size).fold(square & SELF, |all, from| all | (square >> ring[from] & 1) << ring[to(from)])
        })
    }
}

/// How a rule was written. As in Golly, it is printed in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Conditions,
    Map,
    Wolfram(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LifeLike {
    pub table: Table,
    pub neighbourhood: Neighbourhood,
    notation: Notation,
}

impl LifeLike {
    pub const LIFE: Self =
        Self { table: Table::LIFE, neighbourhood: Neighbourhood::Moore, notation: Notation::Conditions };

    /// Whether every turn and mirror of its neighbourhood leaves it unchanged.
    pub fn is_symmetric(&self) -> bool {
        let agrees = |square| {
            let mut images = self.neighbourhood.orientations(square);
            images.all(|image| self.table.lives(image) == self.table.lives(square))
        };
        self.notation == Notation::Conditions || (0..=FULL).all(agrees)
    }

    /// Whether any isotropic rule on its neighbourhood can be spelt as it is.
    pub fn has_letters(&self) -> bool {
        self.notation == Notation::Conditions && self.neighbourhood != Neighbourhood::VonNeumann
    }

    /// The isotropic rules with the fewest and the most conditions that agree with it on these squares.
    pub fn range_keeping(&self, is_kept: &[bool; FULL + 1]) -> [Self; 2] {
        let seen = self.neighbourhood.cells() | SELF;
        let mut is_fixed = [false; FULL + 1];
        for square in (0..=FULL).filter(|&square| is_kept[square]) {
            if !is_fixed[square & seen] {
                self.neighbourhood.orientations(square).for_each(|image| is_fixed[image] = true);
            }
        }
        [false, true].map(|otherwise| {
            let lives = |square| if is_fixed[square & seen] { self.table.lives(square) } else { otherwise };
            Self { table: Table::from_fn(lives), ..*self }
        })
    }

    /// Whether empty space is alive on odd generations and dead on even ones.
    pub fn alternates(&self) -> bool {
        self.table.lives(0) && !self.table.lives(FULL)
    }

    /// As the first of [`Self::stored_tables`] says, for a rule that does not alternate.
    pub fn stored_lives(&self, square: Square) -> bool {
        if self.table.lives(0) { !self.table.lives(square ^ FULL) } else { self.table.lives(square) }
    }

    /// The tables that the engines run from an even and from an odd generation. With B0, empty space
    /// comes alive; so the stored cells are those that *differ from the background*, and the tables
    /// invert whichever side has a live one. Empty space then stays empty, and nothing strobes.
    pub fn stored_tables(&self) -> [Table; 2] {
        let inverting =
            |before: Square, after: bool| Table::from_fn(|square| self.table.lives(square ^ before) != after);
        match (self.table.lives(0), self.table.lives(FULL)) {
            (false, _) => [self.table; 2],
            (true, true) => [inverting(FULL, true); 2],
            (true, false) => [inverting(0, true), inverting(FULL, false)],
        }
    }
}

/// The square of those cells whose states pass `is_alive`.
pub(crate) fn square_of(cells: Neighbours, is_alive: impl Fn(State) -> bool) -> Square {
    cells.into_iter().rev().fold(0, |square, state| square << 1 | usize::from(is_alive(state)))
}

impl Behaviour for LifeLike {
    fn states(&self) -> usize {
        2
    }

    fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }
}
