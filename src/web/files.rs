//! Files and text, to and from bytes that stay on the JavaScript side.

use std::ops::Range;

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::{Array, JsString, Uint8Array};
use wasm_bindgen::{JsCast, UnwrapThrowExt, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, HtmlCanvasElement, TextDecoder, TextEncoder};

use crate::page::{Buffer, Bytes};
use crate::{Error, Pattern};

impl Buffer for Uint8Array {
    fn len(&self) -> usize {
        self.length() as usize
    }

    fn copy_of(&self, range: Range<usize>) -> Vec<u8> {
        self.subarray(range.start as u32, range.end as u32).to_vec()
    }
}

pub(super) fn array_of(bytes: &Bytes) -> Uint8Array {
    bytes.held_as::<Uint8Array>().cloned().unwrap_or_else(|| bytes.to_vec()[..].into())
}

/// An array whose buffer nothing else needs.
pub(super) fn to_give_away(bytes: &Bytes) -> Uint8Array {
    if bytes.is_shared() { Uint8Array::new(&array_of(bytes)) } else { array_of(bytes) }
}

pub(super) fn check_size(bytes: f64) -> Result<(), String> {
    if bytes > Pattern::MAX_FILE_BYTES as f64 { Err(Error::file_too_large().to_string()) } else { Ok(()) }
}

/// Its size must have been checked.
pub(crate) async fn read(file: &web_sys::Blob) -> Result<Uint8Array, String> {
    let buffer = JsFuture::from(file.array_buffer())
        .await
        .map_err(|_| "it could not be read; if it is a folder, zip it or drop the files in it")?;
    Ok(Uint8Array::new(&buffer))
}

pub(super) fn encode(text: &JsString) -> Uint8Array {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        /// web-sys would copy the text through wasm memory and back.
        type Encoder;
        #[wasm_bindgen(method)]
        fn encode(this: &Encoder, text: &JsString) -> Uint8Array;
    }
    TextEncoder::new().unwrap_throw().unchecked_ref::<Encoder>().encode(text)
}

pub(super) fn decode(bytes: &Uint8Array) -> String {
    TextDecoder::new().and_then(|decoder| decoder.decode_with_js_u8_array(bytes)).unwrap_throw()
}

pub(super) fn download_picture(name: String, canvas: &HtmlCanvasElement) {
    let save = Closure::once_into_js(move |image: Option<web_sys::Blob>| {
        image.into_iter().for_each(|image| download_blob(&name, image))
    });
    _ = canvas.to_blob(save.unchecked_ref());
}

pub(super) fn download(name: &str, bytes: &Bytes) {
    download_blob(
        name,
        web_sys::Blob::new_with_u8_array_sequence(&Array::of1(&array_of(bytes))).unwrap_throw(),
    );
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
