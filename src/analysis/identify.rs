//! [`Identification`]: a whole pattern as one object.

use super::fate::{self, Fate};
use super::identity::{Identity, Kind};
use super::job::{Effort, Job};
use super::lab::{Cycle, CycleFinder, Lab};
use super::room::Room;
use super::run::Limits;
use super::shape::{self, Shape};
use super::{canonical, census, recurrence, signature, vitals};
use crate::engine::{Budget, Universe};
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

impl std::fmt::Debug for Identification {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Identification").finish_non_exhaustive()
    }
}

impl Identification {
    /// Starts on `pattern`, under its own rule. The work is done by [`Identification::resume`].
    pub fn new(pattern: &Pattern) -> Self {
        Self::with_memory_limit(pattern, Universe::DEFAULT_MEMORY_LIMIT)
    }

    /// As [`Identification::new`]. What cannot be shown within `bytes` is unknown.
    pub fn with_memory_limit(pattern: &Pattern, bytes: usize) -> Self {
        let pattern = pattern.clone();
        Self(Job::new(async move { identify(&pattern, Limits::within(bytes)).await }))
    }

    /// Only asks whether it comes back or dies as a free object, and so gives up sooner.
    pub(crate) fn of_cycle(pattern: &Pattern, bytes: usize) -> Self {
        let pattern = pattern.clone();
        Self(Job::new(async move {
            as_free_object(&pattern, bytes).await.unwrap_or(Identity::aperiodic(Kind::Unknown))
        }))
    }

    /// Works until there is an answer, or gives `None` when the budget is spent.
    pub fn resume(&mut self, budget: Budget<'_>) -> Option<Identity> {
        self.0.resume(budget).cloned()
    }
}

pub(super) async fn identify(pattern: &Pattern, limits: Limits) -> Identity {
    if let exceeded_limit @ Some(_) = exceeded_limit(pattern, limits.bytes) {
        return Identity { exceeded_limit, ..Identity::aperiodic(Kind::Unknown) };
    }
    // A glider on a torus is a spaceship, though the board as a whole oscillates.
    let is_open = Room::of(pattern).is_open();
    if !is_open
        && let Some(identity) = as_free_object(pattern, limits.bytes).await.filter(|found| found.period > 0)
    {
        return identity;
    }
    let lab = Lab::new(pattern);
    let mut identity = match fate::follow(pattern, limits, &mut Effort::default()).await {
        Fate::Returns(cycle) => {
            let is_affordable = pattern.population() * u128::from(cycle.period) <= MOST_EFFORT as u128;
            return match lab.filter(|_| is_open && is_affordable) {
                Some(mut lab) => describe(&mut lab, &cells_in_one_piece(pattern), cycle).await,
                None => {
                    Identity::periodic(cycle.period, cycle.shift, pattern.rule().behaviour().is_hexagonal())
                }
            };
        }
        Fate::Settles { lifespan, ash } => {
            let kind = if ash.population() == 0 { Kind::Dies } else { Kind::Settles };
            let census = census::of_ash(&ash, limits.bytes / 2).await;
            Identity { lifespan: Some(lifespan), census, ..Identity::aperiodic(kind) }
        }
        Fate::Machine(identity) => identity,
        Fate::Unknown(growth) => Identity { growth, ..Identity::aperiodic(Kind::Unknown) },
    };
    if let Some(lab) = lab.filter(|lab| is_open && lab.is_life() && pattern.population() > 0) {
        identity
            .signatures
            .insert(0, signature::written("start", signature::hash(&lab, &shape::places(pattern))));
        identity.is_in_life = true;
    }
    identity.named()
}

/// The most entries that a list of cells may have. A few lists are held at a time.
fn most_cells(bytes: usize) -> usize {
    MOST_CELLS.min(bytes / (16 * size_of::<Cell>()))
}

/// The fixed limit comes first, since more memory would not help a pattern that is over both.
fn exceeded_limit(pattern: &Pattern, bytes: usize) -> Option<usize> {
    let listed = match Lab::new(pattern) {
        Some(lab) if lab.states > 2 => {
            let planes = pattern.cells.planes().iter().enumerate();
            planes.fold(0u128, |sum, (bit, plane)| {
                sum.saturating_add(plane.tree().population().saturating_mul(1 << bit))
            })
        }
        _ => pattern.population(),
    };
    [MOST_CELLS, most_cells(bytes)].into_iter().find(|&limit| listed > limit as u128)
}

async fn as_free_object(pattern: &Pattern, bytes: usize) -> Option<Identity> {
    if exceeded_limit(pattern, bytes).is_some() {
        return None;
    }
    let Some(mut lab) = Lab::new(pattern) else {
        return recurrence::identify(pattern, bytes).await;
    };
    match in_the_lab(&mut lab, pattern, most_cells(bytes)).await {
        None if lab.room.has_walls() => recurrence::identify(pattern, bytes).await,
        found => found,
    }
}

async fn describe(lab: &mut Lab, cells: &[Cell], cycle: Cycle) -> Identity {
    let identity = canonical::describe(lab, cells, cycle).await;
    Identity { vitals: vitals::measure(lab, cells, &identity).await, ..identity }
}

async fn in_the_lab(lab: &mut Lab, pattern: &Pattern, most_cells: usize) -> Option<Identity> {
    let mut cycle_finder = CycleFinder::default();
    let start = cells_in_one_piece(pattern);
    let mut cells = start.clone();
    for age in 1..=LONGEST_PERIOD {
        if !lab.has_room_for(&cells) || cells.len() > most_cells || lab.effort.spent > MOST_EFFORT {
            break;
        }
        cells = lab.step(&cells, age - 1).await;
        if cells.is_empty() {
            return Some(Identity::aperiodic(Kind::Dies));
        }
        if let Some(cycle) = lab.cycle(&start, &cells, age).filter(|_| lab.has_room_for(&cells)) {
            return Some(describe(lab, &start, cycle).await);
        }
        if cycle_finder.find(lab, &cells, age).is_some() {
            break;
        }
    }
    None
}

/// A torus is cut open along its widest empty bands, so that an object on the seam is whole.
fn cells_in_one_piece(pattern: &Pattern) -> Shape {
    let mut cells = shape::places(pattern);
    if !pattern.rule().has_marks() && pattern.rule().states() > 2 {
        cells =
            cells.iter().flat_map(|&cell| std::iter::repeat_n(cell, pattern.state(cell).into())).collect();
    }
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
