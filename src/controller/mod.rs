//! The worker's mind: carries out commands and decides when to run. It is handed the clock and
//! leaves its words in an outbox, so it needs no browser.

mod ages;
mod checkpoints;
mod commands;
mod graph;
mod history;
mod inquiry;
mod look;
mod pacing;
mod picture;
mod running;
mod saving;
mod selection;
mod stroke;
#[cfg(test)]
mod tests;
mod travel;
mod why;

use std::collections::VecDeque;
use std::time::Duration;

use crate::pattern::Cells;
use crate::protocol::{Answer, Command, Editing, Event, Request, Settings, Status};
use crate::{Pattern, Rect, Universe};
use history::History;
use pacing::{Pacer, Speedometer};
use running::Job;
pub(crate) use running::Next;

pub(crate) struct Controller<'a> {
    clock: &'a dyn Fn() -> Duration,
    universe: Universe,
    settings: Settings,
    /// Events, and the bytes that go with them.
    pub outbox: Vec<(Event, Vec<u8>)>,
    /// Requests that are waiting for a replay to arrive.
    deferred: VecDeque<(Request, Vec<u8>)>,
    last_status: Status,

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

    history: History,
    streak: Option<travel::Streak>,
    /// The board as a pattern, until it changes.
    copy: Option<Pattern>,
    copying: checkpoints::Copying,

    stroke: Option<stroke::Stroke>,
    selection: Option<Rect>,
    lifted: Option<selection::Lifted>,
    clipboard: Option<Pattern>,
    /// A paste that is still to be placed: as it has been turned, with its envelope, and as it came.
    ghost: Option<(Cells, Rect)>,
    ghost_source: Option<Pattern>,

    /// Counts the boards opened in this visit.
    board_number: u32,
    is_edited: bool,
    is_welcome: bool,
    unsaved_since: Option<Duration>,
    packing: Option<saving::Packing>,
    saving_time: Duration,

    inquiries: VecDeque<inquiry::Inquiry>,
    /// Present while the graph is open, and while the colouring needs them.
    grapher: Option<Box<graph::Grapher>>,
    ages: Option<ages::Ages>,
}

impl<'a> Controller<'a> {
    pub fn new(clock: &'a dyn Fn() -> Duration) -> Self {
        Self {
            clock,
            universe: Universe::default(),
            settings: Settings::default(),
            outbox: vec![(Event::Ready, Vec::new())],
            deferred: VecDeque::new(),
            last_status: Status::default(),
            pacer: None,
            jobs: VecDeque::new(),
            speedometer: Speedometer::default(),
            time_stepping: Duration::ZERO,
            known_settled: false,
            page_is_told: false,
            next_frame: Duration::ZERO,
            history: History::default(),
            streak: None,
            copy: None,
            copying: checkpoints::Copying::default(),
            stroke: None,
            selection: None,
            lifted: None,
            clipboard: None,
            ghost: None,
            ghost_source: None,
            board_number: 0,
            is_edited: false,
            is_welcome: false,
            unsaved_since: None,
            packing: None,
            saving_time: Duration::ZERO,
            inquiries: VecDeque::new(),
            grapher: None,
            ages: None,
        }
    }

    pub fn handle(&mut self, request: Request, bytes: Vec<u8>) {
        // A replay passes through generations that the user never asked for; nothing else may see them.
        let can_redirect_replay = match request.command {
            Command::GoTo(generation) => generation <= self.last_generation(),
            Command::StepBack | Command::Reset | Command::Undo | Command::Redo => true,
            _ => false,
        };
        let must_wait = !matches!(request.command, Command::Pause | Command::Look { .. })
            && (!self.deferred.is_empty() || self.is_replaying() && !can_redirect_replay);
        if must_wait { self.deferred.push_back((request, bytes)) } else { self.carry_out(request, bytes) }
    }

    fn carry_out(&mut self, Request { id, command }: Request, mut bytes: Vec<u8>) {
        if !command.is_passive() && !matches!(command, Command::ExtendStroke(_) | Command::CancelStroke) {
            self.end_stroke();
        }
        match self.execute(id, command, &mut bytes).transpose() {
            Some(Ok(answer)) => self.reply(id, Ok(answer), bytes),
            Some(Err(error)) => self.reply(id, Err(error.to_string()), Vec::new()),
            None => self.send_status(),
        }
    }

    /// They were meant for a generation that will now not be reached.
    fn cancel_deferred(&mut self) {
        for (request, bytes) in std::mem::take(&mut self.deferred) {
            if request.command.is_passive() {
                self.deferred.push_back((request, bytes))
            } else {
                self.reply(request.id, Err("cancelled".into()), Vec::new())
            }
        }
    }

    /// To be called after any change to the board but a run.
    fn changed(&mut self) {
        (self.copy, self.lifted, self.known_settled) = (None, None, false);
        self.drop_inquiry(false);
        self.needs_saving();
        self.offer_frame();
    }

    fn offer_frame(&mut self) {
        if !std::mem::replace(&mut self.page_is_told, true) {
            self.tell(Event::Changed);
        }
    }

    fn tell(&mut self, event: Event) {
        self.outbox.push((event, Vec::new()));
    }

    fn status(&self) -> Status {
        let (first, generation) = (self.first_generation(), self.universe.generation());
        Status {
            generation,
            population: self.universe.population(),
            rule: self.universe.rule().to_string(),
            playing: self.pacer.is_some(),
            speed: self.speedometer.speed,
            engine: self.universe.engine(),
            jump: self.jobs.front().and_then(|job| job.span(generation, (self.clock)())),
            envelope: self.settings.follow.then(|| self.universe.envelope()).flatten(),
            timeline: [first, self.destination(), self.last_generation()],
            board: self.board_number,
            is_welcome: self.is_welcome && self.clipboard.is_none(),
            editing: Editing {
                can_undo: !self.history.undo.is_empty(),
                can_redo: !self.history.redo.is_empty(),
                can_rewind: self.destination() > first,
                selection: self.selection,
                ghost: self.ghost.as_ref().map(|&(_, area)| area),
            },
        }
    }

    fn send_status(&mut self) {
        let status = self.status();
        if status != self.last_status {
            self.last_status = status.clone();
            self.tell(Event::Status(status.into()));
        }
    }

    /// The status goes first, so that the page is up to date by the time a caller hears back.
    fn reply(&mut self, id: u32, result: Result<Answer, String>, bytes: Vec<u8>) {
        self.send_status();
        self.outbox.push((Event::Reply { id, result }, bytes));
    }
}
