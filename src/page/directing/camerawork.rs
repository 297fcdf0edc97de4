//! Moves the camera for the user, from when a board opens until the user moves it.

use super::tour::{Aim, Shot, Tour};
use crate::geometry::Rect;
use crate::protocol::View;
use crate::script::Script;
use crate::view::camera::{Camera, Point, whole_pixels};
use crate::view::follow::Follower;

/// A glide that has been interrupted goes on as if no more than this had passed.
const LONGEST_FRAME_MILLISECONDS: f64 = 50.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Control {
    #[default]
    User,
    Following,
    Script,
}

/// What the camera must answer to.
pub(super) struct Moment {
    pub generation: u64,
    /// The part of a step that has passed since that, in generations.
    pub ahead: f64,
    pub is_first_generation: bool,
    pub cells: Option<Rect>,
    pub is_playing: bool,
    /// Whether to glide, and not jump.
    pub is_smooth: bool,
    pub milliseconds: f64,
}

#[derive(Default)]
pub(super) struct Camerawork {
    control: Control,
    /// As the camera was left. Any other view is the user's doing.
    view: View,
    /// Where following began, and where Reset goes back to.
    home: Option<View>,
    /// Fills in what a shot leaves out. It is of this generation.
    base: (View, u64),
    follower: Follower,
    /// The zoom that following began at, and the most that it comes back to.
    closest: f64,
    generation: u64,
    milliseconds: f64,
}

impl Camerawork {
    pub fn new(control: Control, camera: &Camera, generation: u64, is_first_generation: bool) -> Self {
        let view = camera.view();
        Self {
            control,
            view,
            home: is_first_generation.then_some(view),
            base: (view, generation),
            closest: view.zoom,
            generation,
            ..Self::default()
        }
    }

    /// The zoom came from the size of the cells, and was nobody's choice.
    pub fn note_fitted(&mut self) {
        self.closest = f64::INFINITY;
    }

    /// To be called after every event. With `always_follows`, not even the user ends that.
    pub fn note_view(&mut self, camera: &Camera, always_follows: bool) {
        if camera.view() != self.view {
            *self = Self::new(Control::User, camera, self.generation, false);
        }
        if always_follows && self.control == Control::User {
            self.control = Control::Following;
        }
    }

    fn aim(&self, tour: &Tour) -> Option<Aim> {
        match self.control {
            Control::User => None,
            Control::Following => Some(Aim::Follow),
            Control::Script => Some(tour.leg().aim),
        }
    }

    pub fn needs_envelope(&self, tour: &Tour) -> bool {
        matches!(self.aim(tour), Some(Aim::Follow | Aim::Fit))
    }

    /// Where the camera must now be put.
    pub fn next_view(&mut self, mut camera: Camera, script: &Script, tour: &Tour, moment: &Moment) -> View {
        let before = std::mem::replace(&mut self.generation, moment.generation);
        let has_run = before != moment.generation;
        match self.aim(tour) {
            None => {}
            Some(Aim::At(shot)) => {
                self.follower = Follower::default();
                camera.set_view(self.scripted_view(shot, &camera, script, tour, moment));
                track(&mut camera, script, moment.generation as f64);
            }
            Some(aim) => {
                if let Some(home) = self.home.filter(|_| has_run && moment.is_first_generation) {
                    camera.set_view(home);
                    self.follower = Follower::default();
                } else if let Some(cells) = moment.cells.filter(|_| moment.generation < before) {
                    self.follower.close_in(&camera, cells, self.closest);
                }
                if let Some(cells) = moment.cells {
                    // An edit alone must not move the board from under the pen.
                    if has_run || aim == Aim::Fit && moment.is_playing {
                        self.follower.aim(&camera, cells, aim == Aim::Fit);
                    }
                    let passed = (moment.milliseconds - self.milliseconds).min(LONGEST_FRAME_MILLISECONDS);
                    match moment.is_smooth && (moment.is_playing || !has_run) {
                        true => self.follower.glide(&mut camera, cells, passed),
                        false => self.follower.jump(&mut camera),
                    }
                } else {
                    self.follower = Follower::default();
                }
                self.base = (camera.view(), moment.generation);
            }
        }
        self.milliseconds = moment.milliseconds;
        self.view = camera.view();
        self.view
    }

    /// Whether the camera would move with time alone.
    pub fn is_under_way(&self, camera: &Camera, tour: &Tour, is_playing: bool) -> bool {
        match self.aim(tour) {
            None => false,
            Some(aim @ Aim::At(_)) => {
                is_playing && tour.previous_leg().aim != aim && tour.progress(self.generation, 0.0) < 1.0
            }
            Some(_) => !self.follower.has_arrived(camera),
        }
    }

    fn scripted_view(
        &self,
        shot: Shot,
        camera: &Camera,
        script: &Script,
        tour: &Tour,
        moment: &Moment,
    ) -> View {
        // Where a card takes up the middle of the screen, the scene moves to the room that is left.
        let aside = camera.focus().minus(camera.middle());
        let room = if aside == Point::default() { camera.size } else { camera.free.size() };
        // A smaller screen than the script's shows as much, from further off.
        let share = |ours: f64, theirs: Option<f64>| theirs.map_or(1.0, |theirs| (ours / theirs).min(1.0));
        let scale = share(room.x, script.screen.0).min(share(room.y, script.screen.1));
        let scaled = |zoom: f64| if scale < 1.0 { whole_pixels(zoom * scale) } else { zoom };
        let mut untracked = *camera;
        untracked.set_view(self.base.0);
        track(&mut untracked, script, -(self.base.1 as f64));
        let base = untracked.view();
        let view = |shot: Shot| {
            // Where the shot names no place, what is at the focus stays there.
            let mut aimed = untracked;
            aimed.zoom_to(shot.zoom.map_or(base.zoom, scaled));
            let View { x, y, zoom } = aimed.view();
            aimed.set_view(View { x: shot.x.unwrap_or(x), y: shot.y.unwrap_or(y), zoom });
            aimed.pan(Point::new(shot.x.map_or(0.0, |_| aside.x), shot.y.map_or(0.0, |_| aside.y)));
            aimed.view()
        };
        let from = if let Aim::At(previous) = tour.previous_leg().aim { view(previous) } else { base };
        from.towards(view(shot), tour.progress(moment.generation, moment.ahead))
    }
}

fn track(camera: &mut Camera, script: &Script, generations: f64) {
    let (dx, dy) = script.track.unwrap_or_default();
    camera.x = camera.x.moved(dx * generations);
    camera.y = camera.y.moved(dy * generations);
}
