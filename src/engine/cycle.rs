//! Lets a board that HashLife cannot run skip whole periods. A bounded grid must come to repeat.
//!
//! Every so often the board is compared with a mark, which is moved up after twice as long each time
//! (Brent's method). A match gives a multiple of the period. The cells are then copied, and only when
//! they have come back once more is it believed.

use super::board::Board;
use super::{Budget, Progress, Stop};
use crate::kernel::Kernels;
use crate::pattern::Cells;

/// In generations. It is even, so that an alternating rule is always in the same phase.
const BETWEEN_LOOKS: u64 = 32;
/// Shorter runs have nothing to gain, and are not watched.
const SHORTEST_RUN: u64 = 8 * BETWEEN_LOOKS;

#[derive(Default)]
pub(super) enum Cycle {
    #[default]
    Unknown,
    Marked(Mark),
    /// The cells are to be copied in this generation.
    Suspected {
        generation: u64,
        period: u64,
    },
    /// They are to be compared in this generation.
    Proving {
        generation: u64,
        period: u64,
        cells: Cells,
    },
    Known {
        period: u64,
    },
}

pub(super) struct Mark {
    generation: u64,
    population: u128,
    fingerprint: u64,
    /// For how many generations it stays.
    term: u64,
}

impl Cycle {
    /// `first` is the number of the present generation. The board has not been edited since the last call.
    #[inline(never)]
    pub fn advance(
        &mut self,
        board: &mut Board,
        kernels: Kernels<'_>,
        first: u64,
        generations: u64,
        budget: Budget<'_>,
    ) -> Progress {
        let mut done = 0;
        let stop = loop {
            let (now, left) = (first + done, generations - done);
            let is_watched = left >= SHORTEST_RUN;
            if is_watched && now.is_multiple_of(BETWEEN_LOOKS) && self.look(board, now, budget).is_none() {
                break Stop::OutOfTime;
            }
            let stretch = match *self {
                Self::Known { period } => {
                    done += left - left % period;
                    left % period
                }
                _ if is_watched => BETWEEN_LOOKS - now % BETWEEN_LOOKS,
                _ => left,
            };
            let progress = board.advance(kernels.after(done), stretch, budget);
            done += progress.generations;
            if progress.stop != Stop::Done || done == generations {
                break progress.stop;
            }
            if budget.is_spent() {
                break Stop::OutOfTime;
            }
        };
        Progress { generations: done, stop }
    }

    /// `None` if it must be called again, in the same generation.
    fn look(&mut self, board: &mut Board, now: u64, budget: Budget<'_>) -> Option<()> {
        let mark = |board: &Board, term| {
            Self::Marked(Mark {
                generation: now,
                population: board.population(),
                fingerprint: board.fingerprint(),
                term,
            })
        };
        match *self {
            Self::Marked(Mark { generation, population, fingerprint, term }) if generation < now => {
                if population == board.population() && fingerprint == board.fingerprint() && has_room(board) {
                    *self = Self::Suspected { generation: now, period: now - generation };
                    return self.look(board, now, budget);
                } else if now - generation >= term {
                    *self = mark(board, term.saturating_mul(2));
                }
            }
            Self::Suspected { generation, period } if generation == now => {
                let cells = board.cells_within(budget)?;
                *self = Self::Proving { generation: now.saturating_add(period), period, cells };
            }
            Self::Proving { generation, period, ref cells } if generation == now => {
                let has_come_back = board.cells_within(budget)? == *cells;
                *self = if has_come_back { Self::Known { period } } else { mark(board, period) };
            }
            Self::Proving { generation, .. } if generation > now => {}
            Self::Marked(_) | Self::Known { .. } => {}
            // Or the generation that mattered went by unwatched.
            _ => *self = mark(board, BETWEEN_LOOKS),
        }
        Some(())
    }
}

fn has_room(board: &Board) -> bool {
    board.bytes().saturating_add(2 * board.bytes_of_a_copy()) <= board.max_bytes()
}
