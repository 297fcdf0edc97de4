//! Everything that is not on the toolbar.

use yew::prelude::*;

use crate::page::{Action, Panel};
use crate::ui::hooks::on;
use crate::ui::icons::{self, icon};
use crate::ui::widgets::{Face, face};

const ITEMS: &[(Action, Face)] = &[
    (Action::Show(Panel::Boards), face("My boards", icons::BOARDS, "")),
    (Action::Open, face("Open a file", icons::OPEN, "Ctrl+O")),
    (Action::Show(Panel::Export), face("Export", icons::SAVE, "Ctrl+Shift+S")),
    (Action::Show(Panel::Rule), face("Change the rule", icons::RULE, "")),
    (Action::Show(Panel::Random), face("Random fill", icons::DICE, "")),
    (Action::Show(Panel::GoTo), face("Go to generation", icons::JUMP, "J")),
    (Action::Show(Panel::Census), face("Census", icons::CENSUS, "C")),
    (Action::Show(Panel::Graph), face("Population graph", icons::GRAPH, "P")),
    (Action::Show(Panel::Lenses), face("Colours and minimap", icons::EYE, "")),
    (Action::Show(Panel::Settings), face("Settings", icons::SETTINGS, "")),
    (Action::Show(Panel::Help), face("Help", icons::HELP, "?")),
];

pub fn menu() -> Html {
    let item = |&(action, face): &(Action, Face)| {
        html! {
            <button type="button" class="item" onclick={on(action)}>
                { icon(face.icon) }{ face.label }<kbd aria-hidden="true">{ face.key }</kbd>
            </button>
        }
    };
    ITEMS.iter().map(item).collect()
}
