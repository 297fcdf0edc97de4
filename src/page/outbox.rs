//! How the parts of the page act on the world, and what they are still waiting for.
//!
//! A request stays here with its purpose until it is answered, so a part can look up what it has asked.

use std::mem;
use std::ops::Range;

use super::alarm::Alarm;
use super::bytes::Bytes;
use super::effect::{Effect, Ticket};
use super::event::Now;
use super::notice::{Notices, Tone};
use super::numbered::Numbered;
use super::purpose::{Purpose, ShelfPurpose, StoragePurpose};
use super::storage::StorageRequest;
use crate::protocol::{Command, Request};

pub(super) struct Outbox {
    now: Now,
    effects: Vec<Effect>,
    random: fastrand::Rng,
    last_id: u32,

    purposes: Numbered<Purpose>,
    /// Until the worker has a board, what is meant for that board waits here.
    held: Option<Vec<(Command, Bytes, Purpose)>>,
    /// The generation to go to once the worker has answered the last such request.
    next_seek: Option<u64>,
    is_stroke_open: bool,
    storage_purposes: Numbered<StoragePurpose>,

    alarm: Alarm,

    pub notices: Notices,
}

impl Outbox {
    pub fn new(seed: u64) -> Self {
        Self {
            now: Now::default(),
            effects: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
            last_id: 0,
            purposes: Numbered::default(),
            held: Some(Vec::new()),
            next_seek: None,
            is_stroke_open: false,
            storage_purposes: Numbered::default(),
            alarm: Alarm::default(),
            notices: Notices::default(),
        }
    }

    pub fn begin_event(&mut self, now: Now) {
        self.now = now;
    }

    pub fn end_event(&mut self) -> Vec<Effect> {
        if self.notices.deadline(self.now.steady).is_some_and(|deadline| self.has_come(deadline)) {
            self.notices.dismiss();
        }
        if let Some(deadline) = self.alarm.take_new() {
            self.push(Effect::WakeAfter(deadline - self.now.steady));
        }
        mem::take(&mut self.effects)
    }

    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn say(&mut self, tone: Tone, message: &str) {
        self.notices.say(tone, message);
    }

    pub fn random(&mut self) -> u64 {
        self.random.u64(..)
    }

    /// For a board in storage.
    pub fn fresh_key(&mut self) -> String {
        format!("{}-{:x}", self.now.date, self.random.u32(..))
    }

    fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }
}

/// Time.
impl Outbox {
    pub fn now(&self) -> Now {
        self.now
    }

    /// If it has not, the page will be woken when it does.
    pub fn has_come(&mut self, deadline: f64) -> bool {
        if deadline > self.now.steady {
            self.alarm.want(deadline);
        }
        deadline <= self.now.steady
    }

    pub fn note_woken(&mut self) {
        self.alarm.note_woken();
    }
}

/// The worker.
impl Outbox {
    /// For what the user does to the board. Whatever was said about the old board goes.
    pub fn ask_for_user(&mut self, command: Command, purpose: Purpose) {
        self.notices.dismiss();
        self.ask(command, purpose);
    }

    pub fn ask(&mut self, command: Command, purpose: Purpose) {
        self.ask_with(command, Bytes::default(), purpose);
    }

    /// Goes to a generation on the timeline. A slider asks faster than a large board can follow, so while one
    /// request is unanswered only the newest waits.
    pub fn seek(&mut self, generation: u64) {
        self.notices.dismiss();
        self.next_seek = Some(generation);
        self.seek_if_free();
    }

    pub fn seek_if_free(&mut self) {
        if !self.is_awaiting(&Purpose::Seek) {
            self.send_seek();
        }
    }

    fn send_seek(&mut self) {
        if let Some(generation) = self.next_seek.take() {
            self.ask(Command::GoTo(generation), Purpose::Seek);
        }
    }

    pub fn ask_with(&mut self, command: Command, bytes: Bytes, purpose: Purpose) {
        // The command is meant for that generation.
        self.send_seek();
        match command {
            Command::ExtendStroke(_) => {}
            Command::EndStroke | Command::CancelStroke => self.is_stroke_open = false,
            _ if command.is_passive() => {}
            _ => {
                self.end_stroke();
                self.is_stroke_open =
                    matches!(command, Command::BeginStroke { .. } | Command::BeginFigure { .. });
            }
        }
        // Replaying the journal may take a long jump, which the user must be able to cancel.
        if command == Command::Pause && self.is_awaiting(&Purpose::Replay) {
            self.ask_ahead(Command::Pause, Bytes::default(), Purpose::Plain);
        }
        match &mut self.held {
            Some(held) => held.push((command, bytes, purpose)),
            None => self.ask_ahead(command, bytes, purpose),
        }
    }

    /// Goes ahead of any commands that are held.
    pub fn ask_ahead(&mut self, command: Command, bytes: Bytes, purpose: Purpose) {
        let id = self.next_id();
        self.purposes.insert(id, purpose);
        self.push(Effect::Send { request: Request { id, command }, bytes });
    }

    pub fn release_held(&mut self) {
        for (command, bytes, purpose) in self.held.take().unwrap_or_default() {
            self.ask_ahead(command, bytes, purpose);
        }
    }

    /// After the worker's death. Returns what it will never answer, and holds what comes next.
    pub fn abandon_requests(&mut self) -> Vec<Purpose> {
        self.held.get_or_insert_default();
        self.next_seek = None;
        self.is_stroke_open = false;
        for purpose in self.storage_purposes.values_mut() {
            if let StoragePurpose::Shelf(ShelfPurpose::SaveNamed(save)) = purpose {
                save.last_edit = None;
            }
        }
        mem::take(&mut self.purposes).into_values().collect()
    }

    pub fn is_stroke_open(&self) -> bool {
        self.is_stroke_open
    }

    pub fn end_stroke(&mut self) {
        if self.is_stroke_open {
            self.ask(Command::EndStroke, Purpose::Plain);
        }
    }

    /// In the order in which they will be answered.
    pub fn awaited(&self) -> impl DoubleEndedIterator<Item = &Purpose> {
        self.purposes.values().chain(self.held.iter().flatten().map(|(.., purpose)| purpose))
    }

    pub fn is_awaiting(&self, purpose: &Purpose) -> bool {
        self.awaited().any(|awaited| awaited == purpose)
    }

    /// No request so far has this number, and all later ones have it or a higher one.
    pub fn upcoming_id(&self) -> u32 {
        self.last_id + 1
    }

    /// Whether the worker has a board, and has answered every request with one of these numbers.
    pub fn has_answered(&self, ids: &Range<u32>) -> bool {
        self.held.is_none() && !self.purposes.numbers().any(|id| ids.contains(&id))
    }

    pub fn take_purpose(&mut self, id: u32) -> Option<Purpose> {
        self.purposes.remove(id)
    }

    /// Those of this event.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Send { request, .. } => Some(request),
            _ => None,
        })
    }
}

/// Storage.
impl Outbox {
    pub fn store(&mut self, request: StorageRequest, purpose: StoragePurpose) {
        let ticket = self.next_id();
        self.storage_purposes.insert(ticket, purpose);
        self.push(Effect::Storage { ticket, request });
    }

    pub fn awaited_from_storage(&self) -> impl Iterator<Item = &StoragePurpose> {
        self.storage_purposes.values()
    }

    pub fn take_storage_purpose(&mut self, ticket: Ticket) -> Option<StoragePurpose> {
        self.storage_purposes.remove(ticket)
    }
}
