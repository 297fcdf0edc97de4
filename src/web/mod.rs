//! The browser's side of things: threads, messages, the canvas and scripting.

#[cfg(feature = "page")]
pub(crate) mod canvas;
#[cfg(feature = "page")]
pub(crate) mod client;
#[cfg(feature = "page")]
pub(crate) mod files;
#[cfg(feature = "worker")]
pub(crate) mod host;
mod wire;

/// A CSS length. JavaScript prints the number, which keeps Rust's float printer out of the download.
#[cfg(feature = "page")]
pub(crate) fn pixels(length: f64) -> String {
    String::from(js_sys::Number::from(length).to_fixed(4).unwrap_or_else(|_| "0".into())) + "px"
}
