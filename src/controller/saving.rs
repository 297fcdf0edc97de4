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

impl Controller<'_> {
    pub(super) fn needs_saving(&mut self) {
        self.unsaved_since.get_or_insert_with(self.clock);
    }

    /// Saves if it is time, or else says how long until it is.
    pub(super) fn save_if_due(&mut self) -> Option<Duration> {
        let delay = match self.is_running() {
            true if !self.jobs.is_empty() && !self.can_copy_unnoticed() => return None,
            true => DELAY_WHILE_RUNNING.max(self.saving_time * RUNNING_PER_SAVE),
            false => DELAY_AT_REST,
        };
        let wait = (self.unsaved_since? + delay).checked_sub((self.clock)());
        if wait.is_none() {
            self.autosave();
        }
        wait
    }

    pub(super) fn autosave(&mut self) {
        let start = (self.clock)();
        let (summary, bytes) = self.pack();
        self.outbox.push((Event::Autosave { board: self.board_number, summary }, bytes));
        (self.unsaved_since, self.saving_time) = (None, (self.clock)() - start);
    }

    pub(super) fn pack(&mut self) -> (Summary, Vec<u8>) {
        let present = self.present();
        let summary = Summary {
            title: present.notes.abridged().name,
            generation: present.generation(),
            population: present.population(),
            is_edited: self.is_edited || self.stroke.is_some(),
            picture: picture::of(&present.cells),
        };
        let origin =
            self.history.timeline.origin().filter(|origin| origin.generation() < present.generation());
        // A stroke under way has already parted the board from its past.
        let origin = origin.filter(|_| self.stroke.is_none());
        let patterns: Vec<Pattern> = origin.cloned().into_iter().chain([present]).collect();
        (summary, board::write(&patterns))
    }

    /// Makes this a different board, with an autosave of its own. The last of `generations` is shown.
    pub(super) fn open(&mut self, generations: &[Pattern]) -> Result<()> {
        let Some(present) = generations.last() else { return Ok(()) };
        if self.is_edited && self.unsaved_since.is_some() {
            self.autosave();
        }
        self.replace(present.clone())?;
        if generations.len() > 1 {
            generations.iter().for_each(|pattern| self.history.timeline.insert(pattern));
        }
        (self.board_number, self.is_edited) = (self.board_number + 1, false);
        Ok(())
    }

    /// The visit starts here: there is nothing to undo, and nothing to save yet.
    pub(super) fn start_afresh(&mut self, is_edited: bool, is_welcome: bool) {
        self.history = History { timeline: std::mem::take(&mut self.history.timeline), ..History::default() };
        (self.unsaved_since, self.is_edited, self.board_number) = (None, is_edited, 0);
        self.is_welcome = is_welcome;
    }
}
