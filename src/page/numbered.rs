//! Things that wait under a number, in the order in which they came.
//!
//! They leave in nearly that order, so a queue is as quick as a map. A `BTreeMap` adds 3 KB to the first
//! download for each type that it holds.

use std::collections::VecDeque;

pub(crate) struct Numbered<T>(VecDeque<(u32, T)>);

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Numbered<T> {
    pub fn insert(&mut self, number: u32, value: T) {
        self.0.push_back((number, value));
    }

    pub fn remove(&mut self, number: u32) -> Option<T> {
        let place = self.0.iter().position(|(other, _)| *other == number)?;
        self.0.remove(place).map(|(_, value)| value)
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|&(number, _)| number)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    pub fn into_values(self) -> impl Iterator<Item = T> {
        self.0.into_iter().map(|(_, value)| value)
    }
}
