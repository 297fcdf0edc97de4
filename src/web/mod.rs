//! The browser's side of things: threads, messages, the canvas and scripting.

#[cfg(feature = "page")]
pub(crate) mod canvas;
#[cfg(feature = "page")]
pub(crate) mod client;
#[cfg(feature = "page")]
pub(crate) mod clipboard;
#[cfg(feature = "page")]
pub(crate) mod files;
#[cfg(feature = "worker")]
pub(crate) mod host;
#[cfg(feature = "page")]
pub(crate) mod storage;
mod wire;

/// A CSS length. JavaScript prints the number, which keeps Rust's float printer out of the download.
#[cfg(feature = "page")]
pub(crate) fn pixels(length: f64) -> String {
    String::from(js_sys::Number::from(length).to_fixed(4).unwrap_or_else(|_| "0".into())) + "px"
}

#[cfg(feature = "page")]
pub(crate) fn object(fields: &[(&str, wasm_bindgen::JsValue)]) -> wasm_bindgen::JsValue {
    let object = js_sys::Object::new();
    fields.iter().for_each(|(name, value)| _ = js_sys::Reflect::set(&object, &(*name).into(), value));
    object.into()
}

#[cfg(feature = "page")]
pub(crate) fn random_seed() -> u32 {
    (js_sys::Math::random() * 1e6) as u32
}
