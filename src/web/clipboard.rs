//! The system clipboard. Text stays on the JavaScript side, since it can be many megabytes.

use js_sys::{Array, JsString, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{Blob, DataTransfer};

use super::client::Outcome;
use super::{files, object};

#[wasm_bindgen]
extern "C" {
    type ClipboardItem;
    #[wasm_bindgen(catch, constructor)]
    fn new(parts: &JsValue) -> Result<ClipboardItem, JsValue>;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = write)]
    fn write_items(items: &Array) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = readText)]
    fn read_text() -> Result<Promise, JsValue>;

    type Transfer;
    #[wasm_bindgen(method, js_name = getData)]
    fn get_data(this: &Transfer, format: &str) -> JsString;
}

/// Safari allows a write only during the click or key press, so it is started with the text still to come.
pub fn write(text: impl Future<Output = Outcome<Uint8Array>> + 'static) -> impl Future<Output = Outcome<()>> {
    let blob = future_to_promise(async {
        let options = object(&[("type", "text/plain".into())]);
        Ok(Blob::new_with_u8_array_sequence_and_options(
            &Array::of1(&text.await?.into()),
            options.unchecked_ref(),
        )?
        .into())
    });
    let written = ClipboardItem::new(&object(&[("text/plain", blob.clone().into())]))
        .and_then(|item| write_items(&Array::of1(&item)));
    async {
        let is_written = match written {
            Ok(written) => JsFuture::from(written).await.is_ok(),
            Err(_) => false,
        };
        JsFuture::from(blob).await.map_err(|error| error.as_string().unwrap_or_default())?;
        if is_written { Ok(()) } else { Err("the browser would not let the page use the clipboard".into()) }
    }
}

pub async fn read() -> Option<Uint8Array> {
    non_empty(&JsFuture::from(read_text().ok()?).await.ok()?.unchecked_into())
}

pub fn text_in(data: &DataTransfer) -> Option<Uint8Array> {
    non_empty(&data.unchecked_ref::<Transfer>().get_data("text/plain"))
}

fn non_empty(text: &JsString) -> Option<Uint8Array> {
    (text.length() > 0).then(|| files::encode(text))
}
