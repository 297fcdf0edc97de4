//! The kernel for rules in which it matters where the neighbours are, hexagonal and von Neumann too.
//!
//! Most isotropic rules in use are Life, or another totalistic rule, with a few arrangements of
//! neighbours made exceptions. Those are found in all cells at once, and flip the plain rule's answer.
//! A rule with many exceptions is looked up in a table.

use super::lookup::Lookup;
use super::totalistic::Totalistic;
use super::{Bits, Kernel, Life, Strip, Word, for_each_processor};
use crate::rule::{Rule, SELF, Square, Table};

/// Rough costs, in exceptions, from `scripts/bench rules`.
const TOTALISTIC_COST: usize = 8;
const LOOKUP_COST: usize = 32;

pub(crate) struct Isotropic {
    base: Base,
    /// The squares for which the base is wrong, as their three rows.
    exceptions: Vec<[u8; 3]>,
}

enum Base {
    Life,
    Totalistic(Totalistic),
    Lookup(Lookup),
}

impl Isotropic {
    pub fn new(table: &Table) -> Self {
        let exceptions_to = |base: &Table| -> Vec<[u8; 3]> {
            let squares = (0..512).filter(|&square| base.lives(square) != table.lives(square));
            squares.map(|square| [0, 3, 6].map(|row| (square >> row & 7) as u8)).collect()
        };
        let class =
            |square: Square| (square & !SELF).count_ones() as usize * 2 + usize::from(square & SELF != 0);
        let mut votes = [0; 18];
        (0..512).for_each(|square| votes[class(square)] += if table.lives(square) { 1 } else { -1 });
        let nearest = Table::from_fn(|square| votes[class(square)] > 0);

        let (to_life, to_nearest) = (exceptions_to(&Rule::LIFE.table), exceptions_to(&nearest));
        if to_life.len().min(TOTALISTIC_COST + to_nearest.len()) > LOOKUP_COST {
            Self { base: Base::Lookup(Lookup::new(table)), exceptions: Vec::new() }
        } else if to_life.len() < TOTALISTIC_COST + to_nearest.len() {
            Self { base: Base::Life, exceptions: to_life }
        } else {
            Self { base: Base::Totalistic(Totalistic::new(&nearest)), exceptions: to_nearest }
        }
    }
}

impl Kernel for Isotropic {
    #[inline(always)]
    fn step<B: Bits>(&self, strip: impl Fn(usize) -> Strip<B>, mut emit: impl FnMut(usize, B)) {
        let mut strips = [Strip { left: Word::ZERO, centre: Word::ZERO, right: Word::ZERO }; 10];
        unrolled!(k in 0 1 2 3 4 5 6 7 8 9 => if k < B::PER_BLOCK + 2 {
            let Strip { left, centre, right } = strip(k);
            left.scatter(k, #[inline(always)] |k, word| strips[k].left = word);
            centre.scatter(k, #[inline(always)] |k, word| strips[k].centre = word);
            right.scatter(k, #[inline(always)] |k, word| strips[k].right = word);
        });
        let (words, any) = (run(self, &strips), strip(0).left);
        unrolled!(k in 0 1 2 3 4 5 6 7 => if k < B::PER_BLOCK {
            emit(k, any.gather(k, #[inline(always)] |k| words[k]));
        });
    }
}

for_each_processor! {
    fn run(kernel: &Isotropic, strips: &[Strip; 10]) -> [Word; 8] {
        let mut words = [Word::ZERO; 8];
        match &kernel.base {
            Base::Life => Life.step(#[inline(always)] |k| strips[k], #[inline(always)] |k, word| words[k] = word),
            Base::Totalistic(base) => base.step(#[inline(always)] |k| strips[k], #[inline(always)] |k, word| words[k] = word),
            Base::Lookup(base) => words = base.step(strips),
        }
        if !kernel.exceptions.is_empty() {
            flip_exceptions(&kernel.exceptions, strips, &mut words);
        }
        words
    }
}

#[inline(always)]
fn flip_exceptions(exceptions: &[[u8; 3]], strips: &[Strip; 10], words: &mut [Word; 8]) {
    // For each of the eight ways that three cells can be, where they are so in each strip.
    let mut matches = [[Word::ZERO; 10]; 8];
    unrolled!(k in 0 1 2 3 4 5 6 7 8 9 => {
        let Strip { left, centre, right } = strips[k];
        let pairs = [!(left | centre), left & !centre, centre & !left, left & centre];
        unrolled!(n in 0 1 2 3 => (matches[n][k], matches[n + 4][k]) = (pairs[n] & !right, pairs[n] & right));
    });
    let mut flipped = *words;
    for &[above, row, below] in exceptions {
        let rows = |cells: u8| &matches[usize::from(cells % 8)];
        let (above, row, below) = (rows(above), rows(row), rows(below));
        unrolled!(k in 0 1 2 3 4 5 6 7 => flipped[k] ^= above[k] & row[k + 1] & below[k + 2]);
    }
    *words = flipped;
}
