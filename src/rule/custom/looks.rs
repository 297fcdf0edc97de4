//! The names and colours of a rule's states, and the `@NAMES` and `@COLORS` sections that give them.

use super::file::{Section, number};
use crate::rule::colour::mix;
use crate::rule::{Colour, Rgb, State};

const LONGEST_NAME: usize = 60;
/// What Golly shows behind a file's colours, and so what they were chosen to be seen on.
const USUAL_BACKGROUND: Rgb = [48; 3];

pub(super) struct Looks {
    pub states: Vec<(String, Colour)>,
    pub background: Option<Rgb>,
}

impl Looks {
    pub fn from_fn(states: usize, look: &dyn Fn(State) -> (String, Colour)) -> Self {
        Self { states: (0..states).map(|state| look(state as State)).collect(), background: None }
    }

    /// Lines that make no sense are passed over, as they are in Golly.
    pub fn read(states: usize, names: Section<'_>, colours: Section<'_>) -> Self {
        let mut looks = Self::from_fn(states, &|state| (format!("state {state}"), Colour::distinct(state)));
        names.lines().for_each(|(line, _)| looks.name(line));
        colours.lines().for_each(|(line, _)| looks.paint(line));
        if let Some(background) = looks.background {
            looks.states.iter_mut().for_each(|(_, colour)| *colour = seen_on(background, *colour));
        }
        looks
    }

    fn name(&mut self, line: &str) {
        if let Some((state, text)) = line.split_once(char::is_whitespace)
            && let Some((name, _)) = number(state).and_then(|state| self.states.get_mut(state))
        {
            let shown = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
            *name = shown.take(LONGEST_NAME).collect();
        }
    }

    /// A line has a state and its colour, or the two ends of a gradient over all states but 0.
    fn paint(&mut self, line: &str) {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<_> = words.map_while(number).take(6).collect();
        let rgb = |at: usize| [0, 1, 2].map(|n| numbers[at + n].min(255) as u8);
        let states = self.states.len();
        match numbers[..] {
            [_, _, _, _, _, _] => {
                for (step, (_, colour)) in self.states[1..].iter_mut().enumerate() {
                    *colour = fixed(mix(rgb(0), rgb(3), step as f32 / (states - 2).max(1) as f32));
                }
            }
            [0, _, _, _, ..] => self.background = Some(rgb(1)),
            [state, _, _, _, ..] if state < states => self.states[state].1 = fixed(rgb(1)),
            _ => return,
        }
        self.background.get_or_insert(USUAL_BACKGROUND);
    }
}

fn fixed(rgb: Rgb) -> Colour {
    Colour::Themed { light: rgb, dark: rgb }
}

/// A file's background is the same in both themes, so what is drawn on it cannot follow the theme.
fn seen_on(background: Rgb, colour: Colour) -> Colour {
    let [red, green, blue] = background.map(u32::from);
    let is_dark = 3 * red + 6 * green + blue < 1280;
    fixed(match colour {
        Colour::Live => [if is_dark { 0xf0 } else { 0x20 }; 3],
        Colour::Themed { dark, .. } if is_dark => dark,
        Colour::Themed { light, .. } => light,
    })
}
