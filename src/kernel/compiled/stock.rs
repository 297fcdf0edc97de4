//! The parts that rules tend to need. Making a signal is what adds it, and one that goes unused costs nothing.

use super::parts::{Parts, Signal};
use crate::kernel::life::generic::{next, row_sum};
use crate::kernel::totalistic::full_add;

/// The rows' sums: first the two that a cell has in common with the one below it.
fn row_sums(parts: &Parts) -> [[Signal<'_>; 2]; 3] {
    let [nw, n, ne, w, cell, e, sw, s, se] = parts.cells();
    [row_sum(w, cell, e), row_sum(sw, s, se), row_sum(nw, n, ne)]
}

/// The cell's future in Conway's Life, from which many rules differ only a little.
pub(super) fn life(parts: &Parts) -> Vec<Signal<'_>> {
    let [own, below, above] = row_sums(parts);
    vec![next(own, below, above, parts.cells()[4])]
}

/// The sum of the nine cells, as a one, two twos and a four.
pub(super) fn sum(parts: &Parts) -> Vec<Signal<'_>> {
    let [own, below, above] = row_sums(parts).map(|[odd, mixed]| [odd, odd ^ mixed]);
    let (one, carry) = full_add(own[0], below[0], above[0]);
    let (two, four) = full_add(own[1], below[1], above[1]);
    let bits = [one, carry, two, four, parts.cells()[4]];
    for_each_pair(&bits, |a, b| _ = [a | b, a ^ b, a & b, a & !b, b & !a]);
    bits.to_vec()
}

/// What tells one arrangement of neighbours from another.
pub(super) fn add_arrangements(parts: &Parts) {
    let [nw, n, ne, w, _, e, sw, s, se] = parts.cells();
    for [a, b, c, d] in [[nw, ne, sw, se], [w, e, n, s], [nw, se, ne, sw]] {
        for (first, second) in [(a | b, c | d), (a & b, c & d), (a ^ b, c ^ d)] {
            _ = [first | second, first & second, first ^ second];
        }
        // At least two of the four, and at least three.
        let (one_of_each, both_of_one) = ((a | b) & (c | d), (a & b) | (c & d));
        _ = [one_of_each | both_of_one, one_of_each & both_of_one];
    }
    let [top, bottom, left, right] =
        [[nw, n, ne], [sw, s, se], [nw, w, sw], [ne, e, se]].map(|[a, edge, b]| {
            let (either, both, one) = (a | b, a & b, a ^ b);
            let with_edge =
                [edge & either, edge & both, edge & one, edge & !either, edge & !both, edge & !one];
            [with_edge.as_slice(), &[!(edge | both), !(edge | either)]].concat()
        });
    // Whether any side, or an odd number of them, is of some kind.
    for kind in 0..top.len() {
        let [a, b, c, d] = [top[kind], bottom[kind], left[kind], right[kind]];
        _ = [(a | b) | (c | d), (a ^ b) ^ (c ^ d)];
    }
    for_each_pair(&[nw, n, ne, w, e, sw, s, se], |a, b| _ = a ^ b);
}

fn for_each_pair<'a>(signals: &[Signal<'a>], make: impl Fn(Signal<'a>, Signal<'a>)) {
    for (n, &later) in signals.iter().enumerate() {
        signals[..n].iter().for_each(|&earlier| make(earlier, later));
    }
}
