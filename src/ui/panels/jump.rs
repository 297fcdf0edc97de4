//! "Go to generation".

use yew::prelude::*;

use crate::number::with_commas;
use crate::page::Action;
use crate::parse_count;
use crate::ui::hooks::act;
use crate::ui::widgets::{on_submit, text_field};

#[component]
pub fn GoTo() -> Html {
    let text = use_state(String::new);
    let target = parse_count(&text);
    let note = match &target {
        Ok(generation) => format!("Generation {}", with_commas(generation)),
        Err(_) if text.is_empty() => "For example 1000, 1,000,000, 1e6 or 2^40.".into(),
        Err(error) => error.to_string(),
    };
    let disabled = target.is_err();
    let go = move || {
        if let Ok(generation) = target {
            act(Action::GoTo(generation));
            act(Action::ClosePanel);
        }
    };
    html! {
        <form onsubmit={on_submit(go)}>
            <div class="row">
                { text_field("Go to generation", &text) }
                <button type="submit" class="text primary" {disabled}>{ "Go" }</button>
            </div>
            <p class="note">{ note }</p>
        </form>
    }
}
