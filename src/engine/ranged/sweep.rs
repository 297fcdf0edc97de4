//! Fills one patch of the next generation, a band of rows at a time.
//!
//! It reads a window that has a margin of the range round the patch, as if all above that were blank. Once it
//! has read a cell, it knows the sum of the one a range up and a range to the left.

use super::rows::{self, CHUNK, Lane, Ring, make_room_within};
use super::stencil::{ACROSS, DIRECTIONS, Stroke};
use super::{Layer, OutOfMemory, Patch, Stencil};
use crate::geometry::{Cell, Rect};
use crate::kernel::for_each_processor;
use crate::rule::{Grid, Ranged, State};

/// Long enough that starting a loop costs little, and short enough to stay in the nearest cache.
const BAND_BYTES: usize = 4096;

/// Part of a patch of the present generation, as it lies in a window.
pub(super) struct Source {
    pub patch: usize,
    pub part: Rect,
    /// From the patch to the window. Across the seam of a torus it is not zero.
    pub shift: Cell,
}

/// What a sweep is to do, and how far it has got.
#[derive(Default)]
pub(super) struct Task {
    pub sources: Vec<Source>,
    pub grid: Option<Grid>,
    pub is_odd: bool,
    /// Where the next row to read starts.
    corner: Cell,
    pub rows_left: usize,
    stride: usize,
    rows_per_band: usize,
}

pub(super) trait Sweep: Send {
    fn stencil(&self) -> &Stencil;

    fn bytes(&self) -> usize;

    /// Gets ready to fill `area`, growing by at most `spare_bytes`.
    fn start(&mut self, task: &mut Task, area: Rect, spare_bytes: usize) -> Result<(), OutOfMemory>;

    /// Does the next band, and returns about how many additions that took.
    fn go_on(&mut self, task: &mut Task, now: &Layer, patch: &mut Patch) -> usize;
}

/// In the narrowest lanes that will do.
pub(super) fn sweep_for(rule: &'static Ranged) -> Box<dyn Sweep> {
    let (stencil, (least, most)) = (Stencil::new(rule), rule.sum_limits());
    match most - least {
        ..0x100 => Box::new(Sums::<u8>::new(stencil)),
        0x100..0x1_0000 => Box::new(Sums::<u16>::new(stencil)),
        _ => Box::new(Sums::<u32>::new(stencil)),
    }
}

struct Sums<T> {
    stencil: Stencil,
    states: Ring<State>,
    totals: [Ring<T>; DIRECTIONS.len()],
    sums: Ring<T>,
    /// Three bands, for what need not outlast one.
    bytes: Vec<u8>,
    /// A band for each outline.
    changes: Vec<T>,
}

impl<T: Lane> Sums<T> {
    fn new(stencil: Stencil) -> Self {
        let (states, totals, sums, bytes, changes) = Default::default();
        Self { stencil, states, totals, sums, bytes, changes }
    }
}

impl<T: Lane> Sweep for Sums<T> {
    fn stencil(&self) -> &Stencil {
        &self.stencil
    }

    fn bytes(&self) -> usize {
        let rings: usize = self.totals.iter().chain([&self.sums]).map(Ring::bytes).sum();
        rings + self.states.bytes() + self.bytes.len() + size_of_val(&*self.changes)
    }

    fn start(&mut self, task: &mut Task, area: Rect, mut spare_bytes: usize) -> Result<(), OutOfMemory> {
        task.lay_out(self.stencil.rule, area, BAND_BYTES / size_of::<T>());
        let (range, stride) = (self.stencil.rule.range() as usize, task.stride);
        let (band, spare) = (task.rows_per_band * stride, &mut spare_bytes);
        self.states.reset(band, (range + 1) * stride, spare)?;
        for (totals, _) in self.totals.iter_mut().zip(self.stencil.uses).filter(|&(_, is_used)| is_used) {
            totals.reset(band, (2 * range + 3) * stride, spare)?;
        }
        self.sums.reset(band, 0, spare)?;
        make_room_within(&mut self.bytes, 3 * (CHUNK + band), spare)?;
        make_room_within(&mut self.changes, self.stencil.outlines.len() * band, spare)
    }

    fn go_on(&mut self, task: &mut Task, now: &Layer, patch: &mut Patch) -> usize {
        let rows = task.rows_per_band.min(task.rows_left);
        let length = rows * task.stride;
        task.gather(now, self.states.turn(0, length));
        compute(self, task, length);
        task.scatter(&self.bytes[..length], self.stencil.rule.range().into(), patch);
        task.corner.y += rows as i64;
        task.rows_left -= rows;
        length * (8 + self.stencil.outlines[0].len() + self.stencil.spans[0].len())
    }
}

impl Task {
    fn lay_out(&mut self, rule: &Ranged, area: Rect, band: usize) {
        let window = area.grown(rule.range().into());
        // Blank rows at the top add nothing, unless state 0 has a weight.
        let first_cells = self.sources.iter().map(|source| source.part.top + source.shift.y).min();
        let top = if rule.state_weight(0) == 0 { first_cells.unwrap_or(window.bottom) } else { window.top };
        // A stroke needs the total just before it, hence one more column.
        self.corner = Cell::new(window.left - 1, top);
        self.stride = (window.width() as usize + 1).next_multiple_of(CHUNK).max(2 * CHUNK);
        self.rows_left = (window.bottom - top) as usize + 1;
        self.rows_per_band = (band / self.stride).min(self.rows_left).max(2);
    }

    fn gather(&self, now: &Layer, band: &mut [State]) {
        band.fill(0);
        let (top, rows) = (self.corner.y, (band.len() / self.stride) as i64);
        for &Source { patch, part, shift } in &self.sources {
            let (patch, column) = (&now.patches()[patch], (part.left + shift.x - self.corner.x) as usize);
            for y in top.max(part.top + shift.y)..(top + rows).min(part.bottom + shift.y + 1) {
                let row = patch.row(part, y - shift.y);
                band[(y - top) as usize * self.stride + column..][..row.len()].copy_from_slice(row);
            }
        }
    }

    fn scatter(&self, band: &[State], range: i64, patch: &mut Patch) {
        let area = patch.area;
        for (y, row) in
            (self.corner.y - range..).zip(band.chunks(self.stride)).filter(|&(y, _)| y >= area.top)
        {
            patch
                .row_mut(area.left, y)
                .copy_from_slice(&row[2 * range as usize + 1..][..area.width() as usize]);
        }
    }
}

for_each_processor! {
    /// From the band of states that has just been gathered, leaves the next states at the start of `bytes`.
    fn compute<T: Lane>(sweep: &mut Sums<T>, task: &Task, length: usize) {
        sweep.extend_totals(task.stride, length);
        sweep.extend_sums(task, length);
        let Sums { stencil, states, sums, bytes, .. } = sweep;
        let next = &mut bytes[..length];
        let states = states.back(stencil.rule.range() as usize * (task.stride + 1), length);
        rows::decay(next, states, stencil.last_state);
        for &span in &stencil.spans[usize::from(task.is_odd)] {
            rows::enliven(next, states, sums.back(0, length), span);
        }
    }
}

impl<T: Lane> Sums<T> {
    #[inline(always)]
    fn extend_totals(&mut self, stride: usize, length: usize) {
        let (values, rest) = self.bytes.split_at_mut(CHUNK + length);
        let (fours, rest) = rest.split_at_mut(CHUNK + length);
        let (lead, own) = values.split_at_mut(CHUNK);
        lead.fill(0);
        let cells = own.iter_mut().zip(self.states.back(0, length));
        match self.stencil.rule.state_weights() {
            [] => cells.for_each(|(value, &state)| *value = (state == 1).into()),
            weights => cells.for_each(|(value, &state)| *value = weights[usize::from(state)]),
        }
        for (direction, totals) in self.totals.iter_mut().enumerate() {
            if !self.stencil.uses[direction] {
                continue;
            }
            if direction == ACROSS {
                // No state weighs more than 15, so 16 of them fit in a byte.
                rows::add_fours(&mut fours[..length + 12], &values[1..], 1);
                rows::add_fours(&mut rest[..length], fours, 4);
                rows::total_across(totals.turn(0, length), &rest[..length]);
            } else {
                let lag = stride.wrapping_add_signed(DIRECTIONS[direction].0 as isize);
                rows::total_down(totals.turn(lag, length), &values[CHUNK..], lag);
            }
        }
    }

    #[inline(always)]
    fn extend_sums(&mut self, task: &Task, length: usize) {
        let (rule, range) = (self.stencil.rule, self.stencil.rule.range());
        let ends = |stroke: &Stroke| {
            let at = |(x, y): (i32, i32)| {
                let distance = (range - y) * task.stride as i32 + range - x;
                &self.totals[stroke.direction].back(distance as usize, length)[..length]
            };
            [at(stroke.plus), at(stroke.minus)]
        };
        for (changes, outline) in self.changes.chunks_exact_mut(length).zip(&self.stencil.outlines) {
            changes.fill(T::default());
            let mut strokes = outline.iter().peekable();
            while let Some(stroke) = strokes.next() {
                match strokes.next_if(|second| stroke.weight == 1 && second.weight == 1) {
                    Some(second) => rows::add_strokes(changes, ends(stroke), ends(second)),
                    None => rows::add_weighted_stroke(changes, ends(stroke), T::of(stroke.weight)),
                }
            }
        }
        let (changes, flipped) = self.changes.split_at_mut(length);
        if rule.is_triangular() {
            let rows = changes.chunks_mut(task.stride).zip(flipped.chunks(task.stride));
            for (y, (row, flipped)) in (task.corner.y..).zip(rows) {
                // Going up and left by the range comes to a triangle that is the same way up.
                let first = usize::from(!rule.is_flipped(Cell::new(task.corner.x, y), task.grid));
                (first..task.stride).step_by(2).for_each(|x| row[x] = flipped[x]);
            }
        }
        rows::total_down(self.sums.turn(task.stride, length), changes, task.stride);
    }
}
