//! The one place that chooses between the engines, by timing them on the pattern itself.
//!
//! Tiles run at a steady speed, so a moment tells what they would need for any number of
//! generations. HashLife starts slowly and may then be millions of times faster, so it is given an
//! *account*. It opens with an allowance, time is taken from it, and each finished jump pays in what
//! the tiles would have needed for it. When the account is empty the tiles take over again, for
//! longer each time. The allowance is a share of the time that the tiles have had and would
//! still need, so a pattern on which HashLife never pays loses only that share.

use std::time::Duration;

use super::board::Board;
use super::{Budget, Engine, Progress, Stop};
use crate::kernel::Kernels;
use crate::number::clamp;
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
    /// Seconds and generations of the tiles' present lap.
    lap: (f64, f64),
    /// Seconds a generation on tiles, and the size of the pattern when that was measured.
    tile_pace: Option<(f64, f64)>,
    /// The pattern's size as HashLife sees it, when last looked at.
    size: f64,
    balance: f64,
    /// The highest population seen on tiles, to tell whether the pattern is dying down.
    peak_population: f64,
    was_taken_for_a_machine: bool,
}

/// The engines to try when a pattern is loaded, in order.
pub(super) fn for_loading(tree: Tree<'_>, rule: &Rule, forced: Option<Engine>) -> &'static [Engine] {
    // A tree that is mostly repeats would be slow to unfold, and is what HashLife is for.
    let is_compact = || tree.leaf_count() > 16 * (tree.store.count() as u128 + 1024);
    match forced.unwrap_or_else(|| if is_compact() { Engine::HashLife } else { Engine::Tiles }) {
        _ if rule.grid.is_some() => &[Engine::Tiles],
        Engine::Tiles => &[Engine::Tiles, Engine::HashLife],
        Engine::HashLife => &[Engine::HashLife, Engine::Tiles],
    }
}

impl Chooser {
    pub fn advance(
        &mut self,
        board: &mut Board,
        kernels: Kernels<'_>,
        generations: u64,
        budget: Budget<'_>,
    ) -> Progress {
        let (mut done, mut has_run_out) = (0, false);
        if self.tile_time == 0.0 && board.engine() == Engine::Tiles {
            self.peak_population = board.population() as f64;
        }
        let stop = loop {
            if done == generations {
                break Stop::Done;
            }
            let (wanted, start) = (self.wanted.unwrap_or(board.engine()), budget.now());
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
                let slice = if wanted == Engine::Tiles { LAP } else { clamp(self.balance, LAP / 4.0, 1.0) };
                let progress = board.advance(
                    kernels.after(done),
                    generations - done,
                    budget.within(Duration::from_secs_f64(slice)),
                );
                done += progress.generations;
                match wanted {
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
                        (has_run_out, self.wanted, self.tile_pace) = (true, Some(wanted.other()), None);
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
        (self.wanted, self.lap, self.size) = (None, (0.0, 0.0), board.size_in_tiles());
        if board.engine() == Engine::HashLife {
            self.tile_pace = self.tile_pace.map(|(pace, _)| (pace, self.size));
            self.next_review = 3.0 * self.hashlife_time + self.balance + FIRST_STINT;
        }
    }

    /// The other engine cannot hold the pattern, so it is left alone for a good while.
    fn stay(&mut self, engine: Engine) {
        (self.wanted, self.tile_pace) = (None, None);
        match engine {
            Engine::Tiles => self.next_trial = 4.0 * self.tile_time,
            Engine::HashLife => self.next_review = 4.0 * self.hashlife_time,
        }
    }

    fn after_tiles(&mut self, board: &Board, seconds: f64, generations: u64, left: u64, asked: u64) {
        self.tile_time += seconds;
        self.lap = (self.lap.0 + seconds, self.lap.1 + generations as f64);
        if self.lap.0 < LAP {
            return;
        }
        let (seconds, generations) = std::mem::take(&mut self.lap);
        let (pace, size) = (seconds / generations.max(1.0), board.size_in_tiles());
        self.tile_pace = Some((pace, size));
        let population = board.population() as f64;
        self.peak_population = self.peak_population.max(population);
        if self.tile_time < self.next_trial.max(FIRST_STINT) || asked < FEWEST_GENERATIONS {
            return;
        }
        let is_machine = !self.was_taken_for_a_machine
            && population > 0.9 * self.peak_population
            && population < size * MOST_CELLS_PER_TILE_OF_A_MACHINE;
        let share = if is_machine { SHARE_FOR_A_MACHINE } else { SHARE_OF_TIME_TO_COME };
        let allowance = SHARE_OF_TIME_SPENT * (self.tile_time - self.last_trial) + share * pace * left as f64;
        let balance = self.balance.max(0.0) + allowance.min(LONGEST_ALLOWANCE.max(self.tile_time));
        if balance > 2.0 * size * HANDOVER_PER_TILE + LAP / 2.0 {
            (self.wanted, self.last_trial, self.balance) = (Some(Engine::HashLife), self.tile_time, balance);
            self.was_taken_for_a_machine |= is_machine;
        }
    }

    fn after_hashlife(&mut self, board: &Board, seconds: f64, generations: u64) {
        self.hashlife_time += seconds;
        self.balance -= seconds;
        if let Some((pace, size_then)) = self.tile_pace {
            let earned = generations as f64 * pace * (self.size / size_then.max(1.0)).max(1.0);
            // A long-gone triumph must not pay for a pattern that has since turned to chaos.
            self.balance =
                (self.balance + earned).min(self.balance.max(2.0 * self.hashlife_time + self.tile_time));
        }
        let is_broke = self.balance < 0.0 && self.tile_pace.is_some();
        if !is_broke && (self.hashlife_time < self.next_review.max(FIRST_STINT) || generations == 0) {
            return;
        }
        self.size = board.size_in_tiles();
        self.next_review = 3.0 * self.hashlife_time;
        let handover = self.size * HANDOVER_PER_TILE;
        if is_broke && handover < self.tile_time + self.hashlife_time {
            (self.wanted, self.balance) = (Some(Engine::Tiles), 0.0);
            self.next_trial = 2.0 * self.tile_time + 4.0 * self.hashlife_time;
        } else if is_broke {
            // It has outgrown the tiles' last measured speed.
            self.balance = handover;
        } else if handover + LAP < SHARE_OF_TIME_SPENT * self.hashlife_time {
            // One lap on tiles, and then back with the same account.
            (self.wanted, self.next_trial) = (Some(Engine::Tiles), 0.0);
        }
    }
}
