//! Fills the board with a soup.

use yew::prelude::*;

use crate::parse_count;
use crate::protocol::{Soup, Source};
use crate::ui::state::PageProps;
use crate::ui::widgets::{on_submit, on_value, switch, text_field};
use crate::web::no_bytes;

fn fresh_seed() -> String {
    crate::web::random_seed().to_string()
}

#[component]
pub fn RandomFill(&PageProps { page }: &PageProps) -> Html {
    let (width, height) = (use_state(|| "256".to_owned()), use_state(|| "256".to_owned()));
    let (percent, seed) = (use_state(|| 50u8), use_state(fresh_seed));

    let wrap = use_state(|| page.rule.get().grid.is_some_and(|grid| grid.wraps));
    let number = |name: &str, text: &str| parse_count(text).map_err(|error| format!("{name}: {error}"));
    let soup = (|| -> Result<Soup, String> {
        let (width, height) = (number("width", &width)?, number("height", &height)?);
        Ok(Soup {
            width,
            height,
            density: f64::from(*percent) / 100.0,
            seed: number("seed", &seed)?,
            wrap: Some(*wrap),
        })
    })();
    let fill = move || {
        let soup = soup.clone();
        page.attempt(async move {
            page.open(Source::Soup(soup?), &no_bytes()).await?;
            page.close_panel();
            Ok(())
        });
    };
    let (set_percent, set_seed, set_wrap, wraps) = (percent.setter(), seed.setter(), wrap.setter(), *wrap);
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
