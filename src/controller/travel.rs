//! Undo, redo and moving along the timeline.

use std::time::Duration;

use super::Controller;
use super::checkpoints::Copying;
use super::history::{Step, Timeline};
use crate::error::{Error, Result};
use crate::number::with_commas;
use crate::pattern::Pattern;
use crate::protocol::Event;

/// History may have this share of the memory limit; the engines have what it does not use.
const MEMORY_SHARE: usize = 4;

/// What the last undo step was, if more of the same should join it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Streak {
    Running,
    Seeking,
}

impl Controller<'_> {
    pub(super) fn before_running(&mut self) {
        if self.history.timeline.origin().is_none() {
            let origin = self.present();
            self.history.timeline.insert(&origin);
            self.share_out_memory();
        }
    }

    pub(super) fn after_running(&mut self, generations: u64, time: Duration, is_replay: bool) {
        let generation = self.universe.generation();
        if generations == 0 {
            return;
        }
        if !is_replay && self.streak.replace(Streak::Running) != Some(Streak::Running) {
            self.history.record(Step::Travel(generation - generations));
        }
        self.history.timeline.end = self.history.timeline.end.max(generation);
        (self.copy, self.lifted) = (None, None);
        self.needs_saving();
        self.count_towards_checkpoint(time);
    }

    /// An eighth of the setting is left for frames, saves and the gaps that the allocator leaves.
    fn memory_limit(&self) -> usize {
        (self.settings.memory_mib as usize).saturating_mul(7 << 17)
    }

    /// What history may have, and as much again the graph's replay.
    pub(super) fn side_memory(&self) -> usize {
        self.memory_limit() / MEMORY_SHARE
    }

    pub(super) fn share_out_memory(&mut self) {
        let held = self.history.trim(self.side_memory(), self.universe.generation());
        let for_graph = self.grapher.as_ref().map_or(0, |_| self.side_memory());
        self.universe.set_memory_limit(self.memory_limit().saturating_sub(held + for_graph));
    }

    /// The step that would bring back things as they are now.
    pub(super) fn way_back(&mut self) -> Step {
        let (present, mut timeline) = (self.present(), self.history.timeline.clone());
        timeline.insert(&present);
        Step::Restore { timeline, generation: self.destination(), selection: self.selection }
    }

    /// Records an edit that has been made. It starts a new timeline.
    pub(super) fn record_edit(&mut self, undo: Step) {
        self.history.record(undo);
        self.is_welcome = false;
        (self.history.timeline, self.streak, self.is_edited) = (Timeline::default(), None, true);
        self.share_out_memory();
    }

    /// Makes `pattern` the board, as one step that can be undone.
    pub(super) fn commit(&mut self, pattern: Pattern) -> Result<()> {
        let undo = self.way_back();
        self.load(pattern)?;
        self.record_edit(undo);
        Ok(())
    }

    pub(super) fn load(&mut self, pattern: Pattern) -> Result<()> {
        let has_new_notes = pattern.notes != *self.universe.notes();
        self.universe.set_engine(self.settings.engine);
        self.universe.load(&pattern)?;
        if has_new_notes {
            self.tell(Event::Notes(pattern.notes.abridged()));
        }
        self.changed();
        (self.copy, self.copying) = (Some(pattern), Copying::default());
        Ok(())
    }

    pub(super) fn first_generation(&self) -> u64 {
        self.history.timeline.origin().map_or(self.universe.generation(), Pattern::generation)
    }

    pub(super) fn last_generation(&self) -> u64 {
        self.history.timeline.end.max(self.destination())
    }

    /// Goes to a generation at the user's wish. A series of these is one undo step.
    pub(super) fn seek(&mut self, generation: u64) -> Result<()> {
        let (first, from) = (self.first_generation(), self.destination());
        if generation < first {
            return Err(Error::invalid(format!(
                "the timeline starts at the last edit, in generation {}",
                with_commas(first)
            )));
        }
        self.go(generation)?;
        if generation != from && self.streak.replace(Streak::Seeking) != Some(Streak::Seeking) {
            self.history.record(Step::Travel(from));
        }
        Ok(())
    }

    fn go(&mut self, generation: u64) -> Result<()> {
        self.halt();
        let now = self.universe.generation();
        let checkpoint = self.history.timeline.latest_up_to(generation);
        if let Some(checkpoint) =
            checkpoint.filter(|checkpoint| generation < now || checkpoint.generation() > now)
        {
            self.load(checkpoint.clone())?;
        }
        self.replay(generation.saturating_sub(self.universe.generation()));
        Ok(())
    }

    pub(super) fn undo_or_redo(&mut self, is_undo: bool) -> Result<()> {
        let stack = if is_undo { &mut self.history.undo } else { &mut self.history.redo };
        let Some(step) = stack.pop_back() else { return Ok(()) };
        let outcome = self.take(&step);
        let stack = if is_undo == outcome.is_ok() { &mut self.history.redo } else { &mut self.history.undo };
        self.streak = None;
        match outcome {
            Ok(back) => stack.push_back(back),
            Err(error) => {
                stack.push_back(step);
                return Err(error);
            }
        }
        self.share_out_memory();
        Ok(())
    }

    fn take(&mut self, step: &Step) -> Result<Step> {
        match step {
            Step::Travel(generation) => {
                let back = Step::Travel(self.destination());
                self.before_running();
                self.go(*generation).map(|()| back)
            }
            Step::Flip(cells) => {
                self.go(self.first_generation())?;
                self.flip(cells)?;
                (self.history.timeline, self.is_edited) = (Timeline::default(), true);
                Ok(Step::Flip(cells.clone()))
            }
            Step::Restore { timeline, generation, selection } => {
                let back = self.way_back();
                if let Some(checkpoint) = timeline.latest_up_to(*generation) {
                    self.load(checkpoint.clone())?;
                }
                (self.history.timeline, self.selection, self.is_edited) =
                    (timeline.clone(), *selection, true);
                self.go(*generation).map(|()| back)
            }
        }
    }
}
