//! The layout: the board is the page, and everything else floats above it.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::explain::Captions;
use super::icons;
use super::minimap::{Arrow, Minimap};
use super::panels::{Panels, notes::Title};
use super::signal::use_signal;
use super::state::PageProps;
use super::status::{Legend, Message, StatusLine};
use super::toolbar::Toolbar;
use super::tools::ToolRail;
use super::viewport::Viewport;
use super::widgets::{button_if, face, icon_button};
use crate::view::keys::{Action, Panel};

#[component]
pub fn App(&PageProps { page }: &PageProps) -> Html {
    let chosen = Callback::from(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| page.open_file(file));
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    });
    html! {
        <>
            <Viewport {page} />
            <div class="chrome">
                <div class="top">
                    <div class="bar">
                        { icon_button(page, Action::Show(Panel::Menu), face("Menu", icons::MENU, ""), "") }
                        <h1>{ "Lifeboard" }</h1>
                        <Title {page} />
                    </div>
                    <div class="bar">
                        <UndoButtons {page} />
                        { icon_button(page, Action::Open, face("Open", icons::OPEN, "Ctrl+O"), "wide") }
                        { icon_button(page, Action::Show(Panel::Random), face("Random fill", icons::DICE, ""), "wide") }
                        { icon_button(page, Action::Show(Panel::Library), face("Library", icons::LIBRARY, "L"), "") }
                        { icon_button(page, Action::Show(Panel::Share), face("Share", icons::SHARE, ""), "") }
                        { icon_button(page, Action::Show(Panel::Help), face("Help", icons::HELP, "?"), "wide") }
                    </div>
                </div>
                <div class="middle">
                    <Panels {page} />
                    <ToolRail {page} />
                    <Message {page} />
                    <Legend {page} />
                    <Captions {page} />
                    <Minimap {page} />
                    <Arrow {page} />
                </div>
                <Toolbar {page} />
                <StatusLine {page} />
            </div>
            <input ref={page.file_input.clone()} type="file" hidden=true onchange={chosen} />
        </>
    }
}

#[component]
fn UndoButtons(&PageProps { page }: &PageProps) -> Html {
    let editing = use_signal(&page.editing);
    html! {
        <>
            { button_if(page, Action::Undo, face("Undo", icons::UNDO, "Ctrl+Z"), editing.can_undo) }
            { button_if(page, Action::Redo, face("Redo", icons::REDO, "Ctrl+Shift+Z"), editing.can_redo) }
        </>
    }
}
