//! The kernel for rules in which it matters where the neighbours are, hexagonal and von Neumann too.
//!
//! Most isotropic rules in use are Life, or another totalistic rule, with a few arrangements of
//! neighbours made exceptions. Those are found in all cells at once, and flip the plain rule's answer.
//! A rule with many exceptions is looked up in a table.

use super::lookup::Lookup;
use super::totalistic::Totalistic;
use super::{Bits, Kernel, Life, Strip, for_each_processor};
use crate::rule::{LifeLike, SELF, Square, Table};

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

        let (to_life, to_nearest) = (exceptions_to(&LifeLike::LIFE.table), exceptions_to(&nearest));
        if to_life.len().min(TOTALISTIC_COST + to_nearest.len()) > LOOKUP_COST {
            Self { base: Base::Lookup(Lookup::new(table)), exceptions: Vec::new() }
        } else if to_life.len() < TOTALISTIC_COST + to_nearest.len() {
            Self { base: Base::Life, exceptions: to_life }
        } else {
            Self { base: Base::Totalistic(Totalistic::new(&nearest)), exceptions: to_nearest }
        }
    }

    pub(super) fn cost(&self) -> f64 {
        let exceptions =
            if self.exceptions.is_empty() { 10.0 } else { 30.0 + 3.0 * self.exceptions.len() as f64 };
        match self.base {
            Base::Life => Life::COST + exceptions,
            Base::Totalistic(_) => Totalistic::COST + exceptions,
            Base::Lookup(_) => Lookup::COST,
        }
    }

    /// As [`Kernel::step`], for strips that are at hand.
    #[inline(always)]
    pub fn run<B: Bits>(&self, strips: &[Strip<B>; 10]) -> [B; 8] {
        run(self, strips)
    }
}

impl Kernel for Isotropic {
    #[inline(always)]
    fn step<B: Bits>(&self, strip: impl Fn(usize) -> Strip<B>, mut emit: impl FnMut(usize, B)) {
        // With wider words a block has fewer strips, and the rest are padding.
        let strips = each!(k in 0 1 2 3 4 5 6 7 8 9 => strip(if k < B::PER_BLOCK + 2 { k } else { 0 }));
        let words = run(self, &strips);
        unrolled!(k in 0 1 2 3 4 5 6 7 => if k < B::PER_BLOCK { emit(k, words[k]) });
    }
}

for_each_processor! {
    fn run<B: Bits>(kernel: &Isotropic, strips: &[Strip<B>; 10]) -> [B; 8] {
        let mut words = match &kernel.base {
            Base::Life => step_all(&Life, strips),
            Base::Totalistic(base) => step_all(base, strips),
            Base::Lookup(base) => return base.step(strips),
        };
        if kernel.exceptions.is_empty() {
            return words;
        }
        // For each of the eight ways that three cells can be, where they are so in each strip.
        let matches = each!(k in 0 1 2 3 4 5 6 7 8 9 => {
            let Strip { left, centre, right } = strips[k];
            let pairs = [!(left | centre), left & !centre, centre & !left, left & centre];
            each!(n in 0 1 2 3 4 5 6 7 => if n < 4 { pairs[n % 4] & !right } else { pairs[n % 4] & right })
        });
        for &[above, row, below] in &kernel.exceptions[..] {
            let (above, row, below) = (usize::from(above % 8), usize::from(row % 8), usize::from(below % 8));
            unrolled!(k in 0 1 2 3 4 5 6 7 => if k < B::PER_BLOCK {
                words[k] = words[k] ^ (matches[k][above] & matches[k + 1][row] & matches[k + 2][below]);
            });
        }
        words
    }
}

#[inline(always)]
fn step_all<B: Bits>(kernel: &impl Kernel, strips: &[Strip<B>; 10]) -> [B; 8] {
    let mut words = each!(k in 0 1 2 3 4 5 6 7 => strips[k].left);
    kernel.step(
        #[inline(always)]
        |k| strips[k],
        #[inline(always)]
        |k, word| words[k] = word,
    );
    words
}
