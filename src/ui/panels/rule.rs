//! The rule field, which explains a mistake as it is typed, and the named rules.

use yew::prelude::*;

use crate::Rule;
use crate::protocol::Command;
use crate::rule::{Neighbourhood, PRESETS};
use crate::ui::signal::use_signal;
use crate::ui::state::PageProps;
use crate::ui::widgets::{on_submit, text_field};
use crate::view::labels::sentence;

fn describe(rule: &Rule) -> String {
    let mut text =
        format!("{rule}: B lists the neighbour counts that give birth, and S those that let a cell survive.");
    text += match rule.neighbourhood {
        Neighbourhood::Moore if rule.table.is_totalistic() => "",
        Neighbourhood::Moore => " Letters pick out arrangements of those neighbours.",
        Neighbourhood::Hexagonal => " Cells are hexagons.",
        Neighbourhood::VonNeumann => " Corners do not count as neighbours.",
    };
    if rule.table.lives(0) {
        text += " Empty space comes alive, so cells are shown where they differ from it.";
    }
    text + rule.grid.map_or("", |grid| {
        if grid.wraps { " The grid wraps around." } else { " Nothing lives outside the grid." }
    })
}

#[component]
pub fn RuleForm(&PageProps { page }: &PageProps) -> Html {
    let current = use_signal(&page.rule);
    let text = use_state(|| current.to_string());
    let parsed = text.parse::<Rule>();
    let (is_wrong, typed) = (parsed.is_err(), (*text).clone());
    let apply = move || {
        if !is_wrong {
            page.command(Command::SetRule(typed.clone()));
            page.close_panel();
        }
    };
    let preset = |&(name, spelling, character): &(&'static str, &'static str, &'static str)| {
        // A preset changes the rule and leaves the grid.
        let (rule, text) = (
            format!("{spelling}{}", current.grid.map(|grid| grid.to_string()).unwrap_or_default()),
            text.setter(),
        );
        let is_current = rule == current.to_string();
        let choose = move |_| {
            text.set(rule.clone());
            page.command(Command::SetRule(rule.clone()));
        };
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
