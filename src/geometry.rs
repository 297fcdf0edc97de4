//! Cells and rectangles of cells. x grows right and y grows down.

/// The largest coordinate a live cell can have, on either axis and with either sign: 2^62 − 1.
pub const EDGE: i64 = (1 << 62) - 1;

/// The position of one cell. Cells are ordered as their pairs (x, y) are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(any(test, fuzzing, feature = "page"), derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(crate) const fn offset(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }
}

impl From<(i64, i64)> for Cell {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

/// A rectangle of at least one cell. All four sides are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(any(test, fuzzing, feature = "page"), derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The first column.
    pub left: i64,
    /// The first row.
    pub top: i64,
    /// The last column.
    pub right: i64,
    /// The last row.
    pub bottom: i64,
}

impl Rect {
    /// Every cell that can be alive.
    pub(crate) const BOARD: Self = Self { left: -EDGE, top: -EDGE, right: EDGE, bottom: EDGE };

    pub(crate) const fn square(corner: Cell, side: u64) -> Self {
        let reach = (side - 1) as i64;
        Self { left: corner.x, top: corner.y, right: corner.x + reach, bottom: corner.y + reach }
    }

    /// The rectangle of this size that Golly would centre on the origin.
    pub(crate) const fn centred(width: u64, height: u64) -> Self {
        let (left, top) = (-((width / 2) as i64), -((height / 2) as i64));
        Self { left, top, right: left + (width - 1) as i64, bottom: top + (height - 1) as i64 }
    }

    /// The number of columns.
    pub const fn width(&self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    /// The number of rows.
    pub const fn height(&self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    /// Whether `cell` is inside.
    pub const fn contains(&self, cell: Cell) -> bool {
        self.left <= cell.x && cell.x <= self.right && self.top <= cell.y && cell.y <= self.bottom
    }

    pub(crate) const fn corner(&self) -> Cell {
        Cell::new(self.left, self.top)
    }

    pub(crate) const fn covers(&self, other: Self) -> bool {
        self.contains(other.corner()) && self.contains(Cell::new(other.right, other.bottom))
    }

    /// `None` if it would leave the board.
    pub(crate) fn moved_to(self, corner: Cell) -> Option<Self> {
        let (right, bottom) = (
            corner.x.checked_add_unsigned(self.width() - 1)?,
            corner.y.checked_add_unsigned(self.height() - 1)?,
        );
        Some(Self { left: corner.x, top: corner.y, right, bottom }).filter(|&moved| Self::BOARD.covers(moved))
    }

    /// Moved as far as one cell is from the other. `None` if it would leave the board.
    pub(crate) fn shifted(self, from: Cell, to: Cell) -> Option<Self> {
        let along = |first: i64, from: i64, to: i64| first.saturating_add(to.saturating_sub(from));
        self.moved_to(Cell::new(along(self.left, from.x, to.x), along(self.top, from.y, to.y)))
    }

    pub(crate) fn centred_on(self, centre: Cell) -> Option<Self> {
        self.moved_to(centre.offset(-((self.width() / 2) as i64), -((self.height() / 2) as i64)))
    }

    /// The cell that [`Rect::centred_on`] goes by.
    pub(crate) fn centre(self) -> Cell {
        self.corner().offset((self.width() / 2) as i64, (self.height() / 2) as i64)
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: Cell, b: Cell) -> Self {
        Self::square(a, 1).union(Self::square(b, 1))
    }

    pub(crate) const fn grown(self, by: i64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }
}

/// The lowest `count` bits, for a count up to 32.
pub(crate) const fn low_bits(count: u32) -> u32 {
    ((1u64 << count) - 1) as u32
}
