//! Notices that the whole board has died or repeats.
//!
//! Each generation leaves a fingerprint. When one comes round again after p generations, the cells
//! are copied, and compared p generations later. Only that comparison is believed.

use std::fmt;

use foldhash::HashMap;

use crate::number::with_commas;
use crate::pattern::Cells;

/// Every period up to this is found.
const LONGEST_PERIOD: usize = 1 << 14;

/// What a board has settled into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settled {
    /// The first generation of the repeating state, among those that were watched.
    pub generation: u64,
    /// 1 for a board that is still or dead.
    pub period: u64,
    /// Whether no cell is left.
    pub died: bool,
}

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generation = with_commas(self.generation);
        match self.period {
            _ if self.died => write!(f, "died out at generation {generation}"),
            1 => write!(f, "still from generation {generation}"),
            period => write!(f, "repeats with period {} from generation {generation}", with_commas(period)),
        }
    }
}

#[derive(Default)]
pub(super) struct Watch {
    /// Fingerprint to generation, in two halves so that the older can be dropped whole.
    seen: [HashMap<u64, u64>; 2],
    suspect: Option<Suspect>,
}

struct Suspect {
    finding: Settled,
    cells: Cells,
    due: u64,
}

impl Watch {
    /// To be called with every generation in turn.
    pub fn observe(
        &mut self,
        generation: u64,
        fingerprint: u64,
        cells: impl Fn() -> Cells,
    ) -> Option<Settled> {
        if let Some(suspect) = self.suspect.take_if(|suspect| suspect.due == generation)
            && suspect.cells == cells()
        {
            return Some(suspect.finding);
        }
        if self.seen[0].len() == LONGEST_PERIOD {
            self.seen.swap(0, 1);
            self.seen[0].clear();
        }
        let earlier =
            self.seen[0].insert(fingerprint, generation).or(self.seen[1].get(&fingerprint).copied());
        if let (Some(earlier), None) = (earlier, &self.suspect) {
            let finding = Settled { generation: earlier, period: generation - earlier, died: false };
            self.suspect =
                Some(Suspect { finding, cells: cells(), due: generation.saturating_add(finding.period) });
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pattern;

    #[test]
    fn equal_fingerprints_alone_prove_nothing() {
        let soup = |seed| Pattern::random(8, 8, 0.5, seed).unwrap().cells;
        let mut watch = Watch::default();
        assert_eq!((0..50).find_map(|generation| watch.observe(generation, 7, || soup(generation))), None);
        assert_eq!(
            (50..55).find_map(|generation| watch.observe(generation, 7, || soup(0))).unwrap().period,
            1
        );
    }
}
