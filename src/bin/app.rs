//! The page and its worker. They are one module, so that what they share is downloaded once.

fn main() {
    if web_sys::window().is_some() { lifeboard::start_page() } else { lifeboard::start_worker() }
}
