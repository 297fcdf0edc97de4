//! The page: Yew components that show state and translate DOM events.

mod actions;
mod app;
mod autosave;
mod editing;
mod explain;
mod framerate;
mod icons;
mod input;
mod links;
mod minimap;
mod panels;
mod screen;
mod scripting;
mod signal;
mod start;
mod state;
mod status;
mod timeline;
mod toolbar;
mod tools;
mod viewport;
mod widgets;

use wasm_bindgen::UnwrapThrowExt;

use state::{Page, PageProps};

/// The entry point in the page.
pub fn start_page() {
    let page = Page::new();
    input::install(page);
    let root = gloo::utils::document().get_element_by_id("app").unwrap_throw();
    yew::Renderer::<app::App>::with_root_and_props(root, PageProps { page }).render();
}
