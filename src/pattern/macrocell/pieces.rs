//! Builds a tree from the numbered lines of a macrocell file, whose squares start smaller than a leaf.

use crate::error::{Error, Result};
use crate::pattern::{Cells, Plane, bits_for};
use crate::rule::State;
use crate::tree::{Id, LEAF_LEVEL, LeafKind, Root, STATE_LEAF_LEVEL, Store, Tree};

/// The level of an 8×8 picture.
const PICTURE_LEVEL: u8 = 3;

#[derive(Clone, Copy)]
struct Piece {
    level: u8,
    is_used: bool,
    /// Of a square smaller than a leaf: a byte for each row of bits, or for each state.
    cells: u64,
    id: Id,
}

impl Piece {
    fn small(level: u8, cells: u64) -> Self {
        Self { level, is_used: false, cells, id: Id::EMPTY }
    }
}

#[derive(Default)]
pub(super) struct Pieces {
    store: Store,
    all: Vec<Piece>,
    /// Those of the latest piece, unless it is a picture that was taken whole.
    quarters: Option<[Piece; 4]>,
    pub highest_state: State,
}

impl Pieces {
    /// The choice is made once, before the first piece.
    pub fn expect_states(&mut self, states: usize) {
        if self.all.is_empty() {
            self.store = Store::new(if states == 2 { LeafKind::Bits } else { LeafKind::ANY_STATES });
        }
    }

    /// `rows` has a byte for each.
    pub fn add_picture(&mut self, rows: u64) {
        self.quarters = None;
        let piece = match self.store.kind() {
            LeafKind::Bits => Piece::small(PICTURE_LEVEL, rows),
            _ => self.unfold(rows, PICTURE_LEVEL),
        };
        self.all.push(piece);
    }

    /// The top left square of a picture, joined from its cells.
    fn unfold(&mut self, rows: u64, level: u8) -> Piece {
        let Some(below) = level.checked_sub(1) else { return Piece::small(0, rows & 1) };
        let quarters = [0, 1, 8, 9].map(|offset| self.unfold(rows >> (offset << below), below));
        self.join(quarters)
    }

    /// At level 1 the numbers are the states of cells, of which the rule has `states`.
    pub fn add_node(&mut self, level: u8, [a, b, c, d]: [u64; 4], states: usize) -> Result<()> {
        let mut child = |number| self.child(number, level - 1, states);
        let quarters = [child(a)?, child(b)?, child(c)?, child(d)?];
        let piece = self.join(quarters);
        self.all.push(piece);
        Ok(())
    }

    fn child(&mut self, number: u64, level: u8, states: usize) -> Result<Piece> {
        if level == 0 || number == 0 {
            if number >= if self.store.kind() == LeafKind::Bits { 2 } else { states as u64 } {
                return Err(no_such_state(number));
            }
            self.highest_state = self.highest_state.max(number as State);
            return Ok(Piece::small(level, number));
        }
        match usize::try_from(number - 1).ok().and_then(|index| self.all.get_mut(index)) {
            None => Err(Error::invalid(format!("macrocell node refers to a later node, {number}"))),
            Some(piece) if piece.level == level => {
                piece.is_used = true;
                Ok(*piece)
            }
            Some(piece) => Err(Error::invalid(format!(
                "macrocell node {number} is of level {}, but {level} is needed",
                piece.level
            ))),
        }
    }

    fn join(&mut self, quarters: [Piece; 4]) -> Piece {
        self.quarters = Some(quarters);
        let mut piece = Piece::small(quarters[0].level + 1, 0);
        let byte = |quarter: usize, index: usize| quarters[quarter].cells.to_le_bytes()[index];
        match (self.store.kind(), piece.level) {
            (LeafKind::Bits, ..LEAF_LEVEL) => {
                let half = 1 << (piece.level - 1);
                piece.cells =
                    (0..4).fold(0, |all, n| all | quarters[n].cells << (n % 2 * half + n / 2 * half * 8));
            }
            (LeafKind::Bits, LEAF_LEVEL) => {
                let row = |y: usize| u16::from_le_bytes([0, 1].map(|side| byte(y / 8 * 2 + side, y % 8)));
                piece.id = self.store.leaf(std::array::from_fn(row));
            }
            (_, ..STATE_LEAF_LEVEL) => {
                piece.cells = (0..4).fold(0, |all, n| all | quarters[n].cells << (n * 8))
            }
            (_, STATE_LEAF_LEVEL) => {
                let row = |y: usize| [0, 1, 2, 3].map(|x| byte(y / 2 * 2 + x / 2, y % 2 * 2 + x % 2));
                piece.id = self.store.state_leaf(std::array::from_fn(row));
            }
            _ => piece.id = self.store.node(quarters.map(|quarter| quarter.id)),
        }
        piece
    }

    /// In a whole file, each piece but the last is part of a later one.
    pub fn has_loose_ends(&self) -> bool {
        self.all.iter().rev().skip(1).any(|piece| !piece.is_used)
    }

    /// The cells of the last piece.
    pub fn finish(mut self) -> Result<Cells> {
        let Some(mut top) = self.all.last().copied() else { return Ok(Cells::default()) };
        if self.quarters.is_none() {
            self.unfold(top.cells, PICTURE_LEVEL);
        }
        // A root is larger than a leaf of bits, so a small one is put amid empty space.
        while let Some(quarters) = self.quarters.filter(|_| top.level <= LEAF_LEVEL) {
            let padded = std::array::from_fn(|n| {
                let mut parts = [Piece::small(top.level - 1, 0); 4];
                parts[3 - n] = quarters[n];
                self.join(parts)
            });
            top = self.join(padded);
        }
        let root = self.store.shrink(Root { id: top.id, level: top.level });
        if !self.store.is_on_the_board(root) {
            return Err(Error::off_the_board());
        }
        Ok(match self.store.kind() {
            LeafKind::Bits => Plane::new(self.store, root).into(),
            _ => Cells::of_tree(Tree { store: &self.store, root }, bits_for(self.highest_state)),
        })
    }
}

pub(super) fn no_such_state(number: u64) -> Error {
    Error::invalid(format!("{number} is a cell state that this rule does not have"))
}
