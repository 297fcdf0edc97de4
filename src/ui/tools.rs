//! The tool rail, and the bar of things to do with a selection or a ghost.

use yew::prelude::*;

use super::icons;
use super::signal::use_signal;
use super::state::{Page, PageProps};
use super::widgets::{Face, face, icon_button, text_button, toggle_button};
use crate::tree::Turn;
use crate::view::keys::{Action, Tool};

const TOOLS: [(Tool, Face); 3] = [
    (Tool::Move, face("Move", icons::MOVE, "M")),
    (Tool::Draw, face("Draw", icons::DRAW, "D")),
    (Tool::Select, face("Select", icons::SELECT, "S")),
];
const TURNS: [(Action, Face); 4] = [
    (Action::Turn(Turn::Anticlockwise), face("Rotate left", icons::ROTATE_LEFT, "<")),
    (Action::Turn(Turn::Clockwise), face("Rotate right", icons::ROTATE_RIGHT, ">")),
    (Action::Turn(Turn::LeftRight), face("Flip left to right", icons::FLIP_X, "X")),
    (Action::Turn(Turn::TopBottom), face("Flip top to bottom", icons::FLIP_Y, "Y")),
];
const WITH_SELECTION: [(Action, Face); 4] = [
    (Action::Cut, face("Cut", icons::CUT, "Ctrl+X")),
    (Action::Copy, face("Copy", icons::COPY, "Ctrl+C")),
    (Action::FillSelection, face("Fill at random", icons::DICE, "")),
    (Action::Erase, face("Erase", icons::ERASE, "Delete")),
];

fn buttons(page: Page, actions: &[(Action, Face)]) -> Html {
    actions.iter().map(|&(action, face)| icon_button(page, action, face, "")).collect()
}

#[component]
pub fn ToolRail(&PageProps { page }: &PageProps) -> Html {
    let chosen = use_signal(&page.tool);
    let tools =
        TOOLS.iter().map(|&(tool, face)| toggle_button(page, Action::Use(tool), face, tool == chosen));
    let lens = toggle_button(
        page,
        Action::ToggleLens,
        face("Why?", icons::LENS, "W"),
        use_signal(&page.0.explanations.lens_is_on),
    );
    html! { <div class="bar rail" role="group" aria-label="Tools">{ tools.collect::<Html>() }{ lens }</div> }
}

#[component]
pub fn EditBar(&PageProps { page }: &PageProps) -> Html {
    let (editing, tool) = (use_signal(&page.editing), use_signal(&page.tool));
    let parts = if editing.ghost.is_some() {
        vec![
            buttons(page, &TURNS),
            icon_button(page, Action::Cancel, face("Cancel", icons::CLOSE, "Esc"), ""),
            text_button("Open instead", "", page.on(Action::OpenGhost)),
            text_button("Place", "primary", page.on(Action::Confirm)),
        ]
    } else if editing.selection.is_some() {
        let last = [
            (Action::Paste, face("Paste", icons::PASTE, "Ctrl+V")),
            (Action::Cancel, face("Deselect", icons::CLOSE, "Esc")),
        ];
        vec![buttons(page, &WITH_SELECTION), buttons(page, &TURNS), buttons(page, &last)]
    } else if tool == Tool::Select {
        vec![
            text_button("Select all", "", page.on(Action::SelectAll)),
            text_button("Paste", "", page.on(Action::Paste)),
        ]
    } else {
        return Html::default();
    };
    html! { <div class="bar edits" role="group" aria-label="Edit">{ parts.into_iter().collect::<Html>() }</div> }
}
