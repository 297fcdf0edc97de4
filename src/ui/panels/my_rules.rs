//! The rule files that this browser remembers.

use yew::prelude::*;

use crate::page::{Action, Form};
use crate::ui::hooks::{on, on_form, use_page};
use crate::ui::icons;
use crate::ui::widgets::{face, plain_button, text_button};

#[component]
pub fn MyRules() -> Html {
    let names = use_page(|page| page.rule_files().clone());
    let spelling = use_page(|page| page.status().rule.spelling.clone());
    let row = |name: &String| {
        let is_current = spelling.split(':').next() == Some(name);
        html! {
            <div class="entry">
                <button type="button" class="item" aria-pressed={is_current.to_string()} onclick={on_form(Form::UseRuleFile(name.clone()))}>
                    { name.clone() }
                </button>
                { plain_button(format!("Download {name}"), face("Download", icons::SAVE, ""), on_form(Form::DownloadRuleFile(name.clone()))) }
                { plain_button(format!("Forget {name}"), face("Forget", icons::CLEAR, ""), on_form(Form::ForgetRuleFile(name.clone()))) }
            </div>
        }
    };
    html! {
        <>
            if !names.is_empty() {
                <div class="list names">{ names.iter().map(row).collect::<Html>() }</div>
            }
            <p class="note">
                { "Drop or paste Golly's .rule files, alone or in a zip, and this browser remembers them. " }
                { "Saved boards and links carry their own copy." }
            </p>
            { text_button("Add rule files", "", on(Action::Open)) }
        </>
    }
}
