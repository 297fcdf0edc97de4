//! The settings that are seldom changed.

use yew::prelude::*;

use crate::Engine;
use crate::page::Page;
use crate::protocol::Scrolling;
use crate::ui::hooks::{configure, use_page};
use crate::ui::widgets::{choice, select, switch};

/// Wasm memory ends at 4 GiB, and files and frames need room too.
const MEMORY_MIB: [u32; 7] = [16, 64, 128, 256, 512, 1024, 2048];

#[component]
pub fn SettingsForm() -> Html {
    let settings = use_page(Page::settings);
    html! {
        <>
            { switch(
                "Stop when settled",
                "Pauses once the board has died, is still or repeats, and says which.",
                settings.stop_when_settled,
                Callback::from(move |_| configure(|settings| settings.stop_when_settled ^= true)),
            ) }
            { switch(
                "Follow the pattern",
                "A growing or travelling pattern is kept in view until you move the board. With this on, it always is.",
                settings.follow,
                Callback::from(move |_| configure(|settings| settings.follow ^= true)),
            ) }
            { choice(
                "Engine",
                "Tiles are best for chaos and HashLife for anything regular. Auto picks the quicker as it goes.",
                &[("Auto", None), ("Tiles", Some(Engine::Tiles)), ("HashLife", Some(Engine::HashLife))],
                settings.engine,
                move |engine| configure(|settings| settings.engine = engine),
            ) }
            { select(
                "Memory limit",
                MEMORY_MIB.map(|size| format!("{size} MiB")).into(),
                MEMORY_MIB.iter().position(|&size| size == settings.memory_mib).unwrap_or(0),
                Callback::from(|index: usize| configure(|settings| settings.memory_mib = MEMORY_MIB[index])),
            ) }
            { choice(
                "Scrolling",
                "A mouse wheel zooms and a trackpad pans. Auto guesses which you have.",
                &[("Auto", Scrolling::Auto), ("Mouse", Scrolling::Mouse), ("Trackpad", Scrolling::Trackpad)],
                settings.scrolling,
                move |scrolling| configure(|settings| settings.scrolling = scrolling),
            ) }
        </>
    }
}
