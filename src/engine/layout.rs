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
    /// Whether a tile has one more block, for the cells that its last step changed.
    pub notes_changes: bool,
}

impl Layout {
    pub fn of(rule: &Rule) -> Self {
        let planes = rule.planes();
        let live_bits = rule.behaviour().live_bits();
        let leaves = match rule.transition() {
            None => LeafKind::Bits,
            Some(_) if rule.is_table() || planes > LeafKind::MOST_PLANES => LeafKind::States { live_bits },
            Some(_) => LeafKind::Planes { live_bits },
        };
        let notes_changes = rule.is_table() && !rule.is_wireworld();
        Self { planes, live_planes: planes.min(bits_for(live_bits)), leaves, notes_changes }
    }
}
