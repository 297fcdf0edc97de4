//! A board of fixed size for one small soup, which runs four generations at a pass.
//!
//! It has no tiles to link or to look up. A band is run only if something within four cells of it changed in
//! the last pass, so ash with a period of 1, 2 or 4 is free. Bands are run six at a time, in [`window`]s that
//! start wherever they are needed, so that a small patch of activity takes few.

mod bitmap;
mod window;

use bitmap::{BAND_HEIGHT, BANDS, STRIP_WIDTH, STRIPS};
pub(super) use bitmap::{Bitmap, bands_in};
pub(super) use window::GENERATIONS;
use window::{Bands, WINDOW_BANDS};

use crate::geometry::{Cell, Rect};
use crate::kernel::{AnyKernel, Bits, Kernel, Word, for_each_processor, is_zero, with_kernels};
use crate::rule::Rule;

/// Before a pass, every live cell must be in here. The rest is for windows to hang over.
pub(super) const ROOM: Rect = Rect {
    left: 2 * STRIP_WIDTH as i64,
    top: 4 * BAND_HEIGHT as i64,
    right: ((STRIPS - 2) * STRIP_WIDTH) as i64 - 1,
    bottom: ((BANDS - 12) * BAND_HEIGHT) as i64 - 1,
};
/// Where a soup's origin goes.
const CENTRE: Cell = Cell::new((STRIPS / 2 * STRIP_WIDTH) as i64 - 8, (BANDS / 2 * BAND_HEIGHT) as i64);
const WORDS: usize = STRIPS * BANDS / 64;

pub(super) struct Dish {
    kernel: AnyKernel,
    state: State,
}

struct State {
    cells: Bitmap,
    trail: Bitmap,
    generation: u64,
    /// A bit for each band that the next pass must run.
    due: [u64; WORDS + 1],
    /// The words of `due` that may have a bit set.
    due_words: std::ops::Range<usize>,
    /// The first band of each window of the last pass.
    windows: Vec<usize>,
    /// Their new cells, which wait here until all have been read.
    futures: Vec<Bands>,
    /// Covers every cell that has been alive after a pass.
    bounds: Rect,
}

impl Dish {
    /// The rule must have two states and a range of one.
    pub fn new(rule: &Rule) -> Self {
        let state = State {
            cells: Bitmap::default(),
            trail: Bitmap::default(),
            generation: 0,
            due: [0; WORDS + 1],
            due_words: 0..0,
            windows: Vec::new(),
            futures: Vec::new(),
            bounds: Rect::square(CENTRE, 1),
        };
        let mut kernel = AnyKernel::new(rule);
        kernel.compile(rule);
        Self { kernel, state }
    }

    /// Starts afresh with cells that lie near the origin.
    pub fn fill(&mut self, soup: &[Cell]) {
        let state = &mut self.state;
        bands_in(state.bounds).for_each(|bands| state.cells.bands[bands].fill(Word::ZERO));
        state.due[std::mem::take(&mut state.due_words)].fill(0);
        (state.generation, state.bounds) = (0, Rect::square(CENTRE, 1));
        self.add(soup.iter().map(|cell| cell.offset(CENTRE.x, CENTRE.y)));
    }

    /// The cells must be in the [`ROOM`].
    pub fn add(&mut self, cells: impl Iterator<Item = Cell>) {
        let state = &mut self.state;
        let areas = cells.inspect(|&cell| state.cells.set(cell)).map(|cell| Rect::square(cell, 1));
        if let Some(area) = areas.reduce(Rect::union) {
            state.bounds = state.bounds.union(area);
            state.stir_around(area);
        }
    }

    pub fn erase(&mut self, area: Rect) {
        self.state.cells.erase(area);
        self.state.stir_around(area);
    }

    pub fn cells(&self) -> &Bitmap {
        &self.state.cells
    }

    pub fn generation(&self) -> u64 {
        self.state.generation
    }

    /// Covers every cell that has been alive after a pass.
    pub fn bounds(&self) -> Rect {
        self.state.bounds
    }

    /// The areas that the last pass ran. They are none if every cell is as it was before it.
    pub fn windows(&self) -> impl ExactSizeIterator<Item = Rect> + '_ {
        self.state.windows.iter().map(|&first| bitmap::area_of(first, WINDOW_BANDS))
    }

    pub fn pass(&mut self) {
        self.run::<false>();
    }

    /// Runs a dish that repeats after `period` generations through them, and gives `look` each patch of cells
    /// that nothing else comes within two cells of.
    pub fn for_each_patch(&mut self, period: u64, mut look: impl FnMut(&Bitmap, Rect)) {
        let state = &mut self.state;
        for band in bands_in(state.bounds).flatten() {
            if !is_zero(state.cells.bands[band]) {
                state.stir_around(
                    state.cells.envelope(bitmap::area_of(band, 1)).expect("the band has a cell"),
                );
            }
        }
        (0..period / GENERATIONS).for_each(|_| self.run::<true>());
        let State { cells, trail, bounds, .. } = &mut self.state;
        for band in bands_in(*bounds).flatten() {
            while let Some(cell) = trail.cell_in_band(band) {
                let patch = trail.isolate(Rect::square(cell, 1), 2, u64::MAX).expect("any size will do");
                look(cells, patch);
                trail.erase(patch);
                cells.erase(patch);
            }
        }
    }

    fn run<const TRAILS: bool>(&mut self) {
        let state = &mut self.state;
        with_kernels!(
            self.kernel.at(0),
            kernels => pass::<_, TRAILS>(state, kernels),
            _states => unreachable!("the rule has two states")
        );
    }
}

for_each_processor! {
    fn pass<K: Kernel, const TRAILS: bool>(state: &mut State, kernels: [&K; 2]) {
        #[cfg(target_arch = "x86_64")]
        if multiversion::target::target_cfg_f!(target_feature = "avx2")
            && let Some(zero) = crate::kernel::Double::zero()
        {
            return state.pass::<K, _, TRAILS>(zero, kernels);
        }
        state.pass::<K, _, TRAILS>(Word::ZERO, kernels)
    }
}

impl State {
    #[inline(always)]
    fn pass<K: Kernel, B: Bits, const TRAILS: bool>(&mut self, zero: B, kernels: [&K; 2]) {
        self.generation += GENERATIONS;
        self.place_windows();
        let (Some(&first), Some(&last)) = (self.windows.first(), self.windows.last()) else { return };
        self.due_words = (first - 1 - BANDS) / 64..(last - 1 + BANDS) / 64 + 2;
        if self.futures.len() < self.windows.len() {
            self.futures.resize(self.windows.len(), Bands::default());
        }
        for (&first, future) in self.windows.iter().zip(&mut self.futures) {
            let outcome = window::run::<K, B, TRAILS>(zero, kernels, &self.cells.bands, first);
            *future = outcome.bands;
            for (side, stirred) in outcome.stirred.into_iter().enumerate() {
                stir(&mut self.due, first - 1 - BANDS + side * BANDS, stirred.into());
            }
            if TRAILS {
                let trail = &mut self.trail.bands[first..][..WINDOW_BANDS];
                trail.iter_mut().zip(&outcome.trail[1..]).for_each(|(all, more)| *all |= *more);
            }
        }
        let mut bounds = self.bounds;
        for (&first, future) in self.windows.iter().zip(&self.futures) {
            self.cells.bands[first..][..WINDOW_BANDS].copy_from_slice(&future[1..][..WINDOW_BANDS]);
            bounds = bounds.union(bitmap::area_of(first, WINDOW_BANDS));
        }
        self.bounds = bounds;
    }

    /// Covers the bands that are due with windows, from the top of each strip down.
    #[inline(always)]
    fn place_windows(&mut self) {
        const WINDOW: u128 = (1 << WINDOW_BANDS) - 1;
        self.windows.clear();
        let mut covered = 0;
        for word in std::mem::take(&mut self.due_words) {
            let mut bands = std::mem::take(&mut self.due[word]) & !std::mem::take(&mut covered);
            while bands != 0 {
                let first = bands.trailing_zeros();
                self.windows.push(word * 64 + first as usize);
                bands &= !(WINDOW << first) as u64;
                covered = (WINDOW << first >> 64) as u64;
            }
        }
    }

    /// Makes due every band that the cells of `area` can affect in a pass.
    fn stir_around(&mut self, area: Rect) {
        for bands in bands_in(area.grown(GENERATIONS as i64)) {
            let words = bands.start / 64..bands.end / 64 + 1;
            bands.for_each(|band| stir(&mut self.due, band, 1));
            self.due_words = match &self.due_words {
                old if old.is_empty() => words,
                old => old.start.min(words.start)..old.end.max(words.end),
            };
        }
    }
}

/// Bit 0 of `bands` is band number `first`.
#[inline(always)]
fn stir(due: &mut [u64; WORDS + 1], first: usize, bands: u64) {
    let bands = u128::from(bands) << (first % 64);
    due[first / 64] |= bands as u64;
    due[first / 64 + 1] |= (bands >> 64) as u64;
}
