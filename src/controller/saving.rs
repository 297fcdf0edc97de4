//! Hands the page the board to store, soon after each change, and takes it back.

use std::time::Duration;

use super::history::History;
use super::{Controller, picture};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::protocol::Event;
use crate::stored::board;
use crate::stored::records::Summary;

/// From the first unsaved change. With the write itself, this stays under two seconds.
const DELAY_AT_REST: Duration = Duration::from_millis(400);
const DELAY_WHILE_RUNNING: Duration = Duration::from_millis(1400);
/// A big board that is running is saved less often, so that saving takes at most this share of the time.
const RUNNING_PER_SAVE: u32 = 25;

/// A board on its way to bytes. It is done in stages, so that the worker answers in between.
pub(super) struct Packing {
    /// The newest first.
    unwritten: Vec<Pattern>,
    unpictured: Option<Pattern>,
    writer: board::Writer,
    summary: Summary,
}

impl Packing {
    fn do_a_stage(&mut self) -> Option<(Summary, Vec<u8>)> {
        if let Some(pattern) = self.unwritten.pop() {
            self.writer.add(&pattern);
        } else if let Some(pattern) = self.unpictured.take() {
            (self.summary.population, self.summary.picture) =
                (pattern.population(), picture::of(&pattern.cells));
        } else {
            return Some((self.summary.clone(), self.writer.finish()));
        }
        None
    }
}

impl Controller<'_> {
    pub(super) fn needs_saving(&mut self) {
        self.unsaved_since.get_or_insert_with(self.clock);
    }

    /// Saves if it is time, or else says how long until it is.
    pub(super) fn save_if_due(&mut self) -> Option<Duration> {
        let start = (self.clock)();
        if let Some(packing) = &mut self.packing {
            let packed = packing.do_a_stage();
            self.saving_time += (self.clock)() - start;
            packed.into_iter().for_each(|packed| self.hand_over(packed));
            return Some(Duration::ZERO);
        }
        let delay = match self.is_running() {
            true if !self.jobs.is_empty() && !self.can_save_unnoticed() => return None,
            true => DELAY_WHILE_RUNNING.max((self.copying_cost() + self.saving_time) * RUNNING_PER_SAVE),
            false => DELAY_AT_REST,
        };
        let wait = (self.unsaved_since? + delay).saturating_sub(start);
        if wait.is_zero() && self.copy.is_none() && self.stroke.is_none() {
            self.begin_copy();
        } else if wait.is_zero() {
            (self.packing, self.unsaved_since) = (Some(self.begin_packing()), None);
            self.saving_time = (self.clock)() - start;
        }
        Some(wait)
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        self.unsaved_since.is_some() || self.packing.is_some()
    }

    /// All at once, for when it cannot wait.
    pub(super) fn autosave(&mut self) {
        let packed = self.pack();
        self.hand_over(packed);
        self.unsaved_since = None;
    }

    fn hand_over(&mut self, (summary, bytes): (Summary, Vec<u8>)) {
        self.outbox.push((Event::Autosave { board: self.board_number, summary }, bytes));
        self.packing = None;
    }

    pub(super) fn pack(&mut self) -> (Summary, Vec<u8>) {
        let mut packing = self.begin_packing();
        loop {
            if let Some(packed) = packing.do_a_stage() {
                return packed;
            }
        }
    }

    fn begin_packing(&mut self) -> Packing {
        let present = self.present();
        let (title, is_edited) = (present.notes.abridged().name, self.is_edited || self.stroke.is_some());
        // A stroke under way has already parted the board from its past.
        let origin = self
            .history
            .timeline
            .origin()
            .filter(|origin| origin.generation() < present.generation() && self.stroke.is_none());
        Packing {
            unwritten: [present.clone()].into_iter().chain(origin.cloned()).collect(),
            writer: board::Writer::new(&present),
            summary: Summary { title, generation: present.generation(), is_edited, ..Summary::default() },
            unpictured: Some(present),
        }
    }

    /// Makes this a different board, with an autosave of its own. The last of `generations` is shown.
    pub(super) fn open(&mut self, generations: &[Pattern]) -> Result<()> {
        let Some(present) = generations.last() else { return Ok(()) };
        if self.is_edited && self.has_unsaved_changes() {
            self.autosave();
        }
        self.replace(present.clone())?;
        if generations.len() > 1 {
            generations.iter().for_each(|pattern| self.history.timeline.insert(pattern));
        }
        (self.board_number, self.is_edited, self.packing) = (self.board_number + 1, false, None);
        Ok(())
    }

    /// The visit starts here: there is nothing to undo, and nothing to save yet.
    pub(super) fn start_afresh(&mut self, is_edited: bool, is_welcome: bool) {
        self.history = History { timeline: std::mem::take(&mut self.history.timeline), ..History::default() };
        (self.unsaved_since, self.is_edited, self.board_number) = (None, is_edited, 0);
        (self.is_welcome, self.packing) = (is_welcome, None);
    }
}
