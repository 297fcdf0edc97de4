//! A table as it is run. Its rows are in blocks of 64, and a block has a mask for each state in each
//! place, of the rows that allow it. So a few ANDs try 64 rows at once.

use super::set::Set;
use super::symmetry::Neighbourhood;
use crate::error::{Error, ErrorKind, Result};
use crate::rule::{Neighbours, State};

pub(super) const MOST_ROWS: usize = 1_000_000;
const MOST_MASKS: usize = (32 << 20) / size_of::<u64>();

pub(in crate::rule::custom) struct Rows {
    neighbourhood: Neighbourhood,
    /// Whether the rows expect the neighbours in ascending order.
    sorts: bool,
    count: usize,
    /// By block, then place, then state.
    masks: Vec<u64>,
    /// By block, then row.
    outputs: Vec<Vec<State>>,
    /// For each state of the cell itself, the blocks that have a row for it, in order.
    blocks_of: Vec<Vec<usize>>,
}

pub(super) fn too_large() -> Error {
    let cause =
        "the table is too large: its symmetry and repeated variables make over 1,000,000 rows or 32 MiB";
    Error::new(ErrorKind::TooLarge, cause)
}

impl Rows {
    pub(super) fn new(states: usize, neighbourhood: Neighbourhood, sorts: bool) -> Self {
        let blocks_of = vec![Vec::new(); states];
        Self { neighbourhood, sorts, count: 0, masks: Vec::new(), outputs: Vec::new(), blocks_of }
    }

    pub fn states(&self) -> usize {
        self.blocks_of.len()
    }

    /// How near it came to being too large, from 0 to 1. The time and memory that it took follow this.
    pub fn share_of_limit(&self) -> f64 {
        (self.count as f64 / MOST_ROWS as f64).max(self.masks.len() as f64 / MOST_MASKS as f64)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }

    /// Adds a row that yields to all those before it. Rows for other states of the cell never compete
    /// with it, so it joins the last block that it could compete with, and blocks tend to serve one state.
    pub(super) fn push(&mut self, row: &[Set], output: State) -> Result<()> {
        let states = self.states();
        let latest = row[0].states().filter_map(|state| self.blocks_of[state].last().copied()).max();
        let block = latest.filter(|&block| self.outputs[block].len() < 64).unwrap_or_else(|| {
            self.masks.resize(self.masks.len() + row.len() * states, 0);
            self.outputs.push(Vec::new());
            self.outputs.len() - 1
        });
        self.count += 1;
        if self.count > MOST_ROWS || self.masks.len() > MOST_MASKS {
            return Err(too_large());
        }
        for state in row[0].states() {
            if self.blocks_of[state].last() != Some(&block) {
                self.blocks_of[state].push(block);
            }
        }
        let bit = 1 << self.outputs[block].len();
        for (set, masks) in row.iter().zip(self.masks[block * row.len() * states..].chunks_mut(states)) {
            set.states().for_each(|state| masks[state] |= bit);
        }
        self.outputs[block].push(output);
        Ok(())
    }

    pub fn next(&self, [nw, n, ne, w, cell, e, sw, s, se]: Neighbours) -> State {
        match self.neighbourhood {
            Neighbourhood::Line => self.first_match([cell, w, e]),
            Neighbourhood::VonNeumann => self.first_match([cell, n, e, s, w]),
            Neighbourhood::Hexagonal => self.first_match([cell, n, e, se, s, w, nw]),
            Neighbourhood::Moore => self.first_match([cell, n, ne, e, se, s, sw, w, nw]),
        }
    }

    fn first_match<const CELLS: usize>(&self, mut cells: [State; CELLS]) -> State {
        if self.sorts {
            cells[1..].sort_unstable();
        }
        let states = self.states();
        for &block in &self.blocks_of[usize::from(cells[0])] {
            let masks = &self.masks[block * CELLS * states..];
            let allowing = |place: usize| masks[place * states + usize::from(cells[place])];
            let matches = (0..CELLS).fold(u64::MAX, |matches, place| matches & allowing(place));
            if matches != 0 {
                return self.outputs[block][matches.trailing_zeros() as usize];
            }
        }
        cells[0]
    }
}
