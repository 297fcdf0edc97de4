//! Runs the board in short slices, so that the worker hears the page in between.

use std::time::Duration;

use super::Controller;
use super::pacing::{Pacer, Speedometer, Turn};
use crate::number::with_commas;
use crate::protocol::{Answer, EngineChoice, Event};
use crate::{Budget, Progress, Stop};

const SLICE: Duration = Duration::from_millis(5);
/// How often the picture moves while a frame or a jump is still under way.
const UNFINISHED_FRAME_INTERVAL: Duration = Duration::from_millis(200);
/// Running gets this many times as long as making frames took.
const RUNNING_PER_LOOKING: u32 = 7;

/// An `Advance` that is still to be answered.
pub(super) struct Job {
    id: u32,
    generations: u64,
    left: u64,
    engine: EngineChoice,
    asked: Duration,
}

impl Job {
    /// Its first and last generation, once it has taken long enough to be worth a progress bar.
    pub fn span(&self, generation: u64, now: Duration) -> Option<(u64, u64)> {
        let is_slow = self.left > 0 && now >= self.asked + UNFINISHED_FRAME_INTERVAL;
        is_slow.then(|| (generation - (self.generations - self.left), generation.saturating_add(self.left)))
    }
}

/// When to call [`Controller::work`] again. A command is always a reason to.
#[derive(Debug, PartialEq)]
pub(crate) enum Next {
    Now,
    After(Duration),
    Idle,
}

impl Controller<'_> {
    pub(super) fn play(&mut self) {
        self.halt();
        self.universe.set_engine(self.settings.engine);
        self.pacer = Some(Pacer::new());
    }

    pub(super) fn enqueue(&mut self, id: u32, generations: u64, engine: EngineChoice) {
        if self.jobs.is_empty() {
            self.halt();
            self.next_frame = (self.clock)();
        }
        self.jobs.push_back(Job { id, generations, left: generations, engine, asked: (self.clock)() });
    }

    pub(super) fn halt(&mut self) {
        if self.pacer.take().is_some() || !self.jobs.is_empty() {
            self.offer_frame();
        }
        self.speedometer = Speedometer::default();
        for job in std::mem::take(&mut self.jobs) {
            let message = format!("cancelled at generation {}", with_commas(self.universe.generation()));
            self.reply(job.id, Err(message), Vec::new());
        }
    }

    /// Keeps drawing from starving the engine, given when the frame just made was begun.
    pub(super) fn delay_next_frame(&mut self, begun: Duration) {
        let now = (self.clock)();
        let is_flat_out = self.settings.framerate.is_none() || !self.jobs.is_empty();
        self.next_frame = if is_flat_out { now + (now - begun) * RUNNING_PER_LOOKING } else { now };
    }

    pub fn work(&mut self) -> Next {
        if let Some(job) = self.jobs.pop_front() {
            self.work_on(job);
            return Next::Now;
        }
        let slice_end = (self.clock)() + SLICE;
        while let Some(pacer) = &mut self.pacer {
            let now = (self.clock)();
            if now >= slice_end {
                return Next::Now;
            }
            match pacer.next(&self.settings, now) {
                Turn::Wait(delay) => return Next::After(delay),
                Turn::Run(generations) => self.play_frame(generations, slice_end - now),
            }
        }
        Next::Idle
    }

    fn work_on(&mut self, mut job: Job) {
        self.universe.set_engine(match job.engine {
            EngineChoice::AsInSettings => self.settings.engine,
            EngineChoice::Only(engine) => engine,
        });
        let progress = self.run(job.left, SLICE, false);
        job.left -= progress.generations;
        if progress.stop == Stop::OutOfTime {
            self.jobs.push_front(job);
            return self.offer_frame_after(UNFINISHED_FRAME_INTERVAL);
        }
        self.speedometer = Speedometer::default();
        self.offer_frame();
        let result =
            if progress.stop == Stop::Done { Ok(Answer::Done) } else { Err(self.explain(progress.stop)) };
        self.reply(job.id, result, Vec::new());
    }

    fn play_frame(&mut self, generations: u64, time: Duration) {
        let progress = self.run(generations, time, self.settings.stop_when_settled && !self.known_settled);
        let is_whole = self.pacer.as_mut().is_some_and(|pacer| pacer.ran(progress.generations));
        match progress.stop {
            Stop::Done | Stop::OutOfTime => {
                self.offer_frame_after(if is_whole { Duration::ZERO } else { UNFINISHED_FRAME_INTERVAL });
            }
            stop => {
                self.known_settled = matches!(stop, Stop::Settled(_));
                self.halt();
                self.send_status();
                self.outbox.push((Event::News(self.explain(stop)), Vec::new()));
            }
        }
    }

    fn offer_frame_after(&mut self, delay: Duration) {
        if (self.clock)() >= self.next_frame + delay {
            self.offer_frame();
        }
    }

    fn run(&mut self, generations: u64, time: Duration, watch: bool) -> Progress {
        let (start, budget) = ((self.clock)(), Budget::with_clock(time, self.clock));
        let progress = match watch {
            true => self.universe.advance_until_settled(generations, budget),
            false => self.universe.advance(generations, budget),
        };
        let now = (self.clock)();
        self.time_stepping += now - start;
        self.speedometer.record(progress.generations, now);
        progress
    }

    fn explain(&self, stop: Stop) -> String {
        match stop {
            Stop::Settled(settled) => format!("Settled: {settled}"),
            _ => format!("Stopped at generation {}: {stop}", with_commas(self.universe.generation())),
        }
    }
}
