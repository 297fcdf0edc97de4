//! Whether an object is free to behave as it does on an endless, empty board.

use crate::geometry::Rect;
use crate::pattern::{Pattern, Plane};
use crate::rule::{Grid, Marked};

/// What could get in an object's way.
pub(super) struct Room {
    grid: Option<Grid>,
    /// How far a cell sees.
    range: i64,
    /// The cells in History's state 6.
    walls: Plane,
}

impl Room {
    pub fn of(pattern: &Pattern) -> Self {
        let rule = pattern.rule();
        let walls = match pattern.cells.planes() {
            [_, _, _, ..] if rule.has_marks() => pattern
                .cells
                .mapped(rule.states(), &|state| (state == Marked::WALL).into())
                .occupied()
                .clone(),
            _ => Plane::default(),
        };
        Self { grid: rule.grid, range: rule.range(), walls }
    }

    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Whether there is nothing at all.
    pub fn is_open(&self) -> bool {
        self.grid.is_none() && !self.has_walls()
    }

    /// Whether the next generation of cells with this envelope is what it would be on an endless board.
    pub fn is_free(&self, area: Rect) -> bool {
        let seen = area.grown(self.range);
        let fits = self.grid.is_none_or(|grid| match grid.bounds() {
            bounds if grid.is_plane() => bounds.covers(area),
            // Anywhere will do, as long as they do not feel themselves round the torus.
            bounds if grid.is_plain_torus() => {
                seen.width() <= bounds.width() && seen.height() <= bounds.height()
            }
            bounds => bounds.covers(seen),
        });
        fits && (self.walls.is_empty() || !self.walls.tree().has_cells_in(seen))
    }
}
