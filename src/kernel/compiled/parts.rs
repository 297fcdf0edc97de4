//! The wires from which a rule's circuit is put together, each with the squares for which it is true.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use foldhash::HashMap;

use super::circuit::{Gate, Node, Wire};
use crate::rule::Table;

/// A bit for each of the 512 squares.
pub(super) type Squares = [u64; 8];

#[inline(always)]
pub(super) fn combine(gate: Gate, a: &Squares, b: &Squares) -> Squares {
    each!(n in 0 1 2 3 4 5 6 7 => gate.apply(a[n], b[n]))
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub node: Node,
    pub squares: Squares,
    /// A bit for each row that it depends on.
    pub rows: u8,
}

/// No two are true for the same squares: the first that was made is used again.
#[derive(Clone)]
pub(super) struct Parts {
    pub list: RefCell<Vec<Part>>,
    wires: RefCell<HashMap<Squares, Wire>>,
}

impl Parts {
    /// Only the nine cells.
    pub fn new() -> Self {
        let parts = Self { list: RefCell::default(), wires: RefCell::default() };
        for cell in 0..9 {
            let squares = Table::from_fn(|square| square >> cell & 1 != 0).bits();
            parts.add(Part { node: Node::Input(cell), squares, rows: 1 << (cell / 3) });
        }
        parts
    }

    pub fn signal(&self, wire: Wire, is_inverted: bool) -> Signal<'_> {
        Signal { parts: self, wire, is_inverted }
    }

    pub fn cells(&self) -> [Signal<'_>; 9] {
        std::array::from_fn(|cell| self.signal(cell, false))
    }

    fn add(&self, part: Part) -> Wire {
        let mut list = self.list.borrow_mut();
        *self.wires.borrow_mut().entry(part.squares).or_insert_with(|| {
            list.push(part);
            list.len() - 1
        })
    }

    fn gate(&self, gate: Gate, a: Wire, b: Wire) -> Wire {
        let [first, second] = [a, b].map(|wire| self.list.borrow()[wire]);
        self.add(Part {
            node: Node::Gate(gate, a, b),
            squares: combine(gate, &first.squares, &second.squares),
            rows: first.rows | second.rows,
        })
    }
}

/// A wire or its opposite. Its operators add gates to the parts, except `!`, which the next gate makes up for.
#[derive(Clone, Copy)]
pub(super) struct Signal<'a> {
    parts: &'a Parts,
    pub wire: Wire,
    is_inverted: bool,
}

impl Signal<'_> {
    pub fn squares(self) -> Squares {
        self.parts.list.borrow()[self.wire].squares.map(|bits| if self.is_inverted { !bits } else { bits })
    }
}

impl Not for Signal<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_inverted: !self.is_inverted, ..self }
    }
}

impl BitAnd for Signal<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        let wire = match (self.is_inverted, other.is_inverted) {
            (false, false) => self.parts.gate(Gate::And, self.wire, other.wire),
            (false, true) => self.parts.gate(Gate::AndNot, self.wire, other.wire),
            (true, false) => self.parts.gate(Gate::AndNot, other.wire, self.wire),
            (true, true) => self.parts.gate(Gate::Or, self.wire, other.wire),
        };
        self.parts.signal(wire, self.is_inverted && other.is_inverted)
    }
}

impl BitOr for Signal<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl BitXor for Signal<'_> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        let wire = self.parts.gate(Gate::Xor, self.wire, other.wire);
        self.parts.signal(wire, self.is_inverted != other.is_inverted)
    }
}
