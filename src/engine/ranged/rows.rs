//! The loops of a sweep, each simple enough for the compiler to turn into SIMD, and the rows that they work on.
//!
//! Rows lie end to end, so "the cell above" is a fixed distance back. What a loop carries from the end of one
//! row into the next either cancels out or lands in a margin.

use super::{OutOfMemory, make_room};
use crate::rule::State;

/// Rows are a multiple of this long, and at least twice.
pub(super) const CHUNK: usize = 16;

/// A sum. It wraps, which does no harm if the rule's sums can all be told apart.
pub(super) trait Lane: Copy + Default + Ord + From<u8> + Send + 'static {
    fn of(n: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            #[inline(always)]
            fn of(n: i32) -> Self { n as Self }
            #[inline(always)]
            fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
            #[inline(always)]
            fn times(self, other: Self) -> Self { self.wrapping_mul(other) }
        }
    )*};
}
lanes!(u8, u16, u32);

/// The latest bands of rows, in a ring. Before the first slot is a copy of the last, so no read is split.
#[derive(Default)]
pub(super) struct Ring<T> {
    items: Vec<T>,
    band: usize,
    /// Without the copy.
    length: usize,
    /// Where the present band starts.
    at: usize,
}

impl<T: Copy + Default> Ring<T> {
    fn items_for(band: usize, history: usize) -> usize {
        history.next_multiple_of(band) + 2 * band
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.items)
    }

    /// Starts again from a past of zeros, of which `history` items can be read.
    pub fn reset(&mut self, band: usize, history: usize, spare_bytes: &mut usize) -> Result<(), OutOfMemory> {
        let items = Self::items_for(band, history);
        make_room_within(&mut self.items, items, spare_bytes)?;
        self.items[..items].fill(T::default());
        (self.band, self.length, self.at) = (band, items - band, 0);
        Ok(())
    }

    /// Moves on to the next band, and returns `lead` items before it and `length` of its own.
    #[inline(always)]
    pub fn turn(&mut self, lead: usize, length: usize) -> &mut [T] {
        if self.at == self.length {
            self.items.copy_within(self.at..self.at + self.band, 0);
            self.at = 0;
        }
        self.at += self.band;
        &mut self.items[self.at - lead..self.at + length]
    }

    /// From `distance` before the present band.
    #[inline(always)]
    pub fn back(&self, distance: usize, length: usize) -> &[T] {
        let start = if distance > self.at { self.at + self.length } else { self.at } - distance;
        &self.items[start..][..length]
    }
}

/// As [`make_room`], taking what it adds from `spare_bytes`.
pub(super) fn make_room_within<T: Copy + Default>(
    items: &mut Vec<T>,
    length: usize,
    spare_bytes: &mut usize,
) -> Result<(), OutOfMemory> {
    let added = length.saturating_sub(items.len()) * size_of::<T>();
    *spare_bytes = spare_bytes.checked_sub(added).ok_or(OutOfMemory)?;
    make_room(items, length)
}

/// Each of `sums` is four of `values`, `gap` apart.
#[inline(always)]
pub(super) fn add_fours(sums: &mut [u8], values: &[u8], gap: usize) {
    let [a, b, c, d] = [0, 1, 2, 3].map(|n| &values[n * gap..][..sums.len()]);
    for n in 0..sums.len() {
        sums[n] = a[n].wrapping_add(b[n]).wrapping_add(c[n]).wrapping_add(d[n]);
    }
}

/// Running totals along a row, from the sum of the 16 values that end at each place.
#[inline(always)]
pub(super) fn total_across<T: Lane>(totals: &mut [T], sixteens: &[u8]) {
    let mut total = [T::default(); CHUNK];
    for (totals, sixteens) in totals.as_chunks_mut().0.iter_mut().zip(sixteens.as_chunks::<CHUNK>().0) {
        for n in 0..CHUNK {
            total[n] = total[n].plus(sixteens[n].into());
        }
        *totals = total;
    }
}

/// Running totals down the rows: each of `totals` after the first `lag` is a value plus the total `lag` before.
#[inline(always)]
pub(super) fn total_down<T: Lane, V: Copy + Into<T>>(totals: &mut [T], values: &[V], lag: usize) {
    for (number, values) in values.as_chunks::<CHUNK>().0.iter().enumerate() {
        let mut total = [T::default(); CHUNK];
        total.copy_from_slice(&totals[number * CHUNK..][..CHUNK]);
        for n in 0..CHUNK {
            total[n] = total[n].plus(values[n].into());
        }
        totals[number * CHUNK + lag..][..CHUNK].copy_from_slice(&total);
    }
}

/// Adds two strokes of weight 1.
#[inline(always)]
pub(super) fn add_strokes<T: Lane>(changes: &mut [T], [a, b]: [&[T]; 2], [c, d]: [&[T]; 2]) {
    for n in 0..changes.len() {
        changes[n] = changes[n].plus(a[n]).minus(b[n]).plus(c[n]).minus(d[n]);
    }
}

#[inline(always)]
pub(super) fn add_weighted_stroke<T: Lane>(changes: &mut [T], [a, b]: [&[T]; 2], weight: T) {
    for n in 0..changes.len() {
        changes[n] = changes[n].plus(a[n].minus(b[n]).times(weight));
    }
}

/// What becomes of cells that are not born and do not survive.
#[inline(always)]
pub(super) fn decay(next: &mut [State], states: &[State], last_state: State) {
    for (next, &state) in next.iter_mut().zip(states) {
        *next = if state == 0 || state == last_state { 0 } else { state.wrapping_add(1) };
    }
}

/// Puts in state 1 the cells that are in `state` and have a sum from `low` to `high`.
#[inline(always)]
pub(super) fn enliven<T: Lane>(
    next: &mut [State],
    states: &[State],
    sums: &[T],
    (state, low, high): (State, i32, i32),
) {
    let (low, span) = (T::of(low), T::of(high - low));
    for ((next, &own), sum) in next.iter_mut().zip(states).zip(sums) {
        let lives = State::from((own == state) & (sum.minus(low) <= span));
        *next = *next & lives.wrapping_sub(1) | lives;
    }
}
