//! The tab itself: its clock, its address, what it keeps over a reload, and its going away.

use gloo::utils::{document, window};
use wasm_bindgen::JsValue;

use super::{Dispatch, listen, random_below};
use crate::page::{Address, Event, Launch, Now, Session};

/// In session storage.
const AUTOSAVE_KEY: &str = "lifeboard-autosave";
const JOURNAL_KEY: &str = "lifeboard-journal";

pub(super) fn now() -> Now {
    Now { steady: window().performance().map_or(0.0, |clock| clock.now()), date: js_sys::Date::now() as u64 }
}

pub(super) fn launch() -> Launch {
    let location = window().location();
    let kept = |key| session_storage()?.get_item(key).ok()?;
    Launch {
        site: [location.origin(), location.pathname()].map(Result::unwrap_or_default).concat(),
        address: address(),
        session: Session { autosave: kept(AUTOSAVE_KEY), journal: kept(JOURNAL_KEY) },
        is_phone: window()
            .match_media("(pointer: coarse)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches()),
        seed: random_below(1 << 53),
    }
}

pub(super) fn follow(dispatch: Dispatch, would_lose_work: fn() -> bool) {
    listen(&window(), "hashchange", move |_: &web_sys::Event| dispatch(Event::AddressChanged(address())));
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

fn address() -> Address {
    let location = window().location();
    let without_mark = |part: Result<String, JsValue>| part.unwrap_or_default().chars().skip(1).collect();
    Address { query: without_mark(location.search()), fragment: without_mark(location.hash()) }
}

pub(super) fn leave_address() {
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

fn session_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}
