//! Files and text, to and from bytes that stay on the JavaScript side.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::{Array, JsString, RegExp, Uint8Array};
use wasm_bindgen::{JsCast, UnwrapThrowExt, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, HtmlCanvasElement, TextDecoder, TextEncoder};

use super::client::Outcome;
use crate::{Error, Pattern};

pub fn check_size(bytes: f64) -> Outcome<()> {
    if bytes > Pattern::MAX_FILE_BYTES as f64 { Err(Error::file_too_large().to_string()) } else { Ok(()) }
}

pub async fn read(file: &web_sys::Blob) -> Outcome<Uint8Array> {
    check_size(file.size())?;
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| "the file could not be read")?;
    Ok(Uint8Array::new(&buffer))
}

pub fn encode(text: &JsString) -> Uint8Array {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        /// web-sys would copy the text through wasm memory and back.
        type Encoder;
        #[wasm_bindgen(method)]
        fn encode(this: &Encoder, text: &JsString) -> Uint8Array;
    }
    TextEncoder::new().unwrap_throw().unchecked_ref::<Encoder>().encode(text)
}

pub fn decode(bytes: &Uint8Array) -> String {
    TextDecoder::new().and_then(|decoder| decoder.decode_with_js_u8_array(bytes)).unwrap_throw()
}

/// A pattern's name, made fit to be a file's.
pub fn safe_name(name: &str) -> String {
    let gaps = RegExp::new(r"[^\p{Alphabetic}\p{N}]+", "gu");
    let words = String::from(JsString::from(name).replace_by_pattern(&gaps, "-"));
    match words.trim_matches('-') {
        "" => "pattern".into(),
        words => words.chars().take(60).collect(),
    }
}

pub fn download_image(name: String, canvas: &HtmlCanvasElement) {
    let save = Closure::once_into_js(move |image: Option<web_sys::Blob>| {
        image.into_iter().for_each(|image| download_blob(&name, image))
    });
    _ = canvas.to_blob(save.unchecked_ref());
}

pub fn download(name: &str, bytes: &Uint8Array) {
    download_blob(name, web_sys::Blob::new_with_u8_array_sequence(&Array::of1(bytes)).unwrap_throw());
}

fn download_blob(name: &str, blob: web_sys::Blob) {
    let address = ObjectUrl::from(Blob::from(blob));
    let link: HtmlAnchorElement = document().create_element("a").unwrap_throw().unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    // The address must outlive any "where to save?" question.
    Timeout::new(60_000, move || drop(address)).forget();
}

/// Options for `toLocaleString`.
pub fn short_date() -> wasm_bindgen::JsValue {
    super::object(&[("dateStyle", "medium".into()), ("timeStyle", "short".into())])
}
