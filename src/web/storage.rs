//! IndexedDB, as three shelves of bytes under string keys; and the locks that keep tabs apart.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::IdbTransactionMode::{Readonly, Readwrite};
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

use super::{no_bytes, object};

#[derive(Clone, Copy)]
pub enum Shelf {
    Labels,
    Boards,
    Settings,
}

const SHELVES: [&str; 3] = ["labels", "boards", "settings"];

/// Storage is full, blocked or broken. The user can do the same about each.
pub struct Unavailable;

impl From<JsValue> for Unavailable {
    fn from(_: JsValue) -> Self {
        Self
    }
}

/// Does `work` on the shelves in one transaction, and gives the results of the requests that it returns.
async fn transact(
    mode: IdbTransactionMode,
    work: &dyn Fn(&IdbTransaction) -> Result<Vec<IdbRequest>, JsValue>,
) -> Result<Array, Unavailable> {
    let opening = window().indexed_db()?.ok_or(Unavailable)?.open_with_u32("lifeboard", 1)?;
    let upgrade = EventListener::new(&opening, "upgradeneeded", |event| {
        if let Ok(database) = event.target().unwrap_throw().unchecked_into::<IdbRequest>().result() {
            SHELVES
                .iter()
                .for_each(|name| _ = database.unchecked_ref::<IdbDatabase>().create_object_store(name));
        }
    });
    JsFuture::from(Promise::new(&mut |resolve, reject| {
        opening.set_onsuccess(Some(&resolve));
        opening.set_onerror(Some(&reject));
    }))
    .await?;
    drop(upgrade);

    let database: IdbDatabase = opening.result()?.unchecked_into();
    let transaction =
        database.transaction_with_str_sequence_and_mode(&database.object_store_names(), mode)?;
    let requests = work(&transaction).inspect_err(|_| _ = transaction.abort())?;
    // A full disk shows only here.
    JsFuture::from(Promise::new(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    }))
    .await?;
    Ok(requests.iter().map(|request| request.result().unwrap_or_default()).collect())
}

impl Shelf {
    fn within(self, transaction: &IdbTransaction) -> Result<IdbObjectStore, JsValue> {
        transaction.object_store(SHELVES[self as usize])
    }
}

/// Whatever is not bytes reads as none, which no format accepts.
fn bytes(value: JsValue) -> Uint8Array {
    value.dyn_into().unwrap_or_else(|_| no_bytes())
}

pub async fn get(shelf: Shelf, key: &str) -> Result<Option<Uint8Array>, Unavailable> {
    let value = transact(Readonly, &|all| Ok(vec![shelf.within(all)?.get(&key.into())?])).await?.get(0);
    Ok((!value.is_undefined()).then(|| bytes(value)))
}

pub async fn contains(shelf: Shelf, key: &str) -> Result<bool, Unavailable> {
    let found = transact(Readonly, &|all| Ok(vec![shelf.within(all)?.get_key(&key.into())?])).await?.get(0);
    Ok(!found.is_undefined())
}

pub async fn list(shelf: Shelf) -> Result<Vec<(String, Vec<u8>)>, Unavailable> {
    let lists = transact(Readonly, &|all| {
        shelf.within(all).and_then(|store| Ok(vec![store.get_all_keys()?, store.get_all()?]))
    })
    .await?;
    let (keys, values): (Array, Array) = (lists.get(0).unchecked_into(), lists.get(1).unchecked_into());
    let entry = |n| (keys.get(n).as_string().unwrap_or_default(), bytes(values.get(n)).to_vec());
    Ok((0..keys.length()).map(entry).collect())
}

/// Puts or deletes `key` on several shelves: on all of them, or on none.
pub async fn change(key: &str, changes: &[(Shelf, Option<Uint8Array>)]) -> Result<(), Unavailable> {
    let work = |all: &IdbTransaction| {
        for (shelf, value) in changes {
            match value {
                Some(value) => shelf.within(all)?.put_with_key(value, &key.into())?,
                None => shelf.within(all)?.delete(&key.into())?,
            };
        }
        Ok(Vec::new())
    };
    transact(Readwrite, &work).await.map(drop)
}

#[wasm_bindgen]
extern "C" {
    /// It throws outside a secure context, which has no locks.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &JsValue, granted: &JsValue) -> Result<Promise, JsValue>;

    /// js-sys takes only a Rust closure here.
    type Pending;
    #[wasm_bindgen(method)]
    fn catch(this: &Pending, rejected: &JsValue);
}

/// Takes the lock of this name for as long as the tab lives, unless another tab has it.
pub async fn claim(name: &str) -> bool {
    let is_taken = Promise::new(&mut |resolve, reject| {
        let granted = Closure::once_into_js(move |lock: JsValue| {
            _ = resolve.call1(&JsValue::NULL, &lock);
            Promise::new(&mut |_, _| {})
        });
        // Where storage is blocked, the request is rejected and the callback never runs.
        let request = request_lock(name, &object(&[("ifAvailable", true.into())]), &granted);
        request.unwrap_or_else(|error| Promise::reject(&error)).unchecked_ref::<Pending>().catch(&reject);
    });
    JsFuture::from(is_taken).await.is_ok_and(|lock| !lock.is_null())
}

/// Calls `released` once whoever holds the lock has gone.
pub fn when_released(name: &str, released: impl FnOnce() + 'static) {
    if let Ok(request) = request_lock(name, &object(&[]), &Closure::once_into_js(released)) {
        wasm_bindgen_futures::spawn_local(async { _ = JsFuture::from(request).await });
    }
}

/// Unlike any other, in this tab or another.
pub fn fresh_key() -> String {
    format!("{}-{}", js_sys::Date::now() as u64, super::random_seed())
}
