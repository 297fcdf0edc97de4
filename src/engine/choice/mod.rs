//! Chooses between the tiles and HashLife, by counting their work. No clock is asked, so a busy machine
//! makes the same choices as an idle one. Only near the memory limit can an interruption change the count.
//!
//! A run is cut into *laps* of generations, and the choice is made between them. What a generation costs
//! the tiles, their *pace*, follows from how many are awake. While HashLife runs, an occasional *survey*
//! finds how many would be. The [`Account`] says how long HashLife may stay behind that pace.

mod account;
mod costs;
mod outlook;
mod review;

use super::board::Board;
use super::hashlife::next_stretch;
use super::layout::Layout;
use super::{Budget, Engine, OutOfMemory, Progress, Stop};
use crate::kernel::{AnyKernel, Kernels};
use crate::rule::Rule;
use crate::tree::{LEAF_LEVEL, Tree};
use account::Account;
use costs::Costs;
use outlook::Outlook;

/// In generations. Tiles that were just loaded take this long to fall asleep, and HashLife is no use for less.
const SHORTEST_LAP: u64 = 32;
/// The tiles may cost so much before any choice is made. So a small board can step back without HashLife.
const GRACE: f64 = 2e6;
/// An engine that had no room is left alone until the work done has grown by this factor.
const WAIT_AFTER_NO_ROOM: f64 = 4.0;

/// A tree is mostly repeats if it unfolds to more tiles than it stores squares, counting some squares
/// more so that small patterns go to tiles.
const SQUARES_ADDED: u128 = 1024;
const FEWEST_CELLS_PER_DENSE_LEAF: u128 = 100;

/// The engines to try when a pattern is loaded, in order.
pub(super) fn for_loading(tree: Tree<'_>, rule: &Rule, forced: Option<Engine>) -> &'static [Engine] {
    // A tree that is mostly repeats would be slow to unfold, and is what HashLife is for.
    let is_compact = || tree.square_count(LEAF_LEVEL + 1) > tree.store.count() as u128 + SQUARES_ADDED;
    // Under a table, the tiles' first steps and a hand-over are slow, and only dense chaos is worth them.
    let is_sparse = || tree.population() < FEWEST_CELLS_PER_DENSE_LEAF * tree.leaf_count();
    match forced.unwrap_or_else(|| {
        if is_compact() || (rule.is_table() && is_sparse()) { Engine::HashLife } else { Engine::Tiles }
    }) {
        _ if rule.needs_tiles() => &[Engine::Tiles],
        Engine::Tiles => &[Engine::Tiles, Engine::HashLife],
        Engine::HashLife => &[Engine::HashLife, Engine::Tiles],
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Run,
    Survey,
    MoveTo(Engine),
}

#[derive(Clone, Copy, Default)]
struct Lap {
    generations: u64,
    left: u64,
    /// Of HashLife's work.
    cost: f64,
    was_cramped: bool,
}

pub(super) struct Chooser {
    costs: Costs,
    account: Account,
    /// What is left of [`GRACE`].
    grace: f64,
    has_begun: bool,
    task: Task,
    /// The generations run since the pattern was loaded.
    age: u64,
    lap: Lap,
    /// No lap is longer. It is a power of two.
    stride: u64,
    outlook: Outlook,
    /// What the last survey cost, and all the work done by then.
    survey_cost: f64,
    work_at_survey: f64,
    /// The work that must be done before the other engine is tried again.
    barred_until: f64,
    /// Whether an engine has run out of memory in the present generation, and whether the tiles ever have.
    has_run_out: bool,
    have_tiles_run_out: bool,
}

impl Chooser {
    pub fn new(rule: &Rule, kernel: &AnyKernel) -> Self {
        Self {
            costs: Costs::new(kernel, Layout::of(rule)),
            account: Account::NEW,
            grace: GRACE,
            has_begun: false,
            task: Task::Run,
            age: 0,
            lap: Lap::default(),
            stride: SHORTEST_LAP,
            outlook: Outlook::default(),
            survey_cost: 0.0,
            work_at_survey: 0.0,
            barred_until: 0.0,
            has_run_out: false,
            have_tiles_run_out: false,
        }
    }

    pub fn reprice(&mut self, rule: &Rule, kernel: &AnyKernel) {
        self.costs = Costs::new(kernel, Layout::of(rule));
    }

    /// For when the cells have been changed or moved behind its back.
    pub fn drop_plans(&mut self) {
        (self.task, self.lap, self.stride) = (Task::Run, Lap::default(), SHORTEST_LAP);
        self.has_run_out = false;
    }

    pub fn advance(
        &mut self,
        board: &mut Board,
        kernels: Kernels<'_>,
        generations: u64,
        budget: Budget<'_>,
    ) -> Progress {
        let is_slight = generations < SHORTEST_LAP || self.is_within_grace(board, generations);
        if !is_slight || board.engine() != Engine::Tiles || self.has_run_out {
            return self.run_laps(board, kernels, generations, budget);
        }
        let first = board.advance(kernels, generations, budget);
        if first.stop != Stop::OutOfMemory {
            return first;
        }
        let rest =
            self.run_laps(board, kernels.after(first.generations), generations - first.generations, budget);
        Progress { generations: first.generations + rest.generations, stop: rest.stop }
    }

    fn is_within_grace(&mut self, board: &Board, generations: u64) -> bool {
        self.grace -= board.visits_ahead(generations) * self.costs.dearest_visit();
        self.grace > 0.0
    }

    /// The page does not download this, or HashLife, before it draws.
    #[inline(never)]
    fn run_laps(
        &mut self,
        board: &mut Board,
        kernels: Kernels<'_>,
        generations: u64,
        budget: Budget<'_>,
    ) -> Progress {
        let mut done = 0;
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin(board);
        }
        let stop = loop {
            let left = generations - done;
            match self.task {
                _ if left == 0 => break Stop::Done,
                Task::Survey => self.survey(board, kernels.after(done), left, budget),
                Task::MoveTo(engine) => match board.move_to(engine, budget) {
                    Ok(false) => {}
                    Ok(true) => self.arrive(board, left),
                    Err(OutOfMemory) => {
                        self.bar_other_engine(WAIT_AFTER_NO_ROOM);
                        self.task = Task::Run;
                        if self.has_run_out {
                            break Stop::OutOfMemory;
                        }
                    }
                },
                Task::Run => {
                    let progress = self.run_lap(board, kernels.after(done), left, budget);
                    done += progress.generations;
                    match progress.stop {
                        Stop::Done if self.is_hopeless(left - progress.generations) => {
                            break Stop::OutOfMemory;
                        }
                        Stop::Done | Stop::OutOfTime => self.has_run_out &= progress.generations == 0,
                        Stop::OutOfMemory if !self.has_run_out => {
                            // The other engine may hold the same cells in less.
                            self.has_run_out = true;
                            self.have_tiles_run_out |= board.engine() == Engine::Tiles;
                            self.bar_other_engine(WAIT_AFTER_NO_ROOM);
                            self.task = Task::MoveTo(board.engine().other());
                        }
                        stop => break stop,
                    }
                }
            }
            if done < generations && budget.is_spent() {
                break Stop::OutOfTime;
            }
        };
        self.has_run_out &= stop == Stop::OutOfTime;
        Progress { generations: done, stop }
    }

    /// Goes on with the lap, and reviews it if it ends. `left` is what remains of the run.
    fn run_lap(
        &mut self,
        board: &mut Board,
        kernels: Kernels<'_>,
        left: u64,
        budget: Budget<'_>,
    ) -> Progress {
        if self.lap.left == 0 || self.lap.left > left {
            let generations = next_stretch(left, self.stride);
            self.lap = Lap { generations, left: generations, ..Lap::default() };
        }
        let progress = board.advance_a_little(kernels, self.lap.left, budget);
        let effort = board.take_effort();
        self.age = self.age.saturating_add(progress.generations);
        self.lap.left -= progress.generations;
        self.lap.cost += self.costs.of_effort(effort);
        self.lap.was_cramped |= effort.was_cramped;
        match board.engine() {
            Engine::Tiles if self.lap.left == 0 => self.task = Task::Survey,
            Engine::Tiles => {}
            Engine::HashLife if progress.generations > 0 => {
                // A lap is one jump, even if that was shorter than planned.
                self.lap = Lap { generations: progress.generations, left: 0, ..self.lap };
                self.review_hashlife(left - progress.generations);
            }
            Engine::HashLife => self.review_unfinished_jump(),
        }
        progress
    }

    fn bar_other_engine(&mut self, growth_of_work: f64) {
        self.barred_until = self.barred_until.max(growth_of_work * self.account.work_done());
    }

    fn is_other_engine_barred(&self) -> bool {
        self.account.work_done() < self.barred_until
    }
}
