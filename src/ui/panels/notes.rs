//! The board's title, notes and script, to read and to change.

use yew::prelude::*;

use crate::page::{Action, Form, Writing};
use crate::script::rewrite;
use crate::ui::hooks::{on, on_form, submit, use_page};
use crate::ui::widgets::{on_value, scroll_to_unfolded, text_button};

/// The notes have a row for each of their lines, within these limits.
const ROWS: (usize, usize) = (4, 16);

/// A field that shows what is being typed, and not the tidier text that the board keeps, until it is left.
pub(super) struct Draft {
    pub value: String,
    pub oninput: Callback<InputEvent>,
    pub onblur: Callback<FocusEvent>,
}

#[hook]
pub(super) fn use_draft(kept: String, writing: fn(String) -> Writing) -> Draft {
    let typed = use_state(|| None::<String>);
    let (typing, leaving) = (typed.setter(), typed.setter());
    Draft {
        value: (*typed).clone().unwrap_or(kept),
        oninput: on_value(move |text| {
            typing.set(Some(text.clone()));
            submit(Form::Write(writing(text)));
        }),
        onblur: Callback::from(move |_| leaving.set(None)),
    }
}

#[component]
pub fn About() -> Html {
    let notes = use_page(|page| page.notes().clone());
    let (prose, script) = rewrite::split(&notes.comments);
    // Tables and pictures need their columns to line up.
    let is_laid_out = prose.lines().filter(|line| line.trim().contains("   ")).nth(1).is_some();
    let rows = (prose.lines().map(|line| 1 + line.len() / 60).sum::<usize>() + 1).clamp(ROWS.0, ROWS.1);
    let title = use_draft(notes.name.clone(), Writing::Title);
    let prose = use_draft(prose.trim_end().into(), Writing::Prose);
    let script = use_draft(script.trim_end().into(), Writing::Script);
    let placeholder = use_page(|page| page.title().to_owned());
    let readonly = notes.is_abridged();
    let onfocus = on_form(Form::Write(Writing::EnterField));
    html! {
        <div class="about">
            <label class="field">
                <span>{ "Title" }</span>
                <input type="text" maxlength="200" autocomplete="off" {placeholder} {readonly}
                    value={title.value} oninput={title.oninput} onblur={title.onblur} />
            </label>
            if !notes.author.is_empty() { <p class="note">{ notes.author.clone() }</p> }
            <label class="field">
                <span>{ "Notes" }</span>
                <textarea aria-label="Notes" class={is_laid_out.then_some("columns")} rows={rows.to_string()} {readonly}
                    placeholder="The first paragraph greets whoever opens your link."
                    value={prose.value.clone()} defaultvalue={prose.value}
                    onfocus={onfocus.clone()} oninput={prose.oninput} onblur={prose.onblur} />
            </label>
            { text_button("Add or change a label", "", on(Action::Label)) }
            <details ontoggle={scroll_to_unfolded}>
                <summary>{ "LifeViewer script" }</summary>
                <textarea aria-label="Script" class="columns" rows="6" spellcheck="false" autocapitalize="off" {readonly}
                    placeholder={"[[ AUTOSTART ZOOM 8 ]]\n[[ T 100 ZOOM 2 \"A caption\" ]]"}
                    value={script.value} {onfocus} oninput={script.oninput} onblur={script.onblur} />
                { text_button("Try it from the start", "", on(Action::StartAgain)) }
            </details>
        </div>
    }
}
