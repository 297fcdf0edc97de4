//! The tab itself: its clock, its address, what it keeps over a reload, and its going away.

use gloo::utils::{document, window};
use wasm_bindgen::JsValue;

use super::{Dispatch, field, listen, matches_media, random_below};
use crate::page::{Address, Event, Launch, Now, Session};

/// In session storage.
const AUTOSAVE_KEY: &str = "lifeboard-autosave";
const JOURNAL_KEY: &str = "lifeboard-journal";
const SEARCHING_KEY: &str = "lifeboard-searching";
const LEFT_ADDRESS_KEY: &str = "lifeboard-left-address";

pub(super) fn now() -> Now {
    Now { steady: window().performance().map_or(0.0, |clock| clock.now()), date: js_sys::Date::now() as u64 }
}

pub(super) fn launch() -> Launch {
    let location = window().location();
    let is_embedded = address().is_embedded();
    let session = if is_embedded { Session::default() } else { resume_session() };
    Launch {
        site: [location.origin(), location.pathname()].map(Result::unwrap_or_default).concat(),
        address: address(),
        session,
        is_phone: matches_media("(pointer: coarse)"),
        cores: window().navigator().hardware_concurrency() as usize,
        was_searching: !is_embedded && kept(SEARCHING_KEY).is_some(),
        seed: random_below(1 << 53),
    }
}

/// It may change the address.
fn resume_session() -> Session {
    if is_reload_of_left_address() {
        leave_address();
    } else {
        forget_left_address();
    }
    Session { autosave: kept(AUTOSAVE_KEY), journal: kept(JOURNAL_KEY) }
}

pub(super) fn follow(dispatch: Dispatch, would_lose_work: fn() -> bool) {
    if address().is_embedded() {
        // The host has given the frame another board, and there is nothing to keep of this one.
        return listen(&window(), "hashchange", |_: &web_sys::Event| _ = window().location().reload());
    }
    listen(&window(), "hashchange", move |_: &web_sys::Event| {
        forget_left_address();
        dispatch(Event::AddressChanged(address()));
    });
    listen(&document(), "visibilitychange", move |_: &web_sys::Event| {
        if document().hidden() {
            dispatch(Event::Hidden);
        }
    });
    listen(&window(), "beforeunload", move |event: &web_sys::Event| {
        dispatch(Event::Hidden);
        if would_lose_work() {
            event.prevent_default();
        }
    });
}

pub(super) fn address() -> Address {
    let location = window().location();
    let without_mark = |part: Result<String, JsValue>| part.unwrap_or_default().chars().skip(1).collect();
    Address { query: without_mark(location.search()), fragment: without_mark(location.hash()) }
}

/// A reload that had begun just before the address was left still brings the old address.
fn is_reload_of_left_address() -> bool {
    let navigation =
        window().performance().map(|performance| performance.get_entries_by_type("navigation").get(0));
    let is_reload =
        navigation.and_then(|navigation| field(&navigation, "type")).is_some_and(|kind| kind == "reload");
    let left = session_storage().and_then(|storage| storage.get_item(LEFT_ADDRESS_KEY).ok()?);
    is_reload && left.is_some() && left == window().location().href().ok()
}

fn forget_left_address() {
    _ = session_storage().map(|storage| storage.remove_item(LEFT_ADDRESS_KEY));
}

pub(super) fn leave_address() {
    if let (Some(storage), Ok(address)) = (session_storage(), window().location().href()) {
        _ = storage.set_item(LEFT_ADDRESS_KEY, &address);
    }
    if let (Ok(history), Ok(path)) = (window().history(), window().location().pathname()) {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&path));
    }
}

/// Where session storage is blocked, so is the rest, and the page warns of that.
pub(super) fn keep_session(session: &Session) {
    let Some(storage) = session_storage() else { return };
    for (key, value) in [(AUTOSAVE_KEY, &session.autosave), (JOURNAL_KEY, &session.journal)] {
        if value.as_ref().is_none_or(|value| storage.set_item(key, value).is_err()) {
            _ = storage.remove_item(key);
        }
    }
}

pub(super) fn note_searching(is_searching: bool) {
    let Some(storage) = session_storage() else { return };
    _ = if is_searching { storage.set_item(SEARCHING_KEY, "") } else { storage.remove_item(SEARCHING_KEY) };
}

fn kept(key: &str) -> Option<String> {
    session_storage()?.get_item(key).ok()?
}

fn session_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}
