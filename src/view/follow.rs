//! Keeps a pattern in view as it travels or grows, and moves the camera no more than that needs.

use super::camera::{Camera, Point, whole_pixels};
use crate::geometry::Rect;
use crate::protocol::View;

/// In this long, a glide covers about two thirds of what is left of its way.
const GLIDE_MILLISECONDS: f64 = 220.0;
/// The share of the spare room on either side that a pattern may wander into. Without any, the camera would
/// sway with every oscillator.
const SLACK: f64 = 0.3;
/// Zooming out leaves the pattern this much of the size that would just fit.
const ROOM_TO_GROW: f64 = 0.75;
/// For a smaller factor, the view would pump in and out as the timeline is dragged.
const WORTH_ZOOMING_IN: f64 = 2.0;
const ARRIVED_PIXELS: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Follower {
    /// None until the pattern first leaves the free area.
    target: Option<View>,
}

impl Follower {
    /// With `is_fitting` it zooms in as well as out, and keeps the pattern in the middle.
    pub fn aim(&mut self, camera: &Camera, cells: Rect, is_fitting: bool) {
        let mut aimed = *camera;
        if is_fitting {
            aimed.fit(Some(cells));
        } else if let Some(target) = self.target {
            aimed.set_view(target);
            make_room(&mut aimed, cells);
        } else if camera.free.covers(camera.area_of(cells)) {
            return;
        } else {
            make_room(&mut aimed, cells);
        }
        self.target = Some(aimed.view());
    }

    /// For cells that have gone back in time: zooms in on them if they are now far too small, up to `closest`.
    pub fn close_in(&mut self, camera: &Camera, cells: Rect, closest: f64) {
        let zoom = whole_pixels(camera.zoom_to_fit(cells) * ROOM_TO_GROW).min(closest);
        if zoom >= WORTH_ZOOMING_IN * self.target.map_or(camera.zoom, |target| target.zoom) {
            let mut aimed = *camera;
            aimed.show(cells, zoom);
            self.target = Some(aimed.view());
        }
    }

    pub fn has_arrived(&self, camera: &Camera) -> bool {
        self.target.is_none_or(|target| target == camera.view())
    }

    pub fn jump(&self, camera: &mut Camera) {
        camera.set_view(self.target.unwrap_or(camera.view()));
    }

    /// Goes some of the way, and further if the cells would otherwise be under a control.
    pub fn glide(&self, camera: &mut Camera, cells: Rect, milliseconds: f64) {
        let Some(target) = self.target else { return };
        let start = camera.view();
        let mut share = 1.0 - (-milliseconds.max(1.0) / GLIDE_MILLISECONDS).exp();
        loop {
            camera.set_view(start.towards(target, share));
            if share >= 1.0 || camera.free.covers(camera.area_of(cells)) {
                break;
            }
            share *= 1.5;
        }
        if camera.pixels_from(target) < ARRIVED_PIXELS {
            camera.set_view(target);
        }
    }
}

fn make_room(camera: &mut Camera, cells: Rect) {
    let spare = |camera: &Camera| camera.free.size().minus(camera.area_of(cells).size());
    if spare(camera).x.min(spare(camera).y) < 0.0 {
        camera.show(cells, whole_pixels(camera.zoom_to_fit(cells) * ROOM_TO_GROW));
    }
    if !camera.area_of(cells).size().x.is_normal() || camera.visible(0.0).intersection(cells).is_none() {
        // Too far off for pixels to say where.
        camera.show(cells, camera.zoom);
    }
    let offset = camera.area_of(cells).middle().minus(camera.free.middle());
    let excess = |offset: f64, spare: f64| {
        let limit = spare.max(0.0) / 2.0 * SLACK;
        offset.clamp(-limit, limit) - offset
    };
    let pan = Point::new(excess(offset.x, spare(camera).x), excess(offset.y, spare(camera).y));
    if pan.distance_to(Point::default()) > ARRIVED_PIXELS {
        camera.pan(pan);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Cell;
    use crate::view::area::Area;

    /// The camera after each frame, in which the cells are those given.
    fn follow(frames: impl Iterator<Item = Rect>) -> Vec<Camera> {
        let free = Area { left: 60.0, top: 70.0, right: 740.0, bottom: 520.0 };
        let (mut camera, mut follower) = (Camera { free, ..Camera::default() }, Follower::default());
        let film = |cells| {
            follower.aim(&camera, cells, false);
            follower.glide(&mut camera, cells, 16.0);
            assert!(camera.free.covers(camera.area_of(cells)), "{cells:?}");
            camera
        };
        frames.map(film).collect()
    }

    #[test]
    fn a_ship_stays_clear_of_the_controls_at_any_speed_and_at_the_same_zoom() {
        for speed in [1, 7, 1000, 1 << 50] {
            let cameras =
                follow((0..300).map(|frame| Rect::square(Cell::new(frame * speed, -frame * speed), 3)));
            assert!(cameras.iter().all(|camera| camera.zoom == 16.0), "{speed}");
        }
    }

    #[test]
    fn growth_is_given_room_and_a_swing_is_not_followed() {
        let swing = (0..400).map(|frame| Rect::square(Cell::new(frame % 9, 0), 60));
        let cameras = follow(swing);
        assert!(cameras[200].zoom < 10.0 && cameras[200..].iter().all(|camera| *camera == cameras[200]));
        follow((1..500).map(|frame| Rect::centred(frame * frame, frame)));
    }
}
