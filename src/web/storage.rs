//! IndexedDB, as three shelves of bytes under string keys; and the locks that keep tabs apart.

use futures_channel::oneshot;
use js_sys::{Promise, Uint8Array};
use rexie::{ObjectStore, Rexie, TransactionMode};
use wasm_bindgen::prelude::*;

use super::object;

#[derive(Clone, Copy)]
pub enum Shelf {
    Labels,
    Boards,
    Settings,
}

const SHELVES: [&str; 3] = ["labels", "boards", "settings"];

/// Storage is full, blocked or broken. The user can do the same about each.
pub struct Unavailable;

impl From<rexie::Error> for Unavailable {
    fn from(_: rexie::Error) -> Self {
        Self
    }
}

async fn open() -> Result<Rexie, Unavailable> {
    // Where storage is blocked, even looking at this throws.
    js_sys::Reflect::get(&js_sys::global(), &"indexedDB".into())
        .ok()
        .filter(JsValue::is_object)
        .ok_or(Unavailable)?;
    let builder = SHELVES.iter().fold(Rexie::builder("lifeboard").version(1), |builder, name| {
        builder.add_object_store(ObjectStore::new(name))
    });
    Ok(builder.build().await?)
}

/// Whatever is not bytes reads as none, which no format accepts.
fn bytes(value: JsValue) -> Uint8Array {
    value.dyn_into().unwrap_or_else(|_| Uint8Array::new_with_length(0))
}

async fn for_reading(shelf: Shelf) -> Result<rexie::Store, Unavailable> {
    Ok(open().await?.transaction(&SHELVES, TransactionMode::ReadOnly)?.store(SHELVES[shelf as usize])?)
}

pub async fn get(shelf: Shelf, key: &str) -> Result<Option<Uint8Array>, Unavailable> {
    Ok(for_reading(shelf).await?.get(key.into()).await?.map(bytes))
}

pub async fn contains(shelf: Shelf, key: &str) -> Result<bool, Unavailable> {
    Ok(for_reading(shelf).await?.key_exists(key.into()).await?)
}

pub async fn list(shelf: Shelf) -> Result<Vec<(String, Vec<u8>)>, Unavailable> {
    let store = for_reading(shelf).await?;
    let (keys, values) = (store.get_all_keys(None, None).await?, store.get_all(None, None).await?);
    Ok(keys
        .iter()
        .zip(values)
        .map(|(key, value)| (key.as_string().unwrap_or_default(), bytes(value).to_vec()))
        .collect())
}

/// Puts or deletes `key` on several shelves: on all of them, or on none.
pub async fn change(key: &str, changes: &[(Shelf, Option<Uint8Array>)]) -> Result<(), Unavailable> {
    let (transaction, key) = (open().await?.transaction(&SHELVES, TransactionMode::ReadWrite)?, key.into());
    for (shelf, value) in changes {
        let store = transaction.store(SHELVES[*shelf as usize])?;
        match value {
            Some(value) => _ = store.put(value, Some(&key)).await?,
            None => store.delete(key.clone()).await?,
        }
    }
    // A full disk shows only here.
    if transaction.done().await?.is_committed() { Ok(()) } else { Err(Unavailable) }
}

#[wasm_bindgen]
extern "C" {
    /// It throws outside a secure context, which has no locks.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &JsValue, granted: &JsValue) -> Result<Promise, JsValue>;
}

/// Takes the lock of this name for as long as the tab lives, unless another tab has it.
pub async fn claim(name: &str) -> bool {
    let (sender, receiver) = oneshot::channel();
    let granted = Closure::once_into_js(move |lock: JsValue| {
        _ = sender.send(!lock.is_null());
        Promise::new(&mut |_, _| {})
    });
    let Ok(request) = request_lock(name, &object(&[("ifAvailable", true.into())]), &granted) else {
        return false;
    };
    // The request is rejected, and the callback never runs, where storage is blocked.
    let mut refusal = std::pin::pin!(wasm_bindgen_futures::JsFuture::from(request));
    let mut receiver = std::pin::pin!(receiver);
    std::future::poll_fn(|context| match receiver.as_mut().poll(context) {
        std::task::Poll::Pending => refusal.as_mut().poll(context).map(|_| false),
        answer => answer.map(|answer| answer == Ok(true)),
    })
    .await
}

/// Calls `released` once whoever holds the lock has gone.
pub fn when_released(name: &str, released: impl FnOnce() + 'static) {
    if let Ok(request) = request_lock(name, &object(&[]), &Closure::once_into_js(released)) {
        wasm_bindgen_futures::spawn_local(async { _ = wasm_bindgen_futures::JsFuture::from(request).await });
    }
}

/// Unlike any other, in this tab or another.
pub fn fresh_key() -> String {
    format!("{}-{}", js_sys::Date::now() as u64, super::random_seed())
}
