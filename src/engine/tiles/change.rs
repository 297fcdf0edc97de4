//! Which of the tiles that read a block a change to it reaches.

use super::sleep::{ALL, BESIDE, DIAGONAL, OWN, Readers, VERTICAL};
use crate::kernel::{Bits, Block, Word, each, is_zero};

/// Where a new block differs from the one it replaced, with its words ORed together.
pub(super) struct Change<const FROM: usize> {
    anywhere: Word,
    /// Only the two words that have the rows which the vertical and diagonal neighbours read.
    rim: Word,
}

impl<const FROM: usize> Change<FROM> {
    /// The two columns that the neighbours beside and diagonal read, and the lane of the two rows.
    const COLUMNS: u32 = if FROM == 0 { 0b11 << 30 } else { 0b11 };
    const LANE: usize = if FROM == 0 { 3 } else { 0 };

    /// For each set of readers, the bits of `anywhere` and of `rim` that they read.
    const READ_BY: [[Word; 2]; 16] = {
        let mut masks = [[Word::ZERO; 2]; 16];
        let mut readers = 0;
        while readers <= ALL {
            let anywhere = [Self::columns(readers & OWN, readers & BESIDE); 4];
            let mut rim = [0; 4];
            rim[Self::LANE] = Self::columns(readers & VERTICAL, readers & DIAGONAL);
            masks[readers as usize] = [Word::from_array(anywhere), Word::from_array(rim)];
            readers += 1;
        }
        masks
    };

    const fn columns(reading_all: Readers, reading_two: Readers) -> u32 {
        match (reading_all, reading_two) {
            (0, 0) => 0,
            (0, _) => Self::COLUMNS,
            _ => u32::MAX,
        }
    }

    #[inline(always)]
    pub fn is_rim<B: Bits>(k: usize) -> bool {
        if FROM == 0 { k + 2 >= B::PER_BLOCK } else { k < 2 }
    }

    #[inline(always)]
    pub fn new<B: Bits>(anywhere: B, rim: B) -> Self {
        let [first, second] = anywhere.split();
        Self { anywhere: first | second, rim: rim.split()[1 - FROM] }
    }

    #[inline(always)]
    pub fn of_block(differences: &Block) -> Self {
        let [a, b, c, d] = each!(k in 0 2 4 6 => differences.word(k) | differences.word(k + 1));
        Self { anywhere: a | b | c | d, rim: if FROM == 0 { d } else { a } }
    }

    #[inline(always)]
    pub fn reaches_any(&self, readers: Readers) -> bool {
        let [anywhere, rim] = &Self::READ_BY[usize::from(readers & ALL)];
        !is_zero((self.anywhere & *anywhere) | (self.rim & *rim))
    }

    #[inline(always)]
    pub fn reach(&self) -> Readers {
        let rows = self.rim.to_array()[Self::LANE];
        (Readers::from(!is_zero(self.anywhere)) * OWN)
            | (Readers::from(!is_zero(self.anywhere & const { Word::splat(Self::COLUMNS) })) * BESIDE)
            | (Readers::from(rows != 0) * VERTICAL)
            | (Readers::from(rows & Self::COLUMNS != 0) * DIAGONAL)
    }
}
