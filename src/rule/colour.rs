//! The colours of states.

use super::State;

pub(crate) type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(any(test, fuzzing, feature = "page"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Colour {
    /// Whatever the theme gives a live cell.
    Live,
    Themed {
        light: Rgb,
        dark: Rgb,
    },
}

impl Colour {
    /// From two numbers like `0xff8800`.
    pub const fn themed(light: u32, dark: u32) -> Self {
        const fn rgb(hex: u32) -> Rgb {
            [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
        }
        Self::Themed { light: rgb(light), dark: rgb(dark) }
    }

    /// One of `count` shades of this colour, from darker to lighter, for states of one kind.
    pub fn shade(self, index: usize, count: usize) -> Self {
        let Self::Themed { light, dark } = self else { return self };
        let lighter = 0.6 * (index as f32 / (count - 1) as f32 - 0.5);
        let shaded = |rgb| mix(rgb, [if lighter < 0.0 { 0 } else { 0xff }; 3], lighter.abs());
        Self::Themed { light: shaded(light), dark: shaded(dark) }
    }

    /// For a rule in which state 1 is alive and the higher ones are dying: they cool like embers.
    pub fn of_decay(state: State, states: usize) -> Self {
        const LIGHT: [Rgb; 3] = [[0xe8, 0x59, 0x0c], [0xd6, 0x5d, 0xb1], [0xa9, 0xb4, 0xee]];
        const DARK: [Rgb; 3] = [[0xff, 0xa9, 0x4d], [0xd6, 0x40, 0x86], [0x43, 0x3d, 0x96]];
        if state <= 1 {
            return Self::Live;
        }
        let age = f32::from(state - 2) / states.saturating_sub(3).max(1) as f32;
        let along = |[young, middle, old]: [Rgb; 3]| match age < 0.5 {
            true => mix(young, middle, 2.0 * age),
            false => mix(middle, old, 2.0 * age - 1.0),
        };
        Self::Themed { light: along(LIGHT), dark: along(DARK) }
    }

    /// For states that are in no order. Each is a golden angle round the hues from the last.
    pub fn distinct(state: State) -> Self {
        if state <= 1 {
            return Self::Live;
        }
        let hue = (f32::from(state - 2) * 0.381_966 + 0.07).fract();
        let vivid = [0.0, 4.0, 2.0].map(|offset: f32| {
            ((((hue * 6.0 + offset) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0) * 255.0) as u8
        });
        Self::Themed { light: mix(vivid, [0x28; 3], 0.32), dark: mix(vivid, [0xe0; 3], 0.35) }
    }
}

pub(crate) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|n| (f32::from(from[n]) * (1.0 - share) + f32::from(to[n]) * share + 0.5) as u8)
}
