//! Has items fetched from memory before they are needed.

/// Wasm has no instruction for it. There a word of the item is read, and nothing waits for the result.
#[derive(Default)]
pub(crate) struct Prefetcher {
    words_read: u32,
}

impl Prefetcher {
    #[inline(always)]
    pub fn fetch<T>(&mut self, item: &T, word_of: impl Fn(&T) -> u32) {
        #[cfg(target_arch = "x86_64")]
        super::x86::prefetch(item);
        if !cfg!(target_arch = "x86_64") {
            self.words_read ^= word_of(item);
        }
    }
}

impl Drop for Prefetcher {
    #[inline(always)]
    fn drop(&mut self) {
        std::hint::black_box(self.words_read);
    }
}
