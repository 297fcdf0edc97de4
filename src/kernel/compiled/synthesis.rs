//! Finds a small circuit for a rule's table, in a few milliseconds.
//!
//! The circuit is a list of clauses, such as "if the sum is 3 and a side is full, it lives; otherwise…".
//! They are picked one by one from a stock of signals. That is greedy, and would never pay for a dear signal
//! that serves many clauses; so it is tried again with such signals given.

use super::circuit::{Circuit, Gate, Node, Wire};
use super::clause::{self, Clause, Entropy, Open, Paid, Verdict};
use super::parts::{Parts, Signal, combine};
use super::stock;
use crate::rule::Table;

/// For large circuits. Among small ones it is more, but those are far within any limit.
const MOST_GAIN_FROM_RETRYING: f64 = 1.2;

/// The circuit of one cell.
pub(super) struct Design {
    /// Many of them are unused.
    nodes: Vec<Node>,
    output: Wire,
    is_same_upside_down: bool,
}

impl Design {
    /// `None` if it takes more gates a cell than are allowed.
    pub fn new(table: &Table, most_gates: f64) -> Option<Self> {
        assert!(!table.lives(0), "no circuit of these gates brings empty space to life");
        let upside_down =
            Table::from_fn(|square| table.lives(square >> 6 | square & 0o70 | (square & 7) << 6));
        let entropy = Entropy::new();
        let with_stock = |make_base: fn(&Parts) -> Vec<Signal<'_>>, is_base_given: bool| {
            let (parts, mut paid) = (Parts::new(), Paid::default());
            let base = make_base(&parts);
            if !table.is_totalistic() {
                stock::add_arrangements(&parts);
            }
            base.iter()
                .filter(|_| is_base_given)
                .for_each(|signal| paid.add(signal.wire, &parts.list.borrow()));
            let output = build(&parts, paid, table, &entropy).wire;
            let nodes = parts.list.borrow().iter().map(|part| part.node).collect();
            Self { nodes, output, is_same_upside_down: upside_down == *table }
        };
        let first = with_stock(stock::sum, true);
        if first.gates() > most_gates * MOST_GAIN_FROM_RETRYING {
            return None;
        }
        [first, with_stock(stock::life, true), with_stock(stock::sum, false)]
            .into_iter()
            .min_by(|a, b| a.gates().total_cmp(&b.gates()))
            .filter(|design| design.gates() <= most_gates)
    }

    /// For each cell of a column, where some are shared.
    pub fn gates(&self) -> f64 {
        self.for_column(8).gates() as f64 / 8.0
    }

    /// The circuit for so many cells, one below another.
    pub fn for_column(&self, cells: usize) -> Circuit {
        Circuit::stacked(&self.nodes, self.output, cells, self.is_same_upside_down)
    }
}

/// Like every wire, the table is false for the empty square. So the signal that equals it is not inverted.
fn build<'a>(parts: &'a Parts, mut paid: Paid, table: &Table, entropy: &Entropy) -> Signal<'a> {
    let mut open = Open { live: table.bits(), dead: table.bits().map(|bits| !bits) };
    let mut clauses = Vec::new();
    while !open.counts().contains(&0) {
        let Clause { signals, verdict } = clause::best(&parts.list.borrow(), &paid, open, entropy);
        let signals = signals.into_iter().map(|(wire, is_inverted)| parts.signal(wire, is_inverted));
        let condition = signals.reduce(|a, b| a & b).expect("a clause has a signal");
        paid.add(condition.wire, &parts.list.borrow());
        let matched = combine(Gate::And, &condition.squares(), &combine(Gate::Or, &open.live, &open.dead));
        open = open.narrowed(if verdict == Verdict::Flips { Gate::Xor } else { Gate::AndNot }, &matched);
        clauses.push((condition, verdict));
    }
    let cell = parts.signal(0, false);
    let never = cell & !cell;
    let otherwise = if open.counts()[0] == 0 { never } else { !never };
    clauses.into_iter().rev().fold(otherwise, |otherwise, (condition, verdict)| match verdict {
        Verdict::Lives => otherwise | condition,
        Verdict::Dies => otherwise & !condition,
        Verdict::Flips => otherwise ^ condition,
    })
}
