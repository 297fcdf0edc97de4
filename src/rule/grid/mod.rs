//! Bounded grids, and how their edges are joined.

mod spelling;

use crate::geometry::{Cell, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub shape: Shape,
    /// 0 is endless. Only a plane or a plain torus can have an endless side.
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// With dead surroundings.
    Plane,
    Torus,
    /// What leaves by the second of the two edges comes back at the first, `by` cells further along.
    ShiftedTorus {
        edges: Edges,
        by: i32,
    },
    /// What crosses the twisted edges is mirrored, and may then be moved back by one.
    KleinBottle {
        twisted: Edges,
        is_shifted: bool,
    },
    /// Both pairs of edges are twisted.
    CrossSurface,
    /// A square whose top is joined to its left, and its bottom to its right.
    Sphere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edges {
    TopAndBottom,
    LeftAndRight,
}

impl Grid {
    pub fn is_plane(self) -> bool {
        self.shape == Shape::Plane
    }

    pub fn is_plain_torus(self) -> bool {
        self.shape == Shape::Torus
    }

    /// As written within a sentence.
    pub fn name(self) -> &'static str {
        match self.shape {
            Shape::Plane => "plane",
            Shape::Torus => "torus",
            Shape::ShiftedTorus { .. } => "shifted torus",
            Shape::KleinBottle { .. } => "Klein bottle",
            Shape::CrossSurface => "cross-surface",
            Shape::Sphere => "sphere",
        }
    }

    pub fn bounds(self) -> Rect {
        let side = |cells: u32| if cells == 0 { Rect::BOARD.width() } else { cells.into() };
        Rect::centred(side(self.width), side(self.height))
    }

    /// The cell, any distance away, that this one is if opposite edges are plainly joined.
    pub fn wrapped(self, cell: Cell) -> Cell {
        let along = |n: i64, side: i64| if side > 0 { (n + side / 2).rem_euclid(side) - side / 2 } else { n };
        Cell::new(along(cell.x, self.width.into()), along(cell.y, self.height.into()))
    }

    /// The cell of the grid whose state is seen at `cell`, which is inside it or touches it.
    pub fn source(self, cell: Cell) -> Option<Cell> {
        let bounds = self.bounds();
        let nearest =
            Cell::new(cell.x.clamp(bounds.left, bounds.right), cell.y.clamp(bounds.top, bounds.bottom));
        // Each is -1, 0 or 1.
        let (across, down) = (cell.x - nearest.x, cell.y - nearest.y);
        let mirrored = Cell::new(bounds.left + bounds.right - cell.x, bounds.top + bounds.bottom - cell.y);
        let unwrapped = match self.shape {
            _ if nearest == cell => cell,
            Shape::Plane => return None,
            Shape::CrossSurface | Shape::Sphere if across != 0 && down != 0 => nearest,
            Shape::Sphere => Cell::new(nearest.y, nearest.x),
            Shape::CrossSurface if down != 0 => Cell { x: mirrored.x, ..cell },
            Shape::CrossSurface => Cell { y: mirrored.y, ..cell },
            Shape::ShiftedTorus { edges: Edges::TopAndBottom, by } => cell.offset(down * i64::from(by), 0),
            Shape::ShiftedTorus { edges: Edges::LeftAndRight, by } => cell.offset(0, across * i64::from(by)),
            Shape::KleinBottle { twisted: Edges::TopAndBottom, is_shifted } if down != 0 => {
                Cell { x: mirrored.x - i64::from(is_shifted), ..cell }
            }
            Shape::KleinBottle { twisted: Edges::LeftAndRight, is_shifted } if across != 0 => {
                Cell { y: mirrored.y - i64::from(is_shifted), ..cell }
            }
            Shape::KleinBottle { .. } | Shape::Torus => cell,
        };
        Some(self.wrapped(unwrapped))
    }

    /// Where a cell on an edge is seen outside the edge joined to it. `outward` is the step that leaves the grid.
    pub fn image(self, cell: Cell, outward: Cell) -> Option<Cell> {
        let Cell { x, y } = outward;
        let facing = self.source(cell.offset(x, y))?;
        Some(if self.shape == Shape::Sphere { facing.offset(y, x) } else { facing.offset(-x, -y) })
    }
}
