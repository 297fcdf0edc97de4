//! The page's logic, with no browser in it: an [`Event`] goes in, and [`Effect`]s come out.
//!
//! [`Page`] is made of parts that each own their state. `from_user.rs`, `opening.rs` and `from_outside.rs`
//! hand an event to the parts that it concerns. Then every part compares what is with what should be, and
//! asks for whatever is missing, so no handler has to remember what its change puts out of date.
//! `showing.rs` is what the components may read.

mod action;
mod alarm;
mod board;
mod building;
mod bytes;
mod census;
mod derived;
mod directing;
mod effect;
mod embed;
mod event;
pub(crate) mod explore;
mod files;
mod filming;
mod from_outside;
mod from_user;
mod greeting;
mod identifier;
mod keys;
mod lesson;
mod mode;
mod names;
mod notice;
mod numbered;
mod opening;
mod outbox;
mod pointing;
mod preferences;
mod purpose;
pub(crate) mod rule_editor;
mod rule_files;
pub(crate) mod rule_text;
mod saving;
mod screen;
mod searching;
mod sharing;
mod shelf;
mod showing;
mod slot;
mod start;
mod storage;
#[cfg(test)]
mod tests;
mod tools;
mod writing;

use std::ops::Range;
use std::rc::Rc;

pub(crate) use action::{Action, Panel, Tool};
pub(crate) use building::{BuildAction, Guide, Measure};
pub(crate) use bytes::{Buffer, Bytes};
pub(crate) use derived::Shown;
pub(crate) use directing::Caption;
pub(crate) use effect::{Effect, ScriptCall, Ticket};
pub(crate) use event::{BoardsRequest, Event, Form, Now, PointerEvent, ScriptRequest};
pub(crate) use files::{GivenFile, check_sizes};
pub(crate) use filming::{FilmSubject, FilmWish};
pub(crate) use from_outside::BROKEN;
pub(crate) use keys::{Focus, Keystroke};
pub(crate) use lesson::{Goal, LessonAction};
pub(crate) use mode::Mode;
pub(crate) use names::Names;
pub(crate) use notice::{Notice, Offer, Tone};
pub(crate) use numbered::Numbered;
pub(crate) use screen::Scene;
pub(crate) use searching::{Find, Listing, SearchRequest, Sort};
pub(crate) use sharing::Handout;
pub(crate) use shelf::Entry;
pub(crate) use start::Address;
pub(crate) use storage::{Change, Session, StorageAnswer, StorageRequest, StoredBoard, StoredLabel, Topic};
pub(crate) use writing::{OpenLabel, Writing};

use crate::geometry::Rect;
use crate::protocol::{BoardId, Classic, Command, Look, Picture};
use board::Board;
use building::Outlook;
use census::Census;
use directing::Director;
use embed::Embed;
use explore::Gallery;
use filming::Filming;
use identifier::{Identifier, Subject};
use lesson::Lesson;
use opening::WaitingFile;
use outbox::Outbox;
use pointing::Pointing;
use preferences::Preferences;
use purpose::Purpose;
use rule_files::RuleFiles;
use saving::{Record, Saving};
use screen::Screen;
use searching::Searching;
use sharing::Sharing;
use shelf::Shelf;
use start::Start;
use tools::Tools;
use writing::Fields;

const PARTLY_READ: &str =
    "some of your boards, settings or rule files could not be read; reload the page to try again";

/// What the browser knows when the page opens.
pub(crate) struct Launch {
    /// The page's address, up to any `?` or `#`.
    pub site: String,
    pub address: Address,
    pub session: Session,
    pub is_phone: bool,
    pub cores: usize,
    /// Whether the tab was searching soups when it was reloaded.
    pub was_searching: bool,
    pub seed: u64,
}

pub(crate) struct Page {
    outbox: Outbox,
    board: Board,
    screen: Screen,
    preferences: Preferences,
    rule_files: RuleFiles,

    /// The numbers of the requests that the last button or key made.
    last_press: Range<u32>,
    pointing: Pointing,
    tools: Tools,
    outlook: Outlook,
    open_label: Option<OpenLabel>,
    fields: Fields,

    director: Director,
    prefers_stillness: bool,
    /// The board that the greeting lies over, while it does.
    greeted_on: Option<BoardId>,
    lesson: Option<Lesson>,

    panel: Option<Panel>,
    identifier: Identifier,
    census: Census,
    names: Names,
    filming: Filming,
    sharing: Sharing,
    searching: Searching,
    gallery: Gallery,
    classics: Rc<Vec<Classic>>,
    preset_pictures: Rc<Vec<Picture>>,
    /// The names of those in the last files that had several. The worker has their contents.
    listed_patterns: Rc<Vec<String>>,
    waiting_file: Option<WaitingFile>,

    embed: Option<Embed>,
    address: Address,
    start: Start,
    saving: Saving,
    shelf: Shelf,
    is_storage_warning_dismissed: bool,
    /// Whether storage failed to give something at the start, and the user has yet to be told.
    has_missed_stored: bool,
}

impl Page {
    /// The first event brings out the effects that start it.
    pub fn new(launch: Launch) -> Self {
        let mut outbox = Outbox::new(launch.seed);
        // They must be known before the settings arrive, which start the first board.
        RuleFiles::read(&mut outbox);
        let mut preferences = Preferences::load(launch.is_phone, &mut outbox);
        let embed = Embed::of(&launch.site, &launch.address);
        if embed.is_some() {
            Embed::configure(&mut preferences, &mut outbox);
        }
        Self {
            embed,
            board: Board::default(),
            screen: Screen::default(),
            preferences,
            rule_files: RuleFiles::default(),
            last_press: 0..0,
            pointing: Pointing::default(),
            tools: Tools::default(),
            outlook: Outlook::default(),
            open_label: None,
            fields: Fields::default(),
            director: Director::default(),
            prefers_stillness: false,
            greeted_on: None,
            lesson: None,
            panel: None,
            identifier: Identifier::default(),
            census: Census::default(),
            names: Names::default(),
            filming: Filming::default(),
            sharing: Sharing::new(launch.site),
            searching: Searching::new(launch.cores, launch.was_searching),
            gallery: Gallery::default(),
            classics: Rc::default(),
            preset_pictures: Rc::default(),
            listed_patterns: Rc::default(),
            waiting_file: None,
            start: Start::new(launch.address.clone(), &launch.session),
            address: launch.address,
            saving: Saving::new(launch.session),
            shelf: Shelf::default(),
            is_storage_warning_dismissed: false,
            has_missed_stored: false,
            outbox,
        }
    }

    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        self.outbox.begin_event(now);
        self.handle(event);

        self.start.replay(self.board.status(), &mut self.saving, &mut self.outbox);
        self.outbox.seek_if_free();
        self.rest_out_of_sight();
        self.pointing.reconcile(&mut self.outbox);
        self.tools.reconcile(&mut self.outbox);
        self.tools.keep_to_palette(self.board.appearance());
        self.reconcile_building();
        self.reconcile_gallery();
        self.reconcile_lesson();
        self.reconcile_direction();
        self.reconcile_writing();
        self.reconcile_explanations();
        self.reconcile_screen();
        self.reconcile_greeting();
        if !self.is_embedded() {
            self.reconcile_storage();
        }
        let effects = self.outbox.end_event();
        self.confine(effects, now)
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Act(action) => self.press(action),
            Event::Repeat(action) => self.repeat(action),
            Event::Pointer(event) => self.point(event),
            // The toolbar's, which must not wait for the second part of the module.
            Event::Form(Form::Configure(settings)) => self.configure(settings),
            Event::Form(form) => self.submit(form),
            Event::Boards(request) => self.ask_of_boards(request),
            Event::Script { call, request } => self.run_script(call, request),
            Event::Pasted(text) => self.paste(text),
            Event::FilesGiven(files) => self.take_files(files),
            Event::SetView(view) => self.screen.camera.set_view(view),
            Event::Say(notice) => self.outbox.say(notice.tone, &notice.text),

            Event::Report(report, bytes) => self.hear(report, bytes),
            Event::WorkerDied => self.restart(),
            Event::WorkerBroken => self.give_up(),
            Event::Stored { ticket, answer } => self.hear_storage(ticket, answer),
            Event::Fetched { path, bytes } => self.hear_fetched(&path, bytes),
            Event::OtherTabWrote(Topic::Boards) => self.shelf.list_soon(),
            Event::OtherTabWrote(Topic::RuleFiles) => RuleFiles::read(&mut self.outbox),
            Event::OtherTabWrote(Topic::Search) => self.searching.hear_other_tab(&mut self.outbox),
            Event::Searched { worker, tally } => {
                self.searching.receive_tally(worker, tally, &mut self.outbox)
            }

            Event::LaidOut(layout) => {
                self.screen.lay_out(layout, self.panel.is_some());
                // These are opened in order to watch the board.
                if matches!(self.panel, Some(Panel::Rule | Panel::Graph)) {
                    self.screen.lift_from_under_panel();
                } else if self.is_greeting() && self.panel.is_none() {
                    self.screen.fit_again();
                }
            }
            Event::PrefersStillness(prefers) => self.prefers_stillness = prefers,
            Event::AnimationFrame => self.screen.begin_animation_frame(),
            Event::Woken => self.outbox.note_woken(),
            Event::AddressChanged(address) => self.follow_address(address),
            Event::InSight(is_in_sight) => self.note_sight(is_in_sight),
            Event::Hidden => {
                self.tools.finish_drag(&mut self.outbox);
                self.saving.ledger.hurry();
                self.outbox.ask(Command::Flush, Purpose::Plain);
            }
        }
    }

    fn reconcile_explanations(&mut self) {
        let revision = self.board.status().revision;
        let is_at_rest = self.board.is_at_rest(&self.outbox) && !self.tools.is_dragging();
        let subject = match self.tools.selection(&self.outbox) {
            Some(area) => Some(Subject::Selection(area)),
            None => self
                .cursor()
                .filter(|&cell| self.status().rule.bounds.is_none_or(|grid| grid.contains(cell)))
                .filter(|_| !self.tools.is_placing() && !self.is_embedded() && !self.is_asking_for_cells())
                .map(Subject::Cell),
        };
        let outbox = &mut self.outbox;
        self.census.reconcile(self.panel == Some(Panel::Census), revision, is_at_rest, outbox);
        self.identifier.reconcile(subject, revision, is_at_rest, outbox);
        let has_keys = self.identifier.finding(revision).is_some_and(|finding| !finding.keys.is_empty());
        self.names.reconcile(has_keys || matches!(self.panel, Some(Panel::Census | Panel::Search)), outbox);
        self.board.want_graph(self.panel == Some(Panel::Graph), outbox);
        match self.panel {
            Some(Panel::Share) => {
                let wish = self.link_wish();
                self.sharing.keep_current(revision, wish, is_at_rest, &mut self.outbox)
            }
            _ => self.sharing.forget(),
        }
    }

    fn reconcile_screen(&mut self) {
        let mode = self.tools.mode();
        let why_at = self.cursor().filter(|_| mode == Mode::Inspecting);
        let scene = self.scene();
        let wants_trails = scene.palette(false).shows_ages();
        let look = Look { region: self.screen.region(), ghost_at: mode.ghost_centre(), why_at, wants_trails };
        self.screen.reconcile(look, scene, &mut self.outbox);
    }

    fn scene(&self) -> Scene {
        Scene {
            camera: self.screen.camera,
            has_grid_lines: self.preferences.settings().grid_lines,
            border: self.board.status().rule.bounds,
            marks: self.marks(),
            guide: self.guide(),
            theme: self.preferences.settings().theme,
            own_colours: self.own_colours(),
        }
    }

    fn marks(&self) -> Vec<Rect> {
        let found = self.finding().into_iter().flat_map(|finding| finding.places.clone());
        let objects =
            found.chain(self.census.highlights(self.board.status().revision)).map(|place| place.grown(1));
        let neighbours = self.why().into_iter().flat_map(|why| why.neighbours.iter().copied());
        let labelled = self.open_label.map(|label| Rect::square(label.cell, 1));
        self.tools.marks(&self.outbox).chain(objects).chain(neighbours).chain(labelled).collect()
    }

    fn reconcile_storage(&mut self) {
        let status = self.board.status();
        self.saving
            .ledger
            .change(status.board, |record| record.note_view(self.screen.camera.view(), &self.outbox));
        if !self.is_only_on_show() {
            self.saving.reconcile(status, &mut self.outbox);
        }
        // Until there is a board, the session still holds what the start may need.
        if self.start.has_board() {
            self.saving.keep_session(status.board, &mut self.outbox);
        }
        self.shelf.reconcile(self.panel == Some(Panel::Boards), &mut self.outbox);
        self.is_storage_warning_dismissed &= self.is_storage_failing();
        // Storage that does not work at all has a warning of its own.
        let does_storage_work =
            self.start.has_board() && self.shelf.listing().is_some() && !self.shelf.is_unreachable();
        if does_storage_work
            && std::mem::take(&mut self.has_missed_stored)
            && !self.outbox.notices.has(Tone::Error)
        {
            self.outbox.say(Tone::Error, PARTLY_READ);
        }
    }

    /// Of the board on the screen.
    fn record(&self) -> Option<&Record> {
        self.saving.ledger.get(self.board.status().board)
    }

    fn is_storage_failing(&self) -> bool {
        self.saving.ledger.is_failing() || self.shelf.is_unreachable()
    }
}
