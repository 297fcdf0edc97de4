//! Keeps the canvas up to date, and does nothing while nothing changes.
//!
//! One request for a frame is in flight at most. The last frame is drawn under the present camera,
//! so a pan never waits for the engine.

use std::cell::{Cell, RefCell};

use gloo::render::{AnimationFrame, request_animation_frame};
use web_sys::HtmlCanvasElement;

use super::state::Page;
use crate::Rect;
use crate::protocol::{Answer, Command};
use crate::view::camera::Camera;
use crate::view::raster::Frame;
use crate::web::canvas::Canvas;
use crate::web::client::Reply;

#[derive(Default)]
pub struct Screen {
    canvas: RefCell<Option<Canvas>>,
    frame: RefCell<Option<Frame>>,
    is_stale: Cell<bool>,
    is_asking: Cell<bool>,
    /// Asking for a frame before the last has been seen would be wasted work.
    is_unseen: Cell<bool>,
    animation: RefCell<Option<AnimationFrame>>,
}

impl Page {
    pub fn attach(self, element: HtmlCanvasElement) {
        self.screen.canvas.replace(Some(Canvas::new(element)));
        self.measure();
    }

    pub fn canvas_element(self) -> Option<HtmlCanvasElement> {
        self.screen.canvas.borrow().as_ref().map(|canvas| canvas.element.clone())
    }

    pub fn pixel_ratio(self) -> f64 {
        self.screen.canvas.borrow().as_ref().map_or(1.0, Canvas::pixel_ratio)
    }

    /// After a change of window size, pixel ratio or theme.
    pub fn measure(self) {
        let size = self.screen.canvas.borrow_mut().as_mut().map(Canvas::measure);
        self.move_camera(|camera| camera.size = size.unwrap_or(camera.size));
    }

    pub fn move_camera(self, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.camera.get();
        change(&mut camera);
        if camera.view() != self.camera.get().view() {
            self.view_changed();
        }
        self.camera.set(camera);
        self.repaint();
        self.ask_for_frame();
    }

    pub fn board_changed(self) {
        self.screen.is_stale.set(true);
        self.ask_for_frame();
    }

    pub fn repaint(self) {
        self.screen.animation.borrow_mut().get_or_insert_with(|| {
            request_animation_frame(move |_| {
                let _finished = self.screen.animation.take();
                self.screen.is_unseen.set(false);
                // First, so that the worker makes the next frame while this one is drawn.
                self.ask_for_frame();
                if let (Some(canvas), Some(frame)) =
                    (&mut *self.screen.canvas.borrow_mut(), &*self.screen.frame.borrow())
                {
                    self.draw(canvas, frame);
                }
            })
        });
    }

    fn draw(self, canvas: &mut Canvas, frame: &Frame) {
        let (camera, editing) = (self.camera.get(), self.editing.get());
        canvas.draw(frame, &camera, self.settings.get().grid_lines);
        if let Some(grid) = self.rule.get().grid {
            canvas.draw_border(camera.outline(grid.bounds()));
        }
        let key_cursor = self.key_cursor.get();
        let ghost = editing.ghost.and_then(|area| area.centred_on(self.hand.ghost_at.get()));
        let marked = [
            self.hand.marquee.get().or(editing.selection),
            ghost,
            key_cursor.map(|cell| Rect::square(cell, 1)),
        ];
        let (found, why) = (self.explanations.finding.get().unwrap_or_default(), self.explanations.why.get());
        let highlights = self.explanations.highlights.borrow();
        let objects = found.places.iter().chain(&*highlights).map(|place| place.grown(1));
        let neighbours = why.iter().flat_map(|why| &why.neighbours).map(|&cell| Rect::square(cell, 1));
        let outlines = marked
            .into_iter()
            .flatten()
            .chain(objects)
            .chain(neighbours)
            .filter_map(|area| camera.outline(area));
        canvas.draw_marks(&outlines.collect::<Vec<_>>());
        if let Some(cell) = key_cursor {
            self.announcement.set(format!(
                "{}, {}: {}",
                cell.x,
                cell.y,
                if frame.is_alive(cell) { "alive" } else { "dead" }
            ));
        }
    }

    fn ask_for_frame(self) {
        let (screen, region) = (&self.0.screen, self.camera.get().region(self.pixel_ratio()));
        let is_current = !screen.is_stale.get()
            && screen.frame.borrow().as_ref().is_some_and(|frame| frame.region == region);
        if is_current || screen.is_asking.get() || screen.is_unseen.get() {
            return;
        }
        screen.is_asking.set(true);
        let ghost_at = self.hand.ghost_at.get();
        let reply = self.client().ask(Command::Look { region, ghost_at: Some(ghost_at) });
        self.attempt(async move {
            let reply = reply.await;
            screen.is_asking.set(false);
            let Reply { answer: Answer::Sight(sight), bytes } = reply? else { return Ok(()) };
            screen.frame.replace(Some(if sight.is_coloured { Frame::coloured } else { Frame::new }(
                region,
                bytes.to_vec(),
            )));
            self.overview.set(sight.overview);
            self.nearest_life.set(sight.nearest_life);
            // Events arrive in order, so the frame shows every change announced so far.
            screen.is_stale.set(self.editing.get().ghost.is_some() && ghost_at != self.hand.ghost_at.get());
            screen.is_unseen.set(true);
            self.repaint();
            Ok(())
        });
    }
}
