//! Tells the page how the browser has laid it out.

use gloo::events::EventListener;
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, ResizeObserver};

use crate::web::{listen, shell};

fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

fn measure() {
    if let Some(stage) = find(".stage") {
        shell::measure(&stage, find(".panel").as_ref());
    }
}

/// Measures now, and whenever an element changes size, until it is dropped.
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
    }
}

pub fn follow_display() {
    listen(&window(), "resize", |_: &Event| measure());
    if let Ok(Some(theme)) = window().match_media("(prefers-color-scheme: dark)") {
        listen(&theme, "change", |_: &Event| measure());
    }
    follow_pixel_ratio();
}

/// Moving to another monitor fires no resize. Only a query for the present ratio notices.
fn follow_pixel_ratio() {
    if let Ok(Some(ratio)) =
        window().match_media(&format!("(resolution: {}dppx)", window().device_pixel_ratio()))
    {
        let changed = |_: &Event| {
            measure();
            follow_pixel_ratio();
        };
        EventListener::once(&ratio, "change", changed).forget();
    }
}
