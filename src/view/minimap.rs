//! Where the pattern and the view are on the minimap.

use super::area::Area;
use super::camera::{Point, Position};
use crate::geometry::Rect;
use crate::protocol::Picture;

/// Of the map, in its own units.
pub(crate) const SIDE: f64 = 72.0;
const PATTERN_SIDE: f64 = 48.0;
/// The view's rectangle stays this big, and on the map.
const SMALLEST_VIEW: f64 = 2.0;
const EDGE_MARGIN: f64 = 0.5;

#[derive(Clone, Copy)]
pub(crate) struct Map {
    cells: Rect,
    /// Where the pattern's top left corner is.
    corner: Point,
    units_per_dot: f64,
    cells_per_unit: f64,
}

impl Map {
    pub fn new(cells: Rect, picture: &Picture) -> Self {
        let dots = picture.width.max(picture.height).max(1);
        let cells_per_dot = cells.width().max(cells.height()).div_ceil(dots.into()) as f64;
        let units_per_dot = PATTERN_SIDE / f64::from(dots);
        let margin = |dots: u32| (SIDE - f64::from(dots) * units_per_dot) / 2.0;
        let corner = Point::new(margin(picture.width), margin(picture.height));
        Self { cells, corner, units_per_dot, cells_per_unit: cells_per_dot / units_per_dot }
    }

    /// For SVG. The picture's lines run along the middles of its rows.
    pub fn picture_transform(&self) -> String {
        let scale = self.units_per_dot;
        format!("translate({:.2} {:.2}) scale({scale:.4})", self.corner.x, self.corner.y + scale / 2.0)
    }

    pub fn area_of(&self, seen: Rect) -> Area {
        let span = |first: i64, last: i64, origin: i64, corner: f64| {
            let at =
                |cell: i64| corner + (i128::from(cell) - i128::from(origin)) as f64 / self.cells_per_unit;
            let start = at(first).clamp(EDGE_MARGIN, SIDE - EDGE_MARGIN - SMALLEST_VIEW);
            (start, at(last + 1).min(SIDE - EDGE_MARGIN).max(start + SMALLEST_VIEW))
        };
        let (left, right) = span(seen.left, seen.right, self.cells.left, self.corner.x);
        let (top, bottom) = span(seen.top, seen.bottom, self.cells.top, self.corner.y);
        Area { left, top, right, bottom }
    }

    pub fn position_at(&self, point: Point) -> (Position, Position) {
        let offset = point.minus(self.corner);
        let along = |origin, units: f64| Position::at(origin).moved(units * self.cells_per_unit);
        (along(self.cells.left, offset.x), along(self.cells.top, offset.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Cell;

    #[test]
    fn the_pattern_is_in_the_middle_and_a_distant_view_stays_on_the_map() {
        let cells = Rect::square(Cell::new(100, -40), 96);
        let map = Map::new(cells, &Picture { width: 48, height: 48, path: String::new() });
        assert_eq!(map.area_of(cells), Area { left: 12.0, top: 12.0, right: 60.0, bottom: 60.0 });
        assert_eq!(map.position_at(Point::new(36.0, 36.0)), (Position::at(148), Position::at(8)));
        assert_eq!(map.picture_transform(), "translate(12.00 12.50) scale(1.0000)");
        let distant = map.area_of(Rect::square(Cell::new(1 << 40, -1 << 40), 10));
        assert_eq!(distant, Area { left: 69.5, top: 0.5, right: 71.5, bottom: 2.5 });
    }
}
