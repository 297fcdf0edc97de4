//! Turns presses, moves and lifts into what the user means by them.

use super::camera::Point;

/// A contact wider than this, in CSS pixels, is no finger. iOS reports a flat one as up to 128.
const WIDEST_FINGER: f64 = 130.0;
/// For this many milliseconds after a pen was near, a touch is taken for the hand that holds it.
const PEN_MEMORY: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Device {
    Mouse,
    Pen,
    Finger,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub id: i32,
    pub device: Device,
    pub at: Point,
    pub width: f64,
    pub milliseconds: f64,
}

/// What a press may turn into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// The right and middle buttons.
    PanOnly,
    TapOrPan,
    TapOrDrag,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Intent {
    Tap(Point),
    Pan(Point),
    /// Pan first, then zoom about the point.
    Pinch {
        pan: Point,
        factor: f64,
        about: Point,
    },
    BeginDrag {
        from: Point,
        to: Point,
    },
    Drag(Point),
    EndDrag,
    /// The drag was not meant; take back what it did.
    CancelDrag,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Idle,
    /// It is not yet known whether this is a click or a drag.
    Pressed(Pointer, Role),
    Panning(Pointer),
    Dragging(Pointer),
    Pinching([Pointer; 2]),
}

#[derive(Default)]
pub(crate) struct Gesture {
    state: State,
    pen_seen: Option<f64>,
}

impl Gesture {
    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    /// To be called a while after a press. One that is still where it began is then a long press and no
    /// tap, unless it may yet become a drag: people rest a finger before they draw.
    pub fn hold(&mut self) {
        if let State::Pressed(start, Role::TapOrPan) = self.state {
            self.state = State::Panning(start);
        }
    }

    fn is_palm(&mut self, pointer: Pointer) -> bool {
        if pointer.device == Device::Pen {
            self.pen_seen = Some(pointer.milliseconds);
        }
        let is_near_pen = self.pen_seen.is_some_and(|seen| pointer.milliseconds - seen < PEN_MEMORY);
        pointer.device == Device::Finger && (pointer.width > WIDEST_FINGER || is_near_pen)
    }

    pub fn press(&mut self, pointer: Pointer, role: Role) -> Option<Intent> {
        let is_pan = self.is_palm(pointer) || role == Role::PanOnly;
        let fresh = if is_pan { State::Panning(pointer) } else { State::Pressed(pointer, role) };
        let next = match self.state {
            State::Pressed(first, _)
            | State::Panning(first)
            | State::Dragging(first)
            | State::Pinching([first, _])
                if first.id != pointer.id =>
            {
                match (first.device, pointer.device) {
                    (Device::Finger, Device::Pen) => fresh,
                    (Device::Finger, Device::Finger) if !matches!(self.state, State::Pinching(_)) => {
                        State::Pinching([first, pointer])
                    }
                    _ => return None,
                }
            }
            _ => fresh,
        };
        self.give_up_for(next)
    }

    fn give_up_for(&mut self, next: State) -> Option<Intent> {
        matches!(std::mem::replace(&mut self.state, next), State::Dragging(_)).then_some(Intent::CancelDrag)
    }

    pub fn moved(&mut self, pointer: Pointer) -> Option<Intent> {
        let is_palm = self.is_palm(pointer);
        let slop = if pointer.device == Device::Mouse { 4.0 } else { 9.0 };
        match self.state {
            // A palm lands on its edge first, and spreads.
            State::Pressed(last, _) | State::Dragging(last) if last.id == pointer.id && is_palm => {
                self.give_up_for(State::Panning(pointer))
            }
            State::Pressed(start, _) if start.at.distance_to(pointer.at) < slop => None,
            State::Pressed(start, Role::TapOrDrag) if start.id == pointer.id => {
                self.state = State::Dragging(pointer);
                Some(Intent::BeginDrag { from: start.at, to: pointer.at })
            }
            State::Dragging(last) if last.id == pointer.id => Some(Intent::Drag(pointer.at)),
            State::Pressed(last, _) | State::Panning(last) if last.id == pointer.id => {
                self.state = State::Panning(pointer);
                Some(Intent::Pan(pointer.at.minus(last.at)))
            }
            State::Pinching([last, other] | [other, last]) if last.id == pointer.id => {
                self.state = State::Pinching([pointer, other]);
                let before = last.at.midway_to(other.at);
                let about = pointer.at.midway_to(other.at);
                let factor =
                    pointer.at.distance_to(other.at).max(1.0) / last.at.distance_to(other.at).max(1.0);
                Some(Intent::Pinch { pan: about.minus(before), factor, about })
            }
            _ => None,
        }
    }

    pub fn lift(&mut self, id: i32) -> Option<Intent> {
        let (next, intent) = match self.state {
            State::Pressed(start, _) if start.id == id => (State::Idle, Some(Intent::Tap(start.at))),
            State::Dragging(last) if last.id == id => (State::Idle, Some(Intent::EndDrag)),
            State::Panning(last) if last.id == id => (State::Idle, None),
            State::Pinching([gone, other] | [other, gone]) if gone.id == id => (State::Panning(other), None),
            unchanged => (unchanged, None),
        };
        self.state = next;
        intent
    }

    /// The browser has taken the pointer away, as it does with a palm that it has recognised.
    pub fn lose(&mut self, id: i32) -> Option<Intent> {
        (self.lift(id) == Some(Intent::EndDrag)).then_some(Intent::CancelDrag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finger(id: i32, x: f64) -> Pointer {
        Pointer { id, device: Device::Finger, at: Point::new(x, 0.0), width: 20.0, milliseconds: 0.0 }
    }

    #[test]
    fn a_shaky_tap_is_a_tap_where_it_began() {
        let mut gesture = Gesture::default();
        gesture.press(finger(1, 10.0), Role::TapOrPan);
        assert_eq!(gesture.moved(finger(1, 14.0)), None);
        assert_eq!(gesture.lift(1), Some(Intent::Tap(Point::new(10.0, 0.0))));
    }

    #[test]
    fn a_drag_that_comes_home_is_no_tap() {
        let mut gesture = Gesture::default();
        gesture.press(finger(1, 10.0), Role::TapOrPan);
        assert_eq!(gesture.moved(finger(1, 40.0)), Some(Intent::Pan(Point::new(30.0, 0.0))));
        assert_eq!(gesture.moved(finger(1, 10.0)), Some(Intent::Pan(Point::new(-30.0, 0.0))));
        assert_eq!(gesture.lift(1), None);
    }

    #[test]
    fn a_second_finger_takes_back_the_stroke_and_pinches() {
        let mut gesture = Gesture::default();
        gesture.press(finger(1, 80.0), Role::TapOrDrag);
        assert!(matches!(gesture.moved(finger(1, 100.0)), Some(Intent::BeginDrag { .. })));
        assert_eq!(gesture.press(finger(2, 200.0), Role::TapOrDrag), Some(Intent::CancelDrag));
        let pinch = Intent::Pinch { pan: Point::new(50.0, 0.0), factor: 2.0, about: Point::new(200.0, 0.0) };
        assert_eq!(gesture.moved(finger(2, 300.0)), Some(pinch));
        assert_eq!((gesture.lift(2), gesture.lift(1)), (None, None));
    }

    #[test]
    fn a_flat_finger_that_rests_first_still_draws() {
        let flat = |x| Pointer { width: 128.0, ..finger(1, x) };
        let mut gesture = Gesture::default();
        gesture.press(flat(10.0), Role::TapOrDrag);
        gesture.hold();
        assert!(matches!(gesture.moved(flat(40.0)), Some(Intent::BeginDrag { .. })));
        assert_eq!(gesture.lift(1), Some(Intent::EndDrag));
    }

    #[test]
    fn a_palm_neither_marks_nor_disturbs_the_pen() {
        let (mut gesture, pen) = (Gesture::default(), |x| Pointer { device: Device::Pen, ..finger(9, x) });
        gesture.press(Pointer { width: 180.0, ..finger(1, 0.0) }, Role::TapOrDrag);
        assert_eq!(gesture.lift(1), None);

        gesture.press(finger(1, 0.0), Role::TapOrDrag);
        gesture.moved(finger(1, 30.0));
        assert_eq!(gesture.press(pen(100.0), Role::TapOrDrag), Some(Intent::CancelDrag));
        assert_eq!(
            (gesture.press(finger(2, 5.0), Role::TapOrDrag), gesture.moved(finger(1, 60.0))),
            (None, None)
        );
        assert!(matches!(gesture.moved(pen(150.0)), Some(Intent::BeginDrag { .. })));
        assert_eq!((gesture.lift(1), gesture.lift(9)), (None, Some(Intent::EndDrag)));
    }
}
