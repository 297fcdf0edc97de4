//! For builds that make no code at run time.

use super::Design;
use crate::kernel::{Bits, Strip};

pub(super) enum Code {}

impl Code {
    pub fn is_possible() -> bool {
        false
    }

    pub fn new(_: &Design) -> Option<Self> {
        None
    }

    pub fn step<B: Bits>(&self, _: impl Fn(usize) -> Strip<B>, _: impl FnMut(usize, B)) {
        match *self {}
    }
}
