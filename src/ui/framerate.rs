//! The two speed controls: frames a second, and generations a frame.

use yew::prelude::*;

use super::icons;
use super::signal::use_signal;
use super::state::{PageProps, Tone};
use super::widgets::{face, icon_button, on_submit, on_value, value_of};
use crate::parse_count;
use crate::view::keys::Action;
use crate::view::labels;
use crate::view::pace::{MOST_GENERATIONS_PER_FRAME, TOP_FRAMERATE};

/// The slider's last stop.
const MAX: u8 = TOP_FRAMERATE + 1;

fn generations_per_frame(text: &str) -> Result<u64, String> {
    match parse_count(text) {
        Ok(count @ 1..=MOST_GENERATIONS_PER_FRAME) => Ok(count),
        Ok(_) => Err("generations per frame must be from 1 to 2^60".into()),
        Err(error) => Err(error.to_string()),
    }
}

#[component]
pub fn Framerate(&PageProps { page }: &PageProps) -> Html {
    let settings = use_signal(&page.settings);
    // What is being typed, which the setting must not overwrite.
    let typed = use_state(|| None::<String>);

    let framerate = settings.framerate.map_or("max".into(), |rate| format!("{rate} fps"));
    let slide = on_value(move |value| {
        page.configure(|settings| settings.framerate = value.parse().ok().filter(|&rate| rate < MAX))
    });
    let setter = typed.setter();
    let type_in = on_value(move |text| {
        if let Ok(count) = generations_per_frame(&text) {
            page.configure(|settings| settings.generations_per_frame = count);
        }
        setter.set(Some(text));
    });
    let setter = typed.setter();
    let leave = Callback::from(move |event: FocusEvent| {
        if let Err(message) = generations_per_frame(&value_of(&event)) {
            page.say(Tone::Hint, &message);
        }
        setter.set(None);
    });

    html! {
        <div class="group pace">
            <div class="framerate" title="Target framerate (↑ ↓)">
                <input type="range" min="1" max={MAX.to_string()} aria-label="Target framerate" aria-valuetext={framerate.clone()}
                    value={settings.framerate.unwrap_or(MAX).to_string()} oninput={slide} />
                <span aria-hidden="true">{ framerate }</span>
            </div>
            <form class="stepper" onsubmit={on_submit(move || page.focus_board())}>
                { icon_button(page, Action::ShorterFrames, face("Halve", icons::MINUS, "←"), "small") }
                <div title="Generations per frame (← →)">
                    <input type="text" aria-label="Generations per frame" autocomplete="off" enterkeyhint="done" oninput={type_in} onblur={leave}
                        value={(*typed).clone().unwrap_or_else(|| labels::count(settings.generations_per_frame))} />
                    <span aria-hidden="true">{ "gen / frame" }</span>
                </div>
                { icon_button(page, Action::LongerFrames, face("Double", icons::PLUS, "→"), "small") }
            </form>
        </div>
    }
}
