//! Which parts each command goes to.

use super::document::{Direction, MemoryShares};
use super::runner::Activity;
use super::side_board::SideBoard;
use super::{Controller, saver, sources};
use crate::error::Result;
use crate::pattern::Format;
use crate::protocol::{
    Answer, Command, Edit, EngineChoice, Failure, LinkWish, Question, Report, Request, Revised, Settings,
    Source, Stats,
};
use crate::stored::link;

enum Outcome {
    Answered(Answer, Vec<u8>),
    /// A part has taken the request, and will answer it.
    Pending,
}

impl From<()> for Outcome {
    fn from((): ()) -> Self {
        Answer::Done.into()
    }
}

impl From<Answer> for Outcome {
    fn from(answer: Answer) -> Self {
        Self::Answered(answer, Vec::new())
    }
}

/// The page shows one message at a time, so they are joined.
fn answer_with(warnings: Vec<String>) -> Answer {
    if warnings.is_empty() { Answer::Done } else { Answer::Warning(warnings.join("; ")) }
}

impl Controller<'_> {
    pub(super) fn carry_out(&mut self, Request { id, command }: Request, bytes: Vec<u8>) {
        let revision = self.document.revision();
        let ghost = self.editor.ghost().map(|ghost| ghost.cells().clone());
        match self.route(id, command, bytes) {
            Ok(Outcome::Answered(answer, bytes)) => {
                self.outbox.send(Report::Reply { id, result: Ok(answer) }, bytes);
            }
            Ok(Outcome::Pending) => {}
            Err(error) => self.outbox.reply(id, Err(error.into())),
        }
        let is_same_ghost = match (&ghost, self.editor.ghost()) {
            (Some(before), Some(after)) => before.is_shared_with(after.cells()),
            (before, after) => before.is_none() && after.is_none(),
        };
        if !is_same_ghost || revision != self.document.revision() && !self.runner.is_replaying() {
            self.frames.invalidate();
        }
    }

    fn route(&mut self, id: u32, command: Command, bytes: Vec<u8>) -> Result<Outcome> {
        if !command.is_passive() && !matches!(command, Command::ExtendStroke(_) | Command::CancelStroke) {
            self.pen.end_stroke(&mut self.document)?;
        }
        let side = SideBoard { clock: self.clock, bytes: self.document.spare_memory() };
        let Self { document, runner, pen, editor, inbox, outbox, .. } = self;
        Ok(match command {
            Command::Begin { board, source, rule } => self.begin(board, source, bytes, rule)?.into(),
            Command::Open { board, source } => self.open(board, source, bytes)?.into(),
            Command::OpenAside { board, source } => self.open_aside(board, source, bytes)?.into(),
            Command::ReturnFromAside { keep_as } => self.return_from_aside(keep_as)?.into(),
            Command::OpenFiles { board } => self.open_files(board)?.into(),
            Command::Attach(name) => {
                inbox.attach(name, bytes);
                Answer::Done.into()
            }
            Command::SetRule(text) => {
                let rule = inbox.rules.find(&text, document.universe().rule())?;
                self.set_rule(rule)?.into()
            }
            Command::UseRuleFile(name) => {
                let rule = inbox.rules.find_afresh(&name, document.universe().rule())?;
                self.set_rule(rule)?.into()
            }
            Command::LearnRuleFile(name) => {
                inbox.rules.learn(name, bytes);
                Answer::Done.into()
            }
            Command::ForgetRuleFile(name) => {
                inbox.rules.forget(&name);
                Answer::Done.into()
            }
            Command::SetNotes(board, notes) => {
                if board == document.board() {
                    document.annotate(notes);
                }
                Answer::Done.into()
            }
            Command::SetStyle(board, style) => {
                document.set_style(board, style);
                Answer::Done.into()
            }

            Command::Toggle(cell, state) => pen.toggle(document, cell, state)?.into(),
            Command::BeginStroke { at, ink } => {
                pen.begin_stroke(document, at, ink, Default::default())?.into()
            }
            Command::BeginFigure { at, ink, pencil } => pen.begin_stroke(document, at, ink, pencil)?.into(),
            Command::ExtendStroke(cell) => {
                pen.extend_stroke(document, cell)?.map_or(Answer::Done, Answer::Warning).into()
            }
            Command::EndStroke => pen.end_stroke(document)?.into(),
            Command::CancelStroke => pen.cancel_stroke(document)?.into(),

            Command::Select(area) => {
                editor.select(document, area);
                Answer::Done.into()
            }
            Command::SelectAll => {
                editor.select(document, document.universe().extent());
                Answer::Done.into()
            }
            Command::Edit(edit) => editor.edit(document, edit, side)?.into(),
            Command::Copy { then_erase } => {
                let file = editor.copy(document)?;
                if then_erase {
                    editor.edit(document, Edit::Erase, side)?;
                }
                Outcome::Answered(Answer::Done, file.into())
            }
            Command::RaiseGhost(source) => answer_with(self.raise_ghost(source, bytes)?).into(),
            Command::TurnGhost(turn) => editor.turn_ghost(turn, document)?.into(),
            Command::ChangeGhost(change) => editor.change_ghost(change, document, side)?.into(),
            Command::PlaceGhost(centre) => editor.place_ghost(document, centre)?.into(),
            Command::DropGhost => {
                editor.drop_ghost();
                Answer::Done.into()
            }

            Command::Undo => self.step_history(Direction::Undo)?.into(),
            Command::Redo => self.step_history(Direction::Redo)?.into(),
            Command::StepBack => {
                let previous = runner.destination(document).saturating_sub(1);
                runner.seek(previous.max(document.first_generation()), document, outbox)?.into()
            }
            Command::Reset => {
                document.end_seeking();
                runner.seek(document.first_generation(), document, outbox)?.into()
            }
            Command::GoTo(generation) => self.go_to(id, generation)?,
            Command::Advance { generations, engine } => {
                runner.jump(id, generations, engine, document, outbox);
                Outcome::Pending
            }
            Command::Play => {
                runner.play(document, outbox);
                Answer::Done.into()
            }
            Command::Pause => self.pause()?.into(),
            Command::SetCourse(course) => runner.set_course(course, document)?.into(),
            Command::Configure(settings) => self.configure(id, settings),

            Command::Look(look) => {
                self.forecaster.aim_at(look.ghost_at);
                let (info, bins) =
                    self.frames.look(look, document, editor.ghost(), &self.settings, runner.activity())?;
                Outcome::Answered(Answer::Frame(info), bins)
            }
            Command::Stats => self.stats().into(),
            Command::StateAt(cell) => Answer::State(document.universe().state(cell)).into(),
            Command::Export { format } => {
                let format = format.parse()?;
                let has_script = matches!(format, Format::Rle | Format::Macrocell);
                let pattern = if has_script { document.styled_pattern() } else { document.pattern() };
                Outcome::Answered(
                    answer_with(pattern.export_warnings(format)),
                    pattern.export(format)?.into(),
                )
            }
            Command::ExportWhole { is_saved } => {
                let pattern = if is_saved {
                    self.fetch(Source::Saved, bytes)?.pattern
                } else {
                    document.styled_pattern()
                };
                let (extension, file) = pattern.export_whole()?;
                let warnings = pattern.export_warnings(extension.parse::<Format>()?);
                Outcome::Answered(Answer::File { extension: extension.into(), warnings }, file.into())
            }
            Command::Share(LinkWish { view, is_from_start }) => {
                let pattern =
                    if is_from_start { document.styled_origin() } else { document.styled_pattern() };
                let link = (pattern.generation(), link::write(&pattern, view));
                Answer::Link(Revised::new(document.revision(), link)).into()
            }
            Command::Flush => {
                self.saver.flush(document, runner.activity(), outbox);
                Answer::Done.into()
            }
            Command::Resave => {
                self.saver.resave();
                Answer::Done.into()
            }
            Command::Pack => {
                let (snapshot, bytes) = saver::pack(document);
                Outcome::Answered(Answer::Packed(snapshot.summary), bytes)
            }
            Command::ListClassics => Answer::Classics(sources::classics()?).into(),
            Command::PicturePresets => Answer::Pictures(sources::preset_pictures()?).into(),

            Command::Inquire(question) => {
                let subject = match question {
                    Question::Selection => editor.selected_pattern(document)?,
                    Question::At(_) | Question::Census => document.pattern(),
                };
                self.analyst.inquire(id, question, &subject, document, outbox)?;
                Outcome::Pending
            }
            Command::CancelCensus => {
                self.analyst.cancel_census(outbox);
                Answer::Done.into()
            }
            Command::Film(order) => {
                self.filmer.start(id, *order, document, outbox);
                Outcome::Pending
            }
            Command::CancelFilm => {
                self.filmer.cancel(outbox);
                Answer::Done.into()
            }
            Command::ShowGraph(is_shown) => {
                self.analyst.show_graph(is_shown);
                self.configure_document();
                Answer::Done.into()
            }
        })
    }

    fn step_history(&mut self, direction: Direction) -> Result<()> {
        if !self.document.can_step(direction) {
            return Ok(());
        }
        if self.document.would_leave_board(direction) {
            self.save_before_leaving();
        }
        let from = self.runner.destination(&self.document);
        let destination = self.document.step(direction, from, self.editor.selection())?;
        self.editor.restore_selection(destination.selection);
        self.runner.travel(destination.generation, &mut self.document, &mut self.outbox)
    }

    fn go_to(&mut self, id: u32, generation: u64) -> Result<Outcome> {
        let is_on_timeline = generation <= self.last_generation();
        let Self { document, runner, outbox, .. } = self;
        if is_on_timeline {
            return Ok(runner.seek(generation, document, outbox)?.into());
        }
        runner.stop(document, outbox)?;
        runner.jump(id, generation - document.generation(), EngineChoice::AsInSettings, document, outbox);
        Ok(Outcome::Pending)
    }

    fn pause(&mut self) -> Result<()> {
        let was_replaying = self.runner.is_replaying();
        self.runner.stop(&mut self.document, &mut self.outbox)?;
        // What was waiting was meant for a generation that will now not be reached, or was a Play.
        let generation = self.document.generation();
        self.deferred.retain(|(Request { id, command }, _)| {
            let starts_running =
                matches!(command, Command::Play | Command::Advance { .. } | Command::GoTo(_));
            let is_for_any_generation = command.is_passive() || matches!(command, Command::SetNotes(..));
            let is_cancelled = starts_running || was_replaying && !is_for_any_generation;
            if is_cancelled {
                self.outbox.reply(*id, Err(Failure::Cancelled { generation }));
            }
            !is_cancelled
        });
        Ok(())
    }

    fn configure(&mut self, id: u32, settings: Settings) -> Outcome {
        let before = std::mem::replace(&mut self.settings, settings);
        self.runner.reconfigure(&before, &settings);
        self.configure_document();
        let looks = |settings: &Settings| (settings.colouring, settings.preview, settings.minimap);
        if looks(&before) != looks(&settings) {
            self.frames.invalidate();
        }
        if settings.engine == before.engine || self.runner.activity() != Activity::Resting {
            return ().into();
        }
        // A run of no generations hands the pattern over.
        self.runner.jump(id, 0, EngineChoice::AsInSettings, &mut self.document, &mut self.outbox);
        Outcome::Pending
    }

    fn configure_document(&mut self) {
        let memory = MemoryShares::new(self.settings.memory_mib, self.analyst.is_graph_shown());
        self.document.configure(self.settings.engine, memory);
    }

    fn stats(&self) -> Answer {
        Answer::Stats(Box::new(Stats {
            status: self.status(),
            envelope: self.document.universe().envelope(),
            extent: self.document.universe().extent(),
            seconds: self.runner.time_stepping().as_secs_f64(),
        }))
    }
}
