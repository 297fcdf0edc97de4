//! Runs shapes by themselves, away from the board that they came from.

use super::job::Effort;
use super::shape::{self, Shape};
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::rule::{Grid, LifeLike, Table};

const MOST_COMPANY: usize = 40_000;

pub(super) struct Lab {
    pub rule: LifeLike,
    grid: Option<Grid>,
    /// The generation at which every shape has age 0.
    pub generation: u64,
    pub effort: Effort,
    tables: [Table; 2],
}

/// A shape is back after `period` generations, moved by `shift`.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub period: u64,
    pub shift: Cell,
}

impl Lab {
    pub fn new(pattern: &Pattern) -> Self {
        let rule = pattern.rule().of_live_cells().unwrap_or(LifeLike::LIFE);
        Self {
            rule,
            grid: pattern.rule().grid,
            generation: pattern.generation(),
            effort: Effort::default(),
            tables: rule.stored_tables(),
        }
    }

    /// The successor of cells that are `age` generations old.
    pub async fn step(&mut self, cells: &[Cell], age: u64) -> Shape {
        self.effort.spend(cells.len()).await;
        shape::next(cells, &self.tables[((self.generation ^ age) & 1) as usize])
    }

    /// Under an alternating rule, equal cells an odd number of generations apart are no repeat.
    pub fn cycle(&self, earlier: &[Cell], later: &[Cell], period: u64) -> Option<Cycle> {
        let shift = shape::displacement(earlier, later)?;
        (period.is_multiple_of(2) || !self.rule.alternates()).then_some(Cycle { period, shift })
    }

    /// Whether `own` runs as it does alone, and touches nothing, for a period as part of `company`.
    pub async fn is_undisturbed(&mut self, mut own: Shape, mut company: Shape, period: u64) -> bool {
        for age in 0..period {
            own = self.step(&own, age).await;
            company = self.step(&company, age).await;
            for cell in &own {
                self.effort.spend(4).await;
                let mut square = (0..9).map(|n| cell.offset(n % 3 - 1, n / 3 - 1));
                if square.any(|near| {
                    shape::position(&own, near).is_some() != shape::position(&company, near).is_some()
                }) {
                    return false;
                }
            }
            if company.len() > MOST_COMPANY {
                return false;
            }
        }
        true
    }

    /// Whether the rule's grid lets these cells behave as they do on an endless board: they are
    /// within its walls, or too small to feel themselves round the torus.
    pub fn has_room_for(&self, cells: &[Cell]) -> bool {
        let Some(grid) = self.grid.filter(|_| !cells.is_empty()) else { return true };
        let bounds = grid.bounds();
        let area = shape::envelope(cells);
        match grid.is_plain_torus() {
            true => area.width() + 2 <= bounds.width() && area.height() + 2 <= bounds.height(),
            false => bounds.covers(area),
        }
    }
}

/// Notices a shape that has fallen into a cycle, by comparing it with itself at the last power of two.
#[derive(Default)]
pub(super) struct CycleFinder {
    cells: Shape,
    age: u64,
}

impl CycleFinder {
    pub fn find(&mut self, lab: &Lab, cells: &[Cell], age: u64) -> Option<Cycle> {
        let repeats = lab.cycle(&self.cells, cells, age - self.age);
        if age.is_power_of_two() {
            self.cells = cells.to_vec();
            self.age = age;
        }
        repeats
    }
}
