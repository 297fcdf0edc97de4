//! The kernel for a rule of two states that has been run for a while: its own circuit, as machine code.
//!
//! [`synthesis`] finds the circuit. `x86.rs` and `wasm.rs` each turn it into a `Code`, which computes a
//! block's words from its strips. Where neither can, the rule stays on the kernel that it had.

mod circuit;
mod clause;
#[cfg_attr(all(feature = "jit", target_arch = "x86_64"), path = "x86.rs")]
#[cfg_attr(all(feature = "web-jit", target_arch = "wasm32"), path = "wasm.rs")]
mod code;
#[cfg(any(all(feature = "jit", target_arch = "x86_64"), all(feature = "web-jit", target_arch = "wasm32")))]
mod frame;
mod parts;
mod stock;
mod synthesis;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use super::{Bits, Kernel, Strip};
use crate::rule::Table;
use code::Code;
use synthesis::Design;

/// In nanoseconds a block, with AVX2.
const COST_OF_A_GATE: f64 = 0.8;

pub(crate) struct Compiled {
    code: Code,
    pub(super) cost: f64,
}

struct Outcome {
    tables: Vec<Table>,
    kernels: Option<Arc<[Compiled]>>,
}

/// `None` unless each is within the cost, which must follow from the tables.
/// The page does not download this before it draws.
#[inline(never)]
pub(super) fn for_each(tables: &[Table], most_cost: f64) -> Option<Arc<[Compiled]>> {
    /// Many boards are made with one rule: for a census, a preview, or each thread of a search.
    static LATEST: Mutex<Option<Outcome>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.take_if(|latest| latest.tables != tables);
    let compile = || tables.iter().map(|table| Compiled::new(table, most_cost)).collect();
    latest.get_or_insert_with(|| Outcome { tables: tables.to_vec(), kernels: compile() }).kernels.clone()
}

impl Compiled {
    fn new(table: &Table, most_cost: f64) -> Option<Self> {
        let design = Code::is_possible().then(|| Design::new(table, most_cost / COST_OF_A_GATE))??;
        Some(Self { code: Code::new(&design)?, cost: COST_OF_A_GATE * design.gates() })
    }
}

impl Kernel for Compiled {
    const IS_QUICK: bool = true;

    #[inline(always)]
    fn step<B: Bits>(&self, strip: impl Fn(usize) -> Strip<B>, emit: impl FnMut(usize, B)) {
        self.code.step(strip, emit);
    }
}
