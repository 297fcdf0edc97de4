//! The panels that open on demand, one at a time.

mod boards;
mod census;
mod export;
mod graph;
mod help;
pub mod jump;
mod lenses;
mod library;
mod menu;
pub mod notes;
mod random;
mod rule;
mod settings;
mod share;

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::icons;
use super::signal::use_signal;
use super::state::PageProps;
use super::widgets::{face, icon_button};
use crate::view::keys::{Action, Panel};

#[component]
pub fn Panels(&PageProps { page }: &PageProps) -> Html {
    let (panel, node) = (use_signal(&page.panel), use_node_ref());
    let opened = node.clone();
    use_effect_with(panel, move |&panel| {
        let Some(element) = opened.cast::<HtmlElement>() else { return };
        // Only where typing is the whole point, since it brings up a phone's keyboard.
        let field = element.query_selector("input").ok().flatten().filter(|_| panel == Some(Panel::GoTo));
        _ = field.map_or(element, JsCast::unchecked_into).focus();
    });

    let Some(panel) = panel else { return Html::default() };
    let (title, body) = match panel {
        Panel::Menu => ("Menu", menu::menu(page)),
        Panel::Random => ("Random fill", html! { <random::RandomFill {page} /> }),
        Panel::GoTo => ("Jump", html! { <jump::GoTo {page} /> }),
        Panel::Rule => ("Rules", html! { <rule::RuleForm {page} /> }),
        Panel::Export => ("Export", export::formats(page)),
        Panel::Notes => ("About this pattern", html! { <notes::About {page} /> }),
        Panel::Library => ("Classic patterns", html! { <library::Library {page} /> }),
        Panel::Boards => ("My boards", html! { <boards::Boards {page} /> }),
        Panel::Share => ("Send this board", html! { <share::Share {page} /> }),
        Panel::Help => ("How it works", help::help()),
        Panel::Census => ("Census", html! { <census::CensusList {page} /> }),
        Panel::Graph => ("Population", html! { <graph::PopulationGraph {page} /> }),
        Panel::Lenses => ("Ways to look", html! { <lenses::Lenses {page} /> }),
        Panel::Settings => ("Settings", html! { <settings::SettingsForm {page} /> }),
    };
    html! {
        <section ref={node} class={classes!("panel", (panel == Panel::Menu).then_some("menu"))} role="dialog" aria-label={title} tabindex="-1">
            if panel != Panel::Menu {
                <div class="heading">
                    <h2>{ title }</h2>
                    { icon_button(page, Action::Show(panel), face("Close", icons::CLOSE, "Esc"), "small") }
                </div>
            }
            <div class="contents">{ body }</div>
        </section>
    }
}
