//! A set that hands out small, stable numbers for its items.
//!
//! Items live in fixed chunks, so growing never copies them or needs room for two copies. The
//! index is open-addressed, four bytes a slot: an item's number in the low bits and a piece of its
//! hash in the rest, so that a probe seldom has to fetch an item that turns out to be another.
//!
//! Vectors are indexed as slices: optimised for size, indexing a `Vec` is a call.

const CHUNK_LOG2: u32 = 14;
const CHUNK: usize = 1 << CHUNK_LOG2;
const SMALLEST_INDEX: usize = 64;

pub(super) trait Item {
    type Key;
    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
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
}

fn is_overfull(count: usize, slots: usize) -> bool {
    count > slots / 8 * 7
}

impl<T: Item> Table<T> {
    pub fn new(zeroth: T) -> Self {
        let index = vec![0; SMALLEST_INDEX];
        Self { chunks: vec![vec![zeroth]], len: 1, used: vec![1], count: 1, first_free_word: 0, index }
    }

    #[inline]
    pub fn get(&self, number: u32) -> &T {
        &self.chunks.as_slice()[number as usize >> CHUNK_LOG2].as_slice()[number as usize % CHUNK]
    }

    #[inline]
    pub fn get_mut(&mut self, number: u32) -> &mut T {
        &mut self.chunks.as_mut_slice()[number as usize >> CHUNK_LOG2].as_mut_slice()[number as usize % CHUNK]
    }

    #[inline]
    pub fn intern(&mut self, key: T::Key) -> u32 {
        let mask = self.index.len() as u32 - 1;
        let hash = T::hash(&key);
        let mut slot = (hash >> 32) as u32 & mask;
        let tag = hash as u32 & !mask;
        loop {
            match self.index.as_slice()[slot as usize] {
                0 => return self.insert(key, slot, tag),
                entry if entry & !mask == tag && T::same(self.get(entry & mask).key(), &key) => {
                    return entry & mask;
                }
                _ => slot = (slot + 1) & mask,
            }
        }
    }

    /// The item where a probe for `key` starts, if its tag is right, or else 0. Most keys are found
    /// there, and with no branch on what is read, the processor can fetch the slots of several at once.
    #[inline]
    pub fn guess(&self, key: &T::Key) -> u32 {
        let mask = self.index.len() as u32 - 1;
        let hash = T::hash(key);
        let number = self.index.as_slice()[((hash >> 32) as u32 & mask) as usize] ^ (hash as u32 & !mask);
        std::hint::select_unpredictable(number <= mask, number, 0)
    }

    #[inline(never)]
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

    pub fn reindex(&mut self, numbers: std::ops::Range<usize>) {
        let mask = self.index.len() as u32 - 1;
        for number in numbers.start.max(1) as u32..numbers.end as u32 {
            if self.is_marked(number) {
                let hash = T::hash(self.get(number).key());
                let mut slot = (hash >> 32) as u32 & mask;
                while self.index.as_slice()[slot as usize] != 0 {
                    slot = (slot + 1) & mask;
                }
                self.index.as_mut_slice()[slot as usize] = hash as u32 & !mask | number;
            }
        }
    }
}
