//! The worker's mind: carries out commands and decides when to run. It is handed the clock and
//! leaves its words in an outbox, so it needs no browser.

mod pacing;
mod running;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::protocol::{Answer, Command, EngineChoice, Event, Region, Request, Settings, Stats, Status};
use crate::rule::Grid;
use crate::{Pattern, Rule, Universe};
use pacing::{Pacer, Speedometer};
use running::Job;
pub(crate) use running::Next;

/// An event and the bytes that go with it.
pub(crate) type Outgoing = (Event, Vec<u8>);

pub(crate) struct Controller<'a> {
    clock: &'a dyn Fn() -> Duration,
    universe: Universe,
    settings: Settings,
    /// Present while playing.
    pacer: Option<Pacer>,
    jobs: VecDeque<Job>,
    speedometer: Speedometer,
    time_stepping: Duration,
    /// Once the user has been told that the board has settled, Play just plays.
    known_settled: bool,
    /// Whether the page knows that its frame is out of date.
    page_is_told: bool,
    /// While running, no new frame is offered before this.
    next_frame: Duration,
    last_status: Status,
    pub outbox: Vec<Outgoing>,
}

impl<'a> Controller<'a> {
    pub fn new(clock: &'a dyn Fn() -> Duration) -> Self {
        Self {
            clock,
            universe: Universe::default(),
            settings: Settings::default(),
            pacer: None,
            jobs: VecDeque::new(),
            speedometer: Speedometer::default(),
            time_stepping: Duration::ZERO,
            known_settled: false,
            page_is_told: false,
            next_frame: Duration::ZERO,
            last_status: Status::default(),
            outbox: vec![(Event::Ready, Vec::new())],
        }
    }

    pub fn handle(&mut self, Request { id, command }: Request, mut bytes: Vec<u8>) {
        match self.execute(id, command, &mut bytes).transpose() {
            Some(Ok(answer)) => self.reply(id, Ok(answer), bytes),
            Some(Err(error)) => self.reply(id, Err(error.to_string()), Vec::new()),
            None => self.send_status(),
        }
    }

    /// `bytes` come in with the request and go out with the answer. `None` means it is answered later.
    fn execute(&mut self, id: u32, command: Command, bytes: &mut Vec<u8>) -> Result<Option<Answer>> {
        let input = std::mem::take(bytes);
        match command {
            Command::Open => {
                self.replace(&Pattern::parse(input)?)?;
                return Ok(Some(self.stats()));
            }
            Command::Random(soup) => {
                let pattern = Pattern::random(soup.width, soup.height, soup.density, soup.seed)?;
                let was_playing = self.pacer.is_some();
                let torus = Grid { wraps: true, width: soup.width as u32, height: soup.height as u32 };
                let rule = *self.universe.rule();
                self.replace(&pattern.with_rule(Rule {
                    grid: soup.wrap.map_or(rule.grid, |wrap| wrap.then_some(torus)),
                    ..rule
                }))?;
                self.pacer = was_playing.then(Pacer::new);
                return Ok(Some(self.stats()));
            }
            Command::Clear => self.replace(&Pattern::default().with_rule(*self.universe.rule()))?,
            Command::SetRule(rule) => {
                let rule = rule.parse()?;
                if self.universe.set_rule(rule).is_err() {
                    self.replace(&self.universe.to_pattern().with_rule(rule))?;
                }
                self.edited();
            }
            Command::Toggle(cell) => {
                self.universe.set(cell, !self.universe.get(cell))?;
                self.edited();
            }
            Command::Play => self.play(),
            Command::Pause => self.halt(),
            Command::Advance { generations, engine } => {
                self.enqueue(id, generations, engine);
                return Ok(None);
            }
            Command::GoTo(generation) => {
                self.halt();
                let generations = generation.checked_sub(self.universe.generation());
                self.enqueue(
                    id,
                    generations.ok_or_else(|| Error::new("that generation is in the past"))?,
                    EngineChoice::AsInSettings,
                );
                return Ok(None);
            }
            Command::Configure(settings) => {
                let is_new_engine = settings.engine != self.settings.engine;
                self.configure(settings);
                if is_new_engine && self.pacer.is_none() && self.jobs.is_empty() {
                    // A run of no generations hands the pattern over.
                    self.enqueue(id, 0, EngineChoice::AsInSettings);
                    return Ok(None);
                }
            }
            Command::Look(region) => *bytes = self.look(region)?,
            Command::Stats => return Ok(Some(self.stats())),
            Command::Export { format } => {
                let (format, pattern) = (format.parse()?, self.universe.to_pattern());
                *bytes = pattern.export(format)?.into_bytes();
                return Ok(Some(pattern.export_warning(format).map_or(Answer::Done, Answer::Warning)));
            }
        }
        Ok(Some(Answer::Done))
    }

    fn configure(&mut self, settings: Settings) {
        if let Some(pacer) = &mut self.pacer
            && settings.generations_per_frame != self.settings.generations_per_frame
        {
            pacer.forgive();
        }
        self.known_settled &= settings.stop_when_settled;
        self.settings = settings;
        self.universe.set_memory_limit((settings.memory_mib as usize).saturating_mul(1 << 20));
        self.universe.set_engine(settings.engine);
    }

    fn replace(&mut self, pattern: &Pattern) -> Result<()> {
        self.universe.set_engine(self.settings.engine);
        self.universe.load(pattern)?;
        self.halt();
        self.time_stepping = Duration::ZERO;
        self.outbox.push((Event::Notes(self.universe.notes().abridged()), Vec::new()));
        self.outbox.extend(pattern.warnings().map(|warning| (Event::News(warning.into()), Vec::new())));
        self.edited();
        Ok(())
    }

    fn edited(&mut self) {
        self.known_settled = false;
        self.offer_frame();
    }

    fn offer_frame(&mut self) {
        if !std::mem::replace(&mut self.page_is_told, true) {
            self.outbox.push((Event::Changed, Vec::new()));
        }
    }

    fn look(&mut self, region: Region) -> Result<Vec<u8>> {
        let start = (self.clock)();
        let read =
            if region.holds_counts() { Universe::read_region_scale } else { Universe::read_region_density };
        let frame =
            read(&self.universe, region.origin.x, region.origin.y, region.columns, region.rows, region.scale);
        self.page_is_told = false;
        self.delay_next_frame(start);
        frame
    }

    fn status(&self) -> Status {
        Status {
            generation: self.universe.generation(),
            population: self.universe.population(),
            rule: self.universe.rule().to_string(),
            playing: self.pacer.is_some(),
            speed: self.speedometer.speed,
            engine: self.universe.engine(),
            jump: self.jobs.front().and_then(|job| job.span(self.universe.generation(), (self.clock)())),
            envelope: self.settings.follow.then(|| self.universe.envelope()).flatten(),
        }
    }

    fn stats(&self) -> Answer {
        let (envelope, seconds) = (self.universe.envelope(), self.time_stepping.as_secs_f64());
        Answer::Stats(Stats { status: self.status(), envelope, seconds })
    }

    fn send_status(&mut self) {
        let status = self.status();
        if status != self.last_status {
            self.last_status = status.clone();
            self.outbox.push((Event::Status(status), Vec::new()));
        }
    }

    /// The status goes first, so that the page is up to date by the time a caller hears back.
    fn reply(&mut self, id: u32, result: std::result::Result<Answer, String>, bytes: Vec<u8>) {
        self.send_status();
        self.outbox.push((Event::Reply { id, result }, bytes));
    }
}
