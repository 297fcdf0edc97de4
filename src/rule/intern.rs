//! Keeps one copy of each large rule until the program ends, so that a rule can be `Copy`.

use std::sync::{Mutex, PoisonError};

pub(super) struct Interner<T: 'static>(Mutex<Vec<&'static T>>);

impl<T: PartialEq> Interner<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn intern(&self, value: T) -> &'static T {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().copied().find(|known| **known == value).unwrap_or_else(|| {
            let kept = Box::leak(Box::new(value));
            known.push(kept);
            kept
        })
    }
}
