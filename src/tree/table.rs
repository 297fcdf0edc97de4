//! A set that hands out small, stable numbers for its items.
//!
//! Items live in fixed chunks, so growing never copies them or needs room for two copies. The
//! index is open-addressed, four bytes a slot: an item's number in the low bits and a piece of its
//! hash in the rest, so that a probe seldom has to fetch an item that turns out to be another. Probes
//! start at a bucket of four slots, which is searched without a branch.
//!
//! Vectors are indexed as slices: optimised for size, indexing a `Vec` is a call.

use wide::{i32x4, u32x4};

use super::Id;
use crate::kernel::Prefetcher;

const BUCKET: usize = 4;
const CHUNK_LOG2: u32 = 14;
const CHUNK: usize = 1 << CHUNK_LOG2;
const SMALLEST_INDEX: usize = 64;

pub(super) trait Item {
    type Key: Copy;
    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    /// Any will do; it is read to fetch the item.
    fn first_word(&self) -> u32;
    fn id(number: u32) -> Id;
    fn hash(key: &Self::Key) -> u32;
    /// On arrays, `==` can be a call that compares a byte at a time.
    fn same(a: &Self::Key, b: &Self::Key) -> bool;
}

#[derive(Clone)]
pub(super) struct Table<T> {
    chunks: Vec<Vec<T>>,
    /// How many numbers have ever been handed out.
    len: usize,
    /// A bit for each number that is in use. A collection clears them and marks them again.
    used: Vec<u64>,
    count: usize,
    /// No word of `used` before this has a free number.
    first_free_word: usize,
    /// Zero is a vacant slot, so item 0 is never indexed.
    index: Vec<u32>,
    /// For each key of a batch: first its hash, and then a guess at its number.
    scratch: Vec<u32>,
}

fn is_overfull(count: usize, slots: usize) -> bool {
    count > slots / 8 * 7
}

/// The slot where a probe starts, and the tag.
#[inline(always)]
fn place(hash: u32, mask: u32) -> (u32, u32) {
    ((hash << BUCKET.ilog2()) & mask, hash & !mask)
}

/// An item in the bucket that has the right tag, or else 0.
#[inline(always)]
fn guess(bucket: &[u32; BUCKET], hash: u32, mask: u32) -> u32 {
    let tags = u32x4::from_array(*bucket) & u32x4::splat(!mask);
    let matches = bytemuck::cast::<_, i32x4>(tags.simd_eq(u32x4::splat(hash & !mask))).to_bitmask();
    let has_match = (matches + 0b1111) >> BUCKET;
    bucket[matches.trailing_zeros() as usize % BUCKET] & mask & has_match.wrapping_neg()
}

#[inline(always)]
fn item_in<T>(chunks: &[Vec<T>], number: u32) -> &T {
    &chunks[number as usize >> CHUNK_LOG2].as_slice()[number as usize % CHUNK]
}

impl<T: Item> Table<T> {
    pub fn new(zeroth: T) -> Self {
        let index = vec![0; SMALLEST_INDEX];
        Self {
            chunks: vec![vec![zeroth]],
            len: 1,
            used: vec![1],
            count: 1,
            first_free_word: 0,
            index,
            scratch: Vec::new(),
        }
    }

    #[inline]
    pub fn get(&self, number: u32) -> &T {
        item_in(&self.chunks, number)
    }

    #[inline]
    pub fn get_mut(&mut self, number: u32) -> &mut T {
        &mut self.chunks.as_mut_slice()[number as usize >> CHUNK_LOG2].as_mut_slice()[number as usize % CHUNK]
    }

    #[inline(never)]
    pub fn intern(&mut self, key: T::Key) -> Id {
        if T::same(self.get(0).key(), &key) {
            return Id::EMPTY;
        }
        let mask = self.index.len() as u32 - 1;
        let (mut slot, tag) = place(T::hash(&key), mask);
        T::id(loop {
            match self.index.as_slice()[slot as usize] {
                0 => break self.insert(key, slot, tag),
                entry if entry & !mask == tag && T::same(self.get(entry & mask).key(), &key) => {
                    break entry & mask;
                }
                _ => slot = (slot + 1) & mask,
            }
        })
    }

    /// Interns each key, and makes an answer of its id and item. The buckets of all are fetched first,
    /// and then the items, so that the processor waits for many at once.
    #[inline(always)]
    pub fn intern_all<A>(&mut self, keys: &[T::Key], answers: &mut [A], answer: impl Fn(Id, &T) -> A) {
        self.guess_all(keys);
        let mut n = 0;
        let answers = &mut answers[..keys.len()];
        while n < keys.len() {
            let (chunks, guesses) = (&self.chunks[..], &self.scratch[..keys.len()]);
            while n < keys.len() {
                let item = item_in(chunks, guesses[n]);
                if !T::same(item.key(), &keys[n]) {
                    break;
                }
                answers[n] = answer(T::id(guesses[n]), item);
                n += 1;
            }
            if n < keys.len() {
                let id = self.intern(keys[n]);
                answers[n] = answer(id, self.get(id.number()));
                n += 1;
            }
        }
    }

    #[inline(never)]
    fn guess_all(&mut self, keys: &[T::Key]) {
        if self.scratch.len() < keys.len() {
            self.scratch.resize(keys.len(), 0);
        }
        let (chunks, scratch) = (&self.chunks[..], &mut self.scratch[..keys.len()]);
        let (buckets, mask) = (self.index.as_chunks::<BUCKET>().0, self.index.len() as u32 - 1);
        let last = buckets.len().checked_sub(1).expect("there is an index");
        let mut ahead = Prefetcher::default();
        for (hash, key) in scratch.iter_mut().zip(keys) {
            *hash = T::hash(key);
            ahead.fetch(&buckets[*hash as usize & last], |bucket| bucket[0]);
        }
        for hash in scratch {
            *hash = guess(&buckets[*hash as usize & last], *hash, mask);
            ahead.fetch(item_in(chunks, *hash), T::first_word);
        }
    }

    #[inline(always)]
    fn insert(&mut self, key: T::Key, slot: u32, tag: u32) -> u32 {
        while self.used.as_slice()[self.first_free_word] == !0 {
            self.first_free_word += 1;
            if self.first_free_word == self.used.len() {
                self.used.push(0);
            }
        }
        let number =
            self.first_free_word as u32 * 64 + self.used.as_slice()[self.first_free_word].trailing_ones();
        self.mark(number);
        self.index.as_mut_slice()[slot as usize] = tag | number;
        if (number as usize) < self.len {
            *self.get_mut(number) = T::new(key);
        } else {
            if self.len.is_multiple_of(CHUNK) {
                self.chunks.push(Vec::with_capacity(CHUNK));
            }
            self.chunks[self.len >> CHUNK_LOG2].push(T::new(key));
            self.len += 1;
        }
        // An owner that cannot afford this pause grows the index in slices well before it comes.
        if is_overfull(self.count, self.index.len()) {
            self.index = vec![0; self.index.len() * 2];
            self.reindex(0..self.len);
        }
        number
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn index_bytes(&self) -> usize {
        self.index.capacity() * size_of::<u32>()
    }

    pub fn bytes(&self) -> usize {
        Self::item_bytes(self.len) + self.index_bytes()
    }

    /// The bytes of a new table once `added` items have been interned.
    pub fn bytes_for(added: usize) -> usize {
        let count = added + 1;
        let mut slots = SMALLEST_INDEX;
        while is_overfull(count, slots) {
            slots *= 2;
        }
        Self::item_bytes(count) + slots * size_of::<u32>()
    }

    fn item_bytes(len: usize) -> usize {
        len * size_of::<T>() + len / 4
    }

    /// How many more items the index takes before probes get long.
    pub fn index_room(&self) -> usize {
        (self.index.len() / 8 * 5).saturating_sub(self.count)
    }

    #[inline]
    pub fn is_marked(&self, number: u32) -> bool {
        self.used.as_slice()[number as usize / 64] >> (number % 64) & 1 != 0
    }

    #[inline]
    pub fn mark(&mut self, number: u32) {
        self.used.as_mut_slice()[number as usize / 64] |= 1 << (number % 64);
        self.count += 1;
    }

    /// Items can still be read, but not interned until the survivors are marked and indexed.
    pub fn unmark_all(&mut self) {
        self.used.fill(0);
        self.count = 0;
        self.first_free_word = 0;
        self.mark(0);
    }

    /// Returns the number of slots that [`Table::blank_index`] must be called for.
    pub fn drop_index(&mut self, double: bool) -> usize {
        // Dropped first, so that the two never exist together.
        let slots = std::mem::take(&mut self.index).len() << u8::from(double);
        self.index = Vec::with_capacity(slots);
        slots
    }

    /// Adds a megabyte of vacant slots, unless it has all `slots` already, in which case it returns true.
    pub fn blank_index(&mut self, slots: usize) -> bool {
        let is_done = self.index.len() >= slots;
        let length = slots.min(self.index.len() + (1 << 18));
        // Optimised for size, `resize` would write one slot at a time. Both sizes are powers of two.
        while self.index.len() < length {
            self.index.extend_from_slice(&[0; SMALLEST_INDEX]);
        }
        is_done
    }

    /// The range starts at a multiple of 64.
    pub fn reindex(&mut self, numbers: std::ops::Range<usize>) {
        let (chunks, index) = (&self.chunks[..], &mut self.index[..]);
        let mask = index.len() as u32 - 1;
        let mut places = [(0, 0); 64];
        for word in numbers.step_by(64).map(|first| first / 64) {
            let (mut marked, mut count) = (self.used[word] & !u64::from(word == 0), 0);
            let mut ahead = Prefetcher::default();
            while marked != 0 {
                let number = word as u32 * 64 + marked.trailing_zeros();
                let (slot, tag) = place(T::hash(item_in(chunks, number).key()), mask);
                ahead.fetch(&index[slot as usize], |&entry| entry);
                places[count % 64] = (slot, tag | number);
                (marked, count) = (marked & (marked - 1), count + 1);
            }
            for &(mut slot, entry) in &places[..count] {
                let [a, b, c, _] = index.as_chunks::<BUCKET>().0[slot as usize / BUCKET];
                slot += u32::from(a != 0) + u32::from(b != 0) + u32::from(c != 0);
                while index[slot as usize] != 0 {
                    slot = (slot + 1) & mask;
                }
                index[slot as usize] = entry;
            }
        }
    }
}
