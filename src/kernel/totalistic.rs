//! The kernel for any rule that depends only on a cell and its number of neighbours.
//!
//! It sums each 3×3 square into four bit planes, and then evaluates the rule's table as a
//! polynomial over those planes, with AND for times and XOR for plus. Each coefficient is a function
//! of the cell, of which there are only four; so it is fetched, not computed. The rule is only in
//! which is fetched, and every rule takes the same instructions.

use super::life::Row;
use super::{Bits, Kernel, Logic, Strip};
use crate::rule::Table;

pub(crate) struct Totalistic {
    /// For each product of planes: bit 0 is its coefficient for a dead cell, and bit 1 for a live one.
    coefficients: [u8; 10],
}

impl Totalistic {
    pub(super) const COST: f64 = 26.0;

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
    fn next<B: Bits>(&self, [a, b, c]: [Row<B>; 3], functions: &[B; 4]) -> B {
        let (ones, carry) = full_add(a.sum[0], b.sum[0], c.sum[0]);
        let (pairs, pairs_carry) = full_add(a.sum[0] ^ a.sum[1], b.sum[0] ^ b.sum[1], c.sum[0] ^ c.sum[1]);
        let (twos, twos_carry) = (pairs ^ carry, pairs & carry);
        let (fours, eights) = (pairs_carry ^ twos_carry, pairs_carry & twos_carry);

        let by_ones = each!(n in 0 1 2 3 4 => {
            let (without, with) = (self.coefficients[2 * n] % 4, self.coefficients[2 * n + 1] % 4);
            functions[usize::from(without)] ^ (functions[usize::from(with)] & ones)
        });
        let by_twos = [by_ones[0] ^ (by_ones[1] & twos), by_ones[2] ^ (by_ones[3] & twos)];
        by_twos[0] ^ (by_twos[1] & fours) ^ (by_ones[4] & eights)
    }
}

#[inline(always)]
pub(super) fn full_add<B: Logic>(a: B, b: B, c: B) -> (B, B) {
    let half = a ^ b;
    (half ^ c, (a & b) | (half & c))
}

impl Kernel for Totalistic {
    #[inline(always)]
    fn step<B: Bits>(&self, strip: impl Fn(usize) -> Strip<B>, mut emit: impl FnMut(usize, B)) {
        let (mut above, mut here) = (Row::new(strip(0)), Row::new(strip(1)));
        let none = here.cells & !here.cells;
        let mut functions = [none, !here.cells, here.cells, !none];
        unrolled!(k in 0 1 2 3 4 5 6 7 => if k < B::PER_BLOCK {
            let below = Row::new(strip(k + 2));
            (functions[1], functions[2]) = (!here.cells, here.cells);
            emit(k, self.next([above, here, below], &functions));
            (above, here) = (here, below);
        });
        let _ = (above, here);
    }
}
