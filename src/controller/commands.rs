//! What each command does.

use super::{Controller, picture, why};
use crate::error::{Error, Result};
use crate::library;
use crate::pattern::{Format, Pattern};
use crate::protocol::{Answer, Classic, Command, Edit, EngineChoice, Event, Settings, Soup, Source, Stats};
use crate::rule::{Grid, Rule};
use crate::stored::{board, link};

impl Controller<'_> {
    /// `bytes` come in with the request and go out with the answer. `None` means it is answered later.
    pub(super) fn execute(
        &mut self,
        id: u32,
        command: Command,
        bytes: &mut Vec<u8>,
    ) -> Result<Option<Answer>> {
        let input = std::mem::take(bytes);
        match command {
            Command::Open(Source::Link) => {
                let (pattern, view) = link::read(&input)?;
                self.open(&[pattern])?;
                return Ok(Some(Answer::View(view)));
            }
            Command::Open(source) => {
                let keeps_playing = self.pacer.is_some() && matches!(source, Source::Soup(_));
                self.open(&self.fetch(source, &input)?)?;
                if keeps_playing {
                    self.play();
                }
                return Ok(Some(self.stats()));
            }
            Command::StartAfresh { is_edited, is_welcome } => self.start_afresh(is_edited, is_welcome),
            Command::Clear => self.replace(Pattern::default().with_rule(*self.universe.rule()))?,
            Command::SetRule(rule) => self.set_rule(rule.parse()?)?,

            Command::Toggle(cell) => {
                // A stroke passes over what is outside the grid, but a click there is told so.
                self.universe.set(cell, self.universe.get(cell))?;
                let outcome = self.begin_stroke(cell);
                self.end_stroke();
                outcome?;
            }
            Command::BeginStroke(cell) => self.begin_stroke(cell)?,
            Command::ExtendStroke(cell) => self.extend_stroke(cell)?,
            Command::EndStroke => self.end_stroke(),
            Command::CancelStroke => self.cancel_stroke()?,

            Command::Select(area) => self.select(area),
            Command::SelectAll => self.select(self.universe.envelope()),
            Command::Edit(edit) => self.edit(edit)?,
            Command::Copy { then_erase } => {
                *bytes = self.copy_selection()?.into_bytes();
                if then_erase {
                    self.edit(Edit::Erase)?;
                }
            }
            Command::RaiseGhost(source) => {
                self.raise_ghost(self.fetch(source, &input)?.pop().unwrap_or_default())?
            }
            Command::TurnGhost(turn) => self.turn_ghost(turn)?,
            Command::PlaceGhost(centre) => self.place_ghost(centre)?,
            Command::DropGhost => self.drop_ghost(),

            Command::Undo => self.undo_or_redo(true)?,
            Command::Redo => self.undo_or_redo(false)?,
            Command::StepBack => {
                self.seek(self.destination().saturating_sub(1).max(self.first_generation()))?
            }
            Command::Reset => {
                self.streak = None;
                self.seek(self.first_generation())?;
            }
            Command::GoTo(generation) if generation <= self.last_generation() => self.seek(generation)?,
            Command::GoTo(generation) => {
                self.halt();
                self.enqueue(id, generation - self.universe.generation(), EngineChoice::AsInSettings);
                return Ok(None);
            }
            Command::Advance { generations, engine } => {
                self.enqueue(id, generations, engine);
                return Ok(None);
            }
            Command::Play => self.play(),
            Command::Pause => {
                self.halt();
                self.cancel_deferred();
            }
            Command::Configure(settings) => return Ok(self.configure(id, settings)),

            Command::Look { region, ghost_at } => {
                let sight;
                (sight, *bytes) = self.look(region, ghost_at)?;
                return Ok(Some(Answer::Sight(sight)));
            }
            Command::Inquire(question) => return self.inquire(id, question).map(|()| None),
            Command::CancelCensus => self.drop_inquiry(true),
            Command::Why(cell) => return Ok(Some(Answer::Why(why::explain(&self.universe, cell)))),
            Command::ShowGraph(is_shown) => {
                self.grapher = is_shown.then(Default::default);
                self.share_out_memory();
            }
            Command::Stats => return Ok(Some(self.stats())),
            Command::Export { format } => {
                let (format, pattern) = (format.parse()?, self.present());
                *bytes = pattern.export(format)?.into_bytes();
                return Ok(Some(pattern.export_warning(format).map_or(Answer::Done, Answer::Warning)));
            }
            Command::ExportWhole { is_saved } => {
                let pattern =
                    if is_saved { board::read(&input)?.pop().unwrap_or_default() } else { self.present() };
                *bytes =
                    pattern.export(Format::Rle).or_else(|_| pattern.export(Format::Macrocell))?.into_bytes();
            }
            Command::Share { view, is_macrocell, has_comments } => {
                *bytes = link::write(&self.present(), view, is_macrocell, has_comments).unwrap_or_default()
            }
            Command::Touch => self.needs_saving(),
            Command::Autosave if self.has_unsaved_changes() => self.autosave(),
            Command::Autosave => {}
            Command::Pack => {
                let summary;
                (summary, *bytes) = self.pack();
                return Ok(Some(Answer::Summary(summary)));
            }
            Command::ListClassics => {
                return Ok(Some(Answer::Classics(library::classics().map(describe).collect::<Result<_>>()?)));
            }
        }
        Ok(Some(Answer::Done))
    }

    /// The generations that a source holds, the oldest first.
    fn fetch(&self, source: Source, input: &[u8]) -> Result<Vec<Pattern>> {
        let nothing = || Error::invalid("there is nothing to paste");
        Ok(vec![match source {
            Source::Saved => return board::read(input),
            Source::File => Pattern::parse(input)?,
            Source::Link => link::read(input)?.0,
            Source::Classic(id) => library::find(&id)?,
            Source::Clipboard => self.clipboard.clone().ok_or_else(nothing)?,
            Source::Ghost => self.ghost_source.clone().ok_or_else(nothing)?,
            Source::Soup(soup) => self.make_soup(soup)?,
        }])
    }

    fn make_soup(&self, soup: Soup) -> Result<Pattern> {
        let pattern = Pattern::random(soup.width, soup.height, soup.density, soup.seed)?;
        let (rule, torus) = (
            *self.universe.rule(),
            Grid { wraps: true, width: soup.width as u32, height: soup.height as u32 },
        );
        Ok(pattern
            .with_rule(Rule { grid: soup.wrap.map_or(rule.grid, |wrap| wrap.then_some(torus)), ..rule }))
    }

    pub(super) fn replace(&mut self, pattern: Pattern) -> Result<()> {
        self.commit_with_warnings(pattern)?;
        self.halt();
        self.drop_ghost();
        (self.selection, self.ages, self.time_stepping) = (None, None, Default::default());
        Ok(())
    }

    fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule != *self.universe.rule() {
            let pattern = self.present().with_rule(rule);
            self.commit_with_warnings(pattern)?;
            self.select(self.selection);
        }
        Ok(())
    }

    fn commit_with_warnings(&mut self, mut pattern: Pattern) -> Result<()> {
        let warnings = std::mem::take(&mut pattern.warnings);
        self.commit(pattern)?;
        warnings.into_iter().for_each(|warning| self.tell(Event::News(warning)));
        Ok(())
    }

    fn configure(&mut self, id: u32, settings: Settings) -> Option<Answer> {
        let before = std::mem::replace(&mut self.settings, settings);
        if let Some(pacer) =
            self.pacer.as_mut().filter(|_| settings.generations_per_frame != before.generations_per_frame)
        {
            pacer.forgive();
        }
        if (settings.colouring, settings.preview, settings.minimap)
            != (before.colouring, before.preview, before.minimap)
        {
            self.offer_frame();
        }
        self.known_settled &= settings.stop_when_settled;
        self.share_out_memory();
        self.universe.set_engine(settings.engine);
        if settings.engine == before.engine || self.is_running() {
            return Some(Answer::Done);
        }
        // A run of no generations hands the pattern over.
        self.enqueue(id, 0, EngineChoice::AsInSettings);
        None
    }

    fn stats(&self) -> Answer {
        let (envelope, seconds) = (self.universe.envelope(), self.time_stepping.as_secs_f64());
        Answer::Stats(Box::new(Stats { status: self.status(), envelope, seconds }))
    }
}

fn describe(classic: library::Classic) -> Result<Classic> {
    let pattern = Pattern::parse(classic.rle)?;
    let (id, category) = (classic.id.into(), classic.category.into());
    Ok(Classic { id, category, notes: pattern.notes.abridged(), picture: picture::of(&pattern.cells) })
}
