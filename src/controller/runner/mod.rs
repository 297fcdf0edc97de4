//! Plays, jumps and moves along the timeline, in short slices, so that the worker hears the page in between.

mod pacing;
mod replay;

use std::collections::VecDeque;
use std::time::Duration;

use super::document::{Document, Running};
use super::outbox::Outbox;
use super::{Clock, Next, SLICE};
use crate::error::{Error, Result};
use crate::number::with_commas;
use crate::protocol::{Answer, BoardId, Course, EngineChoice, Failure, Jump, Report, Revised, Settings};
use crate::{Progress, Stop};
use pacing::{Pace, Pacer, Speedometer};
use replay::Replay;

/// A jump draws few frames, so it is only Cancel that waits for this.
const JUMP_SLICE: Duration = Duration::from_millis(24);
/// A jump that takes longer is worth a progress bar.
const SLOW_JUMP: Duration = Duration::from_millis(200);

pub(super) struct Runner<'a> {
    clock: Clock<'a>,
    task: Task,
    /// When the task began.
    began: Duration,
    speedometer: Speedometer,
    time_stepping: Duration,
    /// Where on which timeline the user was told that the board has settled. From there, Play just plays.
    settled_at: Option<Revised<u64>>,
    /// The generation of a board at which playing is held.
    limit: Option<(BoardId, u64)>,
    is_held: bool,
}

enum Task {
    Rest,
    Play(Pacer),
    /// At least one, to be run in order.
    Jump(VecDeque<Job>),
    Replay(Box<Replay>),
}

/// A request to run a number of generations at full speed.
struct Job {
    id: u32,
    generations: u64,
    left: u64,
    engine: EngineChoice,
}

/// What the runner is doing, as far as it matters to drawing and saving.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    Resting,
    Playing { is_mid_frame: bool },
    Jumping { since: Duration },
    Replaying { since: Duration },
}

impl<'a> Runner<'a> {
    pub fn new(clock: Clock<'a>) -> Self {
        Self {
            clock,
            task: Task::Rest,
            began: Duration::ZERO,
            speedometer: Speedometer::default(),
            time_stepping: Duration::ZERO,
            settled_at: None,
            limit: None,
            is_held: false,
        }
    }

    pub fn activity(&self) -> Activity {
        match &self.task {
            Task::Rest => Activity::Resting,
            Task::Play(pacer) => Activity::Playing { is_mid_frame: pacer.is_mid_frame() && !self.is_held },
            Task::Jump(_) => Activity::Jumping { since: self.began },
            Task::Replay(_) => Activity::Replaying { since: self.began },
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.task, Task::Play(_))
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self.task, Task::Replay(_))
    }

    pub fn speed(&self) -> Option<f64> {
        self.speedometer.speed()
    }

    pub fn time_stepping(&self) -> Duration {
        self.time_stepping
    }

    /// The generation that the user takes for the present: where a replay is heading.
    pub fn destination(&self, document: &Document) -> u64 {
        match &self.task {
            Task::Replay(replay) => replay.target(),
            _ => document.generation(),
        }
    }

    /// The jump or replay under way, once it has taken a while.
    pub fn slow_jump(&self, generation: u64) -> Option<Jump> {
        let jump = match &self.task {
            Task::Replay(replay) => replay.progress(generation),
            Task::Jump(jobs) => jobs.front().filter(|job| job.left > 0).map(|job| Jump {
                target: generation.saturating_add(job.left),
                progress: 1.0 - job.left as f64 / job.generations as f64,
            })?,
            Task::Rest | Task::Play(_) => return None,
        };
        ((self.clock)() >= self.began + SLOW_JUMP).then_some(jump)
    }

    pub fn reconfigure(&mut self, before: &Settings, after: &Settings) {
        if let Task::Play(pacer) = &mut self.task
            && before.generations_per_frame != after.generations_per_frame
        {
            pacer.abandon_frame();
        }
        if !after.stop_when_settled {
            self.settled_at = None;
        }
    }

    pub fn play(&mut self, document: &mut Document, outbox: &mut Outbox) {
        self.switch_to(Task::Play(Pacer::new()), document, outbox);
    }

    /// A rewind is part of the same run, so a loop does not fill the history.
    pub fn set_course(&mut self, course: Course, document: &mut Document) -> Result<()> {
        self.limit = course.limit;
        self.is_held = false;
        if course.rewinds && self.is_playing() && self.limit_on(document).is_some() {
            document.load_checkpoint_for(document.first_generation())?;
        }
        Ok(())
    }

    /// Undo may have brought another board since the page set it.
    fn limit_on(&self, document: &Document) -> Option<u64> {
        self.limit.filter(|&(board, _)| board == document.board()).map(|(_, generation)| generation)
    }

    /// Answers the request when the generations have run, after any that are already waiting.
    pub fn jump(
        &mut self,
        id: u32,
        generations: u64,
        engine: EngineChoice,
        document: &mut Document,
        outbox: &mut Outbox,
    ) {
        let job = Job { id, generations, left: generations, engine };
        match &mut self.task {
            Task::Jump(jobs) => jobs.push_back(job),
            _ => _ = self.switch_to(Task::Jump([job].into()), document, outbox),
        }
    }

    /// Goes to a generation on the timeline at the user's wish.
    pub fn seek(&mut self, generation: u64, document: &mut Document, outbox: &mut Outbox) -> Result<()> {
        let first = document.first_generation();
        if generation < first {
            let first = with_commas(first);
            return Err(Error::invalid(format!(
                "the timeline starts at the last edit, in generation {first}"
            )));
        }
        let from = self.destination(document);
        self.travel(generation, document, outbox)?;
        if generation != from {
            document.record_seek(from);
        }
        Ok(())
    }

    /// Goes to a generation on the timeline, and leaves history to the caller.
    pub fn travel(&mut self, generation: u64, document: &mut Document, outbox: &mut Outbox) -> Result<()> {
        let earlier = match self.switch_to(Task::Rest, document, outbox) {
            Task::Replay(replay) => Some(*replay),
            _ => None,
        };
        if let Some(replay) = Replay::begin(document, generation, earlier)? {
            self.task = Task::Replay(Box::new(replay));
            // Most replays are over in a slice, and then the page never sees the checkpoint.
            self.work_on_replay(document, outbox);
        }
        Ok(())
    }

    /// Stops playing and cancels any jump. A replay goes back to where it started.
    pub fn stop(&mut self, document: &mut Document, outbox: &mut Outbox) -> Result<()> {
        match self.switch_to(Task::Rest, document, outbox) {
            Task::Replay(replay) => replay.cancel(document),
            _ => Ok(()),
        }
    }

    /// For when another board has been opened.
    pub fn reset_stopwatch(&mut self) {
        self.time_stepping = Duration::ZERO;
    }

    /// Gives back the task that it interrupts, whose requests it has answered.
    fn switch_to(&mut self, task: Task, document: &mut Document, outbox: &mut Outbox) -> Task {
        let interrupted = std::mem::replace(&mut self.task, task);
        if let Task::Jump(jobs) = &interrupted {
            for job in jobs {
                outbox.reply(job.id, Err(Failure::Cancelled { generation: document.generation() }));
            }
        }
        self.began = (self.clock)();
        self.is_held = false;
        self.speedometer = Speedometer::default();
        document.end_run();
        interrupted
    }

    pub fn work(&mut self, document: &mut Document, settings: &Settings, outbox: &mut Outbox) -> Next {
        match self.task {
            Task::Rest => return Next::Idle,
            Task::Play(_) => return self.work_on_play(document, settings, outbox),
            Task::Jump(_) => self.work_on_jump(document, settings, outbox),
            Task::Replay(_) => self.work_on_replay(document, outbox),
        }
        Next::Now
    }

    fn work_on_play(&mut self, document: &mut Document, settings: &Settings, outbox: &mut Outbox) -> Next {
        let slice_end = (self.clock)() + SLICE;
        if let Task::Play(pacer) = &mut self.task {
            pacer.begin_slice();
        }
        let limit = self.limit_on(document);
        while let Task::Play(pacer) = &mut self.task {
            let now = (self.clock)();
            if now >= slice_end {
                return Next::Now;
            }
            let allowed = limit.map_or(u64::MAX, |limit| limit.saturating_sub(document.generation()));
            match pacer.next(settings, now, allowed) {
                Pace::Wait(delay) => return Next::After(delay),
                Pace::Hold => {
                    self.is_held = true;
                    return Next::Idle;
                }
                Pace::Run(generations) => {
                    self.play_frame(generations, slice_end - now, document, settings, outbox)
                }
            }
        }
        Next::Idle
    }

    fn play_frame(
        &mut self,
        generations: u64,
        time: Duration,
        document: &mut Document,
        settings: &Settings,
        outbox: &mut Outbox,
    ) {
        let timeline = document.timeline_revision();
        let settled_at = self.settled_at.as_ref().and_then(|at| at.current(timeline));
        let is_known_settled = settled_at.is_some_and(|&at| at <= document.generation());
        let until_settled = settings.stop_when_settled && !is_known_settled;
        let progress =
            self.run(document, generations, time, Running { engine: settings.engine, until_settled });
        if let Task::Play(pacer) = &mut self.task {
            pacer.ran(progress.generations);
        }
        let report = match progress.stop {
            Stop::Done | Stop::OutOfTime => return,
            Stop::Settled(settled) => {
                self.settled_at = Some(Revised::new(timeline, document.generation()));
                Report::News(format!("Settled: {settled}"))
            }
            stop => Report::Stopped(stop.error_at(document.generation())),
        };
        self.switch_to(Task::Rest, document, outbox);
        outbox.tell(report);
    }

    fn work_on_jump(&mut self, document: &mut Document, settings: &Settings, outbox: &mut Outbox) {
        let Task::Jump(mut jobs) = std::mem::replace(&mut self.task, Task::Rest) else { return };
        let Some(mut job) = jobs.pop_front() else { return };
        let engine = match job.engine {
            EngineChoice::AsInSettings => settings.engine,
            EngineChoice::Only(engine) => engine,
        };
        let progress = self.run(document, job.left, JUMP_SLICE, Running { engine, until_settled: false });
        job.left -= progress.generations;
        match progress.stop {
            Stop::OutOfTime => jobs.push_front(job),
            Stop::Done => outbox.reply(job.id, Ok(Answer::Done)),
            stop => outbox.reply(job.id, Err(stop.error_at(document.generation()).into())),
        }
        if progress.stop != Stop::OutOfTime {
            self.speedometer = Speedometer::default();
            document.end_run();
        }
        if !jobs.is_empty() {
            self.task = Task::Jump(jobs);
        }
    }

    fn work_on_replay(&mut self, document: &mut Document, outbox: &mut Outbox) {
        let Task::Replay(replay) = &mut self.task else { return };
        match replay.resume(document, JUMP_SLICE) {
            Stop::OutOfTime => {}
            Stop::Done => self.task = Task::Rest,
            stop => {
                let reason = stop.error("could not get to", replay.target());
                let reason = self.stop(document, outbox).err().unwrap_or(reason);
                outbox.tell(Report::Stopped(reason));
            }
        }
    }

    fn run(&mut self, document: &mut Document, generations: u64, time: Duration, how: Running) -> Progress {
        document.start_timeline();
        let start = (self.clock)();
        let progress = document.run(generations, time, how);
        let now = (self.clock)();
        self.time_stepping += now - start;
        self.speedometer.record(progress.generations, now);
        progress
    }
}
