//! Runs generation after generation, in pieces of work so small that it can stop after any.

use super::sweep::{Source, Task, sweep_for};
use super::{Layer, OutOfMemory, RangedBoard, Sweep};
use crate::engine::{Budget, Progress, Stop};
use crate::geometry::{Cell, Rect};
use crate::rule::Grid;

/// In additions, which takes about a third of a millisecond.
const WORK_BETWEEN_CLOCK_READS: usize = 1 << 23;
/// What laying out or starting a patch is worth.
const WORK_PER_PATCH: usize = 1 << 13;

/// A generation in the making.
pub(super) struct Step {
    pub next: Layer,
    /// No cell is born outside it.
    limit: Option<Rect>,
    /// How many patches of the present layer have had room claimed round them.
    claimed: usize,
    /// How many patches of the next layer are finished.
    filled: usize,
    task: Task,
}

impl RangedBoard {
    /// `generation` is the number of the present one.
    pub fn advance(&mut self, generation: u64, generations: u64, budget: Budget<'_>) -> Progress {
        let mut sweep = self.sweep.take().unwrap_or_else(|| sweep_for(self.rule));
        let (mut done, mut work, mut quiet_steps) = (0, 0, 0);
        let stop = 'run: loop {
            // Two in a row, since under B0 odd and even generations have different rules.
            if quiet_steps == 2 {
                done = generations;
            }
            if done == generations {
                break Stop::Done;
            }
            let is_odd = (generation ^ done) & 1 == 1;
            let paused = self.paused.take().filter(|step| step.task.is_odd == is_odd);
            let mut step = paused.unwrap_or_else(|| self.start_step(sweep.stencil().reach, is_odd));
            while step.claimed < self.now.patches().len() || step.filled < step.next.patches().len() {
                if work >= WORK_BETWEEN_CLOCK_READS {
                    work = 0;
                    if budget.is_spent() {
                        self.paused = Some(step);
                        break 'run Stop::OutOfTime;
                    }
                }
                match self.work_on(&mut step, &mut *sweep) {
                    Ok(more) => work += more,
                    // The sweep is dropped, to leave its memory for edits.
                    Err(OutOfMemory) => return Progress { generations: done, stop: Stop::OutOfMemory },
                }
            }
            if step.next.envelope().is_some_and(|envelope| !Rect::BOARD.covers(envelope)) {
                break Stop::Edge;
            }
            quiet_steps = if step.next.has_same_cells(&self.now) { quiet_steps + 1 } else { 0 };
            self.now = step.next;
            done += 1;
        };
        self.sweep = Some(sweep);
        Progress { generations: done, stop }
    }

    /// The blocks start where the cells will, so a pattern that fits in one is never cut in two.
    fn start_step(&self, reach: i64, is_odd: bool) -> Step {
        let first = self.grid.map_or(Rect::BOARD.grown(reach), |grid| grid.bounds());
        // Cells on both sides of a gap or a seam add up, so the reach holds only for all of them together.
        let limit = self.now.envelope().map(|envelope| {
            let in_range = envelope.grown(self.rule.range().into());
            if self.grid.is_none() || first.covers(in_range) { envelope.grown(reach) } else { in_range }
        });
        let area = limit.and_then(|limit| limit.intersection(first));
        let mut task = Task::default();
        (task.grid, task.is_odd) = (self.grid, is_odd);
        Step {
            next: Layer::new(self.rule, area.unwrap_or(first).corner()),
            limit,
            claimed: 0,
            filled: 0,
            task,
        }
    }

    /// Does the next piece of work, and returns its size.
    fn work_on(&self, step: &mut Step, sweep: &mut dyn Sweep) -> Result<usize, OutOfMemory> {
        let spare_bytes = self.max_bytes.saturating_sub(self.now.bytes() + sweep.bytes());
        if let Some(patch) = self.now.patches().get(step.claimed) {
            let in_range = patch.content.map(|content| content.grown(self.rule.range().into()));
            if let Some(area) = in_range.and_then(|area| area.intersection(step.limit?)) {
                for (part, _) in parts_on_grid(area, self.grid) {
                    step.next.claim(part, spare_bytes)?;
                }
            }
            step.claimed += 1;
            return Ok(WORK_PER_PATCH);
        }
        let spare_bytes = spare_bytes.saturating_sub(step.next.bytes());
        let (patch, task) = (&mut step.next.patches_mut()[step.filled], &mut step.task);
        let mut work = 0;
        if task.rows_left == 0 {
            task.sources.clear();
            for (part, shift) in parts_on_grid(patch.area.grown(self.rule.range().into()), self.grid) {
                self.now.visit(part, &mut |patch, part| task.sources.push(Source { patch, part, shift }));
            }
            patch.allocate()?;
            sweep.start(task, patch.area, spare_bytes)?;
            work = WORK_PER_PATCH;
        }
        work += sweep.go_on(task, &self.now, patch);
        if task.rows_left == 0 {
            patch.find_content(patch.area);
            step.filled += 1;
        }
        Ok(work)
    }
}

/// The cells of the grid that `area` stands for, each part with the shift that takes it back into `area`.
/// It sticks out of the grid by no more than the range, so it wraps at most once each way.
fn parts_on_grid(area: Rect, grid: Option<Grid>) -> impl Iterator<Item = (Rect, Cell)> {
    let bounds = grid.map_or(area, |grid| grid.bounds());
    let wraps = grid.is_some_and(|grid| grid.is_plain_torus()) && !bounds.covers(area);
    (if wraps { 0..9 } else { 4..5 }).filter_map(move |n| {
        let shift = Cell::new((n % 3 - 1) * bounds.width() as i64, (n / 3 - 1) * bounds.height() as i64);
        let moved = Rect::spanning(
            area.corner().offset(-shift.x, -shift.y),
            Cell::new(area.right - shift.x, area.bottom - shift.y),
        );
        Some((moved.intersection(bounds)?, shift))
    })
}
