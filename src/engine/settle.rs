//! Notices that the whole board has died or repeats.
//!
//! Each generation leaves a fingerprint. When one comes round again after p generations, the cells
//! are copied, and compared p generations later. Only that comparison is believed.
//! A board that spaceships are leaving never repeats; that case is left to a [`Lookout`].

use std::fmt;

use foldhash::HashMap;

use super::{Budget, Engine, Progress, Stop, Universe};
use crate::analysis::Lookout;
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
    /// 1 for a board that is still or dead. Spaceships that are leaving do not count.
    pub period: u64,
    /// Whether no cell is left.
    pub died: bool,
    /// The number of spaceships that fly on for ever without hitting anything.
    pub leaving: u64,
    pub(crate) are_gliders: bool,
}

impl Settled {
    fn in_place(generation: u64, period: u64) -> Self {
        Self { generation, period, died: false, leaving: 0, are_gliders: false }
    }
}

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generation = with_commas(self.generation);
        match self.period {
            _ if self.died => write!(f, "died out at generation {generation}"),
            _ if self.leaving > 0 => {
                let ship = if self.are_gliders { "glider" } else { "spaceship" };
                let (count, plural) = (with_commas(self.leaving), if self.leaving == 1 { "" } else { "s" });
                write!(f, "at generation {generation}, with {count} {ship}{plural} leaving")
            }
            1 => write!(f, "still from generation {generation}"),
            period => write!(f, "repeats with period {} from generation {generation}", with_commas(period)),
        }
    }
}

impl Universe {
    /// As [`Universe::advance`], but stops with [`Stop::Settled`] once the whole board has died or
    /// repeats in place, with a period of up to 16,384. Confirming a period takes two turns of it.
    /// It also stops, somewhat after the event, once all else repeats and spaceships are leaving.
    /// What has been seen carries over from call to call, until an edit or a plain `advance`.
    pub fn advance_until_settled(&mut self, generations: u64, budget: Budget<'_>) -> Progress {
        let mut done = 0;
        // A generation at a time is what tiles are best at.
        if self.watch.is_none()
            && !self.board.move_to(self.required_engine().unwrap_or(Engine::Tiles), budget).unwrap_or(true)
        {
            return Progress { generations: 0, stop: Stop::OutOfTime };
        }
        let engine = Some(self.board.engine());
        let mut settled = if self.watch.is_none() { self.observe() } else { None };
        let stop = loop {
            let mut is_busy = false;
            if let Some(Watch { lookout, .. }) = &mut self.watch {
                (settled, is_busy) = (lookout.resume(budget), lookout.is_busy());
            }
            self.watch.take_if(|_| settled.is_some());
            match settled {
                Some(settled) => break Stop::Settled(settled),
                None if done == generations => break Stop::Done,
                None if is_busy || done > 0 && budget.is_spent() => break Stop::OutOfTime,
                None => {}
            }
            match self.run(1, budget, engine).stop {
                Stop::Done => (done, settled) = (done + 1, self.observe()),
                stop => break stop,
            }
        };
        Progress { generations: done, stop }
    }

    fn observe(&mut self) -> Option<Settled> {
        // Under an alternating rule, equal cells an odd number of generations apart are no repeat.
        let fingerprint =
            self.board.fingerprint() ^ (self.generation % 2 * u64::from(self.rule.alternates())) << 63;
        let population = self.population();
        let settled = if population == 0 {
            Some(Settled { died: true, ..Settled::in_place(self.generation, 1) })
        } else {
            let cells = || self.board.cells();
            self.watch.get_or_insert_default().observe(self.generation, fingerprint, cells)
        };
        self.watch.take_if(|_| settled.is_some());
        if self.watch.as_mut().is_some_and(|watch| watch.lookout.is_due(population))
            && Lookout::can_survey(self)
        {
            let board = self.to_pattern();
            self.watch.as_mut()?.lookout.show(board);
        }
        settled
    }
}

#[derive(Default)]
pub(super) struct Watch {
    /// Fingerprint to generation, in two halves so that the older can be dropped whole.
    seen: [HashMap<u64, u64>; 2],
    suspect: Option<Suspect>,
    lookout: Lookout,
}

struct Suspect {
    finding: Settled,
    cells: Cells,
    due: u64,
}

impl Watch {
    /// To be called with every generation in turn.
    fn observe(&mut self, generation: u64, fingerprint: u64, cells: impl Fn() -> Cells) -> Option<Settled> {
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
            let finding = Settled::in_place(earlier, generation - earlier);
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
