//! A set that hands out small, stable numbers for its items.
//!
//! Items live in fixed chunks, so growing never copies them or needs room for two copies. The
//! index is open-addressed, four bytes a slot: an item's number in the low bits and a piece of its
//! hash in the rest, so that a probe seldom has to fetch an item that turns out to be another.

const CHUNK_LOG2: u32 = 14;
const CHUNK: usize = 1 << CHUNK_LOG2;
const SMALLEST_INDEX: usize = 16;

pub(super) trait Item {
    type Key: PartialEq;
    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
}

pub(super) struct Table<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
    /// Zero is a vacant slot, so item 0 is never indexed.
    index: Vec<u32>,
}

impl<T: Item> Table<T> {
    pub fn new(zeroth: T) -> Self {
        Self { chunks: vec![vec![zeroth]], len: 1, index: vec![0; SMALLEST_INDEX] }
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &T {
        &self.chunks[number as usize >> CHUNK_LOG2][number as usize % CHUNK]
    }

    pub fn intern(&mut self, key: T::Key) -> u32 {
        let mask = self.index.len() as u32 - 1;
        let hash = T::hash(&key);
        let (mut slot, tag) = ((hash >> 32) as u32 & mask, hash as u32 & !mask);
        loop {
            match self.index[slot as usize] {
                0 => break,
                entry if entry & !mask == tag && *self.get(entry & mask).key() == key => return entry & mask,
                _ => slot = (slot + 1) & mask,
            }
        }
        let number = self.len as u32;
        self.index[slot as usize] = tag | number;
        if self.len.is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[self.len >> CHUNK_LOG2].push(T::new(key));
        self.len += 1;
        if self.len > self.index.len() / 4 * 3 {
            self.reindex(self.index.len() * 2);
        }
        number
    }

    fn reindex(&mut self, slots: usize) {
        self.index = vec![0; slots];
        let mask = slots as u32 - 1;
        for number in 1..self.len as u32 {
            let hash = T::hash(self.get(number).key());
            let mut slot = (hash >> 32) as u32 & mask;
            while self.index[slot as usize] != 0 {
                slot = (slot + 1) & mask;
            }
            self.index[slot as usize] = hash as u32 & !mask | number;
        }
    }
}
