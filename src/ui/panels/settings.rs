//! The settings that are seldom changed.

use yew::prelude::*;

use crate::protocol::Scrolling;
use crate::ui::signal::use_signal;
use crate::ui::state::PageProps;
use crate::ui::widgets::{choice, switch};

#[component]
pub fn SettingsForm(&PageProps { page }: &PageProps) -> Html {
    let settings = use_signal(&page.settings);
    html! {
        <>
            { switch(
                "Stop when settled",
                "Pauses once the board has died, is still or repeats, and says which.",
                settings.stop_when_settled,
                Callback::from(move |_| page.configure(|settings| settings.stop_when_settled ^= true)),
            ) }
            { choice(
                "Scrolling",
                "A mouse wheel zooms and a trackpad pans. Auto guesses which you have.",
                &[("Auto", Scrolling::Auto), ("Mouse", Scrolling::Mouse), ("Trackpad", Scrolling::Trackpad)],
                settings.scrolling,
                move |scrolling| page.configure(|settings| settings.scrolling = scrolling),
            ) }
        </>
    }
}
