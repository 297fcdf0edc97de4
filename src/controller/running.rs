//! Runs the board in short slices, so that the worker hears the page in between.

use std::time::Duration;

use super::Controller;
use super::pacing::{Pacer, Speedometer, Turn};
use super::travel::Streak;
use crate::number::with_commas;
use crate::protocol::{Answer, EngineChoice, Event};
use crate::{Budget, Progress, Stop};

/// Coming back from the event loop takes half a millisecond on a busy machine, by `scripts/bench overheads`.
pub(super) const SLICE: Duration = Duration::from_millis(12);
/// A jump draws few frames, so it is only Cancel that waits for this.
const JUMP_SLICE: Duration = Duration::from_millis(24);
/// How often the picture moves while a frame or a jump is still under way.
const UNFINISHED_FRAME_INTERVAL: Duration = Duration::from_millis(200);
/// Running gets this many times as long as making frames took.
const RUNNING_PER_LOOKING: u32 = 14;
/// What a frame costs the worker after it is made, at 1280×800.
const SENDING_A_FRAME: Duration = Duration::from_millis(1);
/// In a jump the picture matters less than getting there.
const JUMPING_PER_LOOKING: u32 = 40;

/// A replay that has far to go leaves a checkpoint this far short of its end, for the next Step back.
const FOOTHOLD: u64 = 24;

/// A number of generations to run at full speed.
pub(super) struct Job {
    /// The request to answer. A replay has none.
    id: Option<u32>,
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
        self.jobs.push_back(Job {
            id: Some(id),
            generations,
            left: generations,
            engine,
            asked: (self.clock)(),
        });
    }

    pub(super) fn replay(&mut self, generations: u64) {
        let asked = (self.clock)();
        let legs =
            if generations > 2 * FOOTHOLD { [generations - FOOTHOLD, FOOTHOLD] } else { [generations, 0] };
        let job = |generations| Job {
            id: None,
            generations,
            left: generations,
            engine: EngineChoice::AsInSettings,
            asked,
        };
        self.jobs.extend(legs.into_iter().filter(|&generations| generations > 0).map(job));
        // Most replays are over in a slice for each leg, and then the page never sees the checkpoint.
        self.next_frame = asked;
        for _ in 0..2 {
            self.jobs.pop_front().into_iter().for_each(|job| self.work_on(job));
        }
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.jobs.front().is_some_and(|job| job.id.is_none())
    }

    pub(super) fn is_running(&self) -> bool {
        self.pacer.is_some() || !self.jobs.is_empty()
    }

    /// The generation that the user thinks of as the present: where a replay is heading.
    pub(super) fn destination(&self) -> u64 {
        self.universe.generation()
            + self.jobs.iter().filter(|job| job.id.is_none()).map(|job| job.left).sum::<u64>()
    }

    pub(super) fn halt(&mut self) {
        if self.pacer.take().is_some() || !self.jobs.is_empty() {
            self.offer_frame();
        }
        self.speedometer = Speedometer::default();
        self.streak.take_if(|streak| *streak == Streak::Running);
        for id in std::mem::take(&mut self.jobs).into_iter().filter_map(|job| job.id) {
            let message = format!("cancelled at generation {}", with_commas(self.universe.generation()));
            self.reply(id, Err(message), Vec::new());
        }
    }

    /// Keeps drawing from starving the engine, given when the frame just made was begun.
    pub(super) fn delay_next_frame(&mut self, begun: Duration) {
        let now = (self.clock)();
        let ratio = match self.settings.framerate {
            _ if !self.jobs.is_empty() => JUMPING_PER_LOOKING,
            None => RUNNING_PER_LOOKING,
            Some(_) => 0,
        };
        self.next_frame = now + (now - begun + SENDING_A_FRAME) * ratio;
    }

    pub fn work(&mut self) -> Next {
        while !self.is_replaying()
            && let Some((request, bytes)) = self.deferred.pop_front()
        {
            self.carry_out(request, bytes);
        }
        let next = if self.stroke.is_some() { Next::Idle } else { self.run_a_slice() };
        let next = if self.work_on_inquiry() | self.work_on_graph() { Next::Now } else { next };
        match (next, if self.is_replaying() { None } else { self.save_if_due() }) {
            (Next::Idle, Some(wait)) => Next::After(wait),
            (Next::After(delay), Some(wait)) => Next::After(delay.min(wait)),
            (next, _) => next,
        }
    }

    fn run_a_slice(&mut self) -> Next {
        // A slice of a jump and a stage of a save together would keep Cancel waiting.
        let is_saving = self.packing.is_some() && !self.jobs.is_empty() && !self.is_replaying();
        if is_saving || self.work_on_copy() {
            return Next::Now;
        }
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
        let progress = self.run(job.left, JUMP_SLICE, false, job.id.is_none());
        job.left -= progress.generations;
        if progress.stop == Stop::OutOfTime {
            self.jobs.push_front(job);
            return self.offer_frame_after(UNFINISHED_FRAME_INTERVAL);
        }
        self.speedometer = Speedometer::default();
        self.offer_frame();
        self.streak.take_if(|streak| *streak == Streak::Running);
        let result =
            if progress.stop == Stop::Done { Ok(Answer::Done) } else { Err(self.explain(progress.stop)) };
        match (job.id, result) {
            (Some(id), result) => self.reply(id, result, Vec::new()),
            (None, Ok(_)) if self.is_replaying() => _ = self.present(),
            (None, Ok(_)) => self.send_status(),
            (None, Err(reason)) => {
                self.halt();
                self.tell(Event::News(reason));
            }
        }
    }

    fn play_frame(&mut self, generations: u64, time: Duration) {
        let progress =
            self.run(generations, time, self.settings.stop_when_settled && !self.known_settled, false);
        let is_whole = self.pacer.as_mut().is_some_and(|pacer| pacer.ran(progress.generations));
        match progress.stop {
            Stop::Done | Stop::OutOfTime => {
                self.offer_frame_after(if is_whole { Duration::ZERO } else { UNFINISHED_FRAME_INTERVAL });
            }
            stop => {
                self.known_settled = matches!(stop, Stop::Settled(_));
                self.halt();
                self.send_status();
                self.tell(Event::News(self.explain(stop)));
            }
        }
    }

    fn offer_frame_after(&mut self, delay: Duration) {
        if (self.clock)() >= self.next_frame + delay {
            self.offer_frame();
        }
    }

    fn run(&mut self, generations: u64, time: Duration, watch: bool, is_replay: bool) -> Progress {
        self.before_running();
        let (start, budget) = ((self.clock)(), Budget::with_clock(time, self.clock));
        let progress = match watch {
            true => self.universe.advance_until_settled(generations, budget),
            false => self.universe.advance(generations, budget),
        };
        let now = (self.clock)();
        self.time_stepping += now - start;
        self.speedometer.record(progress.generations, now);
        self.after_running(progress.generations, now - start, is_replay);
        progress
    }

    fn explain(&self, stop: Stop) -> String {
        match stop {
            Stop::Settled(settled) => format!("Settled: {settled}"),
            _ => format!("Stopped at generation {}: {stop}", with_commas(self.universe.generation())),
        }
    }
}
