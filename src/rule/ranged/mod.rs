//! Larger than Life and HROT: totalistic rules that see up to 500 cells far.
//!
//! Whatever the neighbourhood, a cell's *sum* is the total over the cells round it, and itself, of a weight
//! for the place times a weight for the state. The count that a rule's spelling means is within 1 of that.

mod counts;
mod fate;
mod shape;
mod spelling;
#[cfg(test)]
mod tests;

pub(super) use spelling::parse;

use super::{Behaviour, Grid, State};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cell;
use counts::Counts;
use shape::Shape;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Ranged {
    states: u16,
    shape: Shape,
    /// By state. If there are none, state 1 weighs 1 and the rest nothing.
    state_weights: Vec<u8>,
    births: Counts,
    survivals: Counts,
    /// The `M` of Larger than Life: whether a cell counts itself. A rule spelled as HROT has none.
    middle: Option<bool>,
}

impl Ranged {
    /// How far a cell sees, along either axis.
    pub fn range(&self) -> i32 {
        self.shape.range()
    }

    /// The weight of the place `dx` to the right and `dy` down. It is 0 beyond the range.
    pub fn weight(&self, dx: i32, dy: i32, is_flipped: bool) -> i32 {
        self.shape.weight(dx, if is_flipped { -dy } else { dy })
    }

    /// Empty unless the rule gives them.
    pub fn state_weights(&self) -> &[u8] {
        &self.state_weights
    }

    pub fn state_weight(&self, state: State) -> i32 {
        self.state_weights.get(usize::from(state)).map_or((state == 1).into(), |&weight| weight.into())
    }

    pub fn is_triangular(&self) -> bool {
        self.shape.is_triangular()
    }

    /// Whether the cell is a triangle whose neighbourhood is upside down.
    pub fn is_flipped(&self, cell: Cell, grid: Option<Grid>) -> bool {
        let upright = grid.map_or(Cell::default(), |grid| grid.bounds().corner());
        self.is_triangular() && (cell.x ^ cell.y ^ upright.x ^ upright.y) & 1 != 0
    }

    /// The least and the greatest sum that there can be.
    pub fn sum_limits(&self) -> (i32, i32) {
        let heaviest = self.state_weights.iter().max().map_or(1, |&weight| weight.into());
        (self.shape.negative * heaviest, self.shape.positive * heaviest)
    }

    /// The sum amid cells that are all in one state.
    fn sum_amid(&self, state: State) -> i32 {
        (self.shape.negative + self.shape.positive) * self.state_weight(state)
    }

    /// What turns the sum of a live cell into its count.
    fn own_share(&self) -> i32 {
        self.shape.own_share(self.middle == Some(true))
    }

    fn has_b0(&self) -> bool {
        self.births.contains(self.sum_amid(0))
    }

    pub fn alternates(&self) -> bool {
        self.has_b0() && !self.survivals.contains(self.sum_amid(1) + self.own_share())
    }

    /// Whether empty space is alive in this generation, and in the next. The board holds how cells differ from it.
    pub fn backgrounds(&self, generation: u64) -> [bool; 2] {
        let is_odd = generation % 2 == 1;
        if self.alternates() { [is_odd, !is_odd] } else { [self.has_b0(); 2] }
    }

    /// The spans of sums, as the board holds cells, with which a cell in `state` (0 or 1) is next in state 1.
    pub fn sums_that_live(&self, state: State, generation: u64) -> Vec<(i32, i32)> {
        let [is_inverted, will_be_inverted] = self.backgrounds(generation);
        let is_alive = (state == 1) != is_inverted;
        let (counts, share) = if is_alive { (&self.survivals, self.own_share()) } else { (&self.births, 0) };
        let both = self.sum_amid(0) + self.sum_amid(1);
        let sums = counts.mapped(|count| if is_inverted { both - (count - share) } else { count - share });
        if will_be_inverted { sums.complement() } else { sums }.within(self.sum_limits())
    }

    /// As in Golly, a side that is shorter than twice the range, or endless, is made twice the range.
    pub fn fit_grid(&self, grid: Option<Grid>) -> Result<Option<Grid>> {
        let Some(mut grid) = grid else { return Ok(None) };
        if !grid.is_plain_torus() && !grid.is_plane() {
            let cause = "the grid of a Larger than Life rule can only be a plain torus (:T) or a plane (:P)";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let shortest = 2 * self.range() as u32;
        grid.width = grid.width.max(shortest);
        grid.height = grid.height.max(shortest);
        Ok(Some(grid))
    }
}

impl Behaviour for Ranged {
    fn states(&self) -> usize {
        self.states.into()
    }

    fn is_hexagonal(&self) -> bool {
        self.shape.is_hexagonal()
    }
}
