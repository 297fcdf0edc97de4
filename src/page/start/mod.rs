//! Gives a worker its first board, when the page opens and after a worker has died.
//!
//! Each choice is tried until one opens, and then the journal is replayed on it.

mod address;

use std::collections::VecDeque;
use std::rc::Rc;

pub(crate) use address::Address;

use super::bytes::Bytes;
use super::effect::Effect;
use super::explore::showpiece_path;
use super::notice::Tone;
use super::outbox::Outbox;
use super::purpose::{Purpose, StoragePurpose};
use super::saving::{Base, Origin, Saving};
use super::screen::Framing;
use super::shelf::{self, Opening};
use super::storage::{Session, StorageAnswer, StorageRequest};
use crate::protocol::{BoardId, Command, Source, Status};
use crate::stored::journal::{self, StoredJournal, Stroke};
use crate::view::camera::Camera;

pub(super) const STOPPED: &str = "the engine stopped unexpectedly, perhaps for lack of memory";
const NOT_FETCHED: &str = "the pattern could not be loaded; check your connection and reload the page";
const WELCOME_PATTERN: &str = "gosper-glider-gun";

enum Choice {
    /// A snapshot that had not reached storage when the worker died.
    Rescued(BoardId, Bytes),
    Asked,
    Autosave(String),
    NewestAutosave,
    Welcome,
}

pub(super) struct Start {
    address: Address,
    /// The names of those that the address may ask for.
    rule_files: Rc<Vec<String>>,
    is_restart: bool,
    choices: VecDeque<Choice>,
    journal: StoredJournal,
    phase: Phase,
    /// What went wrong first. It is said once there is a board.
    trouble: Option<String>,
    has_asked_board_failed: bool,
}

enum Phase {
    /// Waiting for storage.
    Looking,
    /// Waiting for an autosave that is known to have been stored.
    Reading,
    /// Waiting for the showpiece at this path.
    Fetching(String),
    Trying(Trial),
    Replaying,
    Over,
    Abandoned,
}

#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub board: BoardId,
    pub framing: Framing,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Rescued,
    Asked,
    /// With this time on its label.
    Stored(u64),
    Welcome,
}

impl Start {
    /// Nothing is tried until [`Self::try_next`] is called.
    pub fn new(mut address: Address, session: &Session) -> Self {
        let journal =
            session.journal.as_deref().and_then(|text| journal::read(text).ok()).unwrap_or_default();
        let mut choices = VecDeque::from([Choice::Asked]);
        match Base::from_journal(journal.base.clone()) {
            _ if journal.strokes.is_empty() => {}
            Base::Address(text) if !address.asks_anything() => address = Address::parse(&text),
            Base::Autosave(key) if Some(&key) != session.autosave.as_ref() => {
                choices.push_back(Choice::Autosave(key))
            }
            Base::Welcome => choices.push_back(Choice::Welcome),
            _ => {}
        }
        choices.extend(session.autosave.clone().map(Choice::Autosave));
        choices.extend([Choice::NewestAutosave, Choice::Welcome]);
        Self {
            address,
            rule_files: Rc::default(),
            is_restart: false,
            choices,
            journal,
            phase: Phase::Looking,
            trouble: None,
            has_asked_board_failed: false,
        }
    }

    /// `address` is what is left of it: once there is an autosave, nothing.
    pub fn after_death(address: Address, board: BoardId, saving: &mut Saving) -> Self {
        let (session, rescued) = saving.rescue(board);
        let mut start = Self::new(address, &session);
        start.is_restart = true;
        start.trouble = Some(format!("{STOPPED}. It has been restarted with the last saved board."));
        if let Some(bytes) = rescued {
            start.choices.push_front(Choice::Rescued(board, bytes));
        }
        start
    }

    pub fn know_rule_files(&mut self, names: &Rc<Vec<String>>) {
        self.rule_files = names.clone();
    }

    /// Whether the board being tried is the one for someone who has none.
    pub fn is_welcoming(&self) -> bool {
        self.trial().is_some_and(|trial| trial.kind == Kind::Welcome)
    }

    /// Whether there is no work to recover, no trouble to report, and nothing that the address asks for.
    pub fn is_plain_visit(&self) -> bool {
        self.journal.strokes.is_empty() && self.trouble.is_none() && !self.address.asks_anything()
    }

    pub fn has_board(&self) -> bool {
        matches!(self.phase, Phase::Replaying | Phase::Over)
    }

    /// For when there is no worker to give a board to.
    pub fn give_up(&mut self, outbox: &mut Outbox) {
        self.phase = Phase::Abandoned;
        outbox.release_held();
        outbox.push(Effect::PublishScripting);
    }

    pub fn trial(&self) -> Option<Trial> {
        match self.phase {
            Phase::Trying(trial) => Some(trial),
            _ => None,
        }
    }

    pub fn try_next(&mut self, saving: &mut Saving, outbox: &mut Outbox) {
        if let Phase::Abandoned = self.phase {
            return;
        }
        self.phase = Phase::Looking;
        match self.choices.pop_front() {
            Some(Choice::Rescued(board, bytes)) => {
                let trial = Trial { board, framing: Framing::Keep, kind: Kind::Rescued };
                self.begin(trial, Source::Saved, bytes, outbox);
            }
            Some(Choice::Asked) => match self.address.board() {
                Some(Ok(source)) => match showpiece_path(&source) {
                    Some(path) => {
                        outbox.push(Effect::Fetch(path.clone()));
                        self.phase = Phase::Fetching(path);
                    }
                    None => self.begin_asked(source, Bytes::default(), saving, outbox),
                },
                Some(Err(why)) => {
                    self.has_asked_board_failed = true;
                    self.give_up_choice(why, saving, outbox);
                }
                None => self.try_next(saving, outbox),
            },
            Some(Choice::Autosave(key)) => {
                outbox.store(StorageRequest::Read(key), StoragePurpose::Start);
                self.phase = Phase::Reading;
            }
            Some(Choice::NewestAutosave) => outbox.store(StorageRequest::List, StoragePurpose::Start),
            Some(Choice::Welcome) => {
                let board = saving.ledger.enter(Origin::Unstored(Base::Welcome), outbox);
                let trial = Trial { board, framing: Framing::Fit, kind: Kind::Welcome };
                self.begin(trial, Source::Classic(WELCOME_PATTERN.into()), Bytes::default(), outbox);
            }
            None => self.finish(outbox),
        }
    }

    pub fn receive_stored(&mut self, answer: StorageAnswer, saving: &mut Saving, outbox: &mut Outbox) {
        match answer {
            _ if matches!(self.phase, Phase::Abandoned) => {}
            StorageAnswer::Labels(labels) => {
                let autosaves = shelf::entries(labels).into_iter().filter(|entry| entry.name().is_none());
                let newest = autosaves.min_by_key(|entry| entry.label.is_err());
                if let Some(entry) = newest {
                    self.choices.push_front(Choice::Autosave(entry.key));
                }
                self.try_next(saving, outbox);
            }
            StorageAnswer::Boards(mut boards) if !boards.is_empty() => {
                // Parameters change the board, and the autosave must stay as it was.
                match Opening::of(boards.remove(0), !self.address.has_parameters()) {
                    Ok(Opening { origin, view, time, bytes }) => {
                        let board = saving.ledger.enter(origin, outbox);
                        let framing = if self.is_restart { Framing::Keep } else { Framing::Stored(view) };
                        self.begin(
                            Trial { board, framing, kind: Kind::Stored(time) },
                            Source::Saved,
                            bytes,
                            outbox,
                        );
                    }
                    Err(why) => self.give_up_stored(&why, saving, outbox),
                }
            }
            StorageAnswer::Failed if matches!(self.phase, Phase::Reading) => {
                self.give_up_stored("the browser's storage failed", saving, outbox)
            }
            _ => self.try_next(saving, outbox),
        }
    }

    pub fn is_fetching(&self, path: &str) -> bool {
        matches!(&self.phase, Phase::Fetching(wanted) if wanted == path)
    }

    pub fn receive_fetched(&mut self, bytes: Option<Bytes>, saving: &mut Saving, outbox: &mut Outbox) {
        match bytes {
            Some(bytes) => self.begin_asked(Source::File, bytes, saving, outbox),
            None => {
                self.has_asked_board_failed = true;
                self.give_up_choice(NOT_FETCHED.into(), saving, outbox);
            }
        }
    }

    /// The board that was being tried has been refused, or the worker has died of it.
    pub fn note_failure(&mut self, why: String, saving: &mut Saving, outbox: &mut Outbox) {
        let Some(trial) = self.trial() else { return };
        self.has_asked_board_failed |= trial.kind == Kind::Asked;
        match trial.kind {
            Kind::Stored(_) => self.give_up_stored(&why, saving, outbox),
            Kind::Rescued | Kind::Asked | Kind::Welcome => self.give_up_choice(why, saving, outbox),
        }
    }

    /// To be called once the board has been framed.
    pub fn note_opened(&mut self, camera: &mut Camera, saving: &mut Saving, outbox: &mut Outbox) {
        let Some(trial) = self.trial() else { return };
        if trial.kind == Kind::Rescued {
            outbox.ask_ahead(Command::Resave, Bytes::default(), Purpose::Plain);
        }
        match self.address.zoom().filter(|_| self.trouble.is_none()) {
            Some(Ok(zoom)) => camera.zoom_to(zoom),
            Some(Err(why)) => self.trouble = Some(why),
            None => {}
        }
        let journal = std::mem::take(&mut self.journal);
        if *saving.ledger.base(trial.board) == Base::from_journal(journal.base) || trial.kind == Kind::Rescued
        {
            let label_time = if let Kind::Stored(time) = trial.kind { time } else { 0 };
            saving.journal.prepare_replay(journal.strokes, label_time);
        }
        self.phase = Phase::Replaying;
    }

    /// Draws the journal's strokes, each at its own generation.
    pub fn replay(&mut self, status: &Status, saving: &mut Saving, outbox: &mut Outbox) {
        if !matches!(self.phase, Phase::Replaying) || outbox.is_awaiting(&Purpose::Replay) {
            return;
        }
        while let Some(generation) = saving.journal.next_waiting().map(|stroke| stroke.generation) {
            if generation != status.generation {
                return outbox.ask_ahead(Command::GoTo(generation), Bytes::default(), Purpose::Replay);
            }
            Self::draw_next_stroke(saving, outbox);
        }
        self.finish(outbox);
    }

    /// If its generation could not be reached, a stroke is still better drawn than lost.
    pub fn draw_next_stroke(saving: &mut Saving, outbox: &mut Outbox) {
        let Some(Stroke { points, ink, .. }) = saving.journal.take_waiting() else { return };
        let rest = points[1..].iter().copied().map(Command::ExtendStroke);
        for command in
            [Command::BeginStroke { at: points[0], ink }].into_iter().chain(rest).chain([Command::EndStroke])
        {
            outbox.ask_ahead(command, Bytes::default(), Purpose::Plain);
        }
    }

    fn begin_asked(&mut self, source: Source, bytes: Bytes, saving: &mut Saving, outbox: &mut Outbox) {
        let board = saving.ledger.enter(Origin::Unstored(Base::Address(self.address.text())), outbox);
        self.begin(Trial { board, framing: Framing::Fit, kind: Kind::Asked }, source, bytes, outbox);
    }

    fn begin(&mut self, trial: Trial, source: Source, bytes: Bytes, outbox: &mut Outbox) {
        let rule = self
            .address
            .rule(&self.rule_files)
            .filter(|_| !self.has_asked_board_failed && trial.kind != Kind::Rescued);
        let rule = rule.and_then(|rule| rule.map_err(|why| self.trouble.get_or_insert(why)).ok());
        outbox.ask_ahead(Command::Begin { board: trial.board, source, rule }, bytes, Purpose::Begin);
        self.phase = Phase::Trying(trial);
    }

    fn give_up_stored(&mut self, why: &str, saving: &mut Saving, outbox: &mut Outbox) {
        // Another autosave would be taken for the last board.
        self.choices.retain(|choice| matches!(choice, Choice::Welcome));
        let message = format!("Your last board could not be read: {why}. It has been kept, under My boards.");
        self.trouble = None;
        self.give_up_choice(message, saving, outbox);
    }

    fn give_up_choice(&mut self, why: String, saving: &mut Saving, outbox: &mut Outbox) {
        self.trouble.get_or_insert(why);
        self.try_next(saving, outbox);
    }

    fn finish(&mut self, outbox: &mut Outbox) {
        self.phase = Phase::Over;
        match self.trouble.take() {
            Some(trouble) => outbox.say(Tone::Error, &trouble),
            None if self.address.plays() && !outbox.notices.has(Tone::Error) => {
                outbox.ask_ahead(Command::Play, Bytes::default(), Purpose::SetPlaying(true));
            }
            None => {}
        }
        outbox.release_held();
        outbox.push(Effect::PublishScripting);
    }
}
