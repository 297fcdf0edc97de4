//! Events that belong to the whole page: keys, pastes and dropped files.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Element, File, FileList, HtmlElement, KeyboardEvent, MouseEvent,
};

use super::embed::is_input_the_hosts;
use super::hooks::act;
use crate::page::{
    Action, Bytes, Event, Focus, GivenFile, Keystroke, Notice, Page, PointerEvent, Tone, check_sizes,
};
use crate::view::camera::Point;
use crate::web::{clipboard, files, installed, listen, shell};

const TEXT_FIELDS: &str =
    "input:not([type=range], [type=checkbox], [type=radio], [type=file]), textarea, select";
const RULE_FIELD: &str = ".rule-top input";

/// All that an embedded board takes.
pub fn follow_keys() {
    listen(&document(), "keydown", on_key);
}

pub fn install() {
    let document = document();
    follow_keys();
    super::double_click::install();
    installed::follow_launches(|files| match files {
        Ok(files) => open(files),
        Err(name) => shell::dispatch(refusal(&format!("{name}: it could not be read"))),
    });
    // After a click, Space should play and not press the same button again.
    listen(&document, "click", |event: &MouseEvent| {
        let has_opened_panel = is_within(event, ".top") && shell::read(Page::panel).is_some();
        if event.detail() > 0
            && is_within(event, ".bar")
            && !is_within(event, TEXT_FIELDS)
            && !has_opened_panel
        {
            focus_board();
        }
    });
    listen(&document, "pointerup", |event: &MouseEvent| {
        if is_within(event, ".chrome") {
            let at = Point::new(event.client_x().into(), event.client_y().into());
            shell::dispatch(Event::Pointer(PointerEvent::ClickedControl(at)));
        }
    });
    listen(&document, "paste", |event: &ClipboardEvent| {
        let Some(data) = event.clipboard_data() else { return };
        if is_within(event, RULE_FIELD) && is_whole_file(&data) {
            act(Action::ClosePanel);
        } else if is_within(event, TEXT_FIELDS) {
            return;
        }
        event.prevent_default();
        paste(&data);
    });
    listen(&document, "dragover", |event: &DragEvent| {
        if !is_text_over_field(event) {
            event.prevent_default();
        }
    });
    listen(&document, "drop", |event: &DragEvent| {
        let Some(data) = event.data_transfer() else { return };
        if is_within(event, RULE_FIELD) && is_whole_file(&data) {
            act(Action::ClosePanel);
        } else if is_text_over_field(event) {
            return;
        }
        event.prevent_default();
        if !files_in(data.files()).is_empty() {
            open_files(data.files());
        } else if let Some(bytes) = clipboard::text_in(&data) {
            shell::dispatch(Event::FilesGiven(vec![GivenFile { name: String::new(), bytes }]));
        }
    });
}

/// Then the drag is the field's. Until the drop, only the types of what is dragged can be seen.
fn is_text_over_field(event: &DragEvent) -> bool {
    let has_files = event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    !has_files && is_within(event, ":read-write")
}

pub fn open_files(list: Option<FileList>) {
    // The list does not outlast the event.
    open(files_in(list));
}

fn open(chosen: Vec<File>) {
    spawn_local(async move {
        shell::dispatch(match read_all(&chosen).await {
            Ok(files) => Event::FilesGiven(files),
            Err(why) => refusal(&why),
        });
    });
}

fn refusal(why: &str) -> Event {
    Event::Say(Notice { tone: Tone::Error, text: format!("Could not open {why}") })
}

/// An error starts with what is at fault.
async fn read_all(chosen: &[File]) -> Result<Vec<GivenFile>, String> {
    check_sizes(chosen.iter().map(|file| (file.name(), file.size() as u64)))?;
    let mut given = Vec::new();
    for file in chosen {
        let name = file.name();
        let bytes = files::read(file).await.map_err(|why| format!("{name}: {why}"))?;
        given.push(GivenFile { name, bytes: Bytes::new(bytes) });
    }
    Ok(given)
}

/// A copied file may come with its name as text, and text from a word processor with a picture of itself.
fn paste(data: &DataTransfer) {
    match (files_in(data.files()).first(), clipboard::text_in(data)) {
        (Some(file), Some(text)) if file.type_().starts_with("image/") => {
            shell::dispatch(Event::Pasted(Some(text)))
        }
        (Some(_), _) => open_files(data.files()),
        (None, text) => shell::dispatch(Event::Pasted(text)),
    }
}

/// Whether it is a rule file or an RLE, and not a rule's spelling, even one that is broken over lines.
fn is_whole_file(data: &DataTransfer) -> bool {
    let head = clipboard::text_in(data).map(|text| text.head(1 << 16)).unwrap_or_default();
    let has_signs = head.trim_ascii().contains(&b'\n') && head.iter().any(|byte| b"@$!".contains(byte));
    has_signs || !files_in(data.files()).is_empty()
}

fn files_in(list: Option<FileList>) -> Vec<File> {
    (0..).map_while(|index| list.as_ref()?.get(index)).collect()
}

fn on_key(event: &KeyboardEvent) {
    // Autofill sends key events that have no key.
    if !event.is_instance_of::<KeyboardEvent>() || event.alt_key() || event.default_prevented() {
        return;
    }
    if is_input_the_hosts() {
        return;
    }
    let keystroke = Keystroke {
        key: &event.key(),
        code: &event.code(),
        command: event.ctrl_key() || event.meta_key(),
        shift: event.shift_key(),
        focus: focus_of(event),
    };
    if let Some(action) = shell::read(|page| page.action_for(keystroke)) {
        event.prevent_default();
        shell::dispatch(if event.repeat() { Event::Repeat(action) } else { Event::Act(action) });
    } else if shell::read(Page::has_search_field) && is_typing(keystroke) {
        // The letter then goes into the search field.
        focus(".panel input");
    }
}

fn is_typing(keystroke: Keystroke) -> bool {
    !keystroke.command && keystroke.key.chars().count() == 1 && keystroke.key != " "
}

fn focus_of(event: &KeyboardEvent) -> Focus {
    const KINDS: [(&str, Focus); 5] = [
        (TEXT_FIELDS, Focus::TextField),
        (".panel :is(button, input, a)", Focus::PanelControl),
        (".panel", Focus::Panel),
        ("[type=range]", Focus::Slider),
        ("button, input", Focus::Button),
    ];
    KINDS
        .into_iter()
        .find(|(selector, _)| is_within(event, selector))
        .map_or(Focus::Board, |(_, focus)| focus)
}

fn is_within(event: &web_sys::Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

pub fn focus_board() {
    focus("canvas");
}

fn focus(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        _ = element.unchecked_ref::<HtmlElement>().focus();
    }
}
