//! Rotating and flipping a tree about its centre.

use foldhash::HashMap;

use super::{CENTRE, Id, LEAF_SIDE, Leaf, Root, Store};
use crate::geometry::{Cell, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(any(test, fuzzing, feature = "page"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

impl Turn {
    /// It swaps the axes or not, and then mirrors x or y.
    fn swaps_axes(self) -> bool {
        matches!(self, Self::Clockwise | Self::Anticlockwise)
    }

    fn mirrors_x(self) -> bool {
        matches!(self, Self::Clockwise | Self::LeftRight)
    }

    /// Where a position goes, counted from the middle of its square, so that −1 mirrors to 0.
    fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        let (x, y) = if self.swaps_axes() { (y, x) } else { (x, y) };
        if self.mirrors_x() { (!x, y) } else { (x, !y) }
    }

    /// Where a position goes, as it looks when each row is drawn half a cell to the left of the one above.
    /// There a rotation is a sixth of a circle.
    pub fn on_hexagons(self, (x, y): (i128, i128)) -> (i128, i128) {
        match self {
            Self::Clockwise => (x - y, x),
            Self::Anticlockwise => (y, y - x),
            Self::LeftRight => (y - x, y),
            Self::TopBottom => (x - y, -y),
        }
    }

    /// Where [`Store::turn`] takes the corner of whatever lay in `area`.
    pub fn corner_after(self, area: Rect) -> Cell {
        let [a, b] = [(area.left, area.top), (area.right, area.bottom)]
            .map(|(x, y)| self.apply((x - CENTRE.x, y - CENTRE.y)));
        CENTRE.offset(a.0.min(b.0), a.1.min(b.1))
    }

    /// `area` turned where it lies. Rounding towards zero makes two quarter turns come home.
    pub fn about_centre(self, area: Rect) -> Option<Rect> {
        if !self.swaps_axes() {
            return Some(area);
        }
        let lean = (area.width() as i64 - area.height() as i64) / 2;
        Rect::centred(area.height(), area.width()).moved_to(area.corner().offset(lean, -lean))
    }

    fn leaf(self, rows: &Leaf) -> Leaf {
        let mut rows = *rows;
        // Transposes by swapping the off-diagonal blocks, at each size in turn.
        for (size, mask) in
            [(8, 0x00ff), (4, 0x0f0f), (2, 0x3333), (1, 0x5555)].into_iter().filter(|_| self.swaps_axes())
        {
            for y in (0..LEAF_SIDE).filter(|y| y & size == 0) {
                let difference = (rows[y] >> size ^ rows[y + size]) & mask;
                rows[y] ^= difference << size;
                rows[y + size] ^= difference;
            }
        }
        std::array::from_fn(
            |y| if self.mirrors_x() { rows[y].reverse_bits() } else { rows[LEAF_SIDE - 1 - y] },
        )
    }
}

impl Store {
    pub fn turn(&mut self, root: Root, turn: Turn) -> Root {
        Root { id: self.turn_square(root.id, turn, &mut HashMap::default()), ..root }
    }

    fn turn_square(&mut self, id: Id, turn: Turn, known: &mut HashMap<Id, Id>) -> Id {
        if id.is_empty() || id.is_leaf() {
            return self.leaf(turn.leaf(self.rows(id)));
        }
        if let Some(&turned) = known.get(&id) {
            return turned;
        }
        let mut children = [Id::EMPTY; 4];
        for (quarter, child) in (0..).zip(self.children(id)) {
            let (x, y) = turn.apply((quarter % 2 - 1, quarter / 2 - 1));
            children[(2 * y + x + 3) as usize] = self.turn_square(child, turn, known);
        }
        *known.entry(id).or_insert(self.node(children))
    }
}
