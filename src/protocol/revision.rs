//! Ties whatever is computed from a changing thing to the state of it that it was computed from.

wire! {
    /// Counts the changes to something. It never goes back: an undo is one more change.
    #[derive(Copy, Default, Eq, PartialOrd, Ord)]
    pub(crate) struct Revision(u64);

    /// A value that cannot be read without facing that it may be out of date.
    pub(crate) struct Revised<T> {
        revision: Revision,
        value: T,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Age<T> {
    Current(T),
    /// If it is shown at all, it must be marked as old.
    Outdated(T),
}

impl Revision {
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl<T> Revised<T> {
    pub fn new(revision: Revision, value: T) -> Self {
        Self { revision, value }
    }

    pub fn current(&self, now: Revision) -> Option<&T> {
        (self.revision == now).then_some(&self.value)
    }

    pub fn into_current(self, now: Revision) -> Option<T> {
        (self.revision == now).then_some(self.value)
    }

    /// For a value that is used the moment it arrives, and not kept as current.
    pub fn into_value(self) -> T {
        self.value
    }

    pub fn age(&self, now: Revision) -> Age<&T> {
        if self.revision == now { Age::Current(&self.value) } else { Age::Outdated(&self.value) }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Revised<U> {
        Revised { revision: self.revision, value: change(self.value) }
    }
}

impl<T> Age<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Age<U> {
        match self {
            Self::Current(value) => Age::Current(change(value)),
            Self::Outdated(value) => Age::Outdated(change(value)),
        }
    }

    /// The value, and whether it is current.
    pub fn split(self) -> (T, bool) {
        match self {
            Self::Current(value) => (value, true),
            Self::Outdated(value) => (value, false),
        }
    }
}
