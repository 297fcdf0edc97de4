//! A set of tile numbers that is added to without a branch and read in order.

/// A bit for each tile. Going through it takes a cycle or so for each 64 that are asleep.
#[derive(Default)]
pub(super) struct TileSet {
    pub words: Vec<u64>,
}

impl TileSet {
    pub fn resize(&mut self, tiles: usize) {
        self.words.resize(tiles.div_ceil(64), 0);
    }

    pub fn insert(&mut self, tile: u32) {
        self.words[tile as usize / 64] |= 1 << (tile % 64);
    }

    pub fn contains(&self, tile: u32) -> bool {
        self.words[tile as usize / 64] >> (tile % 64) & 1 != 0
    }

    pub fn drain(&mut self) -> impl Iterator<Item = u32> {
        self.words.iter_mut().enumerate().flat_map(|(word, bits)| members(word, std::mem::take(bits)))
    }
}

/// The tile numbers in one word of a set.
#[inline]
pub(super) fn members(word: usize, mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let tile = (bits != 0).then(|| word as u32 * 64 + bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        tile
    })
}
