//! Tells a mouse wheel, which zooms, from a trackpad, which pans.

use super::camera::Point;
use crate::protocol::Scrolling;

/// Events closer together than this, in milliseconds, come from one movement.
const SAME_MOVEMENT: f64 = 60.0;
/// A mouse on macOS reports multiples of this.
const MAC_NOTCH: f64 = 4.000_244_140_625;

#[derive(Clone, Copy, Default)]
pub(crate) struct Scroll {
    pub delta: Point,
    /// The event's `deltaMode`: 0 for pixels, 1 for lines, 2 for pages.
    pub mode: u32,
    /// Browsers also set this for a pinch on a trackpad.
    pub ctrl: bool,
    pub milliseconds: f64,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Motion {
    Pan(Point),
    Zoom(f64),
}

#[derive(Default)]
pub(crate) struct Wheel {
    /// When the last event came, and whether it was taken for a mouse.
    last: Option<(f64, bool)>,
}

impl Wheel {
    pub fn interpret(&mut self, scroll: Scroll, setting: Scrolling) -> Motion {
        let pixels_per_unit = match scroll.mode {
            0 => 1.0,
            1 => 33.0,
            _ => 400.0,
        };
        let (x, y) = (scroll.delta.x * pixels_per_unit, scroll.delta.y * pixels_per_unit);
        if scroll.ctrl {
            return Motion::Zoom((-y / 100.0).clamp(-0.35, 0.35).exp());
        }
        let is_mouse = match setting {
            Scrolling::Auto => self.looks_like_a_mouse(scroll),
            forced => forced == Scrolling::Mouse,
        };
        if is_mouse {
            Motion::Zoom((-y / 400.0).clamp(-0.5, 0.5).exp())
        } else {
            Motion::Pan(Point::new(-x, -y))
        }
    }

    /// A trackpad starts gently and drifts sideways; a wheel starts with a whole notch.
    fn looks_like_a_mouse(&mut self, scroll: Scroll) -> bool {
        let size = scroll.delta.y.abs();
        let is_notch = size >= 48.0 || (size > 0.0 && (size / MAC_NOTCH).fract() == 0.0);
        let ongoing = self.last.filter(|&(time, _)| scroll.milliseconds - time < SAME_MOVEMENT);
        let is_mouse =
            scroll.delta.x == 0.0 && (scroll.mode != 0 || ongoing.map_or(is_notch, |(_, was)| was));
        self.last = Some((scroll.milliseconds, is_mouse));
        is_mouse
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scroll(y: f64, milliseconds: f64) -> Scroll {
        Scroll { delta: Point::new(0.0, y), milliseconds, ..Scroll::default() }
    }

    #[test]
    fn a_flick_stays_a_pan_however_fast_it_gets() {
        let mut wheel = Wheel::default();
        for (y, time) in [(3.0, 0.0), (40.0, 16.0), (120.0, 32.0)] {
            assert_eq!(wheel.interpret(scroll(y, time), Scrolling::Auto), Motion::Pan(Point::new(0.0, -y)));
        }
        assert_eq!(wheel.interpret(scroll(-100.0, 900.0), Scrolling::Auto), Motion::Zoom(0.25f64.exp()));
    }

    #[test]
    fn lines_count_as_pixels_and_a_spin_is_clamped() {
        let zoom = |scroll| Wheel::default().interpret(scroll, Scrolling::Auto);
        assert_eq!(zoom(Scroll { mode: 1, ..scroll(3.0, 0.0) }), zoom(scroll(99.0, 0.0)));
        assert_eq!(zoom(scroll(-1e6, 0.0)), Motion::Zoom(0.5f64.exp()));
    }

    #[test]
    fn the_setting_overrules_the_guess_but_not_ctrl() {
        let mut wheel = Wheel::default();
        assert!(matches!(wheel.interpret(scroll(2.0, 0.0), Scrolling::Mouse), Motion::Zoom(_)));
        assert!(matches!(wheel.interpret(scroll(120.0, 0.0), Scrolling::Trackpad), Motion::Pan(_)));
        assert!(matches!(
            wheel.interpret(Scroll { ctrl: true, ..scroll(2.0, 0.0) }, Scrolling::Trackpad),
            Motion::Zoom(_)
        ));
    }
}
