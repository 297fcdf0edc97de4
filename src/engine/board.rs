//! The cells, in whichever engine holds them now.

use super::handover::{ToCells, ToHashLife, ToTiles};
use super::hashlife::{Effort, HashLife};
use super::layout::Layout;
use super::ranged::RangedBoard;
use super::tiles::Tiles;
use super::{Activity, Budget, Engine, OutOfMemory, Progress, Stop};
use crate::bins::{Bins, Count};
use crate::geometry::{Cell, Rect};
use crate::kernel::{Block, Kernels};
use crate::pattern::Cells;
use crate::rule::{Family, Grid, Rule, State};
use crate::tree::Tree;

pub(super) struct Board {
    holder: Holder,
    layout: Layout,
    /// One limit for both engines together.
    max_bytes: usize,
}

enum Holder {
    Tiles {
        tiles: Box<Tiles>,
        /// An earlier HashLife, kept for what it has learned.
        resting: Option<Box<HashLife>>,
        leaving: Option<Box<ToHashLife>>,
        copying: Option<Box<ToCells>>,
    },
    HashLife {
        hashlife: Box<HashLife>,
        leaving: Option<Box<ToTiles>>,
    },
    /// The only engine for rules that see further than one cell. To the outside it is tiles.
    Ranged(Box<RangedBoard>),
}

impl Holder {
    fn tiles(tiles: Tiles, resting: Option<Box<HashLife>>) -> Self {
        Self::Tiles { tiles: Box::new(tiles), resting, leaving: None, copying: None }
    }

    fn hashlife(hashlife: HashLife) -> Self {
        Self::HashLife { hashlife: Box::new(hashlife), leaving: None }
    }
}

impl Board {
    pub fn empty(rule: &Rule, max_bytes: usize) -> Self {
        Self::new(&Cells::default(), rule, Engine::Tiles, max_bytes).expect("an empty board always fits")
    }

    /// The most that [`Board::new`] will take, found without keeping it. An error if that is too much.
    pub fn bytes_to_load(
        cells: &Cells,
        rule: &Rule,
        engine: Engine,
        max_bytes: usize,
    ) -> Result<usize, OutOfMemory> {
        let layout = Layout::of(rule);
        match (rule.family, engine) {
            (Family::Ranged(ranged), _) => RangedBoard::bytes_to_load(cells, ranged, max_bytes),
            (_, Engine::Tiles) => Tiles::bytes_to_load(cells, layout, max_bytes),
            (_, Engine::HashLife) => HashLife::bytes_to_load(cells, layout.leaves, max_bytes),
        }
    }

    /// The cells must have passed [`Board::bytes_to_load`].
    pub fn new(cells: &Cells, rule: &Rule, engine: Engine, max_bytes: usize) -> Result<Self, OutOfMemory> {
        let layout = Layout::of(rule);
        let holder = match (rule.family, engine) {
            (Family::Ranged(ranged), _) => {
                Holder::Ranged(Box::new(RangedBoard::new(cells, ranged, rule.grid, max_bytes)?))
            }
            (_, Engine::Tiles) => Holder::tiles(Tiles::from_cells(cells, layout, max_bytes)?, None),
            (_, Engine::HashLife) => Holder::hashlife(HashLife::from_cells(cells, layout.leaves, max_bytes)?),
        };
        let mut board = Self { holder, layout, max_bytes };
        board.set_grid(rule.grid);
        Ok(board)
    }

    pub fn engine(&self) -> Engine {
        match self.holder {
            Holder::Tiles { .. } | Holder::Ranged(_) => Engine::Tiles,
            Holder::HashLife { .. } => Engine::HashLife,
        }
    }

    /// Asks whichever engine holds the cells.
    fn read<T>(
        &self,
        tiles: impl FnOnce(&Tiles) -> T,
        tree: impl FnOnce(Tree<'_>) -> T,
        ranged: impl FnOnce(&RangedBoard) -> T,
    ) -> T {
        match &self.holder {
            Holder::Tiles { tiles: holder, .. } => tiles(holder),
            Holder::HashLife { hashlife, .. } => tree(hashlife.tree()),
            Holder::Ranged(board) => ranged(board),
        }
    }

    pub fn state(&self, cell: Cell) -> State {
        self.read(|tiles| tiles.state(cell), |tree| tree.state(cell), |board| board.state(cell))
    }

    pub fn population(&self) -> u128 {
        self.read(
            |tiles| tiles.population().into(),
            |tree| tree.population(),
            |board| board.population().into(),
        )
    }

    pub fn envelope(&self) -> Option<Rect> {
        self.read(Tiles::envelope, |tree| tree.envelope(), RangedBoard::envelope)
    }

    pub fn extent(&self) -> Option<Rect> {
        self.read(Tiles::extent, |tree| tree.extent(), RangedBoard::envelope)
    }

    /// Equal for equal boards on one engine, unless a collection came between.
    pub fn fingerprint(&self) -> u64 {
        self.read(Tiles::fingerprint, |tree| tree.root.id.number().into(), RangedBoard::fingerprint)
    }

    pub fn cells(&self) -> Cells {
        self.read(Tiles::cells, |tree| Cells::of_tree(tree, self.layout.planes), RangedBoard::cells)
    }

    /// As [`Board::cells`], or `None` if it must be called again. Only tiles can be copied in slices.
    pub fn cells_within(&mut self, budget: Budget<'_>) -> Option<Cells> {
        let Holder::Tiles { tiles, copying, .. } = &mut self.holder else { return Some(self.cells()) };
        let is_finished =
            copying.get_or_insert_with(|| Box::new(ToCells::new(self.layout))).resume(tiles, budget);
        copying.take_if(|_| is_finished).map(|copy| copy.finish())
    }

    /// About how many tiles the cells take, or would.
    pub fn size_in_tiles(&self) -> f64 {
        self.read(
            |tiles| tiles.count() as f64,
            |tree| tree.leaf_count() as f64 / 2.0,
            RangedBoard::size_in_tiles,
        )
    }

    /// How many visits a run would be for the tiles, if none slept and the pattern spread at half the speed of light.
    pub fn visits_ahead(&self, generations: u64) -> f64 {
        let tiles = match self.engine() {
            Engine::Tiles => self.size_in_tiles(),
            Engine::HashLife => self.stored_squares() as f64,
        };
        let side_half_way = tiles.sqrt() + generations as f64 / (2 * Block::SIDE) as f64;
        generations as f64 * side_half_way * side_half_way
    }

    /// `None` if it must be called again, which only HashLife may need.
    pub fn activity(
        &mut self,
        kernels: Kernels<'_>,
        budget: Budget<'_>,
    ) -> Result<Option<Activity>, OutOfMemory> {
        self.stay();
        match &mut self.holder {
            Holder::Tiles { tiles, .. } => Ok(Some(tiles.activity())),
            Holder::HashLife { hashlife, .. } => {
                hashlife.activity(kernels, self.layout.notes_changes, budget)
            }
            Holder::Ranged(_) => unreachable!("such a board has no other engine to be compared with"),
        }
    }

    /// How many distinct squares HashLife holds, if it holds the cells.
    pub fn stored_squares(&self) -> usize {
        self.read(|_| 0, |tree| tree.store.count(), |_| 0)
    }

    /// What HashLife has done since this was last asked.
    pub fn take_effort(&mut self) -> Effort {
        match &mut self.holder {
            Holder::HashLife { hashlife, .. } => hashlife.take_effort(),
            _ => Effort::default(),
        }
    }

    pub fn count_into<T: Count>(&self, bins: &mut Bins<T>) {
        match &self.holder {
            Holder::Tiles { tiles, .. } => tiles.count_into(bins),
            Holder::HashLife { hashlife, .. } => hashlife.tree().count_into(bins),
            Holder::Ranged(board) => board.count_into(bins),
        }
    }

    pub fn sample_into(&self, bins: &mut Bins<State>) {
        match &self.holder {
            Holder::Tiles { tiles, .. } => tiles.sample_into(bins),
            Holder::HashLife { hashlife, .. } => hashlife.tree().sample_into(bins),
            Holder::Ranged(board) => board.sample_into(bins),
        }
    }

    pub fn bytes(&self) -> usize {
        match &self.holder {
            Holder::Tiles { tiles, resting, leaving, .. } => {
                let others = resting.as_deref().or(leaving.as_ref().map(|leaving| &leaving.target));
                tiles.bytes() + others.map_or(0, HashLife::bytes)
            }
            Holder::HashLife { hashlife, leaving } => {
                hashlife.bytes() + leaving.as_ref().map_or(0, |to| to.target.bytes())
            }
            Holder::Ranged(board) => board.bytes(),
        }
    }

    /// About the most that [`Board::cells`] takes while it works.
    pub fn bytes_of_a_copy(&self) -> usize {
        const BYTES_PER_TILE: f64 = 400.0;
        let by_area = (self.size_in_tiles() * self.layout.planes as f64 * BYTES_PER_TILE) as usize;
        // HashLife's tree is no larger than all that it holds.
        if self.engine() == Engine::Tiles { by_area } else { self.bytes().min(by_area) }
    }

    pub fn max_bytes(&self) -> usize {
        self.max_bytes
    }

    pub fn set_max_bytes(&mut self, max_bytes: usize) {
        self.max_bytes = max_bytes;
        self.stay();
        match &mut self.holder {
            Holder::Tiles { tiles, resting, .. } => {
                resting.take_if(|resting| resting.bytes() + tiles.bytes() > max_bytes);
                tiles.set_max_bytes(
                    max_bytes.saturating_sub(resting.as_ref().map_or(0, |resting| resting.bytes())),
                );
            }
            Holder::HashLife { hashlife, .. } => hashlife.set_max_bytes(max_bytes),
            Holder::Ranged(board) => board.set_max_bytes(max_bytes),
        }
    }

    /// Drops any hand-over or copy, which a change to the cells would spoil.
    fn stay(&mut self) {
        match &mut self.holder {
            Holder::Tiles { leaving, copying, .. } => {
                *leaving = None;
                *copying = None;
            }
            Holder::HashLife { leaving, .. } => *leaving = None,
            Holder::Ranged(_) => {}
        }
    }

    /// Gives the tiles the memory of a resting HashLife, and returns whether there was any.
    fn evict_resting(&mut self) -> bool {
        let evicted = matches!(&mut self.holder, Holder::Tiles { resting, .. } if resting.is_some());
        if let Holder::Tiles { tiles, resting, .. } = &mut self.holder {
            *resting = None;
            tiles.set_max_bytes(self.max_bytes);
        }
        evicted
    }

    pub fn set_state(&mut self, cell: Cell, state: State) -> Result<(), OutOfMemory> {
        self.stay();
        let outcome = match &mut self.holder {
            Holder::Tiles { tiles, .. } => tiles.set_state(cell, state),
            Holder::HashLife { hashlife, .. } => hashlife.set_state(cell, state),
            Holder::Ranged(board) => board.set_state(cell, state),
        };
        if outcome.is_err() && self.evict_resting() { self.set_state(cell, state) } else { outcome }
    }

    /// Only tiles know of bounded grids.
    pub fn set_grid(&mut self, grid: Option<Grid>) {
        if let Holder::Tiles { tiles, .. } = &mut self.holder {
            tiles.set_grid(grid);
        }
    }

    /// Nothing that was worked out under the old rule holds any more.
    pub fn rule_changed(&mut self) {
        self.stay();
        self.evict_resting();
        match &mut self.holder {
            Holder::Tiles { tiles, .. } => tiles.disturb_all(),
            Holder::HashLife { hashlife, .. } => hashlife.forget(),
            Holder::Ranged(_) => unreachable!("such a board is loaded afresh for a new rule"),
        }
    }

    pub fn advance(&mut self, kernels: Kernels<'_>, generations: u64, budget: Budget<'_>) -> Progress {
        self.stay();
        let mut progress = match &mut self.holder {
            Holder::Tiles { tiles, .. } => tiles.advance(kernels, generations, budget),
            Holder::HashLife { hashlife, .. } => hashlife.advance(kernels, generations, budget),
            Holder::Ranged(board) => board.advance(kernels.is_odd.into(), generations, budget),
        };
        if progress.stop == Stop::OutOfMemory && self.evict_resting() {
            let rest =
                self.advance(kernels.after(progress.generations), generations - progress.generations, budget);
            progress = Progress { generations: progress.generations + rest.generations, stop: rest.stop };
        }
        progress
    }

    /// As [`Board::advance`], but HashLife comes back after each [attempt](HashLife::attempt_jump).
    pub fn advance_a_little(
        &mut self,
        kernels: Kernels<'_>,
        generations: u64,
        budget: Budget<'_>,
    ) -> Progress {
        self.stay();
        match &mut self.holder {
            Holder::HashLife { hashlife, .. } => hashlife.attempt_jump(kernels, generations, budget),
            _ => self.advance(kernels, generations, budget),
        }
    }

    /// Hands the cells to `engine`, and returns whether that is finished. After an error they are where they were.
    pub fn move_to(&mut self, engine: Engine, budget: Budget<'_>) -> Result<bool, OutOfMemory> {
        if engine == self.engine() {
            return Ok(true);
        }
        let outcome = self.resume_move(budget);
        if !matches!(outcome, Ok(false)) {
            self.set_max_bytes(self.max_bytes);
        }
        outcome
    }

    #[inline(never)]
    fn resume_move(&mut self, budget: Budget<'_>) -> Result<bool, OutOfMemory> {
        let Self { max_bytes, layout, .. } = *self;
        match &mut self.holder {
            Holder::Tiles { tiles, resting, leaving, .. } => {
                let mut handover = leaving.take().unwrap_or_else(|| {
                    let mut target =
                        resting.take().map_or_else(|| HashLife::new(layout.leaves, 0), |resting| *resting);
                    target.set_max_bytes(max_bytes.saturating_sub(tiles.bytes()));
                    Box::new(ToHashLife::new(target))
                });
                if !handover.resume(tiles, budget)? {
                    *leaving = Some(handover);
                    return Ok(false);
                }
                self.holder = Holder::hashlife(handover.target);
            }
            Holder::HashLife { hashlife, leaving } => {
                if leaving.is_none() {
                    let needed = Tiles::least_bytes_for(hashlife.tree(), layout);
                    if needed > max_bytes {
                        return Err(OutOfMemory);
                    }
                    // A tile seldom holds all four of its leaves, and more are woken around it.
                    if needed.saturating_mul(8).saturating_add(hashlife.bytes()) > max_bytes {
                        hashlife.forget();
                    }
                }
                let room = max_bytes.saturating_sub(hashlife.bytes());
                let mut handover =
                    leaving.take().unwrap_or_else(|| Box::new(ToTiles::new(hashlife, layout, room)));
                if !handover.resume(hashlife, budget)? {
                    *leaving = Some(handover);
                    return Ok(false);
                }
                let resting = std::mem::replace(hashlife, Box::new(HashLife::new(layout.leaves, 0)));
                self.holder = Holder::tiles(handover.target, Some(resting));
            }
            Holder::Ranged(_) => unreachable!("such a board is never asked to leave its engine"),
        }
        Ok(true)
    }
}
