//! Changes the board for another: saves the one that is left, and has every part let go of it.

use super::Controller;
use super::inbox::Arrival;
use super::sources::{self, Fetched};
use crate::error::Result;
use crate::protocol::{Answer, BoardId, Report, Source};

impl Controller<'_> {
    pub(super) fn fetch(&mut self, source: Source, bytes: Vec<u8>) -> Result<Fetched> {
        let rule = *self.document.universe().rule();
        let max_bytes = self.document.universe().memory_limit();
        sources::fetch(source, bytes, rule, max_bytes, &self.editor, &mut self.inbox, &mut self.outbox)
    }

    pub(super) fn begin(
        &mut self,
        board: BoardId,
        source: Source,
        bytes: Vec<u8>,
        rule: Option<String>,
    ) -> Result<Answer> {
        let mut fetched = self.fetch(source, bytes)?;
        if let Some(rule) = rule {
            let rule = self.inbox.rules.find(&rule, fetched.pattern.rule())?;
            fetched = fetched.with_rule(rule);
        }
        let answer = self.replace_board(board, fetched)?;
        self.document.forget_history();
        self.saver.mark_saved(&self.document);
        Ok(answer)
    }

    pub(super) fn open(&mut self, board: BoardId, source: Source, bytes: Vec<u8>) -> Result<Answer> {
        let keeps_playing = self.runner.is_playing() && matches!(source, Source::Soup(_));
        let fetched = self.fetch(source, bytes)?;
        let answer = self.leave_for(board, fetched)?;
        if keeps_playing {
            self.runner.play(&mut self.document, &mut self.outbox);
        }
        Ok(answer)
    }

    /// The user's board is put away meanwhile, with its history.
    pub(super) fn open_aside(&mut self, board: BoardId, source: Source, bytes: Vec<u8>) -> Result<Answer> {
        let fetched = self.fetch(source, bytes)?;
        self.runner.stop(&mut self.document, &mut self.outbox)?;
        self.save_before_leaving();
        self.document.set_aside();
        let answer = self.replace_board(board, fetched);
        self.document.forget_history();
        answer
    }

    /// With `keep_as`, the cells that are left are then opened as that board, with their beginning.
    pub(super) fn return_from_aside(&mut self, keep_as: Option<BoardId>) -> Result<Answer> {
        self.runner.stop(&mut self.document, &mut self.outbox)?;
        let origin = self.document.timeline().origin().cloned();
        let (mut pattern, mut past) = (self.document.pattern(), Vec::from_iter(origin));
        past.retain(|origin| origin.generation() < pattern.generation());
        past.iter_mut().chain([&mut pattern]).for_each(|pattern| pattern.notes = Default::default());
        self.document.bring_back()?;
        self.editor.let_go();
        keep_as.map_or(Ok(Answer::Done), |board| self.leave_for(board, Fetched { pattern, past, view: None }))
    }

    pub(super) fn open_files(&mut self, board: BoardId) -> Result<Answer> {
        let book = self.inbox.rules.book_beside(self.document.universe().rule());
        match self.inbox.unpack(book, &mut self.outbox)? {
            Arrival::Pattern(pattern) => self.leave_for(board, pattern.into()),
            Arrival::Other(delivery) => Ok(Answer::Delivered(delivery)),
        }
    }

    fn leave_for(&mut self, board: BoardId, fetched: Fetched) -> Result<Answer> {
        if self.runner.is_replaying() {
            self.runner.stop(&mut self.document, &mut self.outbox)?;
        }
        self.save_before_leaving();
        self.replace_board(board, fetched)
    }

    /// The snapshot goes out with the status of the board that it is of.
    pub(super) fn save_before_leaving(&mut self) {
        self.saver.flush_edited(&mut self.document, self.runner.activity(), &mut self.outbox);
        self.publish();
    }

    fn replace_board(
        &mut self,
        board: BoardId,
        Fetched { mut pattern, past, view }: Fetched,
    ) -> Result<Answer> {
        let warnings = std::mem::take(&mut pattern.warnings);
        let extent = pattern.extent();
        self.document.open(board, pattern, &past, self.editor.selection())?;
        self.runner.stop(&mut self.document, &mut self.outbox)?;
        self.runner.reset_stopwatch();
        self.editor.let_go();
        self.inbox.stop_waiting();
        self.pass_on(warnings);
        Ok(Answer::Opened { extent, view })
    }

    pub(super) fn pass_on(&mut self, warnings: Vec<String>) {
        if !warnings.is_empty() {
            self.outbox.tell(Report::News(warnings.join("; ")));
        }
    }
}
