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

/// Repeats a statement for each value. A loop might not be unrolled, and then its indices would not
/// be constants and its words would not stay in registers.
macro_rules! unrolled {
    ($name:ident in $($value:literal)* => $body:expr) => {$({
        let $name: usize = $value;
        $body;
    })*};
}

mod isotropic;
mod life;
mod lookup;
mod totalistic;

use crate::rule::Rule;
use isotropic::Isotropic;
pub(crate) use life::Life;
use totalistic::Totalistic;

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

/// The fastest kernel for a rule; or two, if it alternates between even and odd generations.
pub(crate) enum AnyKernel {
    Life([Life; 1]),
    Totalistic(Vec<Totalistic>),
    Isotropic(Vec<Isotropic>),
}

impl AnyKernel {
    pub fn new(rule: &Rule) -> Self {
        let tables = &rule.stored_tables()[..1 + usize::from(rule.alternates())];
        match tables {
            [only] if *only == Rule::LIFE.table => Self::Life([Life]),
            _ if rule.table.is_totalistic() => Self::Totalistic(tables.iter().map(Totalistic::new).collect()),
            _ => Self::Isotropic(tables.iter().map(Isotropic::new).collect()),
        }
    }

    pub fn at(&self, generation: u64) -> Kernels<'_> {
        Kernels { any: self, is_odd: generation % 2 == 1 }
    }
}

/// The kernels for a run from some generation on.
#[derive(Clone, Copy)]
pub(crate) struct Kernels<'a> {
    pub any: &'a AnyKernel,
    is_odd: bool,
}

impl Kernels<'_> {
    pub fn after(self, generations: u64) -> Self {
        Self { is_odd: self.is_odd != (generations % 2 == 1), ..self }
    }

    /// Whether there are two, and the one for odd generations comes first.
    pub fn is_swapped(self) -> bool {
        self.is_odd && with_kernels!(self, pair => !std::ptr::eq(pair[0], pair[1]))
    }

    pub fn in_turn<K>(self, kernels: &[K]) -> [&K; 2] {
        [self.is_odd, !self.is_odd].map(|is_odd| &kernels[if is_odd { kernels.len() - 1 } else { 0 }])
    }
}

/// Runs an expression with the next two generations' kernels, so that each kind gets its own compiled loop.
macro_rules! with_kernels {
    ($kernels:expr, $pair:ident => $body:expr) => {
        match ($kernels, $kernels.any) {
            (kernels, $crate::kernel::AnyKernel::Life(all)) => {
                let $pair = kernels.in_turn(all);
                $body
            }

            (kernels, $crate::kernel::AnyKernel::Totalistic(all)) => {
                let $pair = kernels.in_turn(all);
                $body
            }
            (kernels, $crate::kernel::AnyKernel::Isotropic(all)) => {
                let $pair = kernels.in_turn(all);
                $body
            }
        }
    };
}
pub(crate) use with_kernels;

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
    pick::<1, 2, 3, 4>(word, below)
}

/// The rows eight above those of `word`; the first comes from the same word of the next block up.
#[inline(always)]
pub(crate) fn eight_rows_up(word: Word, above: Word) -> Word {
    pick::<3, 4, 5, 6>(above, word)
}

/// Four of the eight lanes. For wasm it is spelled out, or the compiler would load them one by one.
#[inline(always)]
fn pick<const A: usize, const B: usize, const C: usize, const D: usize>(low: Word, high: Word) -> Word {
    #[cfg(target_feature = "simd128")]
    return bytemuck::cast(std::arch::wasm32::i32x4_shuffle::<A, B, C, D>(
        bytemuck::cast(low),
        bytemuck::cast(high),
    ));
    #[cfg(not(target_feature = "simd128"))]
    {
        let lanes: [u32; 8] = bytemuck::cast([low, high]);
        Word::from_array([lanes[A], lanes[B], lanes[C], lanes[D]])
    }
}

/// Compiles a function again for newer x86 processors, which is chosen at run time. AVX-512 does two
/// boolean operations in one instruction, and AVX saves the copies between registers.
macro_rules! for_each_processor {
    ($function:item) => {
        #[cfg_attr(
            target_arch = "x86_64",
            multiversion::multiversion(targets(
                "x86_64+avx512f+avx512vl+avx512bw+bmi1+bmi2+popcnt",
                "x86_64+avx2+bmi1+bmi2+popcnt"
            ))
        )]
        #[cfg_attr(not(target_arch = "x86_64"), inline(never))]
        $function
    };
}
pub(crate) use for_each_processor;

#[inline(always)]
pub(crate) fn is_zero(word: Word) -> bool {
    word.simd_eq(Word::ZERO).all()
}
