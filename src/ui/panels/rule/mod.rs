//! The rule editor: the rule's text, which explains a mistake as it is typed, above presets or controls.

mod controls;
mod fields;
mod presets;

use yew::prelude::*;

use crate::Rule;
use crate::page::rule_editor::{Change, Design};
use crate::page::{Form, rule_text};
use crate::ui::hooks::{on_form, submit, use_page};
use crate::ui::icons::{self, icon};
use crate::ui::widgets::{on_submit, on_value};
use crate::view::labels::sentence;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub shows_controls: UseStateHandle<bool>,
}

#[component]
pub fn RuleEditor(Props { shows_controls }: &Props) -> Html {
    let (rule, on_board) = use_page(|page| (page.rule().to_owned(), page.status().rule.spelling.clone()));
    // What has been typed and not applied. The rule can change under it, by Undo for one.
    let draft = use_state(|| None::<String>);
    let setter = draft.setter();
    use_effect_with(rule.clone(), move |_| setter.set(None));

    let typed = draft.as_ref().filter(|&text| *text != rule);
    let mut rule_files = Vec::clone(&use_page(|page| page.rule_files().clone()));
    // The board's own rule may be from a file that is not remembered.
    rule_files.extend(on_board.parse::<Rule>().err().map(|_| rule_text::name_of(&on_board).into()));
    let mistake = typed.and_then(|text| rule_text::check(text, &rule_files).err());
    let can_apply = mistake.is_none();
    let design = Design::read(typed.filter(|text| text.parse::<Rule>().is_ok()).unwrap_or(&rule), &on_board);

    let setter = draft.setter();
    let set_rule = Callback::from(move |rule| {
        setter.set(None);
        submit(Form::SetRule(rule));
    });
    let apply = {
        let (set_rule, typed) = (set_rule.clone(), typed.filter(|_| can_apply).cloned());
        move || typed.clone().into_iter().for_each(|text| set_rule.emit(text))
    };
    let change = {
        let design = design.clone();
        Callback::from(move |change: Change| set_rule.emit(design.with(change)))
    };
    let tab = |name: &'static str, is_controls: bool| {
        let setter = shows_controls.setter();
        html! {
            <label>
                <input type="radio" name="rule-tab" checked={**shows_controls == is_controls}
                    onchange={Callback::from(move |_| setter.set(is_controls))} />
                <span>{ name }</span>
            </label>
        }
    };
    let setter = draft.setter();
    html! {
        <>
            <div class="rule-top">
                <form class="field" onsubmit={on_submit(apply)}>
                    <input type="text" aria-label="Rule" placeholder="A rule, or its name" value={typed.unwrap_or(&rule).clone()}
                        autocomplete="off" autocapitalize="off" spellcheck="false"
                        oninput={on_value(move |text| setter.set(Some(text)))} />
                    if typed.is_some() {
                        <button type="submit" class="text primary" disabled={!can_apply}>{ "Apply" }</button>
                    }
                </form>
                <p class="note wrong" aria-live="polite">
                    { mistake.filter(|_| typed.is_some_and(|text| !text.is_empty())).map(|error| sentence(&error.to_string())) }
                </p>
                <div class="rule-tabs">
                    <div class="choice" role="radiogroup" aria-label="Show">{ tab("Presets", false) }{ tab("Design", true) }</div>
                    <button type="button" class="text" onclick={on_form(Form::OpenSurprise)}>{ icon(icons::DICE) }{ "Surprise me" }</button>
                </div>
            </div>
            // With a key, one does not inherit the other's scroll position.
            <div class="rule-body">
                if **shows_controls {
                    <div key="controls" class="rule-controls">{ controls::controls(&design, &change) }</div>
                } else {
                    <presets::Presets key="presets" current={design.law.name()} {change} />
                }
            </div>
        </>
    }
}
