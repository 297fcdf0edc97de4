//! Drops the second half of a double click whose first half took its button away, as a menu's item does.
//! It would land on whatever had taken that place.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

pub fn install() {
    let mut last_button: Option<Element> = None;
    let ahead_of_yew = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&document(), "click", ahead_of_yew, move |event| {
        // Two taps count as double even if they are some way apart, and so meant for different things.
        let is_second_half = event
            .dyn_ref::<PointerEvent>()
            .is_some_and(|click| click.detail() == 2 && click.pointer_type() == "mouse");
        if is_second_half && last_button.as_ref().is_some_and(|button| !button.is_connected()) {
            event.prevent_default();
            event.stop_propagation();
        }
        last_button =
            event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest("button").ok()?);
    })
    .forget();
}
