//! Yew components. They show the page's state and translate DOM events, and decide nothing.

mod app;
mod captions;
mod double_click;
mod edit_bar;
mod embed;
mod framerate;
mod greeting;
mod hooks;
mod icons;
mod input;
mod later;
mod measuring;
mod messages;
mod minimap;
mod palette;
mod panels;
mod readouts;
mod speed;
mod status;
mod story;
mod timeline;
mod title;
mod toolbar;
mod tools;
mod top;
mod viewport;
mod widgets;

use wasm_bindgen::UnwrapThrowExt;

/// The entry point in the page.
pub fn start_page() {
    crate::web::shell::start();
    let prefers_stillness = crate::web::matches_media("(prefers-reduced-motion: reduce)");
    crate::web::shell::dispatch(crate::page::Event::PrefersStillness(prefers_stillness));
    let root = gloo::utils::document().get_element_by_id("app").unwrap_throw();
    if crate::web::shell::read(crate::page::Page::is_embedded) {
        input::follow_keys();
        yew::Renderer::<embed::Embed>::with_root(root).render();
    } else {
        input::install();
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
