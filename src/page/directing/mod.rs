//! Shows a board as its script asks: the camera, the speed, the colours, captions and labels.
//! A board with no script is just kept in view.
//!
//! `tour` knows which waypoint the board has come to. `playback` keeps time by it, and `camerawork` moves the camera.

mod camerawork;
mod caption;
mod playback;
mod starting_again;
mod tour;

use std::rc::Rc;

pub(crate) use caption::Caption;

use super::Page;
use super::preferences::Scripted;
use super::purpose::Purpose;
use super::screen::Framing;
use crate::geometry::Rect;
use crate::pattern::Notes;
use crate::protocol::{BoardId, Command, Style, View};
use crate::script::Script;
use crate::theme::OwnColours;
use crate::view::pins::{Pin, pins};
use camerawork::{Camerawork, Control, Moment};
use caption::introduction;
use playback::Playback;

#[derive(Default)]
pub(super) struct Director {
    board: BoardId,
    /// What the script was read from.
    notes: Rc<Notes>,
    script: Rc<Script>,
    playback: Playback,
    camerawork: Camerawork,
    /// The generation of the cells on the screen, and when they came.
    shown: (u64, f64),
    /// The last that the first generation was seen in.
    first_view: Option<View>,
    introduction: Option<Caption>,
    dismissed_caption: Option<Caption>,
    /// What the worker was last told to write into saves, links and files.
    style: Style,
    /// The board that came from a link, and the link.
    link: Option<(BoardId, String)>,
    is_script_edited: bool,
}

impl Director {
    pub fn script(&self) -> &Rc<Script> {
        &self.script
    }

    pub fn first_view(&self) -> Option<View> {
        self.first_view
    }

    pub fn note_frame(&mut self, generation: u64, milliseconds: f64) {
        if generation != self.shown.0 {
            self.shown = (generation, milliseconds);
        }
    }

    /// The user or a program has taken charge of time.
    pub fn cancel_start(&mut self) {
        self.playback.cancel_start();
    }
}

/// What happens.
impl Page {
    /// To be called once a board has been opened and framed.
    pub(super) fn direct_opening(&mut self, framing: Framing, extent: Option<Rect>, has_own_view: bool) {
        self.read_script();
        let is_new = framing == Framing::Fit;
        let script = &self.director.script;
        let has_moving_camera = script.track.is_some() || script.cues().skip(1).any(|cue| cue.moves_camera());
        let is_all_in_view = extent.is_none_or(|cells| self.screen.camera.visible(0.0).covers(cells));
        let control = match () {
            _ if is_new && (!has_own_view || has_moving_camera) => Control::Script,
            _ if is_all_in_view => Control::Following,
            _ => Control::User,
        };
        if is_new {
            self.director.introduction = introduction(self.notes(), script, has_own_view);
            if !self.prefers_stillness {
                self.director.playback.start_soon(&self.outbox);
            }
        }
        self.give_camera(control);
        self.move_camera();
    }

    /// Undo, Redo or the end of the lesson has brought a board back.
    pub(super) fn direct_return(&mut self, board: BoardId, extent: Option<Rect>) {
        if board == self.status().board {
            self.direct_opening(Framing::Keep, extent, false);
        }
    }

    /// After the user has asked to see all of the pattern.
    pub(super) fn follow_from_here(&mut self) {
        self.give_camera(Control::Following);
        // On a bounded grid it is the grid that was fitted.
        if self.status().rule.bounds.is_none() {
            self.director.camerawork.note_fitted();
        }
    }

    pub(super) fn leave_camera_to_user(&mut self) {
        self.give_camera(Control::User);
    }

    fn give_camera(&mut self, control: Control) {
        let status = self.board.status();
        let is_first = status.generation == status.timeline.first;
        self.director.camerawork = Camerawork::new(control, &self.screen.camera, status.generation, is_first);
        self.director.shown = (status.generation, self.outbox.now().steady);
    }

    pub(super) fn reconcile_direction(&mut self) {
        self.read_script();
        let is_playing = self.is_playing();
        let is_in_sight = self.is_in_sight();
        let Self { director, board, screen, preferences, outbox, .. } = self;
        director.playback.reconcile(&director.script, board.status(), is_playing, outbox);
        if is_in_sight {
            director.playback.start_if_due(&director.script, outbox);
        }
        director.camerawork.note_view(&screen.camera, preferences.settings().follow);

        let tour = &director.playback.tour;
        let leg = tour.leg();
        let scripted = Scripted { speed: leg.speed, theme: leg.theme, grid: leg.grid };
        preferences.obey(scripted, director.camerawork.needs_envelope(tour), outbox);
        self.keep_style();

        // While it plays, moving between two pictures would be wasted work.
        if !self.tools.is_dragging() && (!is_playing || self.screen.is_animating()) {
            self.move_camera();
        }
        let status = self.board.status();
        if status.generation == status.timeline.first {
            self.director.first_view = Some(self.screen.camera.view());
        }
        let director = &self.director;
        if director.camerawork.is_under_way(&self.screen.camera, &director.playback.tour, is_playing) {
            self.screen.want_animation_frame();
        }
    }

    /// Takes up another board's script, or an edit to this one's.
    fn read_script(&mut self) {
        let status = self.board.status();
        let notes = self.board.notes();
        let director = &mut self.director;
        if !Rc::ptr_eq(notes, &director.notes) {
            director.notes = Rc::clone(notes);
            director.script = Rc::new(notes.script());
            director.playback.take_up(&director.script);
        }
        if status.board != director.board {
            *director = Director {
                board: status.board,
                notes: Rc::clone(notes),
                script: Rc::clone(&director.script),
                playback: director.playback.for_next_board(&director.script, status.generation),
                link: director.link.take(),
                ..Director::default()
            };
            self.preferences.forget_overruling(&mut self.outbox);
        }
    }

    fn move_camera(&mut self) {
        let status = self.board.status();
        let is_playing = self.is_playing();
        let now = self.outbox.now().steady;
        let settings = self.preferences.settings();
        let steps =
            settings.framerate.map_or(0.0, |rate| (now - self.director.shown.1) * f64::from(rate) / 1000.0);
        let generation = self.generation_on_screen();
        let moment = Moment {
            generation,
            ahead: if is_playing { steps.min(1.0) * settings.generations_per_frame as f64 } else { 0.0 },
            is_first_generation: generation == status.timeline.first,
            cells: status.envelope,
            is_playing,
            is_smooth: !self.prefers_stillness,
            milliseconds: now,
        };
        let Director { camerawork, script, playback, .. } = &mut self.director;
        let view = camerawork.next_view(self.screen.camera_without_panel(), script, &playback.tour, &moment);
        self.screen.camera.set_view(view);
    }

    /// Tells the worker of a speed or theme that the board's script does not have yet.
    fn keep_style(&mut self) {
        let style = self.preferences.style_beside(&self.director.script);
        if style != self.director.style {
            self.director.style = style;
            self.outbox.ask(Command::SetStyle(self.director.board, style), Purpose::Plain);
            self.sharing.forget();
            if self.preferences.is_overruling()
                && self.record().is_some_and(|record| record.base().key().is_some())
            {
                self.outbox.ask(Command::Resave, Purpose::Plain);
            }
        }
    }
}

/// What there is to show.
impl Page {
    /// What moves with the cells must go by the picture of them, which may be a little behind.
    fn generation_on_screen(&self) -> u64 {
        if self.is_playing() { self.director.shown.0 } else { self.status().generation }
    }

    pub fn pins(&self) -> Vec<Pin> {
        pins(&self.director.script.labels, &self.screen.camera, self.generation_on_screen())
    }

    pub(super) fn own_colours(&self) -> OwnColours {
        match self.preferences.has_overruled_theme() {
            true => OwnColours::default(),
            false => OwnColours::of(&self.director.script),
        }
    }
}
