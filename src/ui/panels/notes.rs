//! What the file says about its pattern.

use yew::prelude::*;

use crate::ui::signal::use_signal;
use crate::ui::state::PageProps;
use crate::view::keys::{Action, Panel};

/// The pattern's name in the top bar, which opens the rest.
#[component]
pub fn Title(&PageProps { page }: &PageProps) -> Html {
    let notes = use_signal(&page.notes);
    let first_words = [&notes.name, &notes.comments, &notes.author]
        .into_iter()
        .flat_map(|text| text.lines())
        .find(|line| !line.is_empty());
    html! {
        if let Some(title) = first_words {
            <button type="button" class="item title" title="About this pattern" onclick={page.on(Action::Show(Panel::Notes))}>
                <span>{ title }</span>
            </button>
        }
    }
}

#[component]
pub fn About(&PageProps { page }: &PageProps) -> Html {
    let notes = use_signal(&page.notes);
    html! {
        <div class="about" tabindex="0">
            <h3>{ notes.name }</h3>
            <p class="note">{ notes.author }</p>
            <p>{ notes.comments }</p>
        </div>
    }
}
