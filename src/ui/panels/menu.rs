//! Everything that is not on the toolbar.

use yew::prelude::*;

use crate::page::{Action, Panel};
use crate::ui::hooks::{on_click, use_page};
use crate::ui::icons::{self, icon};
use crate::ui::widgets::{Face, face};

const ITEMS: &[(Action, Face)] = &[
    (Action::Show(Panel::Boards), face("My boards", icons::BOARDS, "")),
    (Action::Open, face("Open a file", icons::OPEN, "Ctrl+O")),
    (Action::Show(Panel::Files), face("Pick another pattern", icons::LIBRARY, "")),
    (Action::Show(Panel::Export), face("Export", icons::SAVE, "Ctrl+Shift+S")),
    (Action::Show(Panel::Notes), face("Title and notes", icons::NOTES, "")),
    (Action::Label, face("Add a label", icons::LABEL, "T")),
    (Action::Show(Panel::Rule), face("Change the rule", icons::RULE, "")),
    (Action::Show(Panel::MyRules), face("My rule files", icons::FILE, "")),
    (Action::Show(Panel::Random), face("Random fill", icons::DICE, "")),
    (Action::Show(Panel::GoTo), face("Go to generation", icons::JUMP, "J")),
    (Action::Show(Panel::Census), face("Census", icons::CENSUS, "C")),
    (Action::Show(Panel::Search), face("Search soups", icons::SEARCH, "")),
    (Action::Show(Panel::Graph), face("Population graph", icons::GRAPH, "P")),
    (Action::Show(Panel::Lenses), face("Colours and minimap", icons::COLOURS, "")),
    (Action::Show(Panel::Settings), face("Settings", icons::SETTINGS, "")),
    (Action::Show(Panel::Help), face("Help", icons::HELP, "?")),
];

#[component]
pub fn Menu() -> Html {
    let has_list = use_page(|page| !page.listed_patterns().is_empty());
    let has_rule_files =
        use_page(|page| !page.rule_files().is_empty() || !page.former_rule_files().is_empty());
    let is_of_use = |(action, _): &&(Action, Face)| match action {
        Action::Show(Panel::Files) => has_list,
        Action::Show(Panel::MyRules) => has_rule_files,
        _ => true,
    };
    let item = |&(action, face): &(Action, Face)| {
        html! {
            <button type="button" class="item" onclick={on_click(action)}>
                { icon(face.icon) }{ face.label }<kbd aria-hidden="true">{ face.key }</kbd>
            </button>
        }
    };
    ITEMS.iter().filter(is_of_use).map(item).collect()
}
