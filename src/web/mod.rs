//! The browser's side of things: threads, messages, the canvas and scripting.

pub(crate) mod canvas;
pub(crate) mod client;
pub(crate) mod clipboard;
pub(crate) mod files;
pub(crate) mod gzip;
pub(crate) mod host;
mod launch;
pub(crate) mod storage;
mod wire;

/// JavaScript prints it, which keeps Rust's float printer out of the download.
pub(crate) fn decimal(number: f64) -> String {
    js_sys::Number::from(number).to_fixed(4).unwrap_or_else(|_| "0".into()).into()
}

pub(crate) fn pixels(length: f64) -> String {
    decimal(length) + "px"
}

pub(crate) fn object(fields: &[(&str, wasm_bindgen::JsValue)]) -> wasm_bindgen::JsValue {
    let object = js_sys::Object::new();
    fields.iter().for_each(|(name, value)| _ = js_sys::Reflect::set(&object, &(*name).into(), value));
    object.into()
}

/// For a message that has no bulk bytes.
pub(crate) fn no_bytes() -> js_sys::Uint8Array {
    js_sys::Uint8Array::new_with_length(0)
}

pub(crate) fn random_seed() -> u32 {
    (js_sys::Math::random() * 1e6) as u32
}
