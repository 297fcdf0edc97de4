//! Starts the worker. `static/worker-start.js` is the other half.

use gloo::utils::document;
use js_sys::{Object, Reflect};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Worker, WorkerOptions};

/// Starts a worker that holds the Web Lock called `name` for as long as it lives.
///
/// It drops any message that comes before it has sent its own first one. If it cannot start, it fires
/// an `error` event.
pub fn start_worker(name: &str) -> Worker {
    let options = WorkerOptions::new();
    options.set_name(name);
    let worker = Worker::new_with_options(&attribute("worker", "src"), &options).unwrap_throw();

    let app = Object::new();
    Reflect::set(&app, &"glue".into(), &attribute("glue", "href").into()).unwrap_throw();
    Reflect::set(&app, &"module".into(), &wasm_bindgen::module()).unwrap_throw();
    worker.post_message(&app).unwrap_throw();
    worker
}

/// The build names files after their contents, and writes the names into the page.
fn attribute(id: &str, name: &str) -> String {
    document().get_element_by_id(id).and_then(|element| element.get_attribute(name)).unwrap_throw()
}
