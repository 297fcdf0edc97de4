//! How the engines hold the states of a rule.

use crate::pattern::bits_for;
use crate::rule::{Rule, State};
use crate::tree::LeafKind;

/// The most that a state takes.
pub(super) const MOST_PLANES: usize = State::BITS as usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    /// A tile has a block for each bit of a state.
    pub planes: usize,
    /// A cell is alive if it is set in one of the first so many planes.
    pub live_planes: usize,
    pub leaves: LeafKind,
}

impl Layout {
    pub fn of(rule: &Rule) -> Self {
        let planes = bits_for((rule.states() - 1) as State);
        let live_bits = rule.behaviour().live_bits();
        let leaves =
            if rule.transition().is_some() { LeafKind::States { live_bits } } else { LeafKind::Bits };
        Self { planes, live_planes: planes.min(bits_for(live_bits)), leaves }
    }
}
