//! What is decided between laps. `left` is always what remains of the run, in generations.

use super::outlook::Sighting;
use super::{Board, Budget, Chooser, Engine, Kernels, Lap, SHORTEST_LAP, Task};
use crate::engine::Activity;
use crate::engine::hashlife::LONGEST_STRIDE;

/// A lap on tiles adds about this share to the pattern's age, but costs no more than this. It is also at
/// most twice the last, since an edit may have started something new.
const TILE_LAPS_PER_AGE: f64 = 4.0;
const MOST_COST_OF_A_TILE_LAP: f64 = 50e6;

/// In costs. It keeps small boards from going to and fro.
const SMALLEST_TRIAL: f64 = 3e5;
/// There must be memory for so many copies of the cells, or they might not find their way back.
const ROOM_FOR_A_TRIAL: usize = 3;
/// After a trial that fails, the work done must grow by this factor.
const WAIT_AFTER_FAILURE: f64 = 1.5;
/// A trial's first jump may use this share of the balance, and be this long.
const SHARE_OF_FIRST_JUMP: f64 = 0.125;
const LONGEST_FIRST_JUMP: f64 = 1024.0;
/// HashLife that is this slow for want of memory will not get better.
const HOPELESS_SLOWDOWN: f64 = 3.0;

/// A survey waits until HashLife has done this many times its work: as a routine, in a close race,
/// and before giving up.
const WORK_PER_ROUTINE_SURVEY: f64 = 24.0;
const WORK_PER_CLOSE_SURVEY: f64 = 12.0;
const WORK_PER_LAST_SURVEY: f64 = 2.0;
const CLOSE_SLOWDOWN: f64 = 0.5;
const GROWTH_OF_WORK_BETWEEN_SURVEYS: f64 = 4.0;
/// A pace from before the last such share of the pattern's age is out of date.
const SHARE_OF_AGE_OF_A_FRESH_PACE: f64 = 0.2;

/// The longest that is no more than `generations`, if that is not too short.
fn stride_within(generations: f64) -> u64 {
    1 << (generations as u64).max(SHORTEST_LAP).ilog2()
}

impl Chooser {
    pub(super) fn begin(&mut self, board: &Board) {
        if board.engine() == Engine::Tiles {
            // Their pace says nothing yet, since all start awake.
            self.sight(board, 0.0);
        } else {
            // Not all that is stored need be in the tree, nor all of the tree distinct.
            self.survey_cost =
                self.costs.survey(board.stored_squares()).min(self.costs.first_look(board.size_in_tiles()));
            // Each jump goes over the whole tree, so a large one is spared the short jumps.
            if self.survey_cost > SMALLEST_TRIAL {
                self.stride = stride_within(LONGEST_FIRST_JUMP);
            }
        }
    }

    fn sight(&mut self, board: &Board, pace: f64) -> Sighting {
        let now = Sighting {
            age: self.age,
            pace,
            population: board.population() as f64,
            tiles: board.size_in_tiles(),
        };
        self.outlook.record(now);
        now
    }

    /// Finds the tiles' pace, and acts on it.
    pub(super) fn survey(&mut self, board: &mut Board, kernels: Kernels<'_>, left: u64, budget: Budget<'_>) {
        let Some(activity) = board.activity(kernels, budget).transpose() else { return };
        self.task = Task::Run;
        #[cfg(feature = "threads")]
        let activity = activity.map(|activity| {
            let threads = crate::engine::tiles::threads::for_work(activity, kernels.any) as f64;
            Activity { tiles: activity.tiles / threads, squares: activity.squares / threads }
        });
        match activity {
            Ok(activity) if board.engine() == Engine::Tiles => self.review_tiles(board, activity, left),
            _ => self.review_survey(board, activity.ok(), left),
        }
    }

    fn review_tiles(&mut self, board: &Board, activity: Activity, left: u64) {
        let Sighting { pace, tiles, .. } = self.sight(board, self.costs.pace(activity));
        if activity.tiles == 0.0 {
            // Nothing but an edit will ever wake one, and any number of generations is free.
            self.stride = stride_within(left as f64);
            return;
        }
        self.account.ran_tiles(pace * self.lap.generations as f64);
        let longest = (self.age as f64 / TILE_LAPS_PER_AGE).min(MOST_COST_OF_A_TILE_LAP / pace);
        self.stride = stride_within(longest.min(2.0 * self.stride as f64));
        let first_loss = SHORTEST_LAP as f64 * pace * (self.account.slowdown() - 1.0);
        let entry =
            2.0 * self.costs.handover(tiles) + self.costs.first_look(tiles) + first_loss + SMALLEST_TRIAL;
        let has_room = board.bytes_of_a_copy() <= board.max_bytes() / ROOM_FOR_A_TRIAL;
        if left >= SHORTEST_LAP && has_room && !self.is_other_engine_barred() && self.balance(left) > entry {
            self.task = Task::MoveTo(Engine::HashLife);
        }
    }

    pub(super) fn arrive(&mut self, board: &Board, left: u64) {
        (self.task, self.lap, self.stride) = (Task::Run, Lap::default(), SHORTEST_LAP);
        let Some(Sighting { pace, tiles, .. }) = self.outlook.latest() else { return };
        self.account.charge(self.costs.handover(tiles), 0.0);
        if board.engine() == Engine::Tiles {
            self.account.end_trial();
            self.bar_other_engine(WAIT_AFTER_FAILURE);
        } else {
            let affordable = SHARE_OF_FIRST_JUMP * self.balance(left) / (pace * self.account.slowdown());
            self.stride = stride_within(affordable.min(LONGEST_FIRST_JUMP));
            (self.survey_cost, self.work_at_survey) =
                (self.costs.first_look(tiles), self.account.work_done());
        }
    }

    pub(super) fn review_hashlife(&mut self, left: u64) {
        let Lap { generations, cost, .. } = self.lap;
        let worth = self.worth_of_lap().unwrap_or(cost);
        self.account.charge(cost, worth);
        self.account.rate_jump(cost, worth);
        if left > 0 || generations == self.stride {
            self.stride = self.stride.saturating_mul(2).min(LONGEST_STRIDE);
        }
        if self.is_survey_due(left) {
            self.task = Task::Survey;
        } else {
            self.keep_within_means(left);
        }
    }

    pub(super) fn review_unfinished_jump(&mut self) {
        let Some(Sighting { tiles, .. }) = self.outlook.latest() else { return };
        if self.is_stuck() && !self.is_other_engine_barred() && self.lap.cost > self.costs.handover(tiles) {
            self.account.charge(std::mem::take(&mut self.lap).cost, 0.0);
            self.task = Task::MoveTo(Engine::Tiles);
        }
    }

    /// What the lap that has ended would have cost the tiles, if that is known.
    fn worth_of_lap(&self) -> Option<f64> {
        let generations = self.lap.generations;
        self.outlook.latest().map(|_| self.outlook.cost(self.age - generations, generations))
    }

    fn is_survey_due(&self, left: u64) -> bool {
        let work = self.account.work_done();
        let surveys_worth = (work - self.work_at_survey) / self.survey_cost;
        let is_routine = surveys_worth >= WORK_PER_ROUTINE_SURVEY
            && work >= GROWTH_OF_WORK_BETWEEN_SURVEYS * self.work_at_survey;
        let is_close = self.account.slowdown() > CLOSE_SLOWDOWN && surveys_worth >= WORK_PER_CLOSE_SURVEY;
        let is_last =
            self.spare_generations(left) < self.stride as f64 && surveys_worth >= WORK_PER_LAST_SURVEY;
        is_routine || (self.is_pace_stale() && (is_close || is_last))
    }

    fn is_pace_stale(&self) -> bool {
        self.outlook
            .latest()
            .is_none_or(|seen| (self.age - seen.age) as f64 > SHARE_OF_AGE_OF_A_FRESH_PACE * self.age as f64)
    }

    /// It has no result if HashLife had no room for it.
    fn review_survey(&mut self, board: &mut Board, activity: Option<Activity>, left: u64) {
        self.survey_cost = self.costs.of_effort(board.take_effort()).max(self.survey_cost / 2.0);
        self.account.charge(self.survey_cost, 0.0);
        self.work_at_survey = self.account.work_done();
        let Some(activity) = activity else { return };
        let before =
            self.outlook.latest().map(|then| (then, self.outlook.cost(then.age, self.age - then.age)));
        let now = self.sight(board, self.costs.pace(activity));
        if let Some((then, paid)) = before {
            // The laps since the last sighting were credited by guesswork.
            let due = (then.pace + now.pace) / 2.0 * (now.age - then.age) as f64;
            self.account.charge(0.0, (due - paid).max(0.0));
        }
        self.account.rate_jump(self.lap.cost, self.worth_of_lap().unwrap_or(self.lap.cost));
        self.keep_within_means(left);
    }

    /// Shortens HashLife's next jump, or gives it up.
    fn keep_within_means(&mut self, left: u64) {
        let spare = self.spare_generations(left);
        if spare < 0.0 && !self.is_pace_stale() {
            self.task = Task::MoveTo(Engine::Tiles);
        }
        self.stride = self.stride.min(stride_within(spare));
    }

    /// How many more HashLife may run at its present slowdown. Negative if it has run too many.
    fn spare_generations(&self, left: u64) -> f64 {
        let slowdown = self.account.slowdown();
        match self.outlook.latest() {
            Some(Sighting { tiles, .. }) if slowdown > 1.0 && !self.is_other_engine_barred() => {
                // To leave sooner would cost more than staying has.
                let until_leaving_pays = self.costs.handover(tiles) - self.account.new_loss();
                let balance = if self.is_stuck() { -1.0 } else { self.balance(left) };
                let pace = self.outlook.cost(self.age, self.stride) / self.stride as f64;
                balance.max(until_leaving_pays) / (pace * (slowdown - 1.0))
            }
            _ => f64::INFINITY,
        }
    }

    fn balance(&self, left: u64) -> f64 {
        self.account.balance(self.outlook.prospect(self.age, left), self.outlook.looks_like_a_machine())
    }

    fn is_stuck(&self) -> bool {
        self.lap.was_cramped && self.account.slowdown() > HOPELESS_SLOWDOWN
    }

    /// Whether the pattern has outgrown the tiles, and all but HashLife, with most of the run to go.
    pub(super) fn is_hopeless(&self, left: u64) -> bool {
        self.have_tiles_run_out && self.is_stuck() && left > self.age
    }
}
