//! What the Draw tool makes of a drag.

use crate::geometry::Cell;
use crate::tree::Turn;

wire! {
    /// The default draws just the cells that it passes over.
    #[derive(Copy, Default)]
    pub(crate) struct Pencil {
        pub figure: Figure,
        pub mirror: Mirror,
    }

    #[derive(Copy, Default)]
    pub(crate) enum Figure {
        #[default]
        Freehand,
        Line,
        Rectangle,
    }

    /// Up to two axes through a cell.
    #[derive(Copy, Default)]
    pub(crate) struct Mirror {
        pub centre: Cell,
        pub left_right: bool,
        pub top_bottom: bool,
        /// If so, the axes run along the cell's left and top edges. Rows of hexagons have no such edge.
        pub is_between_cells: bool,
    }
}

impl Pencil {
    pub fn is_plain(self) -> bool {
        self.figure == Figure::Freehand && !self.mirror.is_on()
    }
}

impl Figure {
    /// In cells. A line or a rectangle is drawn afresh at every move of the pointer.
    pub const LONGEST: i64 = 4096;

    /// The points that a freehand stroke would have to join, to draw a line or a rectangle.
    pub fn points(self, from: Cell, to: Cell) -> Vec<Cell> {
        let near = |to: i64, from: i64| to.clamp(from - (Self::LONGEST - 1), from + (Self::LONGEST - 1));
        let to = Cell::new(near(to.x, from.x), near(to.y, from.y));
        match self {
            Self::Rectangle => vec![from, Cell::new(to.x, from.y), to, Cell::new(from.x, to.y), from],
            Self::Freehand | Self::Line => vec![from, to],
        }
    }
}

impl Mirror {
    pub fn is_on(self) -> bool {
        self.left_right || self.top_bottom
    }

    /// A cell and its reflections as they look on the screen. Some may be the same, or off the board.
    pub fn images(self, cell: Cell, is_hexagonal: bool) -> [Cell; 4] {
        let gap = i128::from(self.is_between_cells);
        let (centre_x, centre_y) = (i128::from(self.centre.x), i128::from(self.centre.y));
        let across = |(x, y): (i128, i128)| match is_hexagonal {
            _ if !self.left_right => (x, y),
            true => Turn::LeftRight.on_hexagons((x + gap, y)),
            false => (-x - gap, y),
        };
        let down = |(x, y): (i128, i128)| match is_hexagonal {
            _ if !self.top_bottom => (x, y),
            true => Turn::TopBottom.on_hexagons((x, y)),
            false => (x, -y - gap),
        };
        let own = (i128::from(cell.x) - centre_x, i128::from(cell.y) - centre_y);
        let coordinate = |n: i128| i64::try_from(n).unwrap_or(i64::MAX);
        [own, across(own), down(own), down(across(own))]
            .map(|(x, y)| Cell::new(coordinate(centre_x + x), coordinate(centre_y + y)))
    }
}
