//! [`Universe`]: a board that can be read, edited and run.

mod board;
mod budget;
mod choice;
mod cycle;
mod handover;
mod hashlife;
mod kind;
mod layout;
mod ranged;
mod settled;
mod tiles;

#[cfg(any(test, feature = "cli", feature = "page"))]
pub(crate) use budget::pause;
#[cfg(feature = "page")]
pub(crate) use budget::system_clock;
pub use budget::{Budget, Progress, Stop};
pub use kind::Engine;
pub use settled::Settled;

use std::{any::Any, fmt, sync::Arc, time::Duration};

use crate::bins::{Bins, Count};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, Rect};
use crate::kernel::AnyKernel;
use crate::pattern::{Notes, Pattern};
use crate::rule::{Family, Rule};
use board::Board;
use choice::Chooser;
use cycle::Cycle;
use layout::Layout;

#[derive(Debug)]
struct OutOfMemory;

/// What the tiles have to do in a generation, or would.
#[derive(Clone, Copy, Default)]
struct Activity {
    tiles: f64,
    /// Of 2×2 cells. They are counted only under a rule table.
    squares: f64,
}

/// Compiling a rule takes about as long as it saves in so many visits to tiles.
const VISITS_BEFORE_COMPILING: f64 = 100e3;

/// An endless board with a rule and a generation number.
///
/// With the `threads` feature, the tiles of a large board are shared among the threads of the rayon pool
/// that it is run in. Outside a pool it keeps to the calling thread.
pub struct Universe {
    rule: Rule,
    kernel: AnyKernel,
    /// What is left of [`VISITS_BEFORE_COMPILING`].
    visits_before_compiling: f64,
    generation: u64,
    notes: Arc<Notes>,
    board: Board,
    forced: Option<Engine>,
    chooser: Chooser,
    cycle: Cycle,
    /// What a watcher of every generation has seen so far. Any change that it does not see drops it.
    watch: Option<Box<dyn Any + Send>>,
}

impl Default for Universe {
    fn default() -> Self {
        Self::new(Rule::LIFE)
    }
}

/// The clone has the same cells and settings, but not what the engines have learned.
impl Clone for Universe {
    fn clone(&self) -> Self {
        let mut board = Board::new(&self.board.cells(), &self.rule, self.engine(), usize::MAX)
            .expect("the system has memory for a second board");
        board.set_max_bytes(self.memory_limit());
        let mut clone = Self { forced: self.forced, ..Self::new(self.rule) };
        clone.start_afresh(board, self.generation, self.notes.clone());
        clone
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, generation, .. } = self;
        write!(
            f,
            "Universe({} cells, {rule}, generation {generation}, on {})",
            self.population(),
            self.engine()
        )
    }
}

/// A board with the default memory limit.
impl TryFrom<&Pattern> for Universe {
    type Error = Error;

    fn try_from(pattern: &Pattern) -> Result<Self> {
        let mut universe = Self::default();
        universe.load(pattern)?;
        Ok(universe)
    }
}

impl Universe {
    /// The memory limit of a new board, in bytes.
    pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

    /// An empty board at generation 0.
    pub fn new(rule: Rule) -> Self {
        let board = Board::empty(&rule, Self::DEFAULT_MEMORY_LIMIT);
        let kernel = AnyKernel::new(&rule);
        Self {
            chooser: Chooser::new(&rule, &kernel),
            kernel,
            visits_before_compiling: VISITS_BEFORE_COMPILING,
            rule,
            generation: 0,
            notes: Arc::default(),
            board,
            forced: None,
            cycle: Cycle::Unknown,
            watch: None,
        }
    }

    /// Replaces the cells, rule, generation and notes with those of `pattern`.
    ///
    /// A pattern that does not fit in the memory limit is refused, and the board is kept. The limit
    /// holds during the load too: unless there is room for both, the old cells go before the new come.
    pub fn load(&mut self, pattern: &Pattern) -> Result<()> {
        let (cells, rule) = (&pattern.cells, pattern.rule());
        let max_bytes = self.board.max_bytes();
        for &engine in choice::for_loading(cells.occupied().tree(), rule, self.forced) {
            let Ok(bytes) = Board::bytes_to_load(cells, rule, engine, max_bytes) else { continue };
            if self.board.bytes().saturating_add(bytes) > max_bytes {
                self.clear();
            }
            // This fails only if the system has less memory to give than the limit.
            let Ok(board) = Board::new(cells, rule, engine, max_bytes) else { continue };
            self.adopt(*rule);
            self.start_afresh(board, pattern.generation(), pattern.notes.clone());
            return Ok(());
        }
        Err(Error::out_of_memory())
    }

    /// A rule that stays keeps its compiled kernel.
    fn adopt(&mut self, rule: Rule) {
        if std::mem::replace(&mut self.rule, rule) != rule {
            (self.kernel, self.visits_before_compiling) = (AnyKernel::new(&rule), VISITS_BEFORE_COMPILING);
        }
    }

    fn start_afresh(&mut self, board: Board, generation: u64, notes: Arc<Notes>) {
        self.board = board;
        self.generation = generation;
        self.notes = notes;
        self.chooser = Chooser::new(&self.rule, &self.kernel);
        self.forget_the_past();
    }

    /// For when the present no longer follows from it.
    fn forget_the_past(&mut self) {
        self.chooser.drop_plans();
        self.cycle = Cycle::Unknown;
        self.watch = None;
    }

    /// A copy of the cells, rule, generation and notes.
    pub fn to_pattern(&self) -> Pattern {
        Pattern::new(self.board.cells(), self.rule, self.generation, self.notes.clone())
    }

    /// As [`Universe::to_pattern`], or `None` if it must be called again. A change starts it afresh.
    pub(crate) fn copy_within(&mut self, budget: Budget<'_>) -> Option<Pattern> {
        let cells = self.board.cells_within(budget)?;
        Some(Pattern::new(cells, self.rule, self.generation, self.notes.clone()))
    }

    /// Removes every cell and goes back to generation 0. The rule stays.
    pub fn clear(&mut self) {
        self.start_afresh(Board::empty(&self.rule, self.board.max_bytes()), 0, Arc::default());
    }

    /// The rule that the board runs.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Changes the rule and keeps the cells. A bounded grid that leaves live ones outside is
    /// refused. A cell whose state has no like in the new rule becomes plainly alive or dead.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if self.envelope().is_some_and(|cells| !rule.bounds().covers(cells)) {
            return Err(Error::new(
                ErrorKind::OutOfBounds,
                format!("some live cells lie outside the grid of {rule}"),
            ));
        }
        if !matches!((self.rule.family, rule.family), (Family::LifeLike(_), Family::LifeLike(_))) {
            let carry = |state| self.rule.carry(state, &rule);
            let cells = self.board.cells().mapped(self.rule.states(), &carry).cropped(rule.bounds());
            return self.load(&Pattern::new(cells, rule, self.generation, self.notes.clone()));
        }
        if rule.grid.is_some() {
            self.board.move_to(Engine::Tiles, Budget::unlimited()).map_err(|_| Error::out_of_memory())?;
        }
        self.board.set_grid(rule.grid);
        self.adopt(rule);
        self.forget_the_past();
        self.board.rule_changed();
        self.chooser = Chooser::new(&self.rule, &self.kernel);
        Ok(())
    }

    /// About how long [`Universe::to_pattern`] takes, as far as that can be told without trying.
    pub(crate) fn copying_time(&self) -> Duration {
        match self.engine() {
            Engine::Tiles => Duration::from_secs_f64(
                self.board.size_in_tiles() * Layout::of(&self.rule).planes as f64 * 1e-6,
            ),
            Engine::HashLife => Duration::ZERO,
        }
    }

    pub(crate) fn count_into(&self, bins: &mut Bins<f32>) {
        self.board.count_into(bins);
    }

    /// Puts in each bin the state of one of its cells that is not in state 0.
    pub(crate) fn sample_into(&self, bins: &mut Bins<u8>) {
        self.board.sample_into(bins);
    }

    pub(crate) fn replace_notes(&mut self, notes: Arc<Notes>) -> Arc<Notes> {
        std::mem::replace(&mut self.notes, notes)
    }

    pub(crate) fn notes(&self) -> &Arc<Notes> {
        &self.notes
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells. In History and Super rules those are the ones in odd states, and
    /// in other rules all that are not in state 0.
    pub fn population(&self) -> u128 {
        self.board.population()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn envelope(&self) -> Option<Rect> {
        self.board.envelope()
    }

    /// As [`Universe::envelope`], but with the marks of a History or Super rule too.
    pub fn extent(&self) -> Option<Rect> {
        self.board.extent()
    }

    /// Whether a cell is alive.
    pub fn get(&self, cell: Cell) -> bool {
        self.rule.is_alive(self.state(cell))
    }

    /// The state of a cell: 0 for empty space, and below [`Rule::states`].
    pub fn state(&self, cell: Cell) -> u8 {
        if Rect::BOARD.contains(cell) { self.board.state(cell) } else { 0 }
    }

    /// Makes a cell alive or dead, as state 1 or 0. One that is so already keeps its state.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<()> {
        let state = self.state(cell);
        self.set_state(cell, if self.rule.is_alive(state) == alive { state } else { alive.into() })
    }

    /// Gives a cell one of the rule's states.
    pub fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        if usize::from(state) >= self.rule.states() {
            return Err(Error::invalid(format!("{} has no state {state}", self.rule)));
        }
        if !Rect::BOARD.contains(cell) {
            return Err(Error::off_the_board());
        }
        if !self.rule.bounds().contains(cell) {
            return Err(Error::new(ErrorKind::OutOfBounds, "that cell is outside the grid"));
        }
        self.forget_the_past();
        self.board.set_state(cell, state).map_err(|_| Error::out_of_memory())
    }

    /// One byte a cell, row by row, from (`x0`, `y0`): 1 for alive and 0 for dead.
    pub fn read_region(&self, x0: i64, y0: i64, width: u32, height: u32) -> Result<Vec<u8>> {
        self.read_region_scale(x0, y0, width, height, 1)
    }

    /// As [`Universe::read_region`], but each byte is the cell's state.
    pub fn read_states(&self, x0: i64, y0: i64, width: u32, height: u32) -> Result<Vec<u8>> {
        let mut bins = Bins::new(Cell::new(x0, y0), width, height, 1)?;
        self.sample_into(&mut bins);
        Ok(bins.counts)
    }

    /// The number of live cells in each of `width` × `height` bins, row by row: exact up to 255, and
    /// 255 beyond. A bin is `scale` × `scale` cells, and the first has its corner at (`x0`, `y0`).
    ///
    /// More than 2^28 bins, or a scale of 0, is an error.
    pub fn read_region_scale(
        &self,
        x0: i64,
        y0: i64,
        width: u32,
        height: u32,
        scale: u64,
    ) -> Result<Vec<u8>> {
        self.count(Bins::new(Cell::new(x0, y0), width, height, scale)?)
    }

    /// As [`Universe::read_region_scale`], but each byte is the live share of its bin in 255ths,
    /// rounded up, so that only an empty bin is 0. This is for bins too big for their counts to fit.
    pub fn read_region_density(
        &self,
        x0: i64,
        y0: i64,
        width: u32,
        height: u32,
        scale: u64,
    ) -> Result<Vec<u8>> {
        let counts: Vec<f32> = self.count(Bins::new(Cell::new(x0, y0), width, height, scale)?)?;
        let per_cell = 255.0 / (scale as f64 * scale as f64);
        Ok(counts.into_iter().map(|count| (f64::from(count) * per_cell).ceil() as u8).collect())
    }

    fn count<T: Count>(&self, mut bins: Bins<T>) -> Result<Vec<T>> {
        self.board.count_into(&mut bins);
        Ok(bins.counts)
    }

    /// Runs one generation.
    pub fn step(&mut self) -> Progress {
        self.advance(1, Budget::unlimited())
    }

    /// Runs up to `generations`, and says how many it ran and why it stopped.
    pub fn advance(&mut self, generations: u64, budget: Budget<'_>) -> Progress {
        self.watch = None;
        self.run(generations, budget, self.required_engine())
    }

    /// Moves to the engine that is best at a generation at a time. `false` means call again.
    pub(crate) fn prepare_for_single_steps(&mut self, budget: Budget<'_>) -> bool {
        self.chooser.drop_plans();
        // Only on tiles does a fingerprint leave out the marks.
        let engine = self.required_engine().filter(|_| !self.rule.has_marks());
        self.board.move_to(engine.unwrap_or(Engine::Tiles), budget).unwrap_or(true)
    }

    /// Runs one generation on the engine that holds the cells.
    pub(crate) fn single_step(&mut self, budget: Budget<'_>) -> Stop {
        self.run(1, budget, Some(self.engine())).stop
    }

    /// Equal for generations that are the same and go on the same, and seldom otherwise.
    pub(crate) fn fingerprint(&self) -> u64 {
        // Under an alternating rule, equal cells an odd number of generations apart are no repeat.
        let is_odd_phase = self.rule.alternates() && self.generation % 2 == 1;
        self.board.fingerprint() ^ u64::from(is_odd_phase) << 63
    }

    pub(crate) fn take_watch<T: Any>(&mut self) -> Option<Box<T>> {
        self.watch.take()?.downcast().ok()
    }

    pub(crate) fn keep_watch(&mut self, watch: Box<dyn Any + Send>) {
        self.watch = Some(watch);
    }

    fn required_engine(&self) -> Option<Engine> {
        self.rule.needs_tiles().then_some(Engine::Tiles).or(self.forced)
    }

    fn compile_if_due(&mut self, generations: u64) {
        if self.visits_before_compiling > 0.0 {
            self.visits_before_compiling -= self.board.visits_ahead(generations);
            if self.visits_before_compiling <= 0.0 {
                self.kernel.compile(&self.rule);
                self.chooser.reprice(&self.rule, &self.kernel);
            }
        }
    }

    fn run(&mut self, generations: u64, budget: Budget<'_>, forced: Option<Engine>) -> Progress {
        self.compile_if_due(generations);
        let numbered = generations.min(u64::MAX - self.generation);
        let (board, kernels) = (&mut self.board, self.kernel.at(self.generation));
        let mut progress = match forced.map(|engine| board.move_to(engine, budget)) {
            None => self.chooser.advance(board, kernels, numbered, budget),
            Some(Ok(true)) if self.rule.needs_tiles() => {
                self.cycle.advance(board, (&self.rule, kernels), self.generation, numbered, budget)
            }
            Some(Ok(true)) => board.advance(kernels, numbered, budget),
            Some(Ok(false)) => Progress { generations: 0, stop: Stop::OutOfTime },
            Some(Err(OutOfMemory)) => Progress { generations: 0, stop: Stop::WrongEngine },
        };
        self.generation += progress.generations;
        if progress.stop == Stop::Done && numbered < generations {
            progress.stop = Stop::LastGeneration;
        }
        progress
    }

    /// The engine that holds the cells now.
    pub fn engine(&self) -> Engine {
        self.board.engine()
    }

    /// Insists on an engine from the next load or advance on. With `None`, which is the default, the
    /// engines' work is counted and the cheaper one runs the pattern. A bounded grid, and
    /// Larger than Life, are always on tiles.
    pub fn set_engine(&mut self, engine: Option<Engine>) {
        if std::mem::replace(&mut self.forced, engine) != engine {
            self.chooser = Chooser::new(&self.rule, &self.kernel);
            self.watch = None;
        }
    }

    /// The bytes that the board holds now.
    pub fn memory_used(&self) -> usize {
        self.board.bytes()
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.board.max_bytes()
    }

    pub(crate) fn spare_memory(&self) -> usize {
        self.memory_limit().saturating_sub(self.memory_used())
    }

    pub(crate) fn size_in_tiles(&self) -> usize {
        self.board.size_in_tiles() as usize
    }

    /// About the most that [`Universe::to_pattern`] takes while it works.
    pub(crate) fn bytes_of_a_copy(&self) -> usize {
        self.board.bytes_of_a_copy()
    }

    /// Limits the bytes that both engines together may grow to.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        if bytes != self.board.max_bytes() {
            self.board.set_max_bytes(bytes);
        }
    }
}
