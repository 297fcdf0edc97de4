//! Fills the board with a soup.

use yew::prelude::*;

use crate::page::{self, Form, Notice, Tone};
use crate::parse_count;
use crate::protocol::Soup;
use crate::ui::hooks::submit;
use crate::ui::widgets::{on_submit, on_value, switch, text_field};
use crate::web::{random_below, shell};

fn fresh_seed() -> String {
    random_below(1_000_000).to_string()
}

#[component]
pub fn RandomFill() -> Html {
    let width = use_state(|| "256".to_owned());
    let height = use_state(|| "256".to_owned());
    let percent = use_state(|| 50u8);
    let seed = use_state(fresh_seed);
    let wrap = use_state(|| shell::read(|page| page.status().rule.wraps));

    let number = |name: &str, text: &str| parse_count(text).map_err(|error| format!("{name}: {error}"));
    let soup = (|| -> Result<Soup, String> {
        Ok(Soup {
            width: number("width", &width)?,
            height: number("height", &height)?,
            density: f64::from(*percent) / 100.0,
            seed: number("seed", &seed)?,
            wrap: Some(*wrap),
        })
    })();
    let fill = move || match soup.clone() {
        Ok(soup) => submit(Form::OpenSoup(soup)),
        Err(text) => shell::dispatch(page::Event::Say(Notice { tone: Tone::Error, text })),
    };
    let set_percent = percent.setter();
    let set_seed = seed.setter();
    let set_wrap = wrap.setter();
    let wraps = *wrap;
    html! {
        <form onsubmit={on_submit(fill)}>
            <div class="row">{ text_field("Width", &width) }{ text_field("Height", &height) }</div>
            <label class="field">
                <span>{ "Density" }<b aria-hidden="true">{ format!("{}%", *percent) }</b></span>
                <input type="range" min="1" max="100" value={percent.to_string()}
                    oninput={on_value(move |value| set_percent.set(value.parse().unwrap_or(50)))} />
            </label>
            <div class="row">
                { text_field("Seed", &seed) }
                <button type="button" class="text" onclick={move |_| set_seed.set(fresh_seed())}>{ "Shuffle" }</button>
            </div>
            { switch("Wrap around", "What leaves one side comes back on the other.", wraps, Callback::from(move |_| set_wrap.set(!wraps))) }
            <button type="submit" class="text primary">{ "Fill" }</button>
        </form>
    }
}
