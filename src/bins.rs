//! Counts live cells into a grid of square bins, wherever the cells come from.

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, EDGE, Rect, low_bits};
use crate::rule::State;

const MAX_BINS: u64 = 1 << 28;

/// What a bin holds.
pub(crate) trait Count: Copy + Default {
    fn add_cells(&mut self, cells: u32);
    fn add_weight(&mut self, cells: f32);
}

impl Count for u8 {
    fn add_weight(&mut self, cells: f32) {
        *self = self.saturating_add(cells as u8);
    }

    fn add_cells(&mut self, cells: u32) {
        *self = (u32::from(*self) + cells).min(255) as u8;
    }
}

impl Count for f32 {
    fn add_weight(&mut self, cells: f32) {
        *self += cells;
    }

    fn add_cells(&mut self, cells: u32) {
        *self += cells as f32;
    }
}

pub(crate) struct Bins<T> {
    origin: Cell,
    columns: usize,
    pub scale: u64,
    /// The part of the board that the bins cover, if any.
    pub cells: Option<Rect>,
    pub counts: Vec<T>,
}

/// The bin that a coordinate falls in, and how many cells of that bin are left from there on.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub bin: usize,
    pub room: u64,
}

impl<T: Count> Bins<T> {
    pub fn new(origin: Cell, columns: u32, rows: u32, scale: u64) -> Result<Self> {
        let total = u64::from(columns) * u64::from(rows);
        if scale == 0 {
            return Err(Error::invalid("the scale must be at least 1"));
        }
        if total > MAX_BINS {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the region has more than 2^28 bins; use a larger scale",
            ));
        }
        let last = |first: i64, bins: u32| {
            (i128::from(first) + i128::from(bins) * i128::from(scale) - 1).min(EDGE.into()) as i64
        };
        let asked = Rect {
            left: origin.x,
            top: origin.y,
            right: last(origin.x, columns),
            bottom: last(origin.y, rows),
        };
        let cells = asked.intersection(Rect::BOARD).filter(|_| total > 0);
        Ok(Self {
            origin,
            columns: columns as usize,
            scale,
            cells,
            counts: vec![T::default(); total as usize],
        })
    }

    /// The column and row of a cell within `self.cells`.
    pub fn place(&self, cell: Cell) -> (Place, Place) {
        let along = |offset: u64| Place {
            bin: (offset / self.scale) as usize,
            room: self.scale - offset % self.scale,
        };
        (along(cell.x.abs_diff(self.origin.x)), along(cell.y.abs_diff(self.origin.y)))
    }

    /// `cells` is no more than there is room for.
    #[inline]
    fn after(&self, place: Place, cells: u64) -> Place {
        match place.room - cells {
            0 => Place { bin: place.bin + 1, room: self.scale },
            room => Place { room, ..place },
        }
    }

    pub fn at(&mut self, column: usize, row: usize) -> &mut T {
        &mut self.counts.as_mut_slice()[row * self.columns + column]
    }

    /// The bin that holds the whole of `area`, if there is one.
    pub fn holding(&mut self, area: Rect) -> Option<&mut T> {
        if area.width() > self.scale || !self.cells?.covers(area) {
            return None;
        }
        let (column, row) = self.place(area.corner());
        (column.room >= area.width() && row.room >= area.height()).then(|| self.at(column.bin, row.bin))
    }

    /// Counts a square of up to 32×32 cells, one row a word with the leftmost cell in bit 0.
    pub fn add_rows(&mut self, corner: Cell, rows: &[u32]) {
        let square = Rect::square(corner, rows.len() as u64);
        let Some(seen) = self.cells.and_then(|cells| cells.intersection(square)) else { return };
        let (first_column, mut row) = self.place(seen.corner());
        let skipped = (seen.left - corner.x) as u32;
        let width = seen.width() as u32;
        let rows = &rows[(seen.top - corner.y) as usize..][..seen.height() as usize];

        if self.scale == 1 {
            return self.add_single_cells(first_column.bin, row.bin, rows, skipped, width);
        }

        // The cells of each bin column, as a mask for two rows at once.
        let mut masks = [0; 17];
        let mut columns = 0;
        let mut done = 0;
        let mut room = first_column.room;
        while done < width {
            let taken = room.min((width - done).into()) as u32;
            masks[columns] = u64::from(low_bits(taken) << (skipped + done)) * (1 << 32 | 1);
            columns += 1;
            done += taken;
            room = self.scale;
        }

        let mut y = 0;
        while y < rows.len() {
            let has_second = row.room > 1 && y + 1 < rows.len();
            let bits = u64::from(rows[y]) | if has_second { u64::from(rows[y + 1]) << 32 } else { 0 };
            if bits != 0 {
                let counts = &mut self.counts.as_mut_slice()[row.bin * self.columns + first_column.bin..];
                for column in 0..columns {
                    counts[column].add_cells((bits & masks[column]).count_ones());
                }
            }
            let taken = 1 + u64::from(has_second);
            y += taken as usize;
            row = self.after(row, taken);
        }
    }

    /// With a bin for each cell, only the live ones need be looked at.
    fn add_single_cells(&mut self, column: usize, row: usize, rows: &[u32], skipped: u32, width: u32) {
        for (y, bits) in (row..).zip(rows) {
            let mut bits = bits >> skipped & low_bits(width);
            while bits != 0 {
                self.at(column + bits.trailing_zeros() as usize, y).add_cells(1);
                bits &= bits - 1;
            }
        }
    }
}

/// Bins that each hold the state of one of their cells, or 0 if they are empty.
impl Bins<State> {
    /// As [`Bins::add_rows`]. `state_at` takes a column and a row of the square.
    pub fn sample_rows(&mut self, corner: Cell, occupied: &[u32], state_at: &dyn Fn(usize, usize) -> State) {
        let square = Rect::square(corner, occupied.len() as u64);
        let Some(seen) = self.cells.and_then(|cells| cells.intersection(square)) else { return };
        let (mut column, first_row) = self.place(seen.corner());
        let (mut x, right) = ((seen.left - corner.x) as u64, (seen.right - corner.x) as u64);
        let (top, bottom) = ((seen.top - corner.y) as usize, (seen.bottom - corner.y) as usize);
        while x <= right {
            let mask = low_bits(column.room.min(right + 1 - x) as u32) << x;
            let mut row = first_row;
            for (y, cells) in (top..).zip(&occupied[top..=bottom]) {
                let bits = cells & mask;
                if bits != 0 && *self.at(column.bin, row.bin) == 0 {
                    *self.at(column.bin, row.bin) = state_at(bits.trailing_zeros() as usize, y);
                }
                row = self.after(row, 1);
            }
            x = x.saturating_add(column.room);
            column = self.after(column, column.room);
        }
    }
}
