//! The states to draw with, under a rule that has more than two.

use yew::prelude::*;

use super::hooks::{act, on, use_page};
use super::icons;
use super::widgets::{List, face, toggle_button};
use crate::page::{Action, Mode, Page};
use crate::rule::{Colour, Rgb, State};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The pencil's other options.
    pub children: Html,
}

#[component]
pub fn Palette(Props { children }: &Props) -> Html {
    let appearance = use_page(|page| page.appearance().clone());
    let chosen = use_page(Page::chosen_state);
    let is_picking = use_page(|page| page.mode() == Mode::Picking);
    let choose = Callback::from(|state| act(Action::DrawWith(state as State)));

    let (mut swatches, mut names) = (Vec::new(), Vec::new());
    for (state, (name, colour)) in (0..=State::MAX).zip(&appearance.states) {
        let fills = match (state, *colour) {
            (0, _) => appearance.background.map(|background| [background; 2]),
            (_, Colour::Live) => None,
            (_, Colour::Themed { light, dark }) => Some([light, dark]),
        };
        let label = if *name == format!("state {state}") { name.clone() } else { format!("{state}: {name}") };
        names.push(label.clone());
        swatches.push(swatch(state, label, fills, state == chosen));
    }
    html! {
        <div class="bar edits palette" role="group" aria-label="Palette">
            <div class="swatches">{ swatches }</div>
            <List label="State to draw" {names} chosen={usize::from(chosen)} {choose} />
            { toggle_button(Action::ToggleEyedropper, face("Eyedropper", icons::EYEDROPPER, "I"), is_picking) }
            { children.clone() }
        </div>
    }
}

/// `fills` are for the light and the dark theme. Without them it has the theme's own colour.
fn swatch(state: State, label: String, fills: Option<[Rgb; 2]>, is_chosen: bool) -> Html {
    let square = |([red, green, blue], class): (Rgb, &'static str)| {
        html! { <path {class} d="M0 0h1v1H0z" fill={format!("rgb({red} {green} {blue})")} /> }
    };
    // The keyboard has the list, and need not pass through hundreds of these.
    html! {
        <button type="button" class="icon" tabindex="-1" aria-label={label.clone()} title={label}
            aria-pressed={is_chosen.to_string()} onclick={on(Action::DrawWith(state))}>
            <svg class="swatch" viewBox="0 0 1 1" aria-hidden="true">
                { fills.into_iter().flatten().zip(["light", "dark"]).map(square).collect::<Html>() }
            </svg>
        </button>
    }
}
