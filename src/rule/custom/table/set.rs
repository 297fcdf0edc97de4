//! A set of states.

use std::iter;

use crate::rule::State;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Set([u64; 4]);

impl Set {
    pub fn of(state: State) -> Self {
        let mut set = Self::default();
        set.insert(state);
        set
    }

    /// Whether it was new.
    pub fn insert(&mut self, state: State) -> bool {
        let (word, bit) = (&mut self.0[usize::from(state / 64)], 1 << (state % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| other & !own == 0)
    }

    /// The lowest state that is at least `floor`.
    pub fn first_from(&self, floor: usize) -> Option<usize> {
        (floor / 64..4).find_map(|index| {
            let word = self.0[index] & u64::MAX << floor.saturating_sub(index * 64);
            (word != 0).then(|| index * 64 + word.trailing_zeros() as usize)
        })
    }

    pub fn states(self) -> impl Iterator<Item = usize> {
        let (mut words, mut index) = (self.0, 0);
        iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let word = words[index];
            words[index] &= word - 1;
            Some(index * 64 + word.trailing_zeros() as usize)
        })
    }
}
