//! Hands what the user does to the parts of the page that it concerns.

use super::action::{Action, Panel};
use super::bytes::Bytes;
use super::effect::{Effect, ScriptCall, file_name};
use super::event::{BoardsRequest, Form, PointerEvent, ScriptRequest};
use super::mode::Mode;
use super::notice::Tone;
use super::purpose::{Asker, Purpose};
use super::saving::{Base, Origin};
use super::screen::{Framing, Screen};
use super::sharing::{Handout, Sharing};
use super::start::Address;
use super::{Page, pointing, rule_editor};
use crate::geometry::Rect;
use crate::protocol::{Command, Edit, EngineChoice, Settings, Source};
use crate::rule::State;
use crate::view::camera::Point;
use crate::view::gesture::Intent;

const PAN_PIXELS: f64 = 80.0;

impl Page {
    pub(super) fn press(&mut self, action: Action) {
        let first = self.outbox.upcoming_id();
        self.act(action);
        self.last_press = first..self.outbox.upcoming_id();
    }

    /// A key repeats faster than a large board can follow, and frames and Escape would wait behind the backlog.
    pub(super) fn repeat(&mut self, action: Action) {
        if action.repeats() && self.outbox.has_answered(&self.last_press) {
            self.press(action);
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        self.end_greeting_for(action);
        if action.takes_charge_of_time() {
            self.director.cancel_start();
        }
        if action == Action::Confirm && (self.confirm_in_lesson() || self.confirm_label()) {
            return;
        }
        let Self { screen: Screen { camera, .. }, tools, outbox, .. } = self;
        match action {
            Action::PlayOrPause => self.set_playing(!self.is_playing()),
            Action::Stop => self.set_playing(false),
            Action::Step => outbox.ask_for_user(
                Command::Advance { generations: 1, engine: EngineChoice::AsInSettings },
                Purpose::Plain,
            ),
            Action::StepBack => outbox.ask_for_user(Command::StepBack, Purpose::Plain),
            Action::Reset => outbox.ask_for_user(Command::Reset, Purpose::Plain),
            Action::GoTo(generation) if generation <= self.board.status().timeline.last => {
                outbox.seek(generation)
            }
            Action::GoTo(generation) => outbox.ask_for_user(Command::GoTo(generation), Purpose::Plain),
            Action::Undo => self.travel_in_history(Command::Undo),
            Action::Redo => self.travel_in_history(Command::Redo),
            Action::Clear => self.clear(),
            Action::StartAgain => self.start_again(),
            Action::StartDrawing => self.start_drawing(),
            Action::Lesson(action) => self.steer_lesson(action),

            Action::Use(tool) => tools.enter(Mode::of(tool), outbox),
            Action::ToggleLens => tools.toggle_lens(outbox),
            Action::Label => self.begin_labelling(),
            Action::DrawWith(state) => tools.draw_with(state, outbox),
            Action::CycleState(_) | Action::ToggleEyedropper if !self.board.appearance().has_palette() => {}
            Action::CycleState(by) => {
                let states = self.board.appearance().states.len() as i32;
                tools
                    .draw_with((i32::from(tools.state()) + i32::from(by)).rem_euclid(states) as State, outbox)
            }
            Action::ToggleEyedropper => tools.toggle_eyedropper(outbox),
            Action::SelectAll => tools.select_all(outbox),
            Action::Nudge(dx, dy) => tools.nudge(dx.into(), dy.into(), camera, outbox),
            Action::Confirm => tools.confirm(camera, outbox),
            Action::Turn(turn) => tools.turn(turn, outbox),
            Action::Build(action) => self.build(action),
            Action::Erase => tools.edit_selection(Edit::Erase, outbox),
            Action::FillSelection => tools.edit_selection(Edit::Fill { seed: outbox.random() }, outbox),
            Action::Cut => tools.copy(true, outbox),
            Action::Copy => tools.copy(false, outbox),
            Action::Paste => {
                // Reading takes a moment, in which keys must not act on the selection.
                tools.release(outbox);
                outbox.push(Effect::ReadClipboard);
            }
            Action::OpenGhost if tools.is_placing() => {
                self.open(Source::Ghost, Bytes::default(), Asker::User)
            }
            Action::OpenGhost => {}
            Action::Release => tools.release(outbox),
            Action::Cancel => self.cancel(),

            Action::Fit => outbox.ask(Command::Stats, Purpose::Fit),
            Action::ZoomIn => camera.zoom_to(camera.zoom * 2.0),
            Action::ZoomOut => camera.zoom_to(camera.zoom / 2.0),
            Action::Pan(dx, dy) => {
                camera.pan(Point::new(-f64::from(dx) * PAN_PIXELS, -f64::from(dy) * PAN_PIXELS))
            }
            Action::ToggleGrid => self.preferences.change(|settings| settings.grid_lines ^= true, outbox),
            Action::Faster => self.preferences.change(Settings::speed_up, outbox),
            Action::Slower => self.preferences.change(Settings::slow_down, outbox),
            Action::LongerFrames => self.preferences.change(Settings::lengthen_frames, outbox),
            Action::ShorterFrames => self.preferences.change(Settings::shorten_frames, outbox),

            Action::Open => {
                if !matches!(self.panel, Some(Panel::Boards | Panel::MyRules)) {
                    self.close_panel();
                }
                self.outbox.push(Effect::ChooseFile);
            }
            Action::Save => self.download(Command::ExportWhole { is_saved: false }, None),
            Action::Show(panel) if self.panel == Some(panel) => self.close_panel(),
            Action::Show(panel) => self.open_panel(panel),
            Action::ClosePanel => self.close_panel(),
            Action::DismissNotice => outbox.notices.dismiss(),
            Action::DismissCaption => self.dismiss_caption(),
            Action::DismissGreeting => {}
        }
    }

    pub(super) fn point(&mut self, event: PointerEvent) {
        let scrolling = self.preferences.settings().scrolling;
        let camera = &mut self.screen.camera;
        let Some(intent) = self.pointing.interpret(event, scrolling, camera, &mut self.tools, &self.outbox)
        else {
            return;
        };
        match intent {
            Intent::Tap(_) if self.embed.is_some() => return,
            // A finger cannot hover, so it would otherwise place a ghost without having seen it there.
            Intent::Tap(at)
                if self.tools.is_placing()
                    && self.pointing.is_touch()
                    && !self.board.status().editing.handling.repeats =>
            {
                return camera.cell_at(at).into_iter().for_each(|cell| self.tools.rest_ghost_at(cell));
            }
            Intent::Tap(at) if self.tools.is_placing() => self.pointing.ignore_second_click(at, &self.outbox),
            Intent::Tap(at) if self.panel.is_some() => {
                self.pointing.ignore_second_click(at, &self.outbox);
                return self.close_panel();
            }
            Intent::Tap(at) if self.tools.mode() == Mode::Labelling => return self.label_point(at),
            _ => {}
        }
        pointing::obey(intent, camera, &mut self.tools, &mut self.outbox);
    }

    pub(super) fn configure(&mut self, settings: Settings) {
        if self.settings().follow && !settings.follow {
            self.leave_camera_to_user();
        }
        self.preferences.change(|old| *old = settings, &mut self.outbox)
    }

    #[inline(never)] // It is in the second part.
    pub(super) fn submit(&mut self, form: Form) {
        let revision = self.board.status().revision;
        match form {
            Form::Configure(settings) => self.configure(settings),
            Form::Write(writing) => self.write(writing),
            Form::SetRule(rule) => {
                self.outbox.ask_for_user(Command::SetRule(rule.clone()), Purpose::SetRule(rule))
            }
            Form::OpenPreset(index) => self.open_and_play(Source::Preset(index)),
            Form::OpenSurprise => {
                let seed = self.outbox.random();
                self.open_and_play(Source::Surprise { seed })
            }
            Form::OpenTrialSoup => {
                let soup = rule_editor::trial_soup(self.status().rule.bounds, self.outbox.random());
                self.open_and_play(Source::Soup(soup))
            }
            Form::UseRuleFile(name) => self.outbox.ask_for_user(Command::UseRuleFile(name), Purpose::Plain),
            Form::DownloadRuleFile(name) => self.rule_files.download(&name, &mut self.outbox),
            Form::ForgetRuleFile(name) => self.rule_files.forget(name, &mut self.outbox),
            Form::RestoreRuleFiles(names) => self.rule_files.restore(names, &mut self.outbox),
            Form::OpenListed(index) => self.open_listed(index),
            Form::OpenSoup(soup) => {
                self.open(Source::Soup(soup), Bytes::default(), Asker::Panel(Panel::Random))
            }
            Form::OpenClassic(id) => self.open_to_watch(Source::Classic(id), Bytes::default(), Asker::User),
            Form::StampClassic(id) => {
                self.close_panel();
                self.raise_ghost(Source::Classic(id), Bytes::default());
            }
            Form::OpenShowpiece(file) => self.gallery.choose(file, &mut self.outbox),
            Form::FetchGallery => self.gallery.fetch_index(&mut self.outbox),
            Form::Export { format, extension } => {
                self.close_panel();
                self.download(Command::Export { format: format.into() }, Some(extension));
            }
            Form::ExportPicture => {
                self.close_panel();
                self.outbox.push(Effect::DownloadPicture { file_name: file_name(self.title(), "png") });
            }
            Form::CopyLink => Sharing::begin_copy(Handout::Link, self.link_wish(), &mut self.outbox),
            Form::CopyEmbedCode => {
                Sharing::begin_copy(Handout::EmbedCode, self.link_wish(), &mut self.outbox)
            }
            Form::ShareFromStart(is_wanted) => self.sharing.prefers_present = !is_wanted,
            Form::Film(wish) => self.start_film(wish),
            Form::CancelFilm => self.cancel_film(),
            Form::Search(request) => self.steer_search(request),
            Form::CountAgain => self.census.count_again(&mut self.outbox),
            Form::VisitCensusRow(row) => self.census.visit(row, revision, &mut self.screen.camera),
            Form::ExportCensus => self.census.export(revision, &self.names, &mut self.outbox),
            Form::IdentifyBoard => {
                self.close_panel();
                self.set_playing(false);
                self.act(Action::SelectAll);
            }
            Form::ExportGraph => self.board.export_graph(&mut self.outbox),
            Form::GoToNearestCells => {
                if let Some(cell) = self.nearest_life() {
                    self.screen.camera.show(Rect::square(cell, 1), self.screen.camera.zoom);
                }
            }
            Form::DismissStorageWarning => self.is_storage_warning_dismissed = true,
        }
    }

    #[inline(never)] // It is in the second part.
    pub(super) fn ask_of_boards(&mut self, request: BoardsRequest) {
        match request {
            // The stored one may be a little behind.
            BoardsRequest::Open(key) if self.autosave_key() == Some(&key) => self.close_panel(),
            BoardsRequest::Download(key) if self.autosave_key() == Some(&key) => self.act(Action::Save),
            request => self.shelf.request(request, &mut self.outbox),
        }
    }

    pub(super) fn run_script(&mut self, call: ScriptCall, request: ScriptRequest) {
        let purpose = Purpose::Script(call);
        if !matches!(request, ScriptRequest::Stats) {
            self.director.cancel_start();
        }
        match request {
            ScriptRequest::Open(file) => self.open_unnamed(file, Asker::Script(call)),
            ScriptRequest::Advance { generations, engine } => {
                self.outbox.ask_for_user(Command::Advance { generations, engine }, purpose)
            }
            ScriptRequest::Stats => self.outbox.ask(Command::Stats, purpose),
            ScriptRequest::Export { format } => self.outbox.ask(Command::Export { format }, purpose),
        }
    }

    pub(super) fn follow_address(&mut self, address: Address) {
        if let Some(link) = address.link() {
            self.open(link, Bytes::default(), Asker::User);
        }
        self.address = address;
    }

    fn open_and_play(&mut self, source: Source) {
        self.open(source, Bytes::default(), Asker::User);
        self.set_playing(true);
    }

    fn clear(&mut self) {
        let status = self.board.status();
        let hint = match self.notes().is_users {
            true => "The title, notes and labels went with the cells. Undo brings them all back.",
            false => "Tap cells to add them, or pick the pencil and drag",
        };
        let last_change = self
            .outbox
            .awaited()
            .rev()
            .find(|purpose| !matches!(purpose, Purpose::Look(_) | Purpose::Return(_)));
        let will_be_empty = match last_change {
            // Only Clear keeps the view.
            Some(purpose) => matches!(purpose, Purpose::Open { framing: Framing::Keep, .. }),
            None => status.is_empty && status.generation == 0,
        };
        if !will_be_empty {
            self.open_as(
                Origin::Unstored(Base::None),
                Source::Empty,
                Bytes::default(),
                Framing::Keep,
                Asker::User,
            );
        }
        self.outbox.say(Tone::Hint, hint);
    }

    pub(super) fn raise_ghost(&mut self, source: Source, bytes: Bytes) {
        let camera = &self.screen.camera;
        self.tools.raise_ghost(
            source,
            bytes,
            camera.central_cell(),
            self.pointing.hovered_cell(camera),
            &mut self.outbox,
        );
    }

    pub(super) fn set_playing(&mut self, is_playing: bool) {
        self.outbox.ask_for_user(
            if is_playing { Command::Play } else { Command::Pause },
            Purpose::SetPlaying(is_playing),
        );
    }

    fn travel_in_history(&mut self, command: Command) {
        self.tools.finish_drag(&mut self.outbox);
        self.outbox.ask_for_user(command, Purpose::AdoptSelection);
    }

    /// Cancels one thing, the most passing first.
    fn cancel(&mut self) {
        let has_selection = self.selection().is_some();
        if self.tools.is_dragging() {
            self.tools.cancel_drag(&mut self.outbox);
        } else if self.panel.is_some() {
            self.close_panel();
        } else if self.film_headway().is_some() {
            self.cancel_film();
        } else if self.tools.mode() == Mode::Labelling {
            self.finish_label();
        } else if self.tools.is_placing() {
            self.tools.release(&mut self.outbox);
        } else if self.tools.key_cursor().is_some() {
            self.tools.put_key_cursor_away();
        } else if has_selection && self.board.status().jump.is_none() {
            self.tools.release(&mut self.outbox);
        } else if self.lesson.is_some() && self.board.is_at_rest(&self.outbox) {
            self.leave_lesson();
        } else {
            self.set_playing(false);
        }
    }

    fn download(&mut self, command: Command, extension: Option<&str>) {
        let (title, extension) = (self.title().into(), extension.map(String::from));
        self.outbox.ask(command, Purpose::Download { title, extension, board: Some(self.status().board) });
    }

    pub(super) fn open_panel(&mut self, panel: Panel) {
        self.panel = Some(panel);
        // On a phone, a message would lie on the menu's first items.
        let is_in_the_way =
            panel == Panel::Menu && (self.outbox.notices.has(Tone::News) || !self.offers().is_empty());
        if is_in_the_way {
            self.outbox.notices.dismiss();
        }
        if panel == Panel::Explore && self.classics.is_empty() {
            self.outbox.ask(Command::ListClassics, Purpose::Classics);
        }
        if panel == Panel::Rule && self.preset_pictures.is_empty() {
            self.outbox.ask(Command::PicturePresets, Purpose::PresetPictures);
        }
    }

    pub(super) fn close_panel(&mut self) {
        if let Some(panel) = self.panel.take() {
            self.screen.make_room(false);
            // On a phone, an example was squeezed into the strip above the rule editor.
            if panel == Panel::Rule {
                self.screen.fit_again();
            }
            self.screen.lower();
            self.outbox.push(Effect::FocusBoard);
        }
    }
}
