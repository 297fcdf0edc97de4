//! How long the next jump is. Long jumps are the efficient ones, but only a finished jump shows progress.

const FIRST: u64 = 1024;
pub(in crate::engine) const LONGEST_STRIDE: u64 = 1 << 62;
/// In futures, of which there are a few million a second. After a longer jump than this, the next is no longer.
const LONG_JUMP: u64 = 1 << 23;
/// A jump is given up for shorter ones when it has taken this many futures, and so many times all before it.
const LEAST_PATIENCE: u64 = 1 << 21;
const PATIENCE_PER_FUTURE_BEFORE: u64 = 8;
/// Shorter jumps would take no less time each.
const SHORTEST_TO_GIVE_UP: u64 = 64;

/// The first of the stretches that a run is cut into. The rest are whole strides, so with a stride that
/// doubles, each is a power of two: that costs HashLife next to nothing more than a single jump.
pub(in crate::engine) fn next_stretch(generations: u64, stride: u64) -> u64 {
    (generations - 1) % stride + 1
}

pub(super) struct Stride {
    length: u64,
    /// The futures of the jump under way, and of all before it.
    futures: u64,
    earlier_futures: u64,
}

impl Default for Stride {
    fn default() -> Self {
        Self { length: FIRST, futures: 0, earlier_futures: 0 }
    }
}

impl Stride {
    pub fn length(&self) -> u64 {
        self.length
    }

    /// How many more futures the jump under way may take.
    pub fn patience(&self, length: u64) -> u64 {
        match length {
            ..SHORTEST_TO_GIVE_UP => u64::MAX,
            _ => (LEAST_PATIENCE + PATIENCE_PER_FUTURE_BEFORE * self.earlier_futures)
                .saturating_sub(self.futures),
        }
    }

    pub fn count(&mut self, futures: u64) {
        self.futures += futures;
    }

    pub fn shorten(&mut self, length: u64) {
        self.length = length.max(1);
        self.futures = 0;
    }

    pub fn finish_jump(&mut self, length: u64, is_more_to_come: bool, was_crowded: bool) {
        let futures = std::mem::take(&mut self.futures);
        self.earlier_futures += futures;
        if futures < LONG_JUMP && !was_crowded && (is_more_to_come || length >= self.length / 2) {
            self.length = (self.length * 2).min(LONGEST_STRIDE);
        }
    }
}
