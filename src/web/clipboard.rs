//! The system clipboard. Text stays on the JavaScript side, since it can be many megabytes.

use std::cell::RefCell;
use std::collections::VecDeque;

use futures_channel::oneshot;
use js_sys::{Array, JsString, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise, spawn_local};
use web_sys::{Blob, DataTransfer};

use super::{Dispatch, files, object};
use crate::page::{Bytes, Event, Notice, Tone};

const REFUSED: &str = "the browser would not let the page use the clipboard";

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

/// Safari allows a write only during the click or key press, so it is begun with the text still to come.
pub(super) struct Copier {
    dispatch: Dispatch,
    unfinished: RefCell<VecDeque<oneshot::Sender<Bytes>>>,
}

impl Copier {
    pub fn new(dispatch: Dispatch) -> Self {
        Self { dispatch, unfinished: RefCell::default() }
    }

    pub fn begin(&self, hint_when_done: &'static str) {
        let (sender, text) = oneshot::channel();
        self.unfinished.borrow_mut().push_back(sender);
        let blob = future_to_promise(async {
            let parts = Array::of1(&files::array_of(&text.await.map_err(|_| JsValue::NULL)?));
            let options = object(&[("type", "text/plain".into())]);
            Ok(Blob::new_with_u8_array_sequence_and_options(&parts, options.unchecked_ref())?.into())
        });
        let item = ClipboardItem::new(&object(&[("text/plain", blob.clone().into())]));
        let written = item.and_then(|item| write_items(&Array::of1(&item)));
        let dispatch = self.dispatch;
        spawn_local(async move {
            let is_written = async { JsFuture::from(written?).await }.await.is_ok();
            // If the text never came, the page has said why.
            if JsFuture::from(blob).await.is_ok() {
                let (tone, text) =
                    if is_written { (Tone::Hint, hint_when_done) } else { (Tone::Error, REFUSED) };
                dispatch(Event::Say(Notice { tone, text: text.into() }));
            }
        });
    }

    pub fn finish(&self, text: Option<Bytes>) {
        if let (Some(sender), Some(text)) = (self.unfinished.borrow_mut().pop_front(), text) {
            _ = sender.send(text);
        }
    }
}

pub(super) fn read(dispatch: Dispatch) {
    let reading = read_text();
    spawn_local(async move {
        let text = async { JsFuture::from(reading?).await }.await;
        dispatch(Event::Pasted(text.ok().and_then(|text| non_empty(text.unchecked_ref()))));
    });
}

pub(crate) fn text_in(data: &DataTransfer) -> Option<Bytes> {
    non_empty(&data.unchecked_ref::<Transfer>().get_data("text/plain"))
}

fn non_empty(text: &JsString) -> Option<Bytes> {
    (text.length() > 0).then(|| Bytes::new(files::encode(text)))
}
