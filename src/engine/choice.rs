//! The one place that chooses between the engines, by timing them on the pattern itself.
//!
//! Tiles run at a steady speed, so a moment tells what they would need for any number of
//! generations. HashLife starts slowly and may then be millions of times faster, so it is given an
//! *account*. It opens with an allowance, time is taken from it, and each finished jump pays in what
//! the tiles would have needed for it. When the account is empty the tiles take over again, for
//! longer each time. The allowance is a share of the time that the tiles have had and would
//! still need, so a pattern on which HashLife never pays loses only that share.
//!
//! A rule table has no SIMD kernel, so its tiles are never much quicker than HashLife. It is not timed,
//! and runs on tiles only while HashLife has no room.

use std::time::Duration;

use super::board::Board;
use super::{Budget, Engine, Progress, Stop};
use crate::kernel::Kernels;
use crate::rule::Rule;
use crate::tree::Tree;

// All in seconds, and tuned by `scripts/bench auto`.
const FIRST_STINT: f64 = 0.004;
/// The tiles' speed is taken over the last stretch of this length.
const LAP: f64 = 0.002;
const SHARE_OF_TIME_SPENT: f64 = 0.06;
/// Smaller, because a soup calms down and needs far less than its first speed suggests.
const SHARE_OF_TIME_TO_COME: f64 = 0.004;
/// A machine is another matter: it is sparse, and does not die down. It gets this share once.
const SHARE_FOR_A_MACHINE: f64 = 0.3;
const MOST_CELLS_PER_TILE_OF_A_MACHINE: f64 = 150.0;
const LONGEST_ALLOWANCE: f64 = 30.0;
/// There and back, and HashLife's first look at each square.
const HANDOVER_PER_TILE: f64 = 2e-6;
/// HashLife is no use for a few generations at a time.
const FEWEST_GENERATIONS: u64 = 32;
/// HashLife's account is looked at after each slice.
const SHORTEST_HASHLIFE_SLICE: f64 = LAP / 4.0;
const LONGEST_HASHLIFE_SLICE: f64 = 1.0;
/// A trial must be able to pay for this many hand-overs, and then have this long to run.
const HANDOVERS_PER_TRIAL: f64 = 2.0;
const SHORTEST_TRIAL: f64 = LAP / 2.0;
/// Below this share of its highest population, a pattern is dying down.
const SHARE_OF_PEAK_OF_A_MACHINE: f64 = 0.9;
/// The account holds no more than the tiles' time and this many times HashLife's.
const MOST_CREDIT_PER_HASHLIFE_TIME: f64 = 2.0;

// The next look at the other engine comes when the time spent so far has grown by such a factor.
const WAIT_BETWEEN_REVIEWS: f64 = 3.0;
const WAIT_AFTER_NO_ROOM: f64 = 4.0;
const WAIT_AFTER_FAILURE_PER_TILE_TIME: f64 = 2.0;
const WAIT_AFTER_FAILURE_PER_HASHLIFE_TIME: f64 = 4.0;

/// A tree is mostly repeats if it unfolds to this many leaves for each square that it stores,
/// counting some squares more so that small patterns go to tiles.
const LEAVES_PER_SQUARE_OF_A_COMPACT_TREE: u128 = 16;
const SQUARES_ADDED: u128 = 1024;

/// A stretch of running on tiles.
#[derive(Default)]
struct Lap {
    seconds: f64,
    generations: f64,
}

/// The tiles' speed, and the size of the pattern when that was measured.
#[derive(Clone, Copy)]
struct Pace {
    seconds_per_generation: f64,
    size: f64,
}

#[derive(Default)]
pub(super) struct Chooser {
    /// The engine that should be running; a hand-over to it may be under way.
    wanted: Option<Engine>,
    /// The time that each engine has had since the pattern was loaded.
    tile_time: f64,
    hashlife_time: f64,
    /// The tile time at which HashLife was last tried, and the time at which it may be again.
    last_trial: f64,
    next_trial: f64,
    /// The HashLife time at which the tiles' speed is due to be measured again.
    next_review: f64,
    lap: Lap,
    tile_pace: Option<Pace>,
    /// The pattern's size as HashLife sees it, when last looked at.
    size: f64,
    balance: f64,
    /// The highest population seen on tiles, to tell whether the pattern is dying down.
    peak_population: f64,
    was_taken_for_a_machine: bool,
    is_table: bool,
}

/// The engines to try when a pattern is loaded, in order.
pub(super) fn for_loading(tree: Tree<'_>, rule: &Rule, forced: Option<Engine>) -> &'static [Engine] {
    // A tree that is mostly repeats would be slow to unfold, and is what HashLife is for.
    let is_compact = || {
        tree.leaf_count() > LEAVES_PER_SQUARE_OF_A_COMPACT_TREE * (tree.store.count() as u128 + SQUARES_ADDED)
    };
    match forced
        .unwrap_or_else(|| if rule.is_table() || is_compact() { Engine::HashLife } else { Engine::Tiles })
    {
        _ if rule.needs_tiles() => &[Engine::Tiles],
        Engine::Tiles => &[Engine::Tiles, Engine::HashLife],
        Engine::HashLife => &[Engine::HashLife, Engine::Tiles],
    }
}

impl Chooser {
    pub fn new(rule: &Rule) -> Self {
        Self { is_table: rule.is_table(), ..Self::default() }
    }

    pub fn advance(
        &mut self,
        board: &mut Board,
        kernels: Kernels<'_>,
        generations: u64,
        budget: Budget<'_>,
    ) -> Progress {
        let mut done = 0;
        let mut has_run_out = false;
        if self.tile_time == 0.0 && board.engine() == Engine::Tiles {
            self.peak_population = board.population() as f64;
        }
        let stop = loop {
            if done == generations {
                break Stop::Done;
            }
            let wanted = self.wanted.unwrap_or(board.engine());
            let start = budget.now();
            let elapsed = || (budget.now() - start).as_secs_f64();
            if wanted != board.engine() {
                match board.move_to(wanted, budget) {
                    Ok(false) => self.balance -= elapsed(),
                    Ok(true) => {
                        self.balance -= elapsed();
                        self.arrived(board);
                    }
                    Err(_) if has_run_out => break Stop::OutOfMemory,
                    Err(_) => self.stay(board.engine()),
                }
            } else {
                let slice = if wanted == Engine::Tiles {
                    LAP
                } else {
                    self.balance.clamp(SHORTEST_HASHLIFE_SLICE, LONGEST_HASHLIFE_SLICE)
                };
                let progress = board.advance(
                    kernels.after(done),
                    generations - done,
                    budget.within(Duration::from_secs_f64(slice)),
                );
                done += progress.generations;
                match wanted {
                    _ if self.is_table => self.after_table(wanted, elapsed()),
                    Engine::Tiles => self.after_tiles(
                        board,
                        elapsed(),
                        progress.generations,
                        generations - done,
                        generations,
                    ),
                    Engine::HashLife => self.after_hashlife(board, elapsed(), progress.generations),
                }
                match progress.stop {
                    Stop::Done | Stop::OutOfTime => has_run_out &= progress.generations == 0,
                    Stop::OutOfMemory if !has_run_out => {
                        // The other engine may hold the same cells in less.
                        has_run_out = true;
                        self.wanted = Some(wanted.other());
                        self.tile_pace = None;
                        continue;
                    }
                    stop => break stop,
                }
            }
            // Running out is settled within one call, or the engines could take turns at it for ever.
            if done < generations && !has_run_out && budget.is_spent() {
                break Stop::OutOfTime;
            }
        };
        Progress { generations: done, stop }
    }

    fn arrived(&mut self, board: &Board) {
        self.wanted = None;
        self.lap = Lap::default();
        self.size = board.size_in_tiles();
        if board.engine() == Engine::HashLife {
            self.tile_pace = self.tile_pace.map(|pace| Pace { size: self.size, ..pace });
            self.next_review = WAIT_BETWEEN_REVIEWS * self.hashlife_time + self.balance + FIRST_STINT;
        }
    }

    /// The other engine cannot hold the pattern, so it is left alone for a good while.
    fn stay(&mut self, engine: Engine) {
        self.wanted = None;
        self.tile_pace = None;
        match engine {
            Engine::Tiles => self.next_trial = WAIT_AFTER_NO_ROOM * self.tile_time,
            Engine::HashLife => self.next_review = WAIT_AFTER_NO_ROOM * self.hashlife_time,
        }
    }

    fn after_table(&mut self, engine: Engine, seconds: f64) {
        self.balance = LONGEST_HASHLIFE_SLICE;
        if engine == Engine::HashLife {
            self.hashlife_time += seconds;
            self.next_trial = WAIT_AFTER_NO_ROOM * (self.tile_time + self.hashlife_time);
        } else {
            self.tile_time += seconds;
            self.wanted = (self.tile_time >= self.next_trial).then_some(Engine::HashLife);
        }
    }

    fn after_tiles(&mut self, board: &Board, seconds: f64, generations: u64, left: u64, asked: u64) {
        self.tile_time += seconds;
        self.lap.seconds += seconds;
        self.lap.generations += generations as f64;
        if self.lap.seconds < LAP {
            return;
        }
        let lap = std::mem::take(&mut self.lap);
        let pace = lap.seconds / lap.generations.max(1.0);
        let size = board.size_in_tiles();
        self.tile_pace = Some(Pace { seconds_per_generation: pace, size });
        let population = board.population() as f64;
        self.peak_population = self.peak_population.max(population);
        if self.tile_time < self.next_trial.max(FIRST_STINT) || asked < FEWEST_GENERATIONS {
            return;
        }
        let is_machine = !self.was_taken_for_a_machine
            && population > SHARE_OF_PEAK_OF_A_MACHINE * self.peak_population
            && population < size * MOST_CELLS_PER_TILE_OF_A_MACHINE;
        let share = if is_machine { SHARE_FOR_A_MACHINE } else { SHARE_OF_TIME_TO_COME };
        let allowance = SHARE_OF_TIME_SPENT * (self.tile_time - self.last_trial) + share * pace * left as f64;
        let balance = self.balance.max(0.0) + allowance.min(LONGEST_ALLOWANCE.max(self.tile_time));
        if balance > HANDOVERS_PER_TRIAL * size * HANDOVER_PER_TILE + SHORTEST_TRIAL {
            self.wanted = Some(Engine::HashLife);
            self.last_trial = self.tile_time;
            self.balance = balance;
            self.was_taken_for_a_machine |= is_machine;
        }
    }

    fn after_hashlife(&mut self, board: &Board, seconds: f64, generations: u64) {
        self.hashlife_time += seconds;
        self.balance -= seconds;
        if let Some(pace) = self.tile_pace {
            let growth = (self.size / pace.size.max(1.0)).max(1.0);
            let earned = generations as f64 * pace.seconds_per_generation * growth;
            // A long-gone triumph must not pay for a pattern that has since turned to chaos.
            let most = MOST_CREDIT_PER_HASHLIFE_TIME * self.hashlife_time + self.tile_time;
            self.balance = (self.balance + earned).min(self.balance.max(most));
        }
        let is_overdrawn = self.balance < 0.0 && self.tile_pace.is_some();
        if !is_overdrawn && (self.hashlife_time < self.next_review.max(FIRST_STINT) || generations == 0) {
            return;
        }
        self.size = board.size_in_tiles();
        self.next_review = WAIT_BETWEEN_REVIEWS * self.hashlife_time;
        let handover = self.size * HANDOVER_PER_TILE;
        if is_overdrawn && handover < self.tile_time + self.hashlife_time {
            self.wanted = Some(Engine::Tiles);
            self.balance = 0.0;
            self.next_trial = WAIT_AFTER_FAILURE_PER_TILE_TIME * self.tile_time
                + WAIT_AFTER_FAILURE_PER_HASHLIFE_TIME * self.hashlife_time;
        } else if is_overdrawn {
            // It has outgrown the tiles' last measured speed.
            self.balance = handover;
        } else if handover + LAP < SHARE_OF_TIME_SPENT * self.hashlife_time {
            // One lap on tiles, and then back with the same account.
            self.wanted = Some(Engine::Tiles);
            self.next_trial = 0.0;
        }
    }
}
