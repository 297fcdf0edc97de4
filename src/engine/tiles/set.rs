//! A set of tile numbers that is added to without a branch and read in order.

/// A bit for each tile, and a flag for each 4,096 tiles so that a sleeping region costs nothing.
#[derive(Default)]
pub(super) struct TileSet {
    words: Vec<u64>,
    /// False only if all 64 words are zero.
    groups: Vec<bool>,
}

impl TileSet {
    pub fn resize(&mut self, tiles: usize) {
        self.words.resize(tiles.div_ceil(64), 0);
        self.groups.resize(self.words.len().div_ceil(64), false);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, tile: u32, wanted: bool) {
        self.words[tile as usize / 64] |= u64::from(wanted) << (tile % 64);
        self.groups[tile as usize / 4096] = true;
    }

    pub fn insert(&mut self, tile: u32) {
        self.insert_if(tile, true);
    }

    #[inline(always)]
    pub fn insert_word(&mut self, word: usize, members: u64) {
        self.words[word] |= members;
        self.groups[word / 64] = true;
    }

    pub fn remove(&mut self, tile: u32) {
        self.words[tile as usize / 64] &= !(1 << (tile % 64));
    }

    pub fn contains(&self, tile: u32) -> bool {
        self.words[tile as usize / 64] >> (tile % 64) & 1 != 0
    }

    /// Empties the set, passing on each word that has members.
    #[inline(always)]
    pub fn drain(&mut self, mut take: impl FnMut(usize, u64)) {
        for (group, (flag, words)) in self.groups.iter_mut().zip(self.words.chunks_mut(64)).enumerate() {
            if std::mem::take(flag) {
                for (offset, word) in words.iter_mut().enumerate() {
                    if *word != 0 {
                        take(group * 64 + offset, std::mem::take(word));
                    }
                }
            }
        }
    }
}

/// The tile numbers in one word of a set.
#[inline(always)]
pub(super) fn members(word: usize, mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let tile = (bits != 0).then(|| word as u32 * 64 + bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        tile
    })
}
