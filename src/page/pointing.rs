//! Mice, pens, fingers and wheels on the canvas.

use super::event::PointerEvent;
use super::outbox::Outbox;
use super::tools::Tools;
use crate::geometry::Cell;
use crate::protocol::Scrolling;
use crate::view::camera::{Camera, Point};
use crate::view::gesture::{Device, Gesture, Intent, Pointer, Role};
use crate::view::wheel::{Motion, Wheel};

/// A finger that rests this long asks about what is under it.
pub(super) const DWELL_MILLISECONDS: f64 = 450.0;

/// A second tap this soon and this near is the other half of a double click.
const DOUBLE_CLICK_MILLISECONDS: f64 = 500.0;
const DOUBLE_CLICK_PIXELS: f64 = 16.0;

#[derive(Clone, Copy, Default)]
enum Aim {
    #[default]
    Nowhere,
    /// The board may move under it.
    Hovering(Point),
    /// A finger was put down here.
    Touched(Cell),
}

#[derive(Default)]
pub(super) struct Pointing {
    gesture: Gesture,
    wheel: Wheel,
    aim: Aim,
    finger_down_at: Option<f64>,
    /// Where and when a click last did something that may have uncovered the board.
    first_click: Option<(Point, f64)>,
}

impl Pointing {
    pub fn cell(&self, camera: &Camera) -> Option<Cell> {
        match self.aim {
            Aim::Nowhere => None,
            Aim::Hovering(at) => camera.cell_at(at),
            Aim::Touched(cell) => Some(cell),
        }
    }

    pub fn hovered_cell(&self, camera: &Camera) -> Option<Cell> {
        self.cell(camera).filter(|_| matches!(self.aim, Aim::Hovering(_)))
    }

    pub fn is_touch(&self) -> bool {
        matches!(self.aim, Aim::Touched(_))
    }

    /// What the user means by the event.
    pub fn interpret(
        &mut self,
        event: PointerEvent,
        scrolling: Scrolling,
        camera: &Camera,
        tools: &mut Tools,
        outbox: &Outbox,
    ) -> Option<Intent> {
        let zoom = |factor, about| Intent::Pinch { pan: Point::default(), factor, about };
        match event {
            PointerEvent::Pressed { pointer, is_main_button } => {
                self.finger_down_at = None;
                if pointer.device == Device::Finger {
                    self.finger_down_at = Some(outbox.now().steady);
                    self.aim = camera.cell_at(pointer.at).map_or(Aim::Nowhere, Aim::Touched);
                }
                self.follow(pointer, camera, tools, outbox);
                let role = if is_main_button { tools.role_of_press(pointer.device) } else { Role::PanOnly };
                self.gesture.press(pointer, role)
            }
            PointerEvent::Moved(pointer) => {
                self.follow(pointer, camera, tools, outbox);
                let intent = self.gesture.moved(pointer);
                if intent.is_some() && pointer.device == Device::Finger {
                    self.aim = Aim::Nowhere;
                }
                intent
            }
            PointerEvent::Lifted(id) => {
                self.finger_down_at = None;
                let now = outbox.now().steady;
                self.gesture
                    .lift(id)
                    .filter(|intent| !matches!(intent, Intent::Tap(at) if self.is_second_click(*at, now)))
            }
            PointerEvent::Lost(id) => self.gesture.lose(id),
            PointerEvent::ClickedControl(at) => {
                self.ignore_second_click(at, outbox);
                None
            }
            PointerEvent::Left => {
                self.aim = Aim::Nowhere;
                tools.hover(None, outbox.now().steady);
                None
            }
            PointerEvent::Scrolled { scroll, at } => Some(match self.wheel.interpret(scroll, scrolling) {
                Motion::Pan(by) => Intent::Pan(by),
                Motion::Zoom(factor) => zoom(factor, at),
            }),
            // On a touch screen Safari reports a pinch both ways.
            PointerEvent::Pinched { factor, at } => self.gesture.is_idle().then(|| zoom(factor, at)),
        }
    }

    /// A double click on something that then vanishes must not toggle the cell beneath.
    pub fn ignore_second_click(&mut self, at: Point, outbox: &Outbox) {
        self.first_click = Some((at, outbox.now().steady));
    }

    fn is_second_click(&self, at: Point, now: f64) -> bool {
        self.first_click.is_some_and(|(first, then)| {
            now - then < DOUBLE_CLICK_MILLISECONDS && first.distance_to(at) < DOUBLE_CLICK_PIXELS
        })
    }

    fn follow(&mut self, pointer: Pointer, camera: &Camera, tools: &mut Tools, outbox: &Outbox) {
        if pointer.device != Device::Finger {
            self.aim = Aim::Hovering(pointer.at);
            tools.hover(camera.cell_at(pointer.at), outbox.now().steady);
        }
    }

    pub fn reconcile(&mut self, outbox: &mut Outbox) {
        if self.finger_down_at.take_if(|then| outbox.has_come(*then + DWELL_MILLISECONDS)).is_some() {
            self.gesture.hold();
        }
    }
}

pub(super) fn obey(intent: Intent, camera: &mut Camera, tools: &mut Tools, outbox: &mut Outbox) {
    match intent {
        Intent::Tap(at) => {
            if let Some(cell) = camera.cell_at(at) {
                tools.tap(cell, camera, outbox);
            }
        }
        Intent::Pan(by) => camera.pan(by),
        Intent::Pinch { pan, factor, about } => {
            camera.pan(pan);
            camera.zoom_about(factor, about);
        }
        Intent::BeginDrag { from, to } => {
            if let Some(cell) = camera.cell_at(from) {
                tools.begin_drag(cell, camera, outbox);
            }
            obey(Intent::Drag(to), camera, tools, outbox);
        }
        Intent::Drag(to) => {
            if let Some(cell) = camera.cell_at(to) {
                tools.drag_to(cell, outbox);
            }
        }
        Intent::EndDrag => tools.end_drag(outbox),
        Intent::CancelDrag => tools.cancel_drag(outbox),
    }
}
