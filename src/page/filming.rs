//! The panel for animations and pictures: what is asked for, and how far it has got.

use super::Page;
use super::action::Panel;
use super::bytes::Bytes;
use super::effect::{Effect, file_name};
use super::notice::Tone;
use super::purpose::Purpose;
use crate::protocol::{Answer, Command, Failure, Headway, Medium, Order, Scope};

/// A board that is set to play slower than this is filmed at its own speed.
const SLOW_FRAMERATE: u8 = 20;

/// What the form asks for. Whatever is `None` is chosen to suit the pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FilmWish {
    pub medium: Medium,
    pub subject: FilmSubject,
    pub generations: Option<u64>,
    pub every: Option<u64>,
    pub fps: Option<f64>,
    pub zoom: Option<f64>,
    pub prefers_dark: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum FilmSubject {
    #[default]
    View,
    Selection,
    Whole,
}

/// The file that is being made. It goes on when the panel is closed, and whatever the board does.
#[derive(Default)]
pub(super) struct Filming {
    /// Tells the present request from those that were cancelled.
    number: u32,
    work: Option<Work>,
}

struct Work {
    file_name: String,
    headway: Headway,
}

impl Page {
    /// `None` unless a file is being made.
    pub fn film_headway(&self) -> Option<Headway> {
        self.filming.work.as_ref().map(|work| work.headway)
    }

    pub(super) fn start_film(&mut self, wish: FilmWish) {
        if self.filming.work.is_some() {
            return;
        }
        let (scene, is_still) = (self.scene(), wish.medium.is_still());
        let view = Scope::View(scene.camera.visible(0.0), scene.camera.zoom);
        let slow_framerate = self.settings().framerate.filter(|&fps| fps < SLOW_FRAMERATE);
        let order = Order {
            medium: wish.medium,
            generations: wish.generations.filter(|_| !is_still),
            every: wish.every,
            fps: wish.fps.or(slow_framerate.map(f64::from)),
            zoom: wish.zoom,
            size: None,
            has_grid: scene.has_grid_lines,
            prefers_dark: wish.prefers_dark,
            scope: match wish.subject {
                FilmSubject::View => view,
                FilmSubject::Selection => self.selection().map_or(view, Scope::Selection),
                FilmSubject::Whole => Scope::Whole,
            },
            theme: scene.theme,
            own_colours: scene.own_colours,
            usual_step: Some(self.settings().generations_per_frame),
        };
        self.filming.number += 1;
        self.filming.work = Some(Work {
            file_name: file_name(self.title(), wish.medium.extension()),
            headway: Headway::default(),
        });
        self.outbox.ask_for_user(Command::Film(Box::new(order)), Purpose::Film(self.filming.number));
    }

    pub(super) fn cancel_film(&mut self) {
        if self.filming.work.take().is_some() {
            self.outbox.ask(Command::CancelFilm, Purpose::Plain);
        }
    }

    pub(super) fn note_film_headway(&mut self, headway: Headway) {
        if let Some(work) = &mut self.filming.work {
            work.headway = headway;
        }
    }

    pub(super) fn finish_film(&mut self, number: u32, reply: Result<Answer, Failure>, bytes: Bytes) {
        let is_present = number == self.filming.number;
        let Some(Work { file_name, .. }) = self.filming.work.take_if(|_| is_present) else { return };
        match reply {
            Ok(Answer::Filmed { remark }) => {
                if self.panel == Some(Panel::Animate) {
                    self.close_panel();
                }
                self.outbox.say(Tone::News, format!("Saved {file_name}. {remark}").trim_end());
                self.outbox.push(Effect::Download { file_name, bytes });
            }
            Ok(_) => {}
            // Its own words say what to do about memory.
            Err(Failure::Refused(error)) => self.outbox.say(Tone::Error, &error.to_string()),
            Err(failure) => self.say_failure(&failure),
        }
    }
}
