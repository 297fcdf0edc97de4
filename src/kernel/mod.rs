//! One generation of a block of 32×32 cells, 128 cells an operation.
//!
//! A row is a `u32` with its leftmost cell in bit 0. A block is eight words of four rows each,
//! dealt out so that the row below is the same lane of the next word:
//!
//! ```text
//!            lane 0   lane 1   lane 2   lane 3
//!   word 0   row 0    row 8    row 16   row 24
//!   word 1   row 1    row 9    row 17   row 25
//!     ⋮
//!   word 7   row 7    row 15   row 23   row 31
//! ```
//!
//! So only the two words beyond either end need their lanes moved. A kernel is handed ten words
//! and gives the next state of the middle eight; it knows nothing of tiles or trees.

mod life;
mod totalistic;

use crate::rule::Rule;
pub(crate) use life::Life;
pub(crate) use totalistic::Totalistic;

/// Four rows: a `v128` in wasm, an SSE or NEON register natively.
pub(crate) type Word = wide::u32x4;

/// The cells of a word, and their neighbours on either side moved into the same bits.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub left: Word,
    pub centre: Word,
    pub right: Word,
}

pub(crate) trait Kernel {
    /// Asks for strips 0 to 9 and emits words 0 to 7; word `k` is the future of strip `k + 1`.
    /// Both are callbacks so that a kernel can work down the block without leaving its registers.
    fn step(&self, strip: impl Fn(usize) -> Strip, emit: impl FnMut(usize, Word));
}

/// The fastest kernel for a rule.
pub(crate) enum AnyKernel {
    Life(Life),
    Totalistic(Box<Totalistic>),
}

impl AnyKernel {
    pub fn new(rule: &Rule) -> Self {
        if *rule == Rule::LIFE { Self::Life(Life) } else { Self::Totalistic(Box::new(Totalistic::new(rule))) }
    }
}

/// Runs an expression with the concrete kernel, so that each gets its own compiled loop.
macro_rules! with_kernel {
    ($any:expr, $kernel:ident => $body:expr) => {
        match $any {
            $crate::kernel::AnyKernel::Life($kernel) => $body,
            $crate::kernel::AnyKernel::Totalistic(boxed) => {
                let $kernel = &**boxed;
                $body
            }
        }
    };
}
pub(crate) use with_kernel;

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Block(pub [Word; 8]);

impl Block {
    pub const SIDE: usize = 32;

    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 8].as_array()[y / 8]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 8].as_mut_array()[y / 8]
    }

    pub fn rows(&self) -> [u32; Self::SIDE] {
        std::array::from_fn(|y| self.row(y))
    }

    pub fn is_empty(&self) -> bool {
        is_zero(self.0.iter().fold(Word::ZERO, |all, &word| all | word))
    }

    pub fn population(&self) -> u32 {
        bytemuck::cast_ref::<_, [u64; 16]>(&self.0).iter().map(|bits| bits.count_ones()).sum()
    }
}

/// The rows eight below those of `word`; the last comes from the same word of the next block down.
#[inline(always)]
pub(crate) fn eight_rows_down(word: Word, below: Word) -> Word {
    let ([_, a, b, c], [d, ..]) = (word.to_array(), below.to_array());
    Word::from_array([a, b, c, d])
}

/// The rows eight above those of `word`; the first comes from the same word of the next block up.
#[inline(always)]
pub(crate) fn eight_rows_up(word: Word, above: Word) -> Word {
    let ([.., a], [b, c, d, _]) = (above.to_array(), word.to_array());
    Word::from_array([a, b, c, d])
}

#[inline(always)]
pub(crate) fn is_zero(word: Word) -> bool {
    word.simd_eq(Word::ZERO).all()
}
