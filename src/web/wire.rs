//! A message is an array of two byte arrays: the encoded value, and the bulk bytes, which are transferred.

use js_sys::{Array, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};

/// The two arguments of `postMessage`. `bytes` must own its buffer, which it loses.
pub fn pack(value: &impl Serialize, bytes: &Uint8Array) -> (Array, Array) {
    let encoded = postcard::to_allocvec(value).ok().unwrap_throw();
    (Array::of2(&Uint8Array::from(&encoded[..]), bytes), Array::of1(&bytes.buffer()))
}

pub fn unpack<T: DeserializeOwned>(message: JsValue) -> (T, Uint8Array) {
    let message: Array = message.unchecked_into();
    let [encoded, bytes] = [0, 1].map(|part| message.get(part).unchecked_into::<Uint8Array>());
    (postcard::from_bytes(&encoded.to_vec()).ok().unwrap_throw(), bytes)
}
