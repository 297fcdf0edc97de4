//! Runs shapes by themselves, away from the board that they came from.

use super::identity::Identity;
use super::job::Effort;
use super::ranged;
use super::room::Room;
use super::shape::{self, Shape};
use crate::geometry::Cell;
use crate::pattern::Pattern;
use crate::rule::{Family, Generations, LifeLike, Rule, SELF, Table};

const MOST_COMPANY: usize = 40_000;

pub(super) struct Lab {
    /// Of the live cells, on an endless board.
    pub rule: Rule,
    /// More than two under a Generations rule.
    pub states: u16,
    /// Whether an object is the same when it is turned or mirrored.
    pub is_symmetric: bool,
    /// The places around a cell that decide its fate.
    pub neighbourhood: Shape,
    pub room: Room,
    /// The generation at which every shape has age 0.
    pub generation: u64,
    pub effort: Effort,
    /// For even and odd generations. `None` under Larger than Life.
    tables: Option<[Table; 2]>,
}

/// Whether shapes can be run and told apart under the rule.
pub(crate) fn has_census(rule: &Rule) -> bool {
    match rule.family {
        Family::Ranged(rule) => ranged::obstacle(rule).is_none(),
        _ => base_of(rule).is_some(),
    }
}

/// Says which rules of two states [`has_census`] is true of.
pub(crate) fn needed_for_census() -> String {
    format!(
        "two states and a range of up to {}, neither on triangles nor from a table",
        ranged::LONGEST_RANGE
    )
}

fn base_of(rule: &Rule) -> Option<LifeLike> {
    match rule.family {
        Family::Generations(Generations { base, .. }) => Some(base),
        _ => rule.of_live_cells(),
    }
}

/// A shape is back after `period` generations, moved by `shift`.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub period: u64,
    pub shift: Cell,
}

impl Lab {
    /// `None` unless the rule [`has_census`].
    pub fn new(pattern: &Pattern) -> Option<Self> {
        let rule = shape::rule_alone(pattern.rule());
        let (is_symmetric, neighbourhood) = match rule.family {
            Family::Ranged(rule) if ranged::obstacle(rule).is_none() => {
                (ranged::is_symmetric(rule), ranged::neighbourhood(rule))
            }
            _ => {
                let base = base_of(&rule)?;
                let square = base.neighbourhood.cells() | SELF;
                let places = ranged::square(1).zip(0..).filter(|(_, bit)| square >> bit & 1 != 0);
                (base.is_symmetric(), places.map(|(place, _)| place).collect())
            }
        };
        Some(Self {
            rule,
            states: rule.states() as u16,
            is_symmetric,
            neighbourhood,
            room: Room::of(pattern),
            generation: pattern.generation(),
            effort: Effort::default(),
            tables: base_of(&rule).map(|base| base.stored_tables()),
        })
    }

    /// The successor of cells that are `age` generations old.
    pub async fn step(&mut self, cells: &[Cell], age: u64) -> Shape {
        self.effort.spend(cells.len()).await;
        let parity = (self.generation ^ age) & 1;
        match &self.tables {
            Some(tables) if self.states == 2 => shape::next(cells, &tables[parity as usize]),
            Some(tables) => shape::next_with_decay(cells, &tables[parity as usize], self.states),
            None => {
                self.effort.spend(ranged::COST_OF_A_STEP).await;
                ranged::next(cells, self.rule, parity)
            }
        }
    }

    /// What decides births and survivals, unless the rule is Larger than Life.
    pub fn base(&self) -> Option<LifeLike> {
        base_of(&self.rule)
    }

    /// Cells this near to each other have a common neighbour.
    pub fn contact(&self) -> i64 {
        2 * self.rule.range()
    }

    pub fn is_life(&self) -> bool {
        self.states == 2 && self.base().is_some_and(|base| base.table == LifeLike::LIFE.table)
    }

    pub fn is_on_hexagons(&self) -> bool {
        self.rule.behaviour().is_hexagonal()
    }

    /// Of something that follows `cycle`, without its code or name.
    pub fn identity(&self, cycle: Cycle) -> Identity {
        Identity {
            is_in_life: self.is_life(),
            ..Identity::periodic(cycle.period, cycle.shift, self.is_on_hexagons())
        }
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
                self.effort.spend(4 * self.rule.range().pow(2) as usize).await;
                let mut square = ranged::square(self.rule.range()).map(|at| cell.offset(at.x, at.y));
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

    pub fn has_room_for(&self, cells: &[Cell]) -> bool {
        cells.is_empty() || self.room.is_open() || self.room.is_free(shape::envelope(cells))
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
