//! Notices that the whole board has died or repeats.
//!
//! Each generation leaves a fingerprint. When one comes round again after p generations, the cells
//! are copied, and compared p generations later. Only that comparison is believed.
//! A board that spaceships are leaving never repeats; that case is left to a [`Lookout`].

use foldhash::HashMap;

use super::escape::Lookout;
use crate::engine::{Budget, Progress, Settled, Stop, Universe};
use crate::pattern::Cells;

/// Every period up to this is found.
const LONGEST_PERIOD: usize = 1 << 14;

impl Universe {
    /// As [`Universe::advance`], but stops with [`Stop::Settled`] once the whole board has died or
    /// repeats in place, with a period of up to 16,384. Confirming a period takes two turns of it.
    /// It also stops, somewhat after the event, once all else repeats and spaceships are leaving.
    /// What has been seen carries over from call to call, until an edit or a plain `advance`.
    pub fn advance_until_settled(&mut self, generations: u64, budget: Budget<'_>) -> Progress {
        let mut watch = match self.take_watch::<Watch>() {
            Some(watch) => watch,
            None if !self.prepare_for_single_steps(budget) => {
                return Progress { generations: 0, stop: Stop::OutOfTime };
            }
            None => {
                let mut watch = Box::new(Watch { start: self.generation(), ..Watch::default() });
                if let Some(settled) = watch.observe(self) {
                    return Progress { generations: 0, stop: watch.stop_at(settled) };
                }
                watch
            }
        };
        let progress = watch.run(self, generations, budget);
        if !matches!(progress.stop, Stop::Settled(_)) {
            self.keep_watch(watch);
        }
        progress
    }
}

/// What has been seen of a board, generation by generation.
#[derive(Default)]
struct Watch {
    start: u64,
    repeats: Repeats,
    lookout: Lookout,
}

impl Watch {
    fn run(&mut self, board: &mut Universe, generations: u64, budget: Budget<'_>) -> Progress {
        let mut done = 0;
        let stop = loop {
            if let Some(settled) = self.lookout.resume(budget) {
                break self.stop_at(settled);
            }
            if done == generations {
                break Stop::Done;
            }
            if self.lookout.is_busy() || (done > 0 && budget.is_spent()) {
                break Stop::OutOfTime;
            }
            match board.single_step(budget) {
                Stop::Done => done += 1,
                stop => break stop,
            }
            if let Some(settled) = self.observe(board) {
                break self.stop_at(settled);
            }
        };
        Progress { generations: done, stop }
    }

    fn stop_at(&self, settled: Settled) -> Stop {
        Stop::Settled(Settled {
            may_be_earlier: self.start > 0 && settled.generation <= self.start,
            ..settled
        })
    }

    /// To be called with every generation in turn.
    fn observe(&mut self, board: &Universe) -> Option<Settled> {
        let generation = board.generation();
        let population = board.population();
        if population == 0 {
            return Some(Settled { died: true, ..Settled::in_place(generation, 1) });
        }
        let fingerprint = board.fingerprint();
        // A repeat that there is no room to prove goes unreported.
        let has_room = || board.bytes_of_a_copy() <= board.spare_memory() / 2;
        let cells = || has_room().then(|| board.to_pattern().without_marks().cells);
        let settled = self.repeats.observe(generation, fingerprint, cells);
        if generation.is_multiple_of(16) {
            self.lookout.make_way_for(board);
        }
        if settled.is_none() && self.lookout.is_due(population) && Lookout::can_survey(board) {
            self.lookout.show(board);
        }
        settled
    }
}

#[derive(Default)]
struct Repeats {
    /// Fingerprint to generation, in two halves so that the older can be dropped whole.
    recent: HashMap<u64, u64>,
    older: HashMap<u64, u64>,
    suspect: Option<Suspect>,
}

/// A repeat that the fingerprints suggest, and the cells that must come back to prove it.
struct Suspect {
    finding: Settled,
    cells: Cells,
    due: u64,
}

impl Repeats {
    fn observe(
        &mut self,
        generation: u64,
        fingerprint: u64,
        cells: impl Fn() -> Option<Cells>,
    ) -> Option<Settled> {
        if let Some(suspect) = self.suspect.take_if(|suspect| suspect.due == generation)
            && Some(suspect.cells) == cells()
        {
            return Some(suspect.finding);
        }
        if self.recent.len() == LONGEST_PERIOD {
            std::mem::swap(&mut self.recent, &mut self.older);
            self.recent.clear();
        }
        let earlier = self.recent.insert(fingerprint, generation).or(self.older.get(&fingerprint).copied());
        if let (Some(earlier), None) = (earlier, &self.suspect) {
            let finding = Settled::in_place(earlier, generation - earlier);
            let due = generation.saturating_add(finding.period);
            self.suspect = cells().map(|cells| Suspect { finding, cells, due });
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
        let soup = |seed| Some(Pattern::random(8, 8, 0.5, seed).unwrap().cells);
        let mut repeats = Repeats::default();
        assert_eq!((0..50).find_map(|generation| repeats.observe(generation, 7, || soup(generation))), None);
        assert_eq!(
            (50..55).find_map(|generation| repeats.observe(generation, 7, || soup(0))).unwrap().period,
            1
        );
    }
}
