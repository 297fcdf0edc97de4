//! The browser's side of things. It carries out the page's effects and hosts the worker, and knows
//! nothing of components.

pub(crate) mod canvas;
pub(crate) mod clipboard;
mod database;
mod fetch;
pub(crate) mod files;
mod guides;
pub(crate) mod host;
pub(crate) mod installed;
mod launch;
mod locks;
mod scripting;
mod searchers;
pub(crate) mod second_part;
pub(crate) mod shell;
pub(crate) mod sight;
mod storage;
mod tab;
pub(crate) mod video;
mod wire;
mod worker;

use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{EventTarget, MediaQueryList};

/// How a part of the browser tells the page what has happened.
type Dispatch = fn(crate::page::Event);

pub(crate) fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

/// `None` if it is undefined.
pub(crate) fn field(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(|value| !value.is_undefined())
}

/// Listens for as long as the page lives, with the right to prevent the default.
pub(crate) fn listen<E: JsCast>(
    target: &EventTarget,
    name: &'static str,
    mut handle: impl FnMut(&E) + 'static,
) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, move |event| handle(event.unchecked_ref()))
        .forget();
}

pub(crate) const DARK: &str = "(prefers-color-scheme: dark)";

pub(crate) fn media(query: &str) -> Option<MediaQueryList> {
    gloo::utils::window().match_media(query).ok().flatten()
}

pub(crate) fn matches_media(query: &str) -> bool {
    media(query).is_some_and(|query| query.matches())
}

/// From 0 up to `limit`.
pub(crate) fn random_below(limit: u64) -> u64 {
    (js_sys::Math::random() * limit as f64) as u64
}
