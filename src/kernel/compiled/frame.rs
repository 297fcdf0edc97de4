//! The memory through which compiled code is given its strips, and gives back its words.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use crate::kernel::{Bits, Strip};

/// In words. A circuit's input `n` is word `n`. The outputs follow, and the rest is the code's to use.
pub(super) const FIRST_OUTPUT: usize = 30;
pub(super) const SIZE: usize = 256;

/// As [`Kernel::step`](crate::kernel::Kernel::step).
///
/// # Safety
///
/// `run` must read only the frame's inputs for a block of `B` and what it has written itself, and must
/// write that block's outputs.
#[inline(always)]
pub(super) unsafe fn step<B: Bits>(
    run: impl FnOnce(*mut u8),
    strip: impl Fn(usize) -> Strip<B>,
    mut emit: impl FnMut(usize, B),
) {
    let mut frame = [const { MaybeUninit::<B>::uninit() }; SIZE];
    unrolled!(k in 0 1 2 3 4 5 6 7 8 9 => if k < B::PER_BLOCK + 2 {
        let Strip { left, centre, right } = strip(k);
        unrolled!(n in 0 1 2 => frame[3 * k + n].write([left, centre, right][n]));
    });
    run(frame.as_mut_ptr().cast());
    unrolled!(k in 0 1 2 3 4 5 6 7 => if k < B::PER_BLOCK {
        // SAFETY: `run` has written it.
        emit(k, unsafe { frame[FIRST_OUTPUT + k].assume_init() });
    });
}
