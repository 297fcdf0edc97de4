//! What the file says about its pattern.

use yew::prelude::*;

use crate::page::{Action, Page, Panel};
use crate::ui::hooks::{on, use_page};

/// The board's name or, without one, the first words of its notes.
fn title(page: &Page) -> Option<String> {
    let notes = page.notes();
    let texts = [page.title(), &notes.comments, &notes.author];
    texts.into_iter().flat_map(str::lines).find(|line| !line.is_empty()).map(String::from)
}

/// In the top bar. It opens the rest.
#[component]
pub fn Title() -> Html {
    let title = use_page(title);
    let is_edited = use_page(Page::is_handmade);
    html! {
        if let Some(title) = title {
            <button type="button" class="item title" aria-label={format!("About {title}")} title="About this pattern" onclick={on(Action::Show(Panel::Notes))}>
                <span>{ title.clone() }</span>
                { is_edited.then(|| html! { <small>{ "(edited)" }</small> }) }
            </button>
        }
    }
}

#[component]
pub fn About() -> Html {
    let notes = use_page(|page| page.notes().clone());
    // Tables and pictures need their columns to line up.
    let is_laid_out = notes.comments.lines().filter(|line| line.trim().contains("   ")).nth(1).is_some();
    html! {
        <div class="about" tabindex="0">
            <h3>{ notes.name.clone() }</h3>
            <p class="note">{ notes.author.clone() }</p>
            <p class={is_laid_out.then_some("columns")}>{ notes.comments.clone() }</p>
        </div>
    }
}
