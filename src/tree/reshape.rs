//! Moving and cropping a tree. The work follows the distinct nodes, not the cells.

use foldhash::HashMap;

use super::{Id, LEAF_LEVEL, LEAF_SIDE, Root, Square, Store};
use crate::geometry::{Rect, low_bits};

impl Store {
    /// The result must lie on the board.
    pub fn shift(&mut self, root: Root, dx: i64, dy: i64) -> Root {
        let distance = dx.unsigned_abs().max(dy.unsigned_abs());
        let level = root.level.max((u64::BITS - distance.leading_zeros()) as u8 + 1) + 1;
        let source = self.expand(root, level + 1);
        let offset = [dx, dy].map(|by| ((1 << (level - 1)) - i128::from(by)) as u128);
        let id = self.window(self.children(source.id), level, offset, &mut HashMap::default());
        self.shrink(Root { id, level })
    }

    /// The square that lies at `offset` within four squares of its own size.
    fn window(
        &mut self,
        four: [Id; 4],
        level: u8,
        [x, y]: [u128; 2],
        known: &mut HashMap<[Id; 4], Id>,
    ) -> Id {
        if four == [Id::EMPTY; 4] || (x, y) == (0, 0) {
            return four[0];
        }
        if level == LEAF_LEVEL {
            let leaves = four.map(|leaf| self.rows(leaf));
            return self.leaf(std::array::from_fn(|row| {
                let (half, row) = ((row + y as usize) / LEAF_SIDE * 2, (row + y as usize) % LEAF_SIDE);
                ((u32::from(leaves[half][row]) | u32::from(leaves[half + 1][row]) << LEAF_SIDE) >> x as u32)
                    as u16
            }));
        }
        if let Some(&window) = known.get(&four) {
            return window;
        }
        let (parts, half) = (four.map(|node| self.children(node)), 1 << (level - 1));
        let part = |column: usize, row: usize| parts[row / 2 * 2 + column / 2][row % 2 * 2 + column % 2];
        let children = std::array::from_fn(|quarter| {
            let (column, row) = (quarter % 2 + usize::from(x >= half), quarter / 2 + usize::from(y >= half));
            let four =
                [part(column, row), part(column + 1, row), part(column, row + 1), part(column + 1, row + 1)];
            self.window(four, level - 1, [x & (half - 1), y & (half - 1)], known)
        });
        *known.entry(four).or_insert(self.node(children))
    }

    /// Keeps only the cells within `area`.
    pub fn crop(&mut self, root: Root, area: Rect) -> Root {
        let id = self.crop_square(root.square(), area, &mut HashMap::default());
        self.shrink(Root { id, ..root })
    }

    fn crop_square(&mut self, square: Square, area: Rect, known: &mut HashMap<(Id, Rect), Id>) -> Id {
        let Some(local) = square.part_within(area) else { return Id::EMPTY };
        if area.covers(square.area()) {
            return square.id;
        }
        if square.id.is_leaf() {
            let (rows, mask) = (self.rows(square.id), (low_bits(local.width() as u32) << local.left) as u16);
            return self.leaf(std::array::from_fn(|y| {
                if (local.top..=local.bottom).contains(&(y as i64)) { rows[y] & mask } else { 0 }
            }));
        }
        if let Some(&cropped) = known.get(&(square.id, local)) {
            return cropped;
        }
        let children = square.quarters(self).map(|quarter| self.crop_square(quarter, area, known));
        *known.entry((square.id, local)).or_insert(self.node(children))
    }
}
