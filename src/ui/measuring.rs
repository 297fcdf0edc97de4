//! Tells the page how the browser has laid it out.

use gloo::events::EventListener;
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, ResizeObserver};
use yew::{NodeRef, hook, use_effect_with, use_node_ref};

use crate::web::{DARK, listen, media, shell};

fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

fn is_visible(element: &Element) -> bool {
    let style = window().get_computed_style(element).ok().flatten();
    element.client_width() > 0
        && style
            .is_some_and(|style| style.get_property_value("visibility").is_ok_and(|value| value == "visible"))
}

pub fn measure() {
    if let Some(stage) = find(".stage") {
        // A small screen hides the minimap while a panel is open.
        let inset = find(".greeting, .lesson, .minimap").filter(is_visible);
        shell::measure(&stage, find(".panel").as_ref(), inset.as_ref());
    }
}

/// Watches the node for as long as it is shown.
#[hook]
pub fn use_size_watch(is_shown: bool) -> NodeRef {
    let node = use_node_ref();
    let element = node.clone();
    use_effect_with(is_shown, move |_| {
        let watch = element.cast::<Element>().as_ref().map(SizeWatch::new);
        move || drop(watch)
    });
    node
}

/// Measures now, whenever an element changes size, and once more when it is dropped.
pub struct SizeWatch {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl SizeWatch {
    pub fn new(element: &Element) -> Self {
        let callback = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(element);
        measure();
        Self { observer, _callback: callback }
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
        // The element is about to go.
        spawn_local(async { measure() });
    }
}

pub fn follow_display() {
    listen(&window(), "resize", |_: &Event| measure());
    if let Some(theme) = media(DARK) {
        listen(&theme, "change", |_: &Event| measure());
    }
    follow_pixel_ratio();
}

/// Moving to another monitor fires no resize. Only a query for the present ratio notices.
fn follow_pixel_ratio() {
    if let Some(ratio) = media(&format!("(resolution: {}dppx)", window().device_pixel_ratio())) {
        let changed = |_: &Event| {
            measure();
            follow_pixel_ratio();
        };
        EventListener::once(&ratio, "change", changed).forget();
    }
}
