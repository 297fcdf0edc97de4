//! Lets a board that HashLife cannot run skip whole periods. A bounded grid must come to repeat, and under
//! Larger than Life a lone spaceship comes back further on.
//!
//! Every so often the board is compared with a mark, which is moved up after twice as long each time
//! (Brent's method). A match suggests a multiple of the period. The cells are then copied, and only when
//! they have come back once more is it believed.

use super::board::Board;
use super::{Budget, Engine, Progress, Stop};
use crate::geometry::{Cell, EDGE, Rect};
use crate::kernel::Kernels;
use crate::pattern::Cells;
use crate::rule::{Family, Rule};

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
    /// Each period moves the cells by `shift`.
    Known {
        period: u64,
        shift: Cell,
    },
}

pub(super) struct Mark {
    generation: u64,
    population: u128,
    likeness: Likeness,
    /// For how many generations it stays.
    term: u64,
}

/// What a board has in common with its repeats.
#[derive(PartialEq)]
enum Likeness {
    Fingerprint(u64),
    /// On an endless board, where they may have moved.
    Size(Option<(u64, u64)>),
}

impl Likeness {
    fn of(board: &Board, rule: &Rule) -> Self {
        match rule.grid {
            Some(_) => Self::Fingerprint(board.fingerprint()),
            None => Self::Size(board.extent().map(|cells| (cells.width(), cells.height()))),
        }
    }
}

impl Cycle {
    /// `first` is the number of the present generation. The board has not been edited since the last call.
    #[inline(never)]
    pub fn advance(
        &mut self,
        board: &mut Board,
        (rule, kernels): (&Rule, Kernels<'_>),
        first: u64,
        generations: u64,
        budget: Budget<'_>,
    ) -> Progress {
        let mut done = 0;
        let stop = loop {
            let (now, left) = (first + done, generations - done);
            let is_watched = left >= SHORTEST_RUN;
            if is_watched
                && now.is_multiple_of(BETWEEN_LOOKS)
                && self.look(board, rule, now, budget).is_none()
            {
                break Stop::OutOfTime;
            }
            let stretch = match *self {
                Self::Known { period, shift } => {
                    done += period * skip(board, rule, left / period, (period, shift));
                    period.min(generations - done)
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
    fn look(&mut self, board: &mut Board, rule: &Rule, now: u64, budget: Budget<'_>) -> Option<()> {
        let mark = |board: &Board, term| {
            let (population, likeness) = (board.population(), Likeness::of(board, rule));
            Self::Marked(Mark { generation: now, population, likeness, term })
        };
        match *self {
            Self::Marked(Mark { generation, population, ref likeness, term }) if generation < now => {
                // Only the second half of a term counts, so that a false match leads on to longer ones.
                let period = now - generation;
                let is_match = || population == board.population() && *likeness == Likeness::of(board, rule);
                if period > term / 2 && is_match() && has_room(board) {
                    *self = Self::Suspected { generation: now, period };
                    return self.look(board, rule, now, budget);
                } else if period >= term {
                    *self = mark(board, term.saturating_mul(2));
                }
            }
            Self::Suspected { generation, period } if generation == now => {
                let cells = board.cells_within(budget)?;
                *self = Self::Proving { generation: now.saturating_add(period), period, cells };
            }
            Self::Proving { generation, period, ref cells } if generation == now => {
                *self = match shift_between(cells, &board.cells_within(budget)?) {
                    Some(shift) if is_the_same_there(rule, shift) => Self::Known { period, shift },
                    _ => mark(board, period.saturating_mul(2)),
                };
            }
            Self::Proving { generation, .. } if generation > now => {}
            Self::Marked(_) | Self::Known { .. } => {}
            // Or the generation that mattered went by unwatched.
            _ => *self = mark(board, BETWEEN_LOOKS),
        }
        Some(())
    }
}

/// For the copies that a proof or a move takes.
fn has_room(board: &Board) -> bool {
    board.bytes().saturating_add(board.bytes_of_a_copy()).saturating_mul(3) <= board.max_bytes()
}

/// Whether cells that are moved so far go on as they would have.
fn is_the_same_there(rule: &Rule, shift: Cell) -> bool {
    match rule.family {
        _ if rule.grid.is_some() => shift == Cell::default(),
        // Every other triangle points down.
        Family::Ranged(ranged) if ranged.is_triangular() => (shift.x ^ shift.y) & 1 == 0,
        _ => true,
    }
}

/// `None` unless the later cells are the earlier ones, moved.
fn shift_between(earlier: &Cells, later: &Cells) -> Option<Cell> {
    if earlier == later {
        return Some(Cell::default());
    }
    let (from, to) = (earlier.extent()?.corner(), later.extent()?.corner());
    (earlier.moved_to(to).ok()? == *later).then(|| Cell::new(to.x - from.x, to.y - from.y))
}

/// Moves the cells as up to so many periods would, and returns how many. Near the edge of the board it
/// leaves the rest to be run, so that the run stops where it should.
fn skip(board: &mut Board, rule: &Rule, periods: u64, (period, shift): (u64, Cell)) -> u64 {
    if periods == 0 || shift == Cell::default() {
        return periods;
    }
    let Some(cells) = board.extent() else { return periods };
    let Rect { left, top, right, bottom } = cells;
    // Within a period no cell strays further than light goes.
    let margin = period.saturating_mul(rule.range().unsigned_abs());
    let periods_to_edge = |low: i64, high: i64, step: i64| match (low.abs_diff(-EDGE), high.abs_diff(EDGE)) {
        (before, after) if before.min(after) < margin => 0,
        (before, after) => (if step < 0 { before } else { after } - margin)
            .checked_div(step.unsigned_abs())
            .unwrap_or(u64::MAX),
    };
    let periods =
        periods.min(periods_to_edge(left, right, shift.x)).min(periods_to_edge(top, bottom, shift.y));
    if periods == 0 || !has_room(board) {
        return 0;
    }
    let moved =
        board.cells().moved_to(cells.corner().offset(shift.x * periods as i64, shift.y * periods as i64));
    match moved.ok().and_then(|cells| Board::new(&cells, rule, Engine::Tiles, board.max_bytes()).ok()) {
        Some(moved) => *board = moved,
        None => return 0,
    }
    periods
}
