//! What happens to one cell, worked out from the definition: for explaining, and to test the engine by.

use super::Ranged;
use crate::geometry::Cell;
use crate::rule::{Grid, State};

pub(crate) struct Fate {
    /// The number that is looked for in [`Ranged::clause`]. Under B0 it is of the cells that are truly alive.
    pub count: i32,
    /// Whether the rule sees state 1. Under B0 the board may show the opposite.
    pub is_alive: bool,
    /// Whether the count is in the clause. It means nothing to a dying cell.
    pub is_listed: bool,
    /// The state that the board will show.
    pub next: State,
}

impl Ranged {
    /// Every cell with a weight in the sum of `cell`, which is usually one of them. On a torus they are wrapped.
    pub fn neighbours(&self, cell: Cell, grid: Option<Grid>) -> impl Iterator<Item = (Cell, i32)> {
        let (range, is_flipped) = (self.range(), self.is_flipped(cell, grid));
        let torus = grid.filter(|grid| grid.is_plain_torus());
        let wrapped = move |cell| torus.map_or(cell, |torus| torus.wrapped(cell));
        let side = 2 * range + 1;
        (0..side * side).filter_map(move |place| {
            let (dx, dy) = (place % side - range, place / side - range);
            let weight = self.weight(dx, dy, is_flipped);
            (weight != 0).then(|| (wrapped(cell.offset(dx.into(), dy.into())), weight))
        })
    }

    /// `state_at` gives what the board shows in `generation`, and 0 for a cell outside the grid or the board.
    pub fn fate(
        &self,
        cell: Cell,
        grid: Option<Grid>,
        generation: u64,
        state_at: &dyn Fn(Cell) -> State,
    ) -> Fate {
        let [background, next_background] = self.backgrounds(generation).map(State::from);
        let weighed = |(cell, weight)| weight * self.state_weight(state_at(cell) ^ background);
        let sum: i32 = self.neighbours(cell, grid).map(weighed).sum();
        let state = state_at(cell) ^ background;
        let is_alive = state == 1;
        let count = if is_alive { sum + self.own_share() } else { sum };
        let is_listed = if is_alive { &self.survivals } else { &self.births }.contains(count);
        let next = match state {
            0 | 1 if is_listed => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as State,
        };
        Fate { count, is_alive, is_listed, next: next ^ next_background }
    }

    /// Such as "a square of range 5, with the cell itself".
    pub fn neighbourhood_in_words(&self) -> String {
        let name = self.shape.name();
        let article = if name.starts_with('a') { "an" } else { "a" };
        let has_middle =
            if self.shape.is_weighted() { self.weight(0, 0, false) != 0 } else { self.own_share() == 0 };
        let middle = if has_middle { "with" } else { "without" };
        format!("{article} {name} of range {}, {middle} the cell itself", self.shape.radius)
    }
}
