//! A rule, made ready for a sweep.
//!
//! A cell's sum is that of the cell above it, plus what its neighbourhood has gained and less what it has
//! lost. That difference is only the outline of the shape, and the outline is cut into straight strokes.
//! With running totals along each direction, a stroke of any length costs one subtraction:
//!
//! ```text
//!   square   - - - - -      diamond       -          A square takes 2 strokes and a diamond 4, at any
//!            . . . . .                  - . -        range. A circle takes about as many as its range.
//!            . . . . .                  + . +
//!            + + + + +                    +
//! ```

use crate::rule::{Behaviour, Ranged, State};

/// The step from one cell of a stroke to the next. The first is [`ACROSS`].
pub(super) const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (1, 1), (-1, 1), (0, 1)];
pub(super) const ACROSS: usize = 0;

/// `weight` × (the running total at `plus` − that at `minus`). The places are relative to the cell.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub direction: usize,
    pub plus: (i32, i32),
    pub minus: (i32, i32),
    /// At least 1.
    pub weight: i32,
}

pub(super) struct Stencil {
    pub rule: &'static Ranged,
    /// For upright cells, and under a triangular rule for flipped ones.
    pub outlines: Vec<Vec<Stroke>>,
    pub uses: [bool; DIRECTIONS.len()],
    /// For even generations and odd: each span of sums with which a cell in some state is next in state 1.
    pub spans: [Vec<(State, i32, i32)>; 2],
    pub last_state: State,
    /// How far outside a rectangle its cells can cause a birth.
    pub reach: i64,
}

impl Stencil {
    pub fn new(rule: &'static Ranged) -> Self {
        let kinds = 1 + usize::from(rule.is_triangular());
        let outlines: Vec<_> = (0..kinds).map(|kind| outline(rule, kind == 1)).collect();
        let mut uses = [false; DIRECTIONS.len()];
        outlines.iter().flatten().for_each(|stroke| uses[stroke.direction] = true);
        let mut spans = [Vec::new(), Vec::new()];
        for (generation, spans) in (0..).zip(&mut spans) {
            for state in 0..2 {
                spans.extend(
                    rule.sums_that_live(state, generation).iter().map(|&(low, high)| (state, low, high)),
                );
            }
        }
        let births = spans.iter().flatten().filter(|&&(state, ..)| state == 0);
        let reach = reach(rule, births.map(|&(_, low, _)| low).min().unwrap_or(i32::MAX));
        Self { rule, outlines, uses, spans, last_state: (rule.states() - 1) as State, reach }
    }
}

/// The cell above a triangle is the other way up.
fn outline(rule: &Ranged, is_flipped: bool) -> Vec<Stroke> {
    let (range, is_above_flipped) = (rule.range(), rule.is_triangular() && !is_flipped);
    let index = |(x, y): (i32, i32)| {
        (x.abs() <= range && y <= range).then(|| ((y + range + 1) * (2 * range + 1) + x + range) as usize)
    };
    let places = (-range - 1..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
    let change = |(x, y)| (rule.weight(x, y, is_flipped) - rule.weight(x, y + 1, is_above_flipped)) as i16;
    let mut changes: Vec<i16> = places.clone().map(change).collect();

    let mut strokes = Vec::new();
    for (number, (x, y)) in places.enumerate() {
        let weight = changes[number];
        if weight == 0 {
            continue;
        }
        // All that comes earlier has been taken, so a stroke starts here. Take the longest.
        let along =
            |direction: usize, n: i32| (x + n * DIRECTIONS[direction].0, y + n * DIRECTIONS[direction].1);
        let (mut direction, mut length) = (ACROSS, 0);
        for other in 0..DIRECTIONS.len() {
            let goes_on = |&n: &i32| index(along(other, n)).is_some_and(|index| changes[index] == weight);
            let other_length = (0..).take_while(goes_on).count() as i32;
            if other_length > length {
                (direction, length) = (other, other_length);
            }
        }
        (0..length).filter_map(|n| index(along(direction, n))).for_each(|index| changes[index] = 0);
        let (last, before) = (along(direction, length - 1), along(direction, -1));
        let (plus, minus) = if weight > 0 { (last, before) } else { (before, last) };
        strokes.push(Stroke { direction, plus, minus, weight: weight.abs().into() });
    }
    strokes
}

/// A birth that takes many cells needs much of its neighbourhood to overlap them.
fn reach(rule: &Ranged, least_birth: i32) -> i64 {
    let range = rule.range();
    if !rule.state_weights().is_empty() || least_birth <= 0 {
        return range.into();
    }
    let mut beyond = [0; 4];
    for distance in (1..=range).rev() {
        for n in -range..=range {
            let places = [(distance, n), (-distance, n), (n, distance), (n, -distance)];
            for (total, (x, y)) in beyond.iter_mut().zip(places) {
                *total += rule.weight(x, y, false).max(0);
            }
        }
        if beyond.iter().any(|&total| total >= least_birth) {
            return distance.into();
        }
    }
    0
}
