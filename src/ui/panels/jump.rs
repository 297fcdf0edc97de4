//! "Go to generation", and the progress of a jump.

use yew::prelude::*;

use crate::number::with_commas;
use crate::parse_count;
use crate::protocol::Command;
use crate::ui::signal::use_signal;
use crate::ui::state::PageProps;
use crate::ui::widgets::{on_submit, text_field};

#[component]
pub fn GoTo(&PageProps { page }: &PageProps) -> Html {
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
            page.command(Command::GoTo(generation));
            page.close_panel();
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

#[component]
pub fn JumpProgress(&PageProps { page }: &PageProps) -> Html {
    let status = use_signal(&page.status);
    let Some((from, to)) = status.jump else { return Html::default() };
    let percent = (status.generation.saturating_sub(from) as f64 / (to - from) as f64 * 100.0) as u8;
    html! {
        <div class="bar message jump">
            <p>
                { format!("Going to generation {}", with_commas(to)) }
                <progress aria-label="Progress" max="100" value={percent.to_string()} />
            </p>
            <button type="button" class="text" onclick={move |_| page.command(Command::Pause)}>{ "Cancel" }</button>
        </div>
    }
}
