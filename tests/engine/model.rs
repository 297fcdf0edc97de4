//! Life as a set of cells, too simple to be wrong, and a pair that keeps it in step with a `Universe`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use lifeboard::{Budget, Cell, Engine, Format, Pattern, Rect, Stop, Universe};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const R_PENTOMINO: &str = "b2o$2o$bo!";

pub const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Every case that can be is run on tiles, on HashLife, and with the choice left open.
pub const ENGINES: [Option<Engine>; 3] = [Some(Engine::Tiles), Some(Engine::HashLife), None];

pub type Cells = BTreeSet<(i64, i64)>;

/// One generation of a rule spelled like `B36/S23`, `B2/S34H` or `B3/S23:T20,10`.
pub fn next(cells: &Cells, rule: &str) -> Cells {
    let (rule, grid) = rule.split_once(':').unwrap_or((rule, "P0,0"));
    let (birth, survival) = rule.split_once('/').unwrap();
    let (width, height) = grid[1..].split_once(',').unwrap();
    let on_grid = |n: i64, side: &str| match side.parse::<i64>().unwrap() {
        0 => Some(n),
        side => Some((n + side / 2).rem_euclid(side) - side / 2)
            .filter(|&wrapped| wrapped == n || grid.starts_with('T')),
    };
    let around = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)];
    let around = &around[..if rule.ends_with('V') {
        4
    } else if rule.ends_with('H') {
        6
    } else {
        8
    }];
    let mut counts: BTreeMap<(i64, i64), u8> = cells.iter().map(|&cell| (cell, 0)).collect();
    for &(x, y) in cells {
        for cell in around.iter().filter_map(|(dx, dy)| on_grid(x + dx, width).zip(on_grid(y + dy, height))) {
            *counts.entry(cell).or_default() += 1;
        }
    }
    let lives =
        |cell, count| if cells.contains(&cell) { survival } else { birth }.contains(char::from(b'0' + count));
    counts.into_iter().filter(|&(cell, count)| lives(cell, count)).map(|(cell, _)| cell).collect()
}

pub fn envelope(cells: &Cells) -> Option<Rect> {
    let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
    Some(Rect { left: xs.clone().min()?, right: xs.max()?, top: ys.clone().min()?, bottom: ys.max()? })
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    let Some(Rect { left, top, .. }) = pattern.envelope() else { return Cells::new() };
    let cell = |line: &str| {
        line.split_once(',').map(|(y, x)| (left + x.parse::<i64>().unwrap(), top + y.parse::<i64>().unwrap()))
    };
    pattern.export(Format::Coords).unwrap().lines().filter_map(cell).collect()
}

pub fn loaded(file: &str, engine: Option<Engine>) -> Universe {
    let mut universe = Universe::default();
    universe.set_engine(engine);
    universe.load(&Pattern::parse(file).unwrap()).unwrap();
    universe
}

/// A clock that jumps each time it is read, so that interruptions and changes of engine are many,
/// and repeat exactly.
pub fn ticking_clock() -> impl Fn() -> Duration {
    let ticks = std::cell::Cell::new(0);
    move || Duration::from_millis(20 * ticks.replace(ticks.get() + 1))
}

pub struct Pair {
    pub universe: Universe,
    pub cells: Cells,
    rule: String,
    /// The engine after each slice.
    pub engines: Vec<Engine>,
}

impl Pair {
    pub fn new(engine: Option<Engine>) -> Self {
        Self {
            universe: loaded("x = 0, y = 0", engine),
            cells: Cells::new(),
            rule: "B3/S23".into(),
            engines: Vec::new(),
        }
    }

    pub fn set_rule(&mut self, rule: &str) {
        self.universe.set_rule(rule.parse().unwrap()).unwrap();
        self.rule = rule.into();
    }

    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        self.universe.set(Cell::new(x, y), alive).unwrap();
        _ = if alive { self.cells.insert((x, y)) } else { self.cells.remove(&(x, y)) };
    }

    pub fn draw(&mut self, rle: &str, left: i64, top: i64) {
        cells_of(&Pattern::parse(rle).unwrap())
            .into_iter()
            .for_each(|(x, y)| self.set(left + x, top + y, true));
    }

    pub fn scatter(&mut self, random: &mut fastrand::Rng, left: i64, top: i64, side: i64) {
        for _ in 0..side * side / 2 {
            self.set(left + random.i64(0..side), top + random.i64(0..side), true);
        }
    }

    /// Runs in the shortest slices that the engine allows, then compares.
    #[track_caller]
    pub fn advance(&mut self, generations: u64) {
        let (clock, target) = (ticking_clock(), self.universe.generation() + generations);
        loop {
            self.engines.push(self.universe.engine());
            let left = target - self.universe.generation();
            match self.universe.advance(left, Budget::with_clock(Duration::ZERO, &clock)).stop {
                Stop::Done => break,
                stop => assert_eq!(stop, Stop::OutOfTime),
            }
        }
        assert_eq!(self.universe.generation(), target);
        self.catch_up(generations);
    }

    /// Runs the model alone, then compares.
    #[track_caller]
    pub fn catch_up(&mut self, generations: u64) {
        (0..generations).for_each(|_| self.cells = next(&self.cells, &self.rule));
        let context = format!("{} at generation {}", self.rule, self.universe.generation());
        assert_eq!(cells_of(&self.universe.to_pattern()), self.cells, "{context}");
        assert_eq!(self.universe.population(), self.cells.len() as u128, "{context}");
        assert_eq!(self.universe.envelope(), envelope(&self.cells), "{context}");
        assert!(self.cells.iter().all(|&(x, y)| self.universe.get(Cell::new(x, y))), "{context}");
    }
}
