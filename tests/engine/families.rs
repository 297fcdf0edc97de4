//! Every family of rules, on every grid and engine, against a dense model that has a byte for each cell.

use std::time::Duration;

use fastrand::Rng;
use lifeboard::{Budget, Cell, Engine, Rect, RuleBook, Stop, Universe};

use crate::case;
use crate::model::{ENGINES, ticking_clock};
use crate::random_grids::{Grid, PLAIN_SHAPES, SHAPES, grid};
use crate::random_rules::{self, Definition};

/// The window on an endless board. Nothing gets out of it in the generations that are run.
const ENDLESS_SIDE: i64 = 64;

struct Trial {
    universe: Universe,
    rule: Definition,
    grid: Grid,
    corner: Cell,
    /// The true states, where the board holds how they differ from the background.
    states: Vec<u8>,
    background: u8,
}

impl Trial {
    fn new(rule: Definition, grid: Option<Grid>, engine: Option<Engine>) -> Self {
        let side = ENDLESS_SIDE * rule.range.min(2);
        let grid = grid.unwrap_or(Grid {
            spelling: String::new(),
            width: side,
            height: side,
            beyond: Box::new(|_, _| None),
        });
        let mut book = RuleBook::default();
        rule.file.iter().for_each(|file| _ = book.add(file).unwrap());
        let mut universe = Universe::new(book.find(&format!("{}{}", rule.spelling, grid.spelling)).unwrap());
        assert_eq!(universe.rule().states(), rule.states);
        universe.set_engine(engine);
        // With B0 and S8, empty space is alive from the start.
        let background = (rule.next)(&|_, _| 0) & (rule.next)(&|_, _| 1);
        let states = vec![background; (grid.width * grid.height) as usize];
        Self {
            universe,
            rule,
            corner: Cell::new(-(grid.width / 2), -(grid.height / 2)),
            grid,
            states,
            background,
        }
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new(
            self.corner.x + index as i64 % self.grid.width,
            self.corner.y + index as i64 / self.grid.width,
        )
    }

    /// Puts cells all over a bounded grid, or near the origin. High states are rare, as in real patterns.
    fn scatter(&mut self, random: &mut Rng, share: f32) {
        for index in 0..self.states.len() {
            let cell = self.cell(index);
            let is_near = !self.grid.spelling.is_empty() || cell.x.abs().max(cell.y.abs()) < 9;
            if is_near && random.f32() < share {
                let state = if random.u8(..6) == 0 { random.usize(..self.rule.states) as u8 } else { 1 };
                self.universe.set_state(cell, state).unwrap();
                self.states[index] = state ^ self.background;
            }
        }
    }

    fn state(&self, x: i64, y: i64) -> u8 {
        let is_inside = (0..self.grid.width).contains(&x) && (0..self.grid.height).contains(&y);
        let place = if is_inside { Some((x, y)) } else { (self.grid.beyond)(x, y) };
        place.map_or(self.background, |(x, y)| self.states[(y * self.grid.width + x) as usize])
    }

    fn advance(&mut self, generations: u64) {
        let (clock, target) = (ticking_clock(), self.universe.generation() + generations);
        while self.universe.generation() < target {
            let left = target - self.universe.generation();
            let stop = self.universe.advance(left, Budget::with_clock(Duration::ZERO, &clock)).stop;
            assert!(matches!(stop, Stop::Done | Stop::OutOfTime), "{stop:?}");
        }
        for _ in 0..generations {
            let places = (0..self.grid.height).flat_map(|y| (0..self.grid.width).map(move |x| (x, y)));
            self.states =
                places.map(|(x, y)| (self.rule.next)(&|dx, dy| self.state(x + dx, y + dy))).collect();
            self.background = (self.rule.next)(&|_, _| self.background);
        }
        self.compare();
    }

    fn compare(&self) {
        let Self { universe, corner, grid, .. } = self;
        let context = format!("{} on {} at {}", universe.rule(), universe.engine(), universe.generation());
        let expected: Vec<u8> = self.states.iter().map(|state| state ^ self.background).collect();
        let (width, height) = (grid.width as u32, grid.height as u32);
        assert!(universe.read_states(corner.x, corner.y, width, height).unwrap() == expected, "{context}");

        let is_alive = |state: u8| if self.rule.has_marks { state % 2 == 1 } else { state != 0 };
        let alive: Vec<u8> = expected.iter().map(|&state| is_alive(state).into()).collect();
        assert!(universe.read_region(corner.x, corner.y, width, height).unwrap() == alive, "{context}");

        let pattern = universe.to_pattern();
        let population = alive.iter().map(|&cell| u128::from(cell)).sum();
        assert_eq!([universe.population(), pattern.population()], [population; 2], "{context}");
        assert_eq!([universe.envelope(), pattern.envelope()], [self.box_round(&alive); 2], "{context}");
        assert_eq!([universe.extent(), pattern.extent()], [self.box_round(&expected); 2], "{context}");
        for (index, &state) in expected.iter().enumerate().step_by(7) {
            assert_eq!(
                [universe.state(self.cell(index)), pattern.state(self.cell(index))],
                [state; 2],
                "{context}"
            );
        }
    }

    fn box_round(&self, states: &[u8]) -> Option<Rect> {
        let cells = (0..states.len()).filter(|&index| states[index] != 0).map(|index| self.cell(index));
        crate::model::envelope(&cells.map(|cell| (cell.x, cell.y)).collect())
    }

    /// Runs, is edited, changes engine and is loaded again, for as long as the window holds it.
    fn run(mut self, random: &mut Rng) {
        self.scatter(random, 0.4);
        self.compare();
        self.advance(1);
        self.advance(2);
        self.scatter(random, 0.05);
        self.advance(if self.rule.range == 1 { 13 } else { 6 });
        self.universe.load(&self.universe.to_pattern()).unwrap();
        self.advance(2);
        self.universe.set_engine(random.choice(ENGINES).unwrap());
        self.advance(2);
    }
}

fn check(family: fn(&mut Rng) -> Definition, shapes: impl Iterator<Item = usize> + Clone) {
    let mut random = Rng::with_seed(12);
    for _ in 0..8 {
        for engine in ENGINES {
            Trial::new(family(&mut random), None, engine).run(&mut random);
        }
        for shape in shapes.clone() {
            let rule = family(&mut random);
            let grid =
                grid(&mut random, shape, if rule.spelling.starts_with('R') { 2 * rule.range } else { 1 });
            Trial::new(rule, Some(grid), None).run(&mut random);
        }
    }
}

#[case]
fn totalistic_isotropic_and_map_rules() {
    check(random_rules::life_like, 0..SHAPES);
}

#[case]
fn rules_with_b0() {
    check(random_rules::with_b0, 0..SHAPES);
}

#[case]
fn wolfram_rules() {
    check(random_rules::wolfram, 0..SHAPES);
}

#[case]
fn generations_rules() {
    check(random_rules::generations, 0..SHAPES);
}

#[case]
fn history_rules() {
    check(random_rules::history, 0..SHAPES);
}

#[case]
fn larger_than_life_rules() {
    check(random_rules::larger_than_life, 0..PLAIN_SHAPES);
}

#[case]
fn rule_trees() {
    check(random_rules::tree, 0..SHAPES);
}

#[case]
fn wireworld_and_files_that_are_like_it() {
    check(random_rules::wireworld, 0..2);
}

#[case]
fn settled_states_sleep_and_are_woken() {
    let mut random = Rng::with_seed(13);
    for family in [random_rules::generations, random_rules::history, random_rules::tree] {
        for shape in 0..SHAPES {
            let mut trial = Trial::new(family(&mut random), Some(grid(&mut random, shape, 33)), None);
            for share in [0.1, 0.002, 0.002] {
                trial.scatter(&mut random, share);
                trial.advance(70);
            }
        }
    }
}

/// Super has no short definition. Golly is its judge elsewhere; here the engines are held to each other.
#[case]
fn super_is_the_same_on_both_engines() {
    let mut random = Rng::with_seed(14);
    for highest in [5, 6, 7, 8, 12, 16, 25, 25, 25] {
        let mut tiles = Universe::new(
            random.choice(["LifeSuper", "B36/S23Super", "B2/S34HSuper"]).unwrap().parse().unwrap(),
        );
        for _ in 0..1500 {
            let state = if random.u8(..20) == 0 { random.u8(..=highest) } else { 1 };
            tiles.set_state(Cell::new(random.i64(-30..30), random.i64(-30..30)), state).unwrap();
        }
        let mut hashlife = Universe::default();
        hashlife.load(&tiles.to_pattern()).unwrap();
        let [on_tiles, on_hashlife] =
            [(tiles, Engine::Tiles), (hashlife, Engine::HashLife)].map(|(mut universe, engine)| {
                universe.set_engine(Some(engine));
                assert_eq!(universe.advance(90, Budget::unlimited()).generations, 90);
                universe.read_states(-128, -128, 256, 256).unwrap()
            });
        assert!(on_tiles == on_hashlife && on_tiles.iter().any(|&state| state > 2), "up to state {highest}");
    }
}

#[case]
fn a_change_of_rule_keeps_what_a_state_means() {
    let mut universe = Universe::new("LifeHistory".parse().unwrap());
    (0..7).for_each(|state| universe.set_state(Cell::new(state.into(), 0), state).unwrap());
    assert!(universe.set_state(Cell::new(0, 0), 7).is_err());
    for (rule, states) in [
        ("LifeSuper", [0, 1, 2, 3, 4, 5, 6]),
        ("/2/4", [0, 1, 0, 1, 0, 1, 0]),
        ("R2,C2,S3,B4", [0, 1, 0, 1, 0, 1, 0]),
    ] {
        universe.set_rule(rule.parse().unwrap()).unwrap();
        assert_eq!(universe.read_states(0, 0, 7, 1).unwrap(), states, "{rule}");
    }
}

#[case]
fn rules_that_have_run_long_enough_to_be_compiled() {
    let mut random = Rng::with_seed(13);
    for round in 0..24 {
        let rule = [random_rules::life_like, random_rules::with_b0][round % 2](&mut random);
        let mut trial = Trial::new(rule, None, ENGINES[round % ENGINES.len()]);
        assert_eq!(trial.universe.advance(10_000, Budget::unlimited()).stop, Stop::Done);
        trial.run(&mut random);
    }
}

#[cfg(all(target_arch = "wasm32", feature = "web-jit"))]
#[case]
fn a_compiled_rule_takes_a_slot_among_the_functions_and_gives_it_back() {
    let slots = || js_sys::WebAssembly::Table::from(wasm_bindgen::function_table()).length();
    let compiled = |n| {
        let mut universe = Universe::new(format!("B3{}/S2{}", 4 + n % 5, 3 + n / 5).parse().unwrap());
        assert_eq!(universe.advance(10_000, Budget::unlimited()).stop, Stop::Done);
        universe
    };
    let at_first = slots();
    drop((0..20).map(compiled).collect::<Vec<_>>());
    let at_most = slots();
    drop((0..10).map(compiled).collect::<Vec<_>>());
    assert!(at_most > at_first);
    assert_eq!(slots(), at_most);
}
