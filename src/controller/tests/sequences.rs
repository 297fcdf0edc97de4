//! Random series of commands, against a model that keeps a whole board for every undo step and finds
//! any generation by running from the last edit.

use std::time::Duration;

use fastrand::Rng;

use super::{Rig, advance, at};
use crate::model::{self, Cells};
use crate::protocol::{Command, Edit, Settings};
use crate::{Pattern, Rect};

const RULES: [&str; 6] = ["B3/S23", "B3/S23", "B36/S23", "B2/S34H", "B3/S23:T20,16", "B3/S23:P16,20"];

#[derive(Clone)]
struct Board {
    rule: &'static str,
    generation: u64,
    cells: Cells,
    /// The generation and the cells just after the last edit.
    origin: (u64, Cells),
}

struct Model {
    board: Board,
    undo: Vec<Board>,
    redo: Vec<Board>,
    /// Moves along the timeline that follow each other are one undo step.
    is_seeking: bool,
}

impl Model {
    fn record(&mut self) {
        self.undo.push(self.board.clone());
        self.redo.clear();
    }

    fn edit(&mut self, change: impl FnOnce(&mut Board)) {
        self.record();
        change(&mut self.board);
        self.board.origin = (self.board.generation, self.board.cells.clone());
        self.is_seeking = false;
    }

    fn go(&mut self, generation: u64, is_seeking: bool) {
        if generation == self.board.generation || generation < self.board.origin.0 {
            return;
        }
        if !(std::mem::replace(&mut self.is_seeking, is_seeking) && is_seeking) {
            self.record();
        }
        let board = &mut self.board;
        if generation < board.generation {
            (board.generation, board.cells) = board.origin.clone();
        }
        (board.generation..generation).for_each(|_| board.cells = model::next(&board.cells, board.rule));
        board.generation = generation;
    }

    fn undo_or_redo(&mut self, is_undo: bool) {
        let (from, to) =
            if is_undo { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        if let Some(board) = from.pop() {
            to.push(std::mem::replace(&mut self.board, board));
            self.is_seeking = false;
        }
    }

    /// Cells that stick out of a new grid are centred on it, and then cropped.
    fn set_rule(&mut self, rule: &'static str) {
        self.edit(|board| {
            board.rule = rule;
            if let Some(area) = model::envelope(&board.cells).filter(|&area| !bounds(rule).covers(area)) {
                let (dx, dy) = (area.left + area.width() as i64 / 2, area.top + area.height() as i64 / 2);
                let centred = board.cells.iter().map(|(x, y)| (x - dx, y - dy));
                board.cells = centred.filter(|&(x, y)| bounds(rule).contains(at(x, y))).collect();
            }
        });
    }

    /// Chooses a command and obeys it. `end` is the last generation on the timeline.
    fn obey_something(&mut self, random: &mut Rng, end: u64, rig: &mut Rig) -> Command {
        let (now, first, rule) = (self.board.generation, self.board.origin.0, self.board.rule);
        let (x, y) = (random.i64(-11..11), random.i64(-11..11));
        match random.u8(..24) {
            0..=3 => {
                if bounds(rule).contains(at(x, y)) {
                    self.edit(|board| _ = board.cells.remove(&(x, y)) || board.cells.insert((x, y)));
                }
                // No two of these are a double click.
                rig.time.set(rig.time.get() + Duration::from_secs(1));
                Command::Toggle(at(x, y), 1)
            }
            4 => {
                let area = Rect::spanning(at(x, y), at(0, 0));
                self.edit(|board| board.cells.retain(|&(x, y)| !area.contains(at(x, y))));
                rig.send(Command::Select(Some(area)));
                Command::Edit(Edit::Erase)
            }
            5..=7 => {
                let generations = random.choice([1, 1, 2, 7, 70]).unwrap();
                self.go(now + generations, false);
                advance(generations)
            }
            8 | 9 => {
                let generation = random.u64(first.saturating_sub(2)..end + 5);
                self.go(generation, generation <= end);
                Command::GoTo(generation)
            }
            10 | 11 => {
                self.go(now.saturating_sub(1), true);
                Command::StepBack
            }
            12 => {
                self.is_seeking = false;
                self.go(first, true);
                Command::Reset
            }
            13..=20 => {
                let is_undo = random.u8(..5) < 3;
                self.undo_or_redo(is_undo);
                if is_undo { Command::Undo } else { Command::Redo }
            }
            21 => {
                let new_rule = random.choice(RULES).unwrap();
                if new_rule != rule {
                    self.set_rule(new_rule);
                }
                Command::SetRule(new_rule.into())
            }
            _ => Command::Configure(Settings {
                engine: random.choice(model::ENGINES).unwrap(),
                ..Settings::default()
            }),
        }
    }

    #[track_caller]
    fn compare(&self, rig: &Rig, context: &str) {
        let status = rig.status();
        let board = &self.board;
        assert_eq!(
            (&*status.rule.spelling, status.timeline.first, status.generation, status.population),
            (board.rule, board.origin.0, board.generation, board.cells.len() as u128),
            "{context}"
        );
        assert_eq!(model::cells_of(&rig.pattern()), board.cells, "{context}");
        assert_eq!(
            (status.editing.can_undo, status.editing.can_redo),
            (!self.undo.is_empty(), !self.redo.is_empty()),
            "{context}"
        );
    }
}

fn bounds(rule: &str) -> Rect {
    rule.parse::<crate::Rule>().unwrap().bounds()
}

/// With `is_hasty`, a command may be sent while the replay that the last one began is under way.
fn check(seed: u64, is_hasty: bool) {
    let mut random = Rng::with_seed(seed);
    let soup = Pattern::random(16, 16, 0.4, seed).unwrap();
    // A slow clock cuts runs into many slices, and leaves checkpoints.
    let tick = Duration::from_micros(random.choice([20, 3000]).unwrap());
    let mut rig = Rig::with_tick(&soup.export(crate::Format::Rle).unwrap(), Settings::default(), tick);
    let cells = model::cells_of(&soup);
    let board = Board { rule: RULES[0], generation: 0, origin: (0, cells.clone()), cells };
    let mut model = Model { board, undo: Vec::new(), redo: Vec::new(), is_seeking: false };

    let mut story = format!("seed {seed}:");
    for _ in 0..80 {
        let command = model.obey_something(&mut random, rig.status().timeline.last, &mut rig);
        story += &format!("\n{command:?}");
        rig.send(command);
        if !(is_hasty && rig.controller.runner.is_replaying() && rig.controller.deferred.is_empty()) {
            rig.finish(Command::Stats);
            model.compare(&rig, &story);
        }
    }
}

#[test]
fn any_series_of_commands_agrees_with_the_model() {
    (0..100).for_each(|seed| check(seed, false));
}

#[test]
fn so_does_a_series_that_does_not_wait_for_replays() {
    (100..200).for_each(|seed| check(seed, true));
}
