//! The worker's half of the app. It is handed a clock and requests, and gives back reports, so it needs
//! no browser.
//!
//! Each part owns its state. The controller only routes requests to them (`routing`), changes boards
//! (`opening`) and rules (`crossing`), and gives each its turn:
//!
//! - `document`: the board, its revision, the timeline and the undo history
//! - `runner`: playing, jumping and replaying
//! - `editor`: strokes, the selection, the clipboard and the ghost
//! - `forecaster`: what the board would become with the ghost
//! - `inbox`: files as they arrive, and the rule files among them
//! - `saver`: snapshots for the page to store
//! - `analyst`: identities, the census and the graph
//! - `filmer`: pictures and animations to download
//! - `frames`: what the page draws

mod analyst;
mod crossing;
mod document;
mod editor;
mod filmer;
mod forecaster;
mod frames;
mod inbox;
mod opening;
mod outbox;
pub(crate) mod picture;
mod routing;
mod rule_files;
mod runner;
mod saver;
mod selection;
mod side_board;
mod sources;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::pattern::Notes;
use crate::protocol::{Appearance, Command, Editing, Report, Request, RuleInfo, Settings, Status, Timeline};
use crate::render::video::StartEncoder;
use crate::rule::Rule;
use analyst::Analyst;
use document::{Direction, Document};
use editor::{Editor, Ghost, Pen};
use filmer::Filmer;
use forecaster::Forecaster;
use frames::Frames;
use inbox::Inbox;
use outbox::Outbox;
use runner::{Activity, Runner};
use saver::Saver;

type Clock<'a> = &'a dyn Fn() -> Duration;

/// Coming back from the event loop takes half a millisecond on a busy machine, by `scripts/bench overheads`.
const SLICE: Duration = Duration::from_millis(12);

/// When to call [`Controller::work`] again, the soonest first. A request is always a reason to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Next {
    Now,
    After(Duration),
    Idle,
}

pub(crate) struct Controller<'a> {
    clock: Clock<'a>,
    settings: Settings,
    document: Document<'a>,
    runner: Runner<'a>,
    pen: Pen<'a>,
    editor: Editor,
    forecaster: Forecaster<'a>,
    inbox: Inbox,
    saver: Saver<'a>,
    analyst: Analyst<'a>,
    filmer: Filmer<'a>,
    frames: Frames<'a>,
    /// Requests that are waiting for a replay to arrive.
    deferred: VecDeque<(Request, Vec<u8>)>,
    /// What the parts have said, which goes out after the status that it belongs with.
    outbox: Outbox,
    published: Published,
}

/// What the page has been told, or is about to be.
#[derive(Default)]
struct Published {
    reports: Vec<(Report, Vec<u8>)>,
    status: Status,
    notes: Arc<Notes>,
    /// Without its grid.
    rule: Rule,
}

impl<'a> Controller<'a> {
    pub fn new(clock: Clock<'a>) -> Self {
        Self {
            clock,
            settings: Settings::default(),
            document: Document::new(clock),
            runner: Runner::new(clock),
            pen: Pen::new(clock),
            editor: Editor::default(),
            forecaster: Forecaster::new(clock),
            inbox: Inbox::default(),
            saver: Saver::new(clock),
            analyst: Analyst::new(clock),
            filmer: Filmer::new(clock),
            frames: Frames::new(clock),
            deferred: VecDeque::new(),
            outbox: Outbox::default(),
            published: Published { reports: vec![(Report::Ready, Vec::new())], ..Published::default() },
        }
    }

    /// Without one, video is refused.
    pub fn with_video_encoder(mut self, start: StartEncoder) -> Self {
        self.filmer.start_encoder = Some(start);
        self
    }

    pub fn handle(&mut self, request: Request, bytes: Vec<u8>) {
        if self.must_wait(&request.command) {
            self.deferred.push_back((request, bytes));
        } else {
            self.carry_out(request, bytes);
            self.publish();
        }
    }

    /// A replay passes through generations that the user never asked for, and nothing may act on those.
    fn must_wait(&self, command: &Command) -> bool {
        let can_redirect_replay = match command {
            Command::Pause
            | Command::Look(_)
            | Command::Flush
            | Command::Resave
            | Command::Configure(_)
            | Command::SetStyle(..)
            | Command::SetCourse(_)
            | Command::ShowGraph(_)
            | Command::CancelFilm
            | Command::ListClassics
            | Command::ExportWhole { is_saved: true } => return false,
            Command::GoTo(generation) => *generation <= self.last_generation(),
            Command::StepBack | Command::Reset | Command::Undo | Command::Redo => true,
            Command::Open { .. } | Command::Attach(_) | Command::OpenFiles { .. } => true,
            Command::OpenAside { .. } | Command::ReturnFromAside { .. } => true,
            _ => false,
        };
        !self.deferred.is_empty() || self.runner.is_replaying() && !can_redirect_replay
    }

    /// Does a slice of whatever is under way.
    pub fn work(&mut self) -> Next {
        while !self.runner.is_replaying()
            && let Some((request, bytes)) = self.deferred.pop_front()
        {
            self.carry_out(request, bytes);
            self.publish();
        }
        let Self { document, runner, saver, outbox, .. } = self;
        let running = if document.has_draft() {
            Next::Idle
        } else if document.work_on_copy() || saver.holds_up(document, runner.activity()) {
            Next::Now
        } else {
            runner.work(document, &self.settings, outbox)
        };
        // An answer should not wait for the work that follows.
        let has_answered = !outbox.is_empty();
        let next =
            if has_answered { Next::Now } else { running.min(self.forecast()).min(self.work_on_the_side()) };
        self.publish();
        next
    }

    fn forecast(&mut self) -> Next {
        if !self.forecaster.is_needed(&self.editor) {
            return Next::Idle;
        }
        let is_at_rest = self.runner.activity() == Activity::Resting;
        self.forecaster.work(&mut self.document, &self.editor, is_at_rest, &mut self.outbox)
    }

    fn work_on_the_side(&mut self) -> Next {
        let activity = self.runner.activity();
        let analysing =
            self.analyst.work(&mut self.document, activity != Activity::Resting, &mut self.outbox);
        let saving = self.saver.work(&mut self.document, activity, &mut self.outbox);
        let filming = self.filmer.work(&mut self.outbox);
        analysing.min(saving).min(filming).min(self.frames.work(&self.document))
    }

    pub fn take_reports(&mut self) -> Vec<(Report, Vec<u8>)> {
        std::mem::take(&mut self.published.reports)
    }

    /// The status goes first, so that the page is up to date by the time that it hears anything else.
    /// While the board runs, it goes only with something else, which is usually a frame.
    fn publish(&mut self) {
        let activity = self.runner.activity();
        let has_become_slow = self.published.status.jump.is_none()
            && self.runner.slow_jump(self.document.generation()).is_some();
        if !self.outbox.is_empty()
            || activity == Activity::Resting
            || has_become_slow
            || self.runner.is_held()
        {
            self.publish_status();
        }
        if self.frames.should_announce(&self.document, activity) {
            self.outbox.tell(Report::Changed);
        }
        self.published.reports.append(&mut self.outbox.take());
    }

    fn publish_status(&mut self) {
        let status = self.status();
        let published = &mut self.published;
        if status != published.status {
            published.status = status.clone();
            published.reports.push((Report::Status(status.into()), Vec::new()));
        }
        let rule = Rule { grid: None, ..*self.document.universe().rule() };
        if std::mem::replace(&mut published.rule, rule) != rule {
            published.reports.push((Report::Appearance(Appearance::of(&rule)), Vec::new()));
        }
        let notes = self.document.universe().notes();
        if !Arc::ptr_eq(notes, &published.notes) {
            published.notes = notes.clone();
            published.reports.push((Report::Notes(notes.abridged()), Vec::new()));
        }
    }

    fn last_generation(&self) -> u64 {
        self.document.last_generation().max(self.runner.destination(&self.document))
    }

    fn status(&self) -> Status {
        let document = &self.document;
        let universe = document.universe();
        Status {
            board: document.board(),
            revision: document.revision(),
            last_edit: document.last_edit(),
            is_edited: document.is_edited(),
            generation: universe.generation(),
            population: universe.population(),
            is_empty: document.is_empty(),
            rule: RuleInfo::of(universe.rule()),
            playing: self.runner.is_playing(),
            is_held: self.runner.is_held(),
            speed: self.runner.speed(),
            engine: universe.engine(),
            jump: self.runner.slow_jump(universe.generation()),
            envelope: self.settings.follow.then(|| universe.envelope()).flatten(),
            timeline: Timeline {
                revision: document.timeline_revision(),
                first: document.first_generation(),
                now: self.runner.destination(document),
                last: self.last_generation(),
            },
            editing: Editing {
                can_undo: document.can_step(Direction::Undo),
                can_redo: document.can_step(Direction::Redo),
                selection: self.editor.selected_area(),
                ghost: self.editor.ghost().map(Ghost::envelope),
                handling: self.editor.handling(),
            },
        }
    }
}
