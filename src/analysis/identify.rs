//! [`Identification`]: a whole pattern as one object.

use super::canonical;
use super::identity::{Identity, Kind};
use super::job::Job;
use super::lab::{CycleFinder, Lab};
use super::recurrence;
use super::shape::{self, Shape};
use crate::engine::Budget;
use crate::geometry::Cell;
use crate::pattern::Pattern;

pub(super) const MOST_CELLS: usize = 100_000;
pub(super) const LONGEST_PERIOD: u64 = 1 << 16;
/// Cells times generations: enough for 3,000 cells and a period of 10,000.
pub(super) const MOST_EFFORT: usize = 1 << 25;

/// Works out what a pattern is, taken as one object. Drop it to cancel.
///
/// ```
/// use lifeboard::{Budget, Identification, Pattern};
///
/// let pattern = Pattern::parse("bo$2bo$3o!")?;
/// let identity = Identification::new(&pattern).resume(Budget::unlimited()).unwrap();
/// assert_eq!(identity.to_string(), "Glider: spaceship, period 4, c/4 diagonal");
/// assert_eq!(identity.apgcode.as_deref(), Some("xq4_153"));
/// # Ok::<(), lifeboard::Error>(())
/// ```
pub struct Identification(Job<Identity>);

impl Identification {
    /// Starts on `pattern`, under its own rule. The work is done by [`Identification::resume`].
    pub fn new(pattern: &Pattern) -> Self {
        Self(Job::new(identify(pattern.clone())))
    }

    /// Works until there is an answer, or gives `None` when the budget is spent.
    pub fn resume(&mut self, budget: Budget<'_>) -> Option<Identity> {
        self.0.resume(budget).cloned()
    }
}

async fn identify(pattern: Pattern) -> Identity {
    let unknown = Identity::aperiodic(Kind::Unknown);
    if pattern.population() > MOST_CELLS as u128 {
        return unknown;
    }
    let Some(mut lab) = Lab::new(&pattern) else {
        return recurrence::identify(&pattern).await.unwrap_or(unknown);
    };
    match in_the_lab(&mut lab, &pattern).await {
        None if lab.room.has_walls() => recurrence::identify(&pattern).await,
        found => found,
    }
    .unwrap_or(unknown)
}

async fn in_the_lab(lab: &mut Lab, pattern: &Pattern) -> Option<Identity> {
    let mut cycle_finder = CycleFinder::default();
    let start = cells_in_one_piece(pattern);
    let mut cells = start.clone();
    for age in 1..=LONGEST_PERIOD {
        if !lab.has_room_for(&cells) || cells.len() > MOST_CELLS || lab.effort.spent > MOST_EFFORT {
            break;
        }
        cells = lab.step(&cells, age - 1).await;
        if cells.is_empty() {
            return Some(Identity::aperiodic(Kind::Dies));
        }
        if let Some(cycle) = lab.cycle(&start, &cells, age).filter(|_| lab.has_room_for(&cells)) {
            return Some(canonical::describe(lab, &start, cycle).await);
        }
        if cycle_finder.find(lab, &cells, age).is_some() {
            break;
        }
    }
    None
}

/// A torus is cut open along its widest empty bands, so that an object on the seam is whole.
fn cells_in_one_piece(pattern: &Pattern) -> Shape {
    let mut cells = Vec::new();
    pattern.live().tree().leaves().for_each(|(corner, rows)| shape::push_leaf(&mut cells, corner, rows));
    if let Some(grid) = pattern.rule().grid.filter(|grid| grid.is_plain_torus() && !cells.is_empty()) {
        for side in [grid.width, grid.height].map(i64::from) {
            cells = shape::sorted(cells.iter().map(|cell| Cell::new(cell.y, cell.x)).collect());
            let gap_before = |n: usize| match n {
                0 => side - (cells[cells.len() - 1].y - cells[0].y),
                _ => cells[n].y - cells[n - 1].y,
            };
            let cut = (0..cells.len()).max_by_key(|&n| gap_before(n)).unwrap_or(0);
            cells[..cut].iter_mut().for_each(|cell| cell.y += side);
        }
    }
    shape::sorted(cells)
}
