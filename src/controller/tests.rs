//! The controller, driven by commands and a clock that the test moves.

use std::cell::Cell;
use std::time::Duration;

use super::{Controller, Next};
use crate::protocol::{Command, EngineChoice, Event, Request, Settings};

const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

struct Rig {
    time: &'static Cell<Duration>,
    controller: Controller<'static>,
}

impl Rig {
    fn new(file: &str, settings: Settings) -> Self {
        let time: &'static Cell<Duration> = Box::leak(Box::default());
        let clock = Box::leak(Box::new(|| time.replace(time.get() + Duration::from_micros(20))));
        let mut rig = Self { time, controller: Controller::new(clock) };
        rig.controller.handle(Request { id: 0, command: Command::Open }, file.into());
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
    rig.send(Command::Advance { generations: 1 << 60, engine: EngineChoice::AsInSettings });
    rig.controller.work();
    rig.send(Command::Pause);
    let is_refusal = |event: &Event| matches!(event, Event::Reply { result: Err(message), .. } if message.starts_with("cancelled"));
    assert!(rig.events().iter().any(is_refusal));
    assert_eq!(rig.controller.work(), Next::Idle);
}
