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

/// The array of an expression's values, likewise. It is never filled first, which in wasm is a call.
macro_rules! each {
    ($name:ident in $($value:literal)* => $body:expr) => {[$({
        let $name: usize = $value;
        $body
    }),*]};
}
pub(crate) use each;

mod block;
mod cellwise;
mod compiled;
mod isotropic;
mod life;
mod lookup;
mod prefetch;
mod states;
mod totalistic;
mod word;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Arc;

use crate::rule::{Family, LifeLike, Rule, Table};
pub(crate) use block::Block;
pub(crate) use cellwise::{Cellwise, Four, Memo};
use compiled::Compiled;
use isotropic::Isotropic;
pub(crate) use life::Life;
pub(crate) use prefetch::Prefetcher;
pub(crate) use states::{StateKernel, Surroundings, life_history};
use totalistic::Totalistic;
use word::Logic;
pub(crate) use word::{Bits, Word, eight_rows_down, eight_rows_up, is_zero, transpose};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Double;

/// Some cells, and their neighbours on either side moved into the same bits.
#[derive(Clone, Copy)]
pub(crate) struct Strip<B = Word> {
    pub left: B,
    pub centre: B,
    pub right: B,
}

impl<B: Bits> Strip<B> {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(B, B) -> B) -> Self {
        Self {
            left: combine(self.left, other.left),
            centre: combine(self.centre, other.centre),
            right: combine(self.right, other.right),
        }
    }
}

pub(crate) trait Kernel {
    /// Whether it is so quick that leaving out the comparison with the old block is worth a second copy of it.
    const IS_QUICK: bool = false;

    /// Emits a block's words, and asks for two strips more; word `k` is the future of strip `k + 1`.
    /// Both are callbacks so that a kernel can work down the block without leaving its registers.
    fn step<B: Bits>(&self, strip: impl Fn(usize) -> Strip<B>, emit: impl FnMut(usize, B));
}

/// The fastest kernel for a rule; or two, if it alternates between even and odd generations.
pub(crate) enum AnyKernel {
    Life([Life; 1]),
    Totalistic(Vec<Totalistic>),
    Isotropic(Vec<Isotropic>),
    Compiled(Arc<[Compiled]>),
    States(Box<StateKernel>),
}

impl AnyKernel {
    pub fn new(rule: &Rule) -> Self {
        let Family::LifeLike(rule) = rule.family else {
            return Self::States(Box::new(StateKernel::new(rule)));
        };
        let tables = tables_of(&rule);
        match &tables[..] {
            [only] if *only == LifeLike::LIFE.table => Self::Life([Life]),
            _ if rule.table.is_totalistic() => Self::Totalistic(tables.iter().map(Totalistic::new).collect()),
            _ => Self::Isotropic(tables.iter().map(Isotropic::new).collect()),
        }
    }

    /// Gives way to the rule's own circuit, where there can be one and it is quicker. That takes milliseconds.
    pub fn compile(&mut self, rule: &Rule) {
        let may_gain = match self {
            Self::Isotropic(_) => true,
            // Natively there is little to gain, and with AVX-512 something to lose.
            Self::Totalistic(_) => cfg!(target_arch = "wasm32"),
            _ => false,
        };
        if may_gain
            && let Family::LifeLike(rule) = rule.family
            && let Some(kernels) = compiled::for_each(&tables_of(&rule), self.cost())
        {
            *self = Self::Compiled(kernels);
        }
    }

    /// About how long a block takes, in nanoseconds with AVX2.
    pub fn cost(&self) -> f64 {
        match self {
            Self::Life(_) => Life::COST,
            Self::Totalistic(_) => Totalistic::COST,
            Self::Isotropic(kernels) => kernels[0].cost(),
            Self::Compiled(kernels) => kernels[0].cost,
            Self::States(kernel) => kernel.cost(),
        }
    }

    pub fn at(&self, generation: u64) -> Kernels<'_> {
        Kernels { any: self, is_odd: generation % 2 == 1 }
    }
}

fn tables_of(rule: &LifeLike) -> Vec<Table> {
    rule.stored_tables()[..1 + usize::from(rule.alternates())].to_vec()
}

/// The kernels for a run from some generation on.
#[derive(Clone, Copy)]
pub(crate) struct Kernels<'a> {
    pub any: &'a AnyKernel,
    pub is_odd: bool,
}

impl Kernels<'_> {
    pub fn after(self, generations: u64) -> Self {
        Self { is_odd: self.is_odd != (generations % 2 == 1), ..self }
    }

    /// Whether there are two, and the one for odd generations comes first.
    pub fn is_swapped(self) -> bool {
        self.is_odd && with_kernels!(self, pair => !std::ptr::eq(pair[0], pair[1]), _states => false)
    }

    pub fn in_turn<K>(self, kernels: &[K]) -> [&K; 2] {
        [self.is_odd, !self.is_odd].map(|is_odd| &kernels[if is_odd { kernels.len() - 1 } else { 0 }])
    }
}

/// Runs an expression with the next two generations' kernels, so that each kind gets its own compiled loop;
/// or the other expression, with the kernel of a rule that has states.
macro_rules! with_kernels {
    ($kernels:expr, $pair:ident => $body:expr, $states:ident => $other:expr) => {
        match ($kernels, $kernels.any) {
            (_, $crate::kernel::AnyKernel::States($states)) => $other,
            (kernels, $crate::kernel::AnyKernel::Life(all)) => {
                let $pair = kernels.in_turn(all);
                $body
            }
            (kernels, $crate::kernel::AnyKernel::Totalistic(all)) => {
                let $pair = kernels.in_turn(all);
                $body
            }
            (kernels, $crate::kernel::AnyKernel::Compiled(all)) => {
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

/// Compiles a function again for newer x86 processors, which is chosen at run time. AVX-512 does two
/// boolean operations in one instruction, and AVX saves the copies between registers.
macro_rules! for_each_processor {
    ($function:item) => {
        #[cfg_attr(
            target_arch = "x86_64",
            multiversion::multiversion(targets(
                "x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2+bmi1+bmi2+popcnt",
                "x86_64+avx2+bmi1+bmi2+popcnt"
            ))
        )]
        #[cfg_attr(not(target_arch = "x86_64"), inline(never))]
        $function
    };
}
pub(crate) use for_each_processor;
