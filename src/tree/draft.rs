//! Gathers cells in any order, then builds their tree.

use foldhash::HashMap;

use super::{CENTRE, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Root, Store};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, EDGE, Rect, low_bits};

/// The most leaves that a flat form (a file of rows, a soup) may touch: a square of 32,768 cells a side.
pub(crate) const MAX_FLAT_LEAVES: usize = 1 << 22;

type LeafCoord = (i64, i64);

#[derive(Default)]
pub(crate) struct Draft {
    leaves: Vec<(LeafCoord, Leaf)>,
    positions: HashMap<LeafCoord, u32>,
    /// Cells mostly come next to the last one, which saves a lookup.
    latest: usize,
}

impl Draft {
    pub fn too_large() -> Error {
        Error::new(
            ErrorKind::TooLarge,
            "the pattern is too large: its cells touch more than 2^22 squares of 16×16",
        )
    }

    /// Adds `length` live cells, from `start` to the right.
    pub fn add_run(&mut self, start: Cell, length: u64) -> Result<()> {
        if !Rect::BOARD.contains(start) || length > EDGE.abs_diff(start.x) + 1 {
            return Err(Error::off_the_board());
        }
        for done in (0..length).step_by(32) {
            self.add_bits(start.offset(done as i64, 0), low_bits((length - done).min(32) as u32));
            if self.leaves.len() > MAX_FLAT_LEAVES {
                return Err(Self::too_large());
            }
        }
        Ok(())
    }

    /// Adds up to 32 cells of a row, with `start` in bit 0. They must be on the board.
    pub fn add_bits(&mut self, start: Cell, bits: u32) {
        let (x, y) = (start.x - CENTRE.x, start.y - CENTRE.y);
        let mut bits = u64::from(bits) << (x & 15);
        let mut column = x >> LEAF_LEVEL;
        while bits != 0 {
            if bits as u16 != 0 {
                self.leaf((column, y >> LEAF_LEVEL))[(y & 15) as usize] |= bits as u16;
            }
            bits >>= LEAF_SIDE;
            column += 1;
        }
    }

    /// Adds a square of 32×32 cells, a leaf at a time.
    pub fn add_rows(&mut self, corner: Cell, rows: &[u32; 32]) {
        let (x, y) = (corner.x - CENTRE.x, corner.y - CENTRE.y);
        let mut aligned = [0u64; 3 * LEAF_SIDE];
        for (wide, &row) in aligned[(y & 15) as usize..].iter_mut().zip(rows) {
            *wide = u64::from(row) << (x & 15);
        }
        for (down, band) in aligned.chunks_exact(LEAF_SIDE).enumerate() {
            let occupied = band.iter().fold(0, |all, row| all | row);
            for across in (0..3).filter(|across| (occupied >> (across * LEAF_SIDE)) as u16 != 0) {
                let leaf = self.leaf(((x >> LEAF_LEVEL) + across as i64, (y >> LEAF_LEVEL) + down as i64));
                for (row, wide) in leaf.iter_mut().zip(band) {
                    *row |= (wide >> (across * LEAF_SIDE)) as u16;
                }
            }
        }
    }

    fn leaf(&mut self, coord: LeafCoord) -> &mut Leaf {
        if self.leaves.get(self.latest).is_none_or(|(latest, _)| *latest != coord) {
            self.latest = *self.positions.entry(coord).or_insert_with(|| {
                self.leaves.push((coord, [0; LEAF_SIDE]));
                self.leaves.len() as u32 - 1
            }) as usize;
        }
        &mut self.leaves[self.latest].1
    }

    pub fn build(self, store: &mut Store) -> Root {
        let Self { mut leaves, positions, .. } = self;
        drop(positions);
        let magnitude = |n: i64| if n < 0 { !n } else { n };
        let reach = leaves.iter().fold(0, |all, &((x, y), _)| all | magnitude(x) | magnitude(y));
        let height = (i64::BITS - reach.leading_zeros()) as u8 + 1;
        // Counted from the root's corner, the bits of a coordinate are the path to its leaf.
        for ((x, y), _) in &mut leaves {
            (*x, *y) = (*x + (1 << (height - 1)), *y + (1 << (height - 1)));
        }
        Root { id: build(store, &mut leaves, height), level: LEAF_LEVEL + height }
    }
}

fn build(store: &mut Store, leaves: &mut [(LeafCoord, Leaf)], height: u8) -> Id {
    match leaves {
        [] => Id::EMPTY,
        [(_, rows)] if height == 0 => store.leaf(*rows),
        _ => {
            let bit = 1 << (height - 1);
            let (north, south) = partition(leaves, |(_, y)| y & bit == 0);
            let ((nw, ne), (sw, se)) =
                (partition(north, |(x, _)| x & bit == 0), partition(south, |(x, _)| x & bit == 0));
            let children = [nw, ne, sw, se].map(|quarter| build(store, quarter, height - 1));
            store.node(children)
        }
    }
}

type Leaves<'a> = &'a mut [(LeafCoord, Leaf)];

fn partition(leaves: Leaves<'_>, goes_first: impl Fn(LeafCoord) -> bool) -> (Leaves<'_>, Leaves<'_>) {
    let mut split = 0;
    for n in 0..leaves.len() {
        if goes_first(leaves[n].0) {
            leaves.swap(split, n);
            split += 1;
        }
    }
    leaves.split_at_mut(split)
}
