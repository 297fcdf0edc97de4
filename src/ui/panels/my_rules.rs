//! The rule files that this browser remembers.

use yew::prelude::*;

use crate::page::{Action, Form, Page, rule_text};
use crate::ui::hooks::{on, on_form, use_page};
use crate::ui::icons;
use crate::ui::widgets::{face, plain_button, text_button};

#[component]
pub fn MyRules() -> Html {
    let names = use_page(|page| page.rule_files().clone());
    let spelling = use_page(|page| page.status().rule.spelling.clone());
    let former = use_page(Page::former_rule_files);
    let restore = |name: String| {
        let words = format!("Bring back the earlier {name}");
        html! { <button type="button" class="item" onclick={on_form(Form::RestoreRuleFiles(vec![name]))}>{ words }</button> }
    };
    let row = |name: &String| {
        let is_current = rule_text::name_of(&spelling) == name;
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
            if !former.is_empty() {
                <div class="list names"><h3>{ "Until the page is reloaded" }</h3>{ former.into_iter().map(restore).collect::<Html>() }</div>
            }
            <p class="note">
                { "Drop or paste Golly's .rule files, alone or in a zip, and this browser remembers them. " }
                { "Saved boards and links carry their own copy." }
            </p>
            { text_button("Add rule files", "", on(Action::Open)) }
        </>
    }
}
