//! The kernel for any rule that depends only on a cell and its number of neighbours.
//!
//! It sums each 3×3 square into four bit planes, and then evaluates the rule's table as a
//! polynomial over those planes, with AND for times and XOR for plus. Each coefficient is a function
//! of the cell, of which there are only four; so it is fetched, not computed. The rule is only in
//! which is fetched, and every rule takes the same instructions.

use super::life::simd::row_sum;
use super::{Kernel, Strip, Word};
use crate::rule::Table;

pub(crate) struct Totalistic {
    /// For each product of planes: bit 0 is its coefficient for a dead cell, and bit 1 for a live one.
    coefficients: [u8; 10],
}

impl Totalistic {
    pub fn new(table: &Table) -> Self {
        let lives = |sum: usize, cell: usize| {
            sum.checked_sub(cell).is_some_and(|n| n < 9 && table.lives_by_count(cell == 1, n as u32))
        };
        let coefficient = |planes: usize, cell: usize| {
            (0..=planes).filter(|&sum| sum & !planes == 0 && lives(sum, cell)).count() as u8 % 2
        };
        Self {
            coefficients: std::array::from_fn(|planes| coefficient(planes, 0) | coefficient(planes, 1) << 1),
        }
    }

    #[inline(always)]
    fn next(&self, [a, b, c]: [[Word; 2]; 3], functions: &[Word; 4]) -> Word {
        let (ones, carry) = full_add(a[0], b[0], c[0]);
        let (pairs, pairs_carry) = full_add(a[1], b[1], c[1]);
        let (twos, twos_carry) = (pairs ^ carry, pairs & carry);
        let (fours, eights) = (pairs_carry ^ twos_carry, pairs_carry & twos_carry);

        let term = |planes: usize| functions[usize::from(self.coefficients[planes] % 4)];
        let by_ones = |planes: usize| term(planes) ^ (term(planes + 1) & ones);
        let by_twos = |planes: usize| by_ones(planes) ^ (by_ones(planes + 2) & twos);
        by_twos(0) ^ (by_twos(4) & fours) ^ (by_ones(8) & eights)
    }
}

#[inline(always)]
fn full_add(a: Word, b: Word, c: Word) -> (Word, Word) {
    let half = a ^ b;
    (half ^ c, (a & b) | (half & c))
}

impl Kernel for Totalistic {
    #[inline(always)]
    fn step(&self, strip: impl Fn(usize) -> Strip, mut emit: impl FnMut(usize, Word)) {
        let read = |k| {
            let Strip { left, centre, right } = strip(k);
            let [odd, mixed] = row_sum(left, centre, right);
            ([odd, odd ^ mixed], centre)
        };
        let (mut above, mut here) = (read(0), read(1));
        let mut functions = [Word::ZERO, Word::ZERO, Word::ZERO, !Word::ZERO];
        unrolled!(k in 0 1 2 3 4 5 6 7 => {
            let below = read(k + 2);
            (functions[1], functions[2]) = (!here.1, here.1);
            emit(k, self.next([above.0, here.0, below.0], &functions));
            (above, here) = (here, below);
        });
        let _ = (above, here);
    }
}
