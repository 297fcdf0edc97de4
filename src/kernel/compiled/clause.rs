//! Searches for the next clause of a rule: a few signals that, when all are true, settle the cell's future.

use super::circuit::{Gate, Node, Wire};
use super::parts::{Part, Squares, combine};

/// How many unfinished clauses are tried with each further signal, and how long they grow if any will do.
const BREADTH: usize = 5;
const USUAL_LENGTH: usize = 4;
/// In gates. One that reads a single row serves the cells above and below too.
const PRICE_WITHIN_A_ROW: f32 = 0.6;
/// In gates. They favour clauses that settle more at once, and unfinished ones that might.
const OVERHEAD: f32 = 1.0;
const OVERHEAD_TO_FINISH: f32 = 2.0;
/// In bits. Anything less is rounding.
const LEAST_GAIN: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Lives,
    Dies,
    /// The opposite of what the later clauses say.
    Flips,
}

pub(super) struct Clause {
    /// Each wire, and whether it is inverted.
    pub signals: Vec<(Wire, bool)>,
    pub verdict: Verdict,
}

/// The squares that no clause has settled yet, by what they must give.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub live: Squares,
    pub dead: Squares,
}

impl Open {
    #[inline(always)]
    pub fn narrowed(&self, gate: Gate, squares: &Squares) -> Self {
        Self { live: combine(gate, &self.live, squares), dead: combine(gate, &self.dead, squares) }
    }

    #[inline(always)]
    pub fn counts(&self) -> [usize; 2] {
        [&self.live, &self.dead].map(|squares| squares.iter().map(|bits| bits.count_ones() as usize).sum())
    }
}

/// Which wires the circuit has already, so that they cost nothing more.
#[derive(Clone, Default)]
pub(super) struct Paid(Vec<bool>);

impl Paid {
    pub fn add(&mut self, wire: Wire, parts: &[Part]) {
        self.0.resize(parts.len(), false);
        if !std::mem::replace(&mut self.0[wire], true)
            && let Node::Gate(_, a, b) = parts[wire].node
        {
            self.add(a, parts);
            self.add(b, parts);
        }
    }

    /// About how many more gates each wire takes.
    fn prices(&self, parts: &[Part]) -> Vec<f32> {
        let mut prices = Vec::with_capacity(parts.len());
        for (wire, part) in parts.iter().enumerate() {
            let own = if part.rows.is_power_of_two() { PRICE_WITHIN_A_ROW } else { 1.0 };
            prices.push(match part.node {
                Node::Gate(_, a, b) if self.0.get(wire) != Some(&true) => prices[a] + prices[b] + own,
                _ => 0.0,
            });
        }
        prices
    }
}

/// An unfinished clause, with the open squares for which it is true.
#[derive(Clone)]
struct Draft {
    signals: Vec<(Wire, bool)>,
    matches: Open,
    paid: Paid,
    price: f32,
}

/// A draft with one more signal.
#[derive(Clone, Copy)]
struct Extension {
    draft: usize,
    signal: (Wire, bool),
    counts: [usize; 2],
    price: f32,
    /// In bits a gate.
    worth: f32,
}

/// How many bits it takes to say which of some squares are the live ones.
pub(super) struct Entropy([f32; 513]);

impl Entropy {
    pub fn new() -> Self {
        Self(std::array::from_fn(|n| n as f32 * (n.max(1) as f32).log2()))
    }

    #[inline(always)]
    fn of(&self, live: usize, dead: usize) -> f32 {
        self.0[live + dead] - self.0[live] - self.0[dead]
    }
}

/// The clause that gains the most bits for its gates, as far as a beam search finds.
pub(super) fn best(parts: &[Part], paid: &Paid, open: Open, entropy: &Entropy) -> Clause {
    let mut drafts = vec![Draft { signals: Vec::new(), matches: open, paid: paid.clone(), price: 0.0 }];
    let (mut best, mut best_worth) = (None, 0.0);
    let [live, dead] = open.counts();
    let unknown = entropy.of(live, dead);
    // Each signal narrows a draft, so at the latest a clause is found that matches one square.
    while !drafts.is_empty() && (best.is_none() || drafts[0].signals.len() < USUAL_LENGTH) {
        let mut promising = Vec::new();
        for mut extension in extensions(parts, &drafts) {
            let [its_live, its_dead] = extension.counts;
            let (verdict, left) = match extension.counts {
                [_, 0] => (Verdict::Lives, entropy.of(live - its_live, dead)),
                [0, _] => (Verdict::Dies, entropy.of(live, dead - its_dead)),
                _ => (Verdict::Flips, entropy.of(live - its_live + its_dead, dead - its_dead + its_live)),
            };
            // The last clause needs no gate to join it to the rest.
            let worth = (unknown - left) / (extension.price + if left == 0.0 { 0.0 } else { OVERHEAD });
            if worth > best_worth && (verdict != Verdict::Flips || unknown - left > LEAST_GAIN) {
                let signals = [&drafts[extension.draft].signals[..], &[extension.signal]].concat();
                (best, best_worth) = (Some(Clause { signals, verdict }), worth);
            }
            if verdict == Verdict::Flips {
                let left = entropy.of(its_live, its_dead) + entropy.of(live - its_live, dead - its_dead);
                extension.worth = (unknown - left + LEAST_GAIN) / (extension.price + OVERHEAD_TO_FINISH);
                keep_if_promising(&mut promising, extension);
            }
        }
        drafts =
            promising.iter().map(|extension| drafts[extension.draft].extended(extension, parts)).collect();
    }
    best.expect("the nine cells tell any two squares apart")
}

crate::kernel::for_each_processor! {
    /// Those that match fewer squares than their drafts, but some.
    fn extensions(parts: &[Part], drafts: &[Draft]) -> Vec<Extension> {
        let mut all = Vec::with_capacity(2 * parts.len() * drafts.len());
        for (number, draft) in drafts.iter().enumerate() {
            let [live, dead] = draft.matches.counts();
            for (wire, price) in draft.paid.prices(parts).into_iter().enumerate() {
                let with = draft.matches.narrowed(Gate::And, &parts[wire].squares).counts();
                let without = [live - with[0], dead - with[1]];
                if with != [0, 0] && without != [0, 0] {
                    let price = draft.price + price + 1.0;
                    let plain = Extension { draft: number, signal: (wire, false), counts: with, price, worth: 0.0 };
                    all.push(plain);
                    all.push(Extension { signal: (wire, true), counts: without, ..plain });
                }
            }
        }
        all
    }
}

/// Keeps the list in order, best first. Equal counts mostly mean the same squares, reached another way.
#[inline(always)]
fn keep_if_promising(list: &mut Vec<Extension>, new: Extension) {
    if list.get(BREADTH - 1).is_some_and(|last| last.worth >= new.worth) {
        return;
    }
    let place = list.partition_point(|old| old.worth >= new.worth);
    if list[..place].iter().all(|better| better.counts != new.counts) {
        list.insert(place, new);
        list.truncate(BREADTH);
    }
}

impl Draft {
    fn extended(&self, &Extension { signal, price, .. }: &Extension, parts: &[Part]) -> Self {
        let (wire, is_inverted) = signal;
        let matches =
            self.matches.narrowed(if is_inverted { Gate::AndNot } else { Gate::And }, &parts[wire].squares);
        let mut longer = Self { matches, price, ..self.clone() };
        longer.signals.push(signal);
        longer.paid.add(wire, parts);
        longer
    }
}
