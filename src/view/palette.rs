//! The colours that the board is drawn in.

use crate::protocol::{is_dark, shade};
use crate::rule::{self, Rgb};

/// Red, green, blue and alpha, in the order of a canvas.
pub(crate) type Colour = [u8; 4];

/// The theme's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Palette {
    pub dead: Colour,
    pub alive: Colour,
    pub grid: Colour,
    pub major_grid: Colour,
    pub ghost: Colour,
    /// The two ends of the colourings: orange and blue, which colour-blind people tell apart.
    pub warm: Colour,
    pub cool: Colour,
}

impl Palette {
    /// For a rule that may have a background of its own, which the rest must then stand out from.
    pub(super) fn on_background(&self, background: Option<Rgb>) -> Self {
        let Some(background) = background else { return *self };
        let dead = opaque(background);
        let alive = opaque(if is_dark(background) { [0xff; 3] } else { [0; 3] });
        Self {
            dead,
            alive,
            grid: blend(dead, alive, 0.06),
            major_grid: blend(dead, alive, 0.13),
            cool: blend(self.cool, alive, 0.2),
            ..*self
        }
    }

    pub(super) fn of_state(&self, colour: rule::Colour) -> Colour {
        let [red, green, blue, _] = self.dead;
        match colour {
            rule::Colour::Live => self.alive,
            rule::Colour::Themed { light, dark } => {
                opaque(if is_dark([red, green, blue]) { dark } else { light })
            }
        }
    }

    pub(super) fn of_shade(&self, value: u8) -> Colour {
        let age = f64::from(value % shade::STEPS) / f64::from(shade::STEPS - 1);
        match value {
            shade::ALIVE => self.alive,
            shade::BORN => blend(self.dead, self.cool, 0.45),
            shade::DYING => self.warm,
            ..shade::TRAIL => blend(self.warm, self.cool, age),
            _ => blend(self.dead, self.warm, 0.4 * (1.0 - age)),
        }
    }
}

fn opaque([red, green, blue]: Rgb) -> Colour {
    [red, green, blue, 0xff]
}

pub(super) fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|n| {
        (f64::from(from[n]) + (f64::from(to[n]) - f64::from(from[n])) * share).round() as u8
    })
}
