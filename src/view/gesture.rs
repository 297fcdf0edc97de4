//! Turns presses, moves and lifts into what the user means by them.

use super::camera::Point;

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
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Gesture {
    #[default]
    Idle,
    /// It is not yet known whether this is a click or a drag.
    Pressed(Pointer),
    Panning(Pointer),
    Pinching([Pointer; 2]),
}

impl Gesture {
    /// `is_main` is false for the right and middle buttons, which only ever pan.
    pub fn press(&mut self, pointer: Pointer, is_main: bool) {
        *self = match *self {
            Self::Pressed(first) | Self::Panning(first) if first.id != pointer.id => {
                let are_fingers = first.device == Device::Finger && pointer.device == Device::Finger;
                if are_fingers { Self::Pinching([first, pointer]) } else { *self }
            }
            Self::Pinching(_) => *self,
            _ if is_main => Self::Pressed(pointer),
            _ => Self::Panning(pointer),
        };
    }

    pub fn moved(&mut self, pointer: Pointer) -> Option<Intent> {
        let slop = if pointer.device == Device::Mouse { 4.0 } else { 9.0 };
        match *self {
            Self::Pressed(start) if start.at.distance_to(pointer.at) < slop => None,
            Self::Pressed(last) | Self::Panning(last) if last.id == pointer.id => {
                *self = Self::Panning(pointer);
                Some(Intent::Pan(pointer.at.minus(last.at)))
            }
            Self::Pinching([last, other] | [other, last]) if last.id == pointer.id => {
                *self = Self::Pinching([pointer, other]);
                let (before, about) = (last.at.midway_to(other.at), pointer.at.midway_to(other.at));
                let factor =
                    pointer.at.distance_to(other.at).max(1.0) / last.at.distance_to(other.at).max(1.0);
                Some(Intent::Pinch { pan: about.minus(before), factor, about })
            }
            _ => None,
        }
    }

    pub fn lift(&mut self, id: i32) -> Option<Intent> {
        match *self {
            Self::Pressed(start) if start.id == id => {
                *self = Self::Idle;
                return Some(Intent::Tap(start.at));
            }
            Self::Panning(last) if last.id == id => *self = Self::Idle,
            Self::Pinching([gone, other] | [other, gone]) if gone.id == id => *self = Self::Panning(other),
            _ => {}
        }
        None
    }

    /// The browser has taken the pointer away, so it must not count as a tap.
    pub fn lose(&mut self, id: i32) {
        self.lift(id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finger(id: i32, x: f64) -> Pointer {
        Pointer { id, device: Device::Finger, at: Point::new(x, 0.0) }
    }

    #[test]
    fn a_shaky_tap_is_a_tap_where_it_began() {
        let mut gesture = Gesture::default();
        gesture.press(finger(1, 10.0), true);
        assert_eq!(gesture.moved(finger(1, 14.0)), None);
        assert_eq!(gesture.lift(1), Some(Intent::Tap(Point::new(10.0, 0.0))));
    }

    #[test]
    fn a_drag_that_comes_home_is_no_tap() {
        let mut gesture = Gesture::default();
        gesture.press(finger(1, 10.0), true);
        assert_eq!(gesture.moved(finger(1, 40.0)), Some(Intent::Pan(Point::new(30.0, 0.0))));
        assert_eq!(gesture.moved(finger(1, 10.0)), Some(Intent::Pan(Point::new(-30.0, 0.0))));
        assert_eq!(gesture.lift(1), None);
    }

    #[test]
    fn two_fingers_pinch_about_their_midpoint_and_never_tap() {
        let mut gesture = Gesture::default();
        gesture.press(finger(1, 100.0), true);
        gesture.press(finger(2, 200.0), true);
        let pinch = Intent::Pinch { pan: Point::new(50.0, 0.0), factor: 2.0, about: Point::new(200.0, 0.0) };
        assert_eq!(gesture.moved(finger(2, 300.0)), Some(pinch));
        assert_eq!((gesture.lift(2), gesture.lift(1)), (None, None));
    }
}
