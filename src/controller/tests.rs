//! The controller, driven by commands and a clock that the test moves.

#[allow(dead_code, reason = "the engine's tests use the rest")]
#[path = "../../tests/engine/model.rs"]
mod model;
mod sequences;

use std::cell::Cell;
use std::time::Duration;

use super::{Controller, Next};
use crate::protocol::{Command, Edit, EngineChoice, Event, Region, Request, Settings, Source, shade};
use crate::tree::Turn;
use crate::{Format, Rect};
use model::GUN;

struct Rig {
    time: &'static Cell<Duration>,
    controller: Controller<'static>,
}

impl Rig {
    fn new(file: &str, settings: Settings) -> Self {
        Self::with_tick(file, settings, Duration::from_micros(20))
    }

    /// The clock moves on by `tick` each time it is read.
    fn with_tick(file: &str, settings: Settings, tick: Duration) -> Self {
        let time: &'static Cell<Duration> = Box::leak(Box::default());
        let clock = Box::leak(Box::new(move || time.replace(time.get() + tick)));
        let mut rig = Self { time, controller: Controller::new(clock) };
        rig.controller.handle(Request { id: 0, command: Command::Open(Source::File) }, file.into());
        rig.send(Command::Configure(settings));
        rig
    }

    fn send(&mut self, command: Command) {
        self.controller.handle(Request { id: 0, command }, Vec::new());
    }

    fn wait(&mut self, milliseconds: u64) {
        let end = self.time.get() + Duration::from_millis(milliseconds);
        while self.time.get() < end {
            match self.controller.work() {
                Next::Now => {}
                // Timers are always late.
                Next::After(delay) => self.time.set(self.time.get() + delay + Duration::from_millis(3)),
                Next::Idle => self.time.set(end),
            }
        }
    }

    fn generation(&self) -> u64 {
        self.controller.status().generation
    }

    /// Sends a command and lets it finish.
    fn finish(&mut self, command: Command) {
        self.send(command);
        while self.controller.work() == Next::Now {}
    }

    fn rle(&self) -> String {
        self.controller.universe.to_pattern().export(Format::Rle).unwrap()
    }

    fn cells(&self) -> String {
        self.rle()
            .lines()
            .filter(|line| !line.starts_with('x'))
            .collect::<Vec<_>>()
            .join(" ")
            .replace("#CXRLE Pos=", "")
    }

    fn events(&mut self) -> Vec<Event> {
        self.controller.outbox.drain(..).map(|(event, _)| event).collect()
    }
}

#[test]
fn playing_keeps_to_the_target_despite_late_timers() {
    let mut rig =
        Rig::new(GUN, Settings { framerate: Some(50), generations_per_frame: 3, ..Settings::default() });
    rig.send(Command::Play);
    rig.wait(1990);
    assert_eq!(rig.generation(), 300);
    assert_eq!(rig.controller.status().speed.map(f64::round), Some(150.0));
    rig.send(Command::Pause);
    rig.wait(500);
    assert_eq!(rig.controller.work(), Next::Idle);
}

#[test]
fn a_slow_framerate_does_not_delay_a_faster_one() {
    let mut rig = Rig::new(GUN, Settings { framerate: Some(1), ..Settings::default() });
    rig.send(Command::Play);
    rig.controller.work();
    rig.send(Command::Configure(Settings { framerate: None, ..Settings::default() }));
    rig.wait(5);
    assert!(rig.generation() > 100);
}

#[test]
fn a_change_is_announced_once_until_the_page_looks() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.send(Command::Play);
    rig.wait(500);
    assert_eq!(rig.events().iter().filter(|&event| *event == Event::Changed).count(), 1);
}

#[test]
fn settling_stops_play_once() {
    let mut rig =
        Rig::new("3o$bo!", Settings { framerate: None, stop_when_settled: true, ..Settings::default() });
    rig.send(Command::Play);
    rig.wait(100);
    assert!(rig.events().contains(&Event::News("Settled: repeats with period 2 from generation 9".into())));
    rig.send(Command::Play);
    rig.wait(10);
    assert!(rig.controller.status().playing);
}

#[test]
fn pause_cancels_a_jump_and_answers_it() {
    let mut rig = Rig::new("b2o$2o$bo!", Settings::default());
    rig.send(Command::Advance {
        generations: 1 << 60,
        engine: EngineChoice::Only(Some(crate::Engine::Tiles)),
    });
    rig.controller.work();
    rig.send(Command::Pause);
    let is_refusal = |event: &Event| matches!(event, Event::Reply { result: Err(message), .. } if message.starts_with("cancelled"));
    assert!(rig.events().iter().any(is_refusal));
    rig.wait(500);
    assert_eq!(rig.controller.work(), Next::Idle);
}

#[test]
fn a_touch_has_the_board_saved_soon_but_not_at_once() {
    let mut rig = Rig::new(GUN, Settings::default());
    let saves =
        |rig: &mut Rig| rig.events().iter().filter(|event| matches!(event, Event::Autosave { .. })).count();
    rig.send(Command::StartAfresh { is_edited: false, is_welcome: false });
    rig.send(Command::Autosave);
    rig.send(Command::Touch);
    assert_eq!(saves(&mut rig), 0);
    rig.wait(1000);
    assert_eq!(saves(&mut rig), 1);
}

#[test]
fn a_copy_made_in_slices_is_the_board_as_it_is_at_the_end() {
    let (mut universe, no_time) = (crate::Universe::default(), || crate::Budget::time(Duration::ZERO));
    universe.load(&crate::Pattern::random(3000, 2000, 0.3, 1).unwrap()).unwrap();
    for change in 0..2 {
        assert!(universe.copy_within(no_time()).is_none());
        match change {
            0 => _ = universe.step(),
            _ => universe.set(at(-1500, -1000), !universe.get(at(-1500, -1000))).unwrap(),
        }
        let copy = std::iter::repeat_with(|| universe.copy_within(no_time())).flatten().next().unwrap();
        assert!(copy.cells == universe.to_pattern().cells);
    }
}

fn at(x: i64, y: i64) -> crate::Cell {
    crate::Cell::new(x, y)
}

fn advance(generations: u64) -> Command {
    Command::Advance { generations, engine: EngineChoice::AsInSettings }
}

#[test]
fn a_stroke_has_no_gaps_erases_from_a_live_cell_and_can_be_taken_back() {
    let mut rig = Rig::new("x = 0, y = 0", Settings::default());
    [Command::BeginStroke(at(0, 0)), Command::ExtendStroke(at(5, 2)), Command::EndStroke]
        .into_iter()
        .for_each(|command| rig.send(command));
    assert_eq!(rig.cells(), "0,0 2o$2b2o$4b2o!");
    [Command::BeginStroke(at(2, 1)), Command::ExtendStroke(at(9, 1))]
        .into_iter()
        .for_each(|command| rig.send(command));
    assert_eq!(rig.cells(), "0,0 2o2$4b2o!");
    rig.send(Command::CancelStroke);
    assert_eq!(rig.cells(), "0,0 2o$2b2o$4b2o!");
    rig.send(Command::Undo);
    assert_eq!(rig.controller.status().population, 0);
}

#[test]
fn a_selection_turns_in_place_and_picks_nothing_up() {
    let mut rig = Rig::new("#CXRLE Pos=14,-9\n4o2bo$o!", Settings::default());
    rig.send(Command::Select(Some(Rect::spanning(at(14, -9), at(17, -8)))));
    for (turn, cells) in [
        (Turn::Clockwise, "15,-10 2o$bo3bo$bo$bo!"),
        (Turn::Anticlockwise, "14,-9 4o2bo$o!"),
        (Turn::LeftRight, "14,-9 4o2bo$3bo!"),
        (Turn::TopBottom, "14,-9 3bo2bo$4o!"),
    ] {
        rig.send(Command::Edit(Edit::Turn(turn)));
        assert_eq!(rig.cells(), cells, "{turn:?}");
    }
    [4, 4].into_iter().for_each(|dx| rig.send(Command::Edit(Edit::Move { dx, dy: 0 })));
    assert_eq!(rig.cells(), "20,-9 o4bo$2b4o!");
}

#[test]
fn an_edit_in_the_past_starts_a_future_that_undo_takes_back() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.finish(advance(1000));
    let future = rig.rle();
    [Command::GoTo(500), Command::StepBack, Command::Toggle(at(-9, -9))]
        .into_iter()
        .for_each(|command| rig.finish(command));
    assert_eq!(rig.controller.status().timeline, [499; 3]);
    rig.finish(Command::Undo);
    assert_eq!(rig.controller.status().timeline, [0, 499, 1000]);
    rig.finish(Command::GoTo(1000));
    assert_eq!(rig.rle(), future);
}

#[test]
fn any_series_of_changes_is_undone_and_redone_exactly() {
    for seed in 0..40 {
        let (mut random, mut rig) = (fastrand::Rng::with_seed(seed), Rig::new(GUN, Settings::default()));
        let (mut states, mut place) = (vec![rig.rle()], 0);
        rig.send(Command::StartAfresh { is_edited: false, is_welcome: false });
        for _ in 0..60 {
            let cell = at(random.i64(-20..40), random.i64(-20..40));
            let command = match random.u8(..14) {
                0..=4 => {
                    let is_undo = random.u8(..3) > 0;
                    rig.finish(if is_undo { Command::Undo } else { Command::Redo });
                    place = if is_undo { place.max(1) - 1 } else { (place + 1).min(states.len() - 1) };
                    assert_eq!(rig.rle(), states[place], "seed {seed}");
                    continue;
                }
                5 | 6 => Command::Toggle(cell),
                7 | 8 => advance(random.u64(1..200)),
                9 => Command::SetRule(random.choice(["B3/S23", "B36/S23", "B3/S23:T90,90"]).unwrap().into()),
                10 => random.choice([Command::Reset, Command::StepBack, Command::Clear]).unwrap(),
                11 => Command::Open(Source::Classic("acorn".into())),
                12 => {
                    rig.send(Command::RaiseGhost(Source::Classic("glider".into())));
                    Command::PlaceGhost(cell)
                }
                _ => {
                    rig.send(Command::Select(Some(Rect::spanning(cell, at(0, 0)))));
                    Command::Edit(
                        random
                            .choice([Edit::Erase, Edit::Fill { seed }, Edit::Turn(Turn::Clockwise)])
                            .unwrap(),
                    )
                }
            };
            rig.finish(command);
            if rig.controller.history.undo.len() > place {
                place += 1;
                states.truncate(place);
                states.push(String::new());
            }
            states[place] = rig.rle();
        }
    }
}

#[test]
fn history_gives_way_to_the_memory_limit_but_keeps_the_last_step() {
    let mut rig = Rig::new(GUN, Settings { memory_mib: 4, ..Settings::default() });
    rig.send(Command::Select(Some(Rect::centred(700, 700))));
    (0..30).for_each(|seed| rig.send(Command::Edit(Edit::Fill { seed })));
    let before = rig.rle();
    [Command::Clear, Command::Undo].into_iter().for_each(|command| rig.finish(command));
    assert_eq!(rig.rle(), before);
    assert!((3..12).contains(&rig.controller.history.undo.len()));
}

#[test]
fn a_change_is_saved_within_two_seconds_even_while_playing() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.send(Command::Play);
    rig.wait(1900);
    let saved =
        rig.controller.outbox.drain(..).find(|(event, _)| matches!(event, Event::Autosave { .. })).unwrap().1;
    let mut later = Rig::new("o!", Settings::default());
    later.controller.handle(Request { id: 0, command: Command::Open(Source::Saved) }, saved);
    assert!(later.generation() > 30);
    later.finish(Command::Reset);
    assert_eq!(later.rle(), Rig::new(GUN, Settings::default()).rle());
}

#[test]
fn the_preview_and_the_lens_agree_with_the_next_generation() {
    for rule in ["B3/S23", "B3/S2-i34q", "B2/S34H", "B03/S23", "B3/S23:T12,9", "B3/S23:P12,9"] {
        let mut rig = Rig::new(
            &crate::Pattern::random(12, 9, 0.4, 1).unwrap().export(Format::Rle).unwrap(),
            Settings::default(),
        );
        rig.send(Command::SetRule(rule.into()));
        let region = Region { origin: at(-10, -10), columns: 20, rows: 20, scale: 1 };
        for _ in 0..2 {
            let universe = &mut rig.controller.universe;
            let mut frame = universe.read_region(-10, -10, 20, 20).unwrap();
            super::why::preview(universe, region, &mut frame);
            let sentences: Vec<String> = (0..400)
                .map(|n| super::why::explain(universe, at(n % 20 - 10, n / 20 - 10)).sentence)
                .collect();
            _ = universe.step();
            let is_inverted = universe.rule().alternates() && universe.generation() % 2 == 1;
            for (n, cell) in universe.read_region(-10, -10, 20, 20).unwrap().into_iter().enumerate() {
                assert_eq!(matches!(frame[n], shade::ALIVE | shade::BORN), cell == 1, "{rule}");
                let lives = ["survives", "is born"].iter().any(|fate| sentences[n].contains(fate));
                assert_eq!(lives, (cell == 1) != is_inverted, "{rule}: {}", sentences[n]);
            }
        }
    }
}

#[test]
fn an_open_stroke_is_saved_and_outlasts_a_change_of_settings() {
    let mut rig = Rig::new("x = 0, y = 0", Settings::default());
    for command in [
        Command::BeginStroke(at(0, 0)),
        Command::Configure(Settings::default()),
        Command::ExtendStroke(at(4, 0)),
    ] {
        rig.send(command);
    }
    rig.wait(1900);
    assert!(rig.events().iter().any(|event| matches!(event, Event::Autosave { summary, .. } if summary.population == 5 && summary.is_edited)));
}

#[test]
fn pause_also_cancels_what_was_waiting_for_a_replay() {
    let mut rig =
        Rig::new("b2o$2o$bo!", Settings { engine: Some(crate::Engine::Tiles), ..Settings::default() });
    rig.finish(advance(1));
    rig.controller.history.timeline.end = 1 << 40;
    for command in [Command::GoTo(1 << 40), Command::Toggle(at(900, 0)), Command::Play, Command::Pause] {
        rig.send(command);
    }
    rig.wait(10);
    assert!(!rig.controller.status().playing && !rig.controller.universe.get(at(900, 0)));
}
