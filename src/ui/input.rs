//! Events that belong to the whole page: keys, pastes and dropped files.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Element, Event, EventTarget, KeyboardEvent, MouseEvent,
};

use super::state::Page;
use crate::protocol::Source;
use crate::view::keys::{Action, Keystroke};
use crate::web::clipboard;

const TEXT_FIELDS: &str =
    "input:not([type=range], [type=checkbox], [type=radio], [type=file]), textarea, select";

/// Listens for as long as the page lives, with the right to prevent the default.
pub fn listen<E: JsCast>(target: &EventTarget, name: &'static str, mut handle: impl FnMut(&E) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, move |event| handle(event.unchecked_ref()))
        .forget();
}

fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

pub fn install(page: Page) {
    let document = document();
    listen(&document, "keydown", move |event| on_key(page, event));
    // After a click, Space should play and not press the same button again.
    listen(&document, "click", move |event: &MouseEvent| {
        if event.detail() > 0
            && is_within(event, ".bar")
            && !is_within(event, TEXT_FIELDS)
            && page.panel.get().is_none()
        {
            page.focus_board();
        }
    });
    listen(&document, "paste", move |event: &ClipboardEvent| {
        if !is_within(event, TEXT_FIELDS) {
            event.prevent_default();
            receive(page, event.clipboard_data(), |text| page.paste(Some(text)));
        }
    });
    listen(&document, "dragover", Event::prevent_default);
    listen(&document, "drop", move |event: &DragEvent| {
        event.prevent_default();
        receive(page, event.data_transfer(), |text| page.attempt(page.open(Source::File, &text)));
    });
}

fn on_key(page: Page, event: &KeyboardEvent) {
    // Autofill sends key events that have no key.
    if !event.is_instance_of::<KeyboardEvent>() || event.alt_key() || event.default_prevented() {
        return;
    }
    let key = event.key();
    let (editing, command) = (page.editing.get(), event.ctrl_key() || event.meta_key());
    let (has_piece, has_key_cursor) =
        (editing.selection.or(editing.ghost).is_some(), page.key_cursor.get().is_some());
    let stroke = Keystroke { key: &key, command, shift: event.shift_key(), has_piece, has_key_cursor };
    let belongs_to_control = match key.as_str() {
        "Escape" => false,
        _ if is_within(event, TEXT_FIELDS) => true,
        "Enter" => is_within(event, "button, input, .panel"),
        "a" | "c" if command => is_within(event, ".panel"),
        " " => is_within(event, "button, summary, [type=checkbox], [type=radio]"),
        arrow if arrow.starts_with("Arrow") => is_within(event, "[type=range], [type=radio], .panel"),
        _ => false,
    };
    if let Some(action) = Action::for_key(stroke).filter(|_| !belongs_to_control) {
        event.prevent_default();
        if action.repeats() || !event.repeat() {
            page.act(action);
        }
    }
}

fn receive(page: Page, data: Option<DataTransfer>, take_text: impl FnOnce(Uint8Array)) {
    let Some(data) = data else { return };
    match (data.files().and_then(|files| files.get(0)), clipboard::text_in(&data)) {
        (Some(file), _) => page.open_file(file),
        (None, Some(text)) => take_text(text),
        (None, None) => {}
    }
}
