//! The choice of engine. It goes by counted work, so these hold on any machine.

use std::time::Duration;

use lifeboard::{Budget, Cell, Engine, Pattern, Stop, Universe};

use crate::case;
use crate::model::{GLIDER, loaded, ticking_clock};

const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn soup(side: u64, rule: &str) -> Universe {
    Universe::try_from(&Pattern::random(side, side, 0.5, 1).unwrap().with_rule(rule.parse().unwrap()))
        .unwrap()
}

/// Each engine that took over, and in which generation. No slice is longer than a lap.
fn changes_of_engine(
    universe: &mut Universe,
    generations: u64,
    clock: &dyn Fn() -> Duration,
) -> Vec<(u64, Engine)> {
    let (target, mut changes) = (universe.generation() + generations, Vec::new());
    let mut engine = universe.engine();
    while universe.generation() < target {
        let stop =
            universe.advance(target - universe.generation(), Budget::with_clock(Duration::ZERO, clock)).stop;
        assert!(matches!(stop, Stop::Done | Stop::OutOfTime), "{stop}");
        if std::mem::replace(&mut engine, universe.engine()) != engine {
            changes.push((universe.generation(), engine));
        }
    }
    changes
}

#[case]
fn a_pattern_that_repeats_goes_to_hashlife_at_once_and_stays() {
    let changes = changes_of_engine(&mut loaded(GUN, None), 1 << 40, &ticking_clock());
    assert!(matches!(changes[..], [(..=128, Engine::HashLife)]), "{changes:?}");
}

#[case]
fn chaos_is_tried_on_hashlife_briefly_and_comes_out_the_same() {
    let [mut auto, mut tiles] = [(); 2].map(|()| soup(256, "B34/S34"));
    let changes = changes_of_engine(&mut auto, 2000, &ticking_clock());
    let on_hashlife: u64 = changes.as_chunks().0.iter().map(|[there, back]| back.0 - there.0).sum();
    assert!((1..400).contains(&on_hashlife) && auto.engine() == Engine::Tiles, "{changes:?}");

    tiles.set_engine(Some(Engine::Tiles));
    assert_eq!(tiles.advance(2000, Budget::unlimited()).stop, Stop::Done);
    assert_eq!(auto.to_pattern(), tiles.to_pattern());
}

#[case]
fn a_soup_runs_on_tiles_while_it_calms_down_and_then_jumps() {
    let changes = changes_of_engine(&mut soup(256, "B3/S23"), 1 << 50, &ticking_clock());
    assert!(matches!(changes.last(), Some((1000.., Engine::HashLife))), "{changes:?}");
}

#[case]
fn a_trial_whose_first_jump_would_cost_too_much_is_not_begun() {
    assert_eq!(changes_of_engine(&mut soup(1024, "B3/S23"), 1000, &ticking_clock()), []);
}

#[case]
fn the_choice_does_not_depend_on_the_clock() {
    let [stopped, racing] = [&(|| Duration::ZERO) as &dyn Fn() -> Duration, &ticking_clock()]
        .map(|clock| changes_of_engine(&mut soup(256, "B34/S34"), 2000, clock));
    assert!(stopped.len() > 1);
    assert_eq!(stopped, racing);
}

#[case]
fn a_short_run_of_scattered_ships_is_not_worth_a_hand_over() {
    let mut random = fastrand::Rng::with_seed(2);
    let glider: Pattern = GLIDER.parse().unwrap();
    let corners: Vec<_> = (0..2000).map(|_| (random.i64(0..1 << 24), random.i64(0..1 << 24))).collect();
    let cells = corners.iter().flat_map(|(x, y)| glider.cells().map(move |cell| (x + cell.x, y + cell.y)));
    let mut universe = Universe::try_from(&Pattern::from_cells(cells).unwrap()).unwrap();
    assert_eq!(
        (universe.engine(), changes_of_engine(&mut universe, 100, &ticking_clock())),
        (Engine::Tiles, vec![])
    );
}

#[case]
fn a_long_jump_is_planned_afresh_after_an_edit_or_a_watched_run() {
    let mut universe = loaded("2o$2o!", None);
    assert_eq!(universe.advance(1 << 40, Budget::unlimited()).stop, Stop::Done);
    let gun: Pattern = GUN.parse().unwrap();
    gun.cells().for_each(|cell| universe.set(Cell::new(cell.x + 100, cell.y), true).unwrap());
    let mut watched = loaded(GLIDER, None);
    assert_eq!(watched.advance(1 << 40, Budget::unlimited()).stop, Stop::Done);
    assert_eq!(watched.advance_until_settled(1, Budget::unlimited()).generations, 1);

    for mut universe in [universe, watched] {
        assert_eq!(universe.engine(), Engine::Tiles);
        let clock = ticking_clock();
        let progress = universe.advance(1 << 40, Budget::with_clock(Duration::from_secs(10), &clock));
        assert_eq!(progress.stop, Stop::Done);
    }
}

#[case]
fn single_steps_after_a_jump_go_back_to_tiles() {
    let mut universe = loaded(GUN, None);
    assert_eq!(universe.advance(1 << 40, Budget::unlimited()).stop, Stop::Done);
    (0..100).for_each(|_| assert_eq!(universe.step().stop, Stop::Done));
    assert_eq!(universe.engine(), Engine::HashLife, "tiles cannot hold that many gliders");

    let mut universe = soup(128, "B34/S34");
    universe.set_engine(Some(Engine::HashLife));
    assert_eq!(universe.step().stop, Stop::Done);
    universe.set_engine(None);
    (0..100).for_each(|_| assert_eq!(universe.step().stop, Stop::Done));
    assert_eq!(universe.engine(), Engine::Tiles);
}

#[case]
fn chaos_that_outgrows_the_tiles_is_not_dragged_on() {
    let reached = [None, Some(Engine::Tiles)].map(|engine| {
        let mut universe = soup(32, "B2/S");
        universe.set_engine(engine);
        universe.set_memory_limit(1 << 20);
        assert_eq!(universe.advance(1 << 30, Budget::unlimited()).stop, Stop::OutOfMemory);
        universe.generation()
    });
    assert!(reached[0].abs_diff(reached[1]) <= reached[1] / 8, "{reached:?}");
}
