//! The collision preview, against what placing the ghost and running the board gives.

use super::*;
use crate::Rect;
use crate::model::{self, GLIDER, cells_of};
use crate::protocol::{Forecast, GhostChange, Look, Region};
use crate::tree::Turn;

const EATER: &str = "2o$o$b3o$3bo!";
const BLOCK: &str = "2o$2o!";

impl Rig {
    fn hover(&mut self, x: i64, y: i64) {
        let region = Region { origin: at(0, 0), columns: 1, rows: 1, scale: 1 };
        self.send(Command::Look(Look {
            region,
            ghost_at: Some(at(x, y)),
            why_at: None,
            wants_trails: false,
        }));
    }

    fn forecasts(&mut self) -> Vec<Forecast> {
        let forecasts = self.reports().into_iter().filter_map(|report| match report {
            Report::Forecast(forecast) => forecast,
            _ => None,
        });
        forecasts.collect()
    }

    fn forecast_at(&mut self, x: i64, y: i64) -> Forecast {
        self.hover(x, y);
        self.finish(Command::Stats);
        self.forecasts().pop().filter(|forecast| forecast.is_final).unwrap()
    }
}

fn hovering(board: &str, ghost: &str) -> Rig {
    let mut rig = Rig::new(&format!("#CXRLE Pos=0,0\n{board}"), Settings::default());
    rig.raise(ghost);
    rig
}

fn run(cells: &model::Cells, generations: u64) -> model::Cells {
    (0..generations).fold(cells.clone(), |cells, _| model::next(&cells, "B3/S23"))
}

fn generations_in(words: &str) -> u64 {
    let number = words.split("after ").nth(1).map_or("0", |rest| rest.split(' ').next().unwrap());
    number.replace(',', "").parse().unwrap()
}

#[test]
fn methuselahs_get_the_lifespans_and_the_ash_that_lifewiki_gives() {
    let forecast = hovering(EMPTY, R_PENTOMINO).forecast_at(0, 0);
    assert!(forecast.words.starts_with("8 blocks, 6 gliders, 4 b"), "{}", forecast.words);
    assert!(forecast.words.ends_with(" and 7 other objects, after 1,103 generations"), "{}", forecast.words);
    assert_eq!(forecast.paths.len(), 6);
    assert_eq!(
        hovering(EMPTY, "6bo$2o$bo3b3o!").forecast_at(0, 0).words,
        "Nothing is left, after 130 generations"
    );
    assert!(hovering(EMPTY, "bo$3bo$2o2b3o!").forecast_at(0, 0).words.ends_with("after 5,206 generations"));
}

#[test]
fn the_faint_cells_are_what_two_gliders_do_become() {
    let mut reactions = 0;
    for (x, steps) in (8..15).flat_map(|x| (0..4).map(move |steps| (x, steps))) {
        let mut rig = hovering(GLIDER, GLIDER);
        rig.finish_all([Turn::LeftRight, Turn::TopBottom].map(Command::TurnGhost));
        rig.finish_all(vec![Command::ChangeGhost(GhostChange::Step { is_back: false }); steps]);
        let forecast = rig.forecast_at(x, 11);
        rig.finish(Command::PlaceGhost(at(x, 11)));
        let (start, generations) = (cells_of(&rig.pattern()), generations_in(&forecast.words));
        let end = run(&start, generations);
        let faint = forecast.cells.iter().flat_map(|run| (run.left..=run.right).map(|x| (x, run.top)));
        assert_eq!(faint.collect::<model::Cells>(), &end - &start, "{}", forecast.words);
        assert_eq!(end.is_empty(), forecast.words.starts_with("Nothing is left"));
        reactions += usize::from(generations > 0);
    }
    assert!(reactions > 20);
}

#[test]
fn a_path_ends_where_its_ship_is_eaten_and_runs_on_where_it_misses() {
    let mut rig = hovering(GLIDER, EATER);
    let miss = rig.forecast_at(30, 12);
    assert_eq!(miss.words, "No reaction: a glider and an eater");
    assert!(
        matches!(miss.paths[..], [[start, end]] if start == Rect::square(at(0, 0), 3) && end.left > 1000)
    );
    let catch = rig.forecast_at(11, 12);
    assert_eq!(catch.words, "An eater, after 28 generations");
    assert!(matches!(catch.paths[..], [[_, end]] if (5..=8).contains(&end.left) && end.left == end.top));
}

#[test]
fn bystanders_are_only_counted_and_a_paste_mode_is_heeded() {
    let mut rig = hovering("2o3b2o3b2o3b2o3b2o$2o3b2o3b2o3b2o3b2o!", BLOCK);
    assert_eq!(rig.forecast_at(0, 9).words, "No reaction: a block, beside 5 unchanged objects");
    let mut rig = hovering(BLOCK, BLOCK);
    assert_eq!(rig.forecast_at(1, 1).words, "No reaction: a block");
    rig.finish_all(vec![Command::ChangeGhost(GhostChange::NextPasteMode); 2]);
    assert_eq!(rig.forecasts().pop().unwrap().words, "Nothing is left");
}

#[test]
fn beside_a_gun_it_gives_up_and_still_says_what_the_ghost_does() {
    let words = hovering(GUN, "3o$o!").forecast_at(-20, -20).words;
    assert_eq!(words, "Adds a beehive. The board is still active after 10,000 generations");
}

#[test]
fn other_rules_and_grids_get_what_can_be_said_of_them() {
    let file = |rule, runs| format!("x = 0, y = 0, rule = {rule}\n{runs}");
    let words =
        |rule, board, ghost, x| hovering(&file(rule, board), &file(rule, ghost)).forecast_at(x, x + 1);
    assert!(words("LifeHistory", ".A$2.A$3A2$9D!", "2A$A$.3A$3.A!", 11).words.starts_with("An eater, after"));
    assert_eq!(words("WireWorld", "9C!", "BA!", 1).words.split(", ").next(), Some("11 still cells"));
    assert_eq!(words("B3/S23:P8,8", "!", BLOCK, 9).words, "That would leave the board");
    assert!(words("B2/S", "!", "2o$2bo$o!", 0).words.starts_with("Still active after"));
    assert_eq!(words("/2/3", "!", "2B$2A!", 0).words, "No reaction: a spaceship of period 1");
    let ship = words("R1,C3,S,B2", "!", "2B$2A!", 0);
    assert!(ship.paths.len() == 1 && ship.words.ends_with("A spaceship is still on its course"));
    let torus = words("B3/S23:T20,20", "!", GLIDER, 0);
    assert_eq!((&*torus.words, torus.paths[0][1].bottom), ("No reaction: a glider", 9));
}

#[test]
fn it_says_why_a_running_or_a_large_board_has_none() {
    let mut rig = hovering(GLIDER, BLOCK);
    rig.hover(9, 0);
    rig.send(Command::Play);
    rig.wait(500);
    assert_eq!(
        rig.forecasts().iter().map(|one| &*one.words).collect::<Vec<_>>(),
        ["Pause to see what this would become"]
    );
    rig.finish(Command::Pause);
    assert!(rig.forecasts().pop().unwrap().words.contains("a block"));

    let mut rig = Rig::new(&soup_file(400, 400), Settings::default());
    rig.raise(BLOCK);
    assert_eq!(rig.forecast_at(0, 0).words, "No preview with over 50,000 cells");
}

#[test]
fn a_slow_one_is_announced_gives_way_to_a_nudge_and_has_a_time_limit() {
    let mut rig = Rig::with_tick(GUN, Settings::default(), Duration::from_millis(1));
    rig.raise(BLOCK);
    rig.hover(-20, 0);
    rig.wait(600);
    assert!(
        matches!(&rig.forecasts()[..], [.., last] if !last.is_final && last.words.starts_with("Working"))
    );
    let forecast = rig.forecast_at(-21, 0);
    assert_eq!((forecast.at, &*forecast.words), (at(-21, 0), "Gave up after 3 seconds"));
}

#[test]
fn across_a_gun_s_stream_it_says_what_becomes_of_an_eater() {
    let (mut caught, mut lost, mut missed) = (0, 0, 0);
    for x in (30..44).chain([60]) {
        let mut rig = hovering(GUN, EATER);
        let words = rig.forecast_at(x, 22).words;
        let gun = cells_of(&rig.pattern());
        rig.finish(Command::PlaceGhost(at(x, 22)));
        let start = cells_of(&rig.pattern());
        let (early, eater) = (run(&start, 300), &start - &gun);
        let late = run(&early, 30);
        if words.ends_with("The eater survives") {
            assert_eq!(early, late, "{x}: {words}");
            caught += 1;
        } else if words.ends_with("The eater is destroyed") {
            assert!(!late.is_superset(&eater), "{x}: {words}");
            lost += 1;
        } else if words.starts_with("No reaction in") {
            assert_eq!(late, &run(&gun, 330) | &eater, "{x}: {words}");
            missed += 1;
        }
    }
    assert!(caught > 0 && lost > 0 && missed > 0, "{caught} {lost} {missed}");
}

#[test]
fn a_path_ends_however_soon_after_the_crash_the_board_settles() {
    let mut crashes = 0;
    for x in 2..14 {
        let forecast = hovering(GLIDER, BLOCK).forecast_at(x, 8);
        if !forecast.words.contains("glider") {
            assert!(forecast.paths[0][1].top < 10, "{x}: {}", forecast.words);
            crashes += usize::from(forecast.words.starts_with("Nothing is left"));
        }
    }
    assert!(crashes > 0);
}
