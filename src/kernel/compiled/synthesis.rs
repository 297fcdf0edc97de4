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

/// The circuit of one cell.
pub(super) struct Design {
    /// Many of them are unused.
    nodes: Vec<Node>,
    output: Wire,
    is_same_upside_down: bool,
}

impl Design {
    /// The table must leave empty space empty.
    pub fn new(table: &Table) -> Self {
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
        [with_stock(stock::life, true), with_stock(stock::sum, true), with_stock(stock::sum, false)]
            .into_iter()
            .min_by_key(|design| design.for_column(4).gates())
            .expect("there are three")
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
