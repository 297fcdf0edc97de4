//! Something that a panel shows of the board, and that takes the worker a while to work out.

use std::rc::Rc;

use super::outbox::Outbox;
use crate::protocol::{Revised, Revision};

/// How long the board must stay as it is before an outdated value is worked out again.
const QUIET_MILLISECONDS: f64 = 250.0;

/// `Key` is whatever else than the board the value depends on.
pub(super) struct Derived<T, Key = ()> {
    known: Option<Known<T, Key>>,
    asked_for: Option<(Revision, Key)>,
    /// What it should be of, and since when.
    wanted: Option<((Revision, Key), f64)>,
}

enum Known<T, Key> {
    Value { key: Key, generation: u64, value: Revised<Rc<T>> },
    Failure(String),
}

/// What a panel may say.
#[derive(Clone, Debug)]
pub(crate) enum Shown<T> {
    Working,
    Failed(String),
    Current(Rc<T>),
    /// It must be marked as old.
    Outdated {
        generation: u64,
        value: Rc<T>,
    },
}

/// A value may be large, and never changes, so it is compared by identity.
impl<T> PartialEq for Shown<T> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Working, Self::Working) => true,
            (Self::Failed(a), Self::Failed(b)) => a == b,
            (Self::Current(a), Self::Current(b))
            | (Self::Outdated { value: a, .. }, Self::Outdated { value: b, .. }) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl<T, Key> Default for Derived<T, Key> {
    fn default() -> Self {
        Self { known: None, asked_for: None, wanted: None }
    }
}

impl<T, Key: Copy + PartialEq> Derived<T, Key> {
    pub fn shown(&self, revision: Revision, key: Key) -> Shown<T> {
        match &self.known {
            None => Shown::Working,
            Some(Known::Failure(message)) => Shown::Failed(message.clone()),
            Some(Known::Value { key: its_key, generation, value }) => match value.age(revision).split() {
                (value, true) if *its_key == key => Shown::Current(Rc::clone(value)),
                (value, _) => Shown::Outdated { generation: *generation, value: Rc::clone(value) },
            },
        }
    }

    /// If so, the caller must ask the worker now.
    pub fn is_due(&mut self, revision: Revision, key: Key, is_at_rest: bool, outbox: &mut Outbox) -> bool {
        let subject = (revision, key);
        let since = self
            .wanted
            .filter(|(wanted, _)| *wanted == subject)
            .map_or(outbox.now().steady, |(_, since)| since);
        self.wanted = Some((subject, since));
        let is_due = match self.asked_for {
            None => true,
            Some(asked_for) if asked_for == subject => false,
            Some(_) if matches!(self.shown(revision, key), Shown::Current(_)) => false,
            Some(_) => is_at_rest && outbox.has_come(since + QUIET_MILLISECONDS),
        };
        if is_due {
            self.asked_for = Some(subject);
        }
        is_due
    }

    pub fn receive(&mut self, key: Key, answer: Revised<(u64, T)>) {
        let mut generation = 0;
        let value = answer.map(|(its_generation, value)| {
            generation = its_generation;
            Rc::new(value)
        });
        self.known = Some(Known::Value { key, generation, value });
    }

    pub fn fail(&mut self, message: String) {
        self.known = Some(Known::Failure(message));
    }
}
