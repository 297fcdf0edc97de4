//! The rule field, which explains a mistake as it is typed, and the named rules.

use yew::prelude::*;

use crate::Rule;
use crate::page::{Action, Form};
use crate::rule::{Neighbourhood, PRESETS};
use crate::ui::hooks::{act, on_form, submit, use_page};
use crate::ui::widgets::{on_submit, text_field};
use crate::view::labels::sentence;

fn describe(rule: &Rule) -> String {
    let mut text =
        format!("{rule}: B lists the neighbour counts that give birth, and S those that let a cell survive.");
    let Some(base) = rule.of_live_cells() else { return text };
    text += match base.neighbourhood {
        Neighbourhood::Moore if base.table.is_totalistic() => "",
        Neighbourhood::Moore => " Letters pick out arrangements of those neighbours.",
        Neighbourhood::Hexagonal => " Cells are hexagons.",
        Neighbourhood::VonNeumann => " Corners do not count as neighbours.",
    };
    if base.table.lives(0) {
        text += " Empty space comes alive, so cells are shown where they differ from it.";
    }
    text + rule.grid.map_or("", |grid| {
        if !grid.is_plane() { " The grid wraps around." } else { " Nothing lives outside the grid." }
    })
}

#[component]
pub fn RuleForm() -> Html {
    let current = use_page(|page| page.status().rule.spelling.clone());
    let text = use_state(|| current.clone());
    // The rule can change under the open panel, by Undo for one.
    let setter = text.setter();
    use_effect_with(current.clone(), move |current| setter.set(current.clone()));

    let parsed = text.parse::<Rule>();
    let is_wrong = parsed.is_err();
    let typed = (*text).clone();
    let apply = move || {
        if !is_wrong {
            submit(Form::SetRule(typed.clone()));
            act(Action::ClosePanel);
        }
    };
    // A preset changes the rule and leaves the grid.
    let grid = current.find(':').map_or("", |colon| &current[colon..]);
    let preset = |&(name, spelling, character): &(&'static str, &'static str, &'static str)| {
        let rule = format!("{spelling}{grid}");
        let is_current = rule == current;
        let choose = on_form(Form::SetRule(rule));
        html! {
            <button type="button" class="item" aria-pressed={is_current.to_string()} onclick={choose}>
                <span><b>{ name }</b><small>{ character }</small></span><code>{ spelling }</code>
            </button>
        }
    };
    html! {
        <>
            <form onsubmit={on_submit(apply)}>
                <div class="row">
                    { text_field("Rule", &text) }
                    <button type="submit" class="text primary" disabled={is_wrong}>{ "Apply" }</button>
                </div>
                <p class={if is_wrong { "note wrong" } else { "note" }} aria-live="polite">
                    { parsed.map_or_else(|error| sentence(&error.to_string()), |rule| describe(&rule)) }
                </p>
            </form>
            <div class="list">{ PRESETS.iter().map(preset).collect::<Html>() }</div>
        </>
    }
}
