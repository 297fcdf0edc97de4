//! Notices that a board is only periodic ash and spaceships that will never hit anything.
//!
//! Now and then the board is surveyed. If nothing is active, each group has a known path, and together
//! they make a forecast of every generation. The forecast is believed if groups of different velocities
//! never come near each other, and those of each velocity, run together for a period, do as foretold.
//! The forecast also runs backwards, so an earlier copy of the board shows when it first came true.

use super::catalogue::Catalogue;
use super::course::Course;
use super::identity::greatest_common_divisor;
use super::job::{Effort, Job};
use super::lab::{Lab, has_census};
use super::shape::{self, Sketch};
use super::survey::{Status, Survey};
use crate::engine::{Budget, Engine, Settled, Stop, Universe};
use crate::pattern::{Cells, Pattern};

const MOST_CELLS: u128 = 1_000_000;
const MOST_SHIPS: usize = 10_000;
const LONGEST_PERIOD: u64 = 1 << 14;
const RESERVE: usize = 1 << 16;
/// The longer a board has been watched, the more a survey may spend on large ships and long periods.
const RESERVE_PER_GENERATION: u64 = 32;
const LARGEST_RESERVE: u64 = 1 << 22;
/// A survey needs room for this many copies of the board: those that are kept, and its own workings.
const COPIES: usize = 8;
const SHORTEST_WAIT: u64 = 64;
/// The wait is this share of the time watched, so the surveys' share of the work keeps falling.
const WAIT_DIVISOR: u64 = 8;
/// Nearly all ash repeats after this long. A board whose population does not is surveyed less often.
const USUAL_PERIOD: u64 = 60;
const TURNS_FOR_RARE_PERIODS: u64 = 6;

/// Decides when to survey a running board, and keeps the copies that date a finding.
#[derive(Default)]
pub(super) struct Lookout {
    watched: u64,
    due: u64,
    turns: u64,
    /// As it was [`USUAL_PERIOD`] generations before the turn that is due.
    population: u128,
    /// The last two boards not known to be quiet, the older first. Two, because a ship that
    /// only grazes something can look active on a board that has already settled.
    active: Vec<Pattern>,
    inquiry: Option<(Pattern, Job<Verdict>)>,
    /// The board has needed the memory of the copies, without which nothing can be dated.
    has_given_up: bool,
}

#[derive(Clone, Copy)]
enum Verdict {
    Active,
    /// Everything is periodic, but there is no ship, or one may yet hit something.
    Undecided,
    Settled(Settled),
}

impl Lookout {
    /// To be called with every generation in turn. Says whether this is one to be shown.
    pub fn is_due(&mut self, population: u128) -> bool {
        self.watched += 1;
        if self.watched + USUAL_PERIOD == self.due {
            self.population = population;
        }
        if self.watched < self.due {
            return false;
        }
        self.due = self.watched + SHORTEST_WAIT.max(self.watched / WAIT_DIVISOR);
        self.turns += 1;
        population == self.population || self.turns % TURNS_FOR_RARE_PERIODS == 1
    }

    pub fn can_survey(board: &Universe) -> bool {
        let rule = board.rule();
        rule.grid.is_none() && has_census(rule) && board.population() <= MOST_CELLS
    }

    /// Lets go of the copies if the board has grown to need their memory.
    pub fn make_way_for(&mut self, board: &Universe) {
        if !self.active.is_empty() && board.bytes_of_a_copy() > board.memory_limit() / COPIES {
            (self.active, self.inquiry, self.has_given_up) = (Vec::new(), None, true);
        }
    }

    /// It is surveyed in the memory that it does not use itself, or not at all.
    pub fn show(&mut self, board: &Universe) {
        let bytes = board.spare_memory();
        if self.has_given_up || board.bytes_of_a_copy() > bytes / COPIES {
            return;
        }
        let reserve =
            RESERVE.max(self.watched.saturating_mul(RESERVE_PER_GENERATION).min(LARGEST_RESERVE) as usize);
        let board = board.to_pattern();
        match self.active.first() {
            Some(earlier) => {
                self.inquiry =
                    Some((board.clone(), Job::new(inquire(board, earlier.clone(), reserve, bytes))));
            }
            None => self.active.push(board),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.inquiry.is_some()
    }

    /// Works on the board that was last shown.
    pub fn resume(&mut self, budget: Budget<'_>) -> Option<Settled> {
        let verdict = *self.inquiry.as_mut()?.1.resume(budget)?;
        let (board, _) = self.inquiry.take()?;
        match verdict {
            Verdict::Settled(settled) => return Some(settled),
            Verdict::Undecided => {}
            Verdict::Active => {
                self.active.drain(..self.active.len() - 1);
                self.active.push(board);
            }
        }
        None
    }
}

async fn inquire(board: Pattern, earlier: Pattern, reserve: usize, bytes: usize) -> Verdict {
    // A ship might yet fly into a wall.
    let Some(lab) = Lab::new(&board).filter(|lab| lab.room.is_open()) else {
        return Verdict::Undecided;
    };
    let (board, earlier) = (board.without_marks(), earlier.without_marks());
    let mut survey = Survey::new(lab, &board, reserve);
    survey.most_bytes = bytes / 3;
    let mut cells = Vec::new();
    survey.is_local = true;
    for (corner, rows) in board.live().tree().leaves() {
        cells.clear();
        shape::push_leaf(&mut cells, corner, rows);
        survey.visit(&cells).await;
        if survey.seems_active() {
            return Verdict::Active;
        }
        if survey.is_full() {
            return Verdict::Undecided;
        }
    }
    let mut courses = Vec::new();
    for group in &survey.groups {
        survey.lab.effort.spend(group.cells.len()).await;
        match group.status {
            Status::Periodic(entry) => courses.push(Course::new(&survey.catalogue, entry, group.cells[0])),
            Status::Absorbed => {}
            _ => return Verdict::Active,
        }
    }
    let catalogue = std::mem::take(&mut survey.catalogue);
    drop(survey);
    let forecast = Forecast { board, catalogue, effort: Effort::default(), bytes: bytes / 4 };
    forecast.confirm(&courses, earlier).await.map_or(Verdict::Undecided, Verdict::Settled)
}

struct Forecast {
    /// The board that was surveyed.
    board: Pattern,
    catalogue: Catalogue,
    effort: Effort,
    /// For a replay.
    bytes: usize,
}

impl Forecast {
    async fn confirm(mut self, courses: &[Course], earlier: Pattern) -> Option<Settled> {
        let ships: Vec<Course> = courses.iter().copied().filter(Course::moves).collect();
        if ships.is_empty() || ships.len() > MOST_SHIPS {
            return None;
        }
        for ship in &ships {
            self.effort.spend(courses.len() / 4).await;
            if courses.iter().any(|other| !ship.keeps_pace_with(other) && ship.may_meet(other)) {
                return None;
            }
        }
        let mut rest = courses.to_vec();
        let mut period = 1;
        while let Some(&leader) = rest.first() {
            let fleet: Vec<Course>;
            (fleet, rest) = rest.iter().partition(|other| leader.keeps_pace_with(other));
            let fleet_period = self.period_together(&fleet).await?;
            if !leader.moves() {
                period = fleet_period;
            }
        }
        let generation = self.first_generation(courses, earlier).await?;
        let mut leaving = 0;
        let mut are_gliders = true;
        for object in ships.iter().flat_map(|ship| &self.catalogue.entries[ship.entry].objects) {
            leaving += 1;
            are_gliders &= self.catalogue.species[object.species].name == Some("glider");
        }
        Some(Settled { leaving, are_gliders, ..Settled::in_place(generation, period) })
    }

    /// The common period of groups with one velocity, if together they do just what they do apart.
    async fn period_together(&mut self, fleet: &[Course]) -> Option<u64> {
        let period = fleet.iter().map(|course| course.cycle.period).try_fold(1, |all, one| {
            Some(all / greatest_common_divisor(all, one) * one).filter(|&all| all <= LONGEST_PERIOD)
        })?;
        let now = self.board.generation();
        let cells = self.cells_at(fleet, now).await;
        let mut together = Pattern::new(cells, *self.board.rule(), now, Default::default());
        for _ in 0..period {
            together = self.run(&together, 1).await?;
            if together.cells != self.cells_at(fleet, together.generation()).await {
                return None;
            }
        }
        Some(period)
    }

    /// Searches by halves, from `earlier` to the board that was surveyed.
    async fn first_generation(&mut self, courses: &[Course], mut earlier: Pattern) -> Option<u64> {
        let (mut low, mut high) = (earlier.generation(), self.board.generation());
        while low < high {
            let middle = low.midpoint(high);
            let board = self.run(&earlier, middle - earlier.generation()).await?;
            if board.cells == self.cells_at(courses, middle).await {
                high = middle;
            } else {
                low = middle + 1;
                earlier = board;
            }
        }
        Some(high)
    }

    async fn cells_at(&mut self, courses: &[Course], generation: u64) -> Cells {
        let mut sketch = Sketch::default();
        let age = generation.wrapping_sub(self.board.generation()) as i64;
        for course in courses {
            let cells = course.cells_at(&self.catalogue, age);
            sketch.add(&cells, Default::default());
            self.effort.spend(cells.len()).await;
        }
        let cells = sketch.finish();
        self.effort.spend(courses.len()).await;
        cells
    }

    async fn run(&mut self, start: &Pattern, generations: u64) -> Option<Pattern> {
        let mut universe = Universe::default();
        let work = start.population() as usize / 16;
        universe.set_engine(Some(Engine::Tiles));
        universe.set_memory_limit(self.bytes);
        universe.load(start).ok()?;
        for _ in 0..generations {
            self.effort.spend(work).await;
            if universe.step().stop != Stop::Done {
                return None;
            }
        }
        self.effort.spend(work).await;
        let end = universe.to_pattern();
        self.effort.spend(work).await;
        Some(end)
    }
}
