//! What the lab needs to know of a Larger than Life rule, whose shapes are run on the engine.

use super::shape::{self, Shape};
use crate::engine::{Budget, Engine, Universe};
use crate::geometry::{Cell, Rect};
use crate::pattern::Pattern;
use crate::rule::{Behaviour, Ranged, Rule};

/// The work of finding a cell's group grows with the square of the range.
pub(super) const LONGEST_RANGE: i64 = 10;
/// In cells' worth of effort.
pub(super) const COST_OF_A_STEP: usize = 100;

/// What keeps the lab from running a rule, as it follows "it".
pub(super) fn obstacle(rule: &Ranged) -> Option<&'static str> {
    if rule.states() > 2 {
        Some("is Larger than Life with over two states")
    } else if rule.is_triangular() {
        // There, a shape that is moved by one cell is another shape.
        Some("is on triangles")
    } else {
        (i64::from(rule.range()) > LONGEST_RANGE).then_some("has a range over 10")
    }
}

/// The places that a cell sees or is seen from, with its own.
pub(super) fn neighbourhood(rule: &Ranged) -> Shape {
    let counts = |at: &Cell| weight(rule, at.x, at.y) != 0 || weight(rule, -at.x, -at.y) != 0;
    square(rule.range().into()).filter(|at| *at == Cell::default() || counts(at)).collect()
}

/// Whether every turn and mirror of its grid leaves the weights as they are.
pub(super) fn is_symmetric(rule: &Ranged) -> bool {
    square(rule.range().into()).all(|Cell { x, y }| {
        let mirrored = if rule.is_hexagonal() { y - x } else { -x };
        [weight(rule, y, x), weight(rule, mirrored, y)] == [weight(rule, x, y); 2]
    })
}

/// `rule` has no grid.
pub(super) fn next(cells: &[Cell], rule: Rule, generation: u64) -> Shape {
    let mut sketch = shape::Sketch::default();
    sketch.add(cells, Cell::default());
    let mut board = Universe::default();
    board.set_engine(Some(Engine::Tiles));
    if board.load(&Pattern::new(sketch.finish(), rule, generation % 2, Default::default())).is_err()
        || board.advance(1, Budget::unlimited()).generations == 0
    {
        // At the edge of the board. What is gone is never taken to have come back.
        return Shape::new();
    }
    shape::sorted(shape::places(&board.to_pattern()))
}

/// The places within `reach` of the origin, along either axis.
pub(super) fn square(reach: i64) -> impl Iterator<Item = Cell> {
    let area = Rect::square(Cell::default(), 1).grown(reach);
    (area.top..=area.bottom).flat_map(move |y| (area.left..=area.right).map(move |x| Cell::new(x, y)))
}

fn weight(rule: &Ranged, dx: i64, dy: i64) -> i32 {
    rule.weight(dx as i32, dy as i32, false)
}
