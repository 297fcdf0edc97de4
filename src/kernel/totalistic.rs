//! The kernel for any rule that depends only on a cell and its number of neighbours.
//!
//! It sums each 3×3 square into four bit planes, and then evaluates the rule's table as a
//! polynomial over those planes and the cell, with AND for times and XOR for plus. The rule is
//! only in the coefficients, so every rule takes the same instructions.

use super::life::simd::row_sum;
use super::{Kernel, Strip, Word};
use crate::rule::Table;

pub(crate) struct Totalistic {
    /// All ones or all zeros, for the product of the planes in the first index, and the cell in the second.
    coefficients: [[Word; 2]; 10],
}

impl Totalistic {
    pub fn new(table: &Table) -> Self {
        let lives = |sum: usize, cell: usize| {
            sum.checked_sub(cell).is_some_and(|n| n < 9 && table.lives_by_count(cell == 1, n as u32))
        };
        let coefficient = |planes: usize, with_cell: usize| {
            let subsets = (0..=planes).filter(|sum| sum & !planes == 0);
            let ones = subsets.flat_map(|sum| (0..=with_cell).filter(move |&cell| lives(sum, cell))).count();
            Word::splat(if ones % 2 == 1 { !0 } else { 0 })
        };
        Self { coefficients: std::array::from_fn(|planes| [coefficient(planes, 0), coefficient(planes, 1)]) }
    }

    #[inline(always)]
    fn next(&self, [a, b, c]: [[Word; 2]; 3], cell: Word) -> Word {
        let (ones, carry) = full_add(a[0], b[0], c[0]);
        let (pairs, pairs_carry) = full_add(a[1], b[1], c[1]);
        let (twos, twos_carry) = (pairs ^ carry, pairs & carry);
        let (fours, eights) = (pairs_carry ^ twos_carry, pairs_carry & twos_carry);

        let term = |planes: usize| self.coefficients[planes][0] ^ (self.coefficients[planes][1] & cell);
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
        let (mut sums, mut cells) = ([[Word::ZERO; 2]; 10], [Word::ZERO; 10]);
        for k in 0..10 {
            let Strip { left, centre, right } = strip(k);
            let [odd, mixed] = row_sum(left, centre, right);
            (sums[k], cells[k]) = ([odd, odd ^ mixed], centre);
        }
        for k in 0..8 {
            emit(k, self.next([sums[k], sums[k + 1], sums[k + 2]], cells[k + 1]));
        }
    }
}
