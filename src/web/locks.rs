//! Web Locks, which the browser releases when the tab or worker that holds them goes.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{field, object};

#[wasm_bindgen]
extern "C" {
    /// These throw outside a secure context, which has no locks.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"])]
    fn request(name: &str, options: &JsValue, granted: &JsValue) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"])]
    fn query() -> Result<Promise, JsValue>;
}

pub(super) struct Lock {
    release: Function,
    /// Settles once other tabs can see that it is free.
    released: Promise,
}

impl Lock {
    /// `None` if someone else holds it.
    pub async fn take(name: &str) -> Result<Option<Self>, JsValue> {
        let (held, release) = pending_promise();
        let (answer, give_answer) = pending_promise();
        let granted = Closure::once_into_js(move |lock: JsValue| {
            _ = give_answer.call1(&JsValue::NULL, &lock);
            held
        });
        let released = request(name, &object(&[("ifAvailable", true.into())]), &granted)?;
        // Where storage is blocked, the request is rejected and the callback never runs.
        let lock = JsFuture::from(Promise::race(&Array::of2(&answer, &released))).await?;
        Ok((!lock.is_null()).then_some(Self { release, released }))
    }

    pub async fn release(self) {
        _ = self.release.call0(&JsValue::NULL);
        _ = JsFuture::from(self.released).await;
    }
}

/// A promise, and the function that resolves it.
fn pending_promise() -> (Promise, Function) {
    let mut resolver = None;
    let promise = Promise::new(&mut |resolve, _| resolver = Some(resolve));
    (promise, resolver.unwrap_throw())
}

/// By any tab or worker of this site.
pub(super) async fn held_names() -> Result<Vec<String>, JsValue> {
    let held = field(&JsFuture::from(query()?).await?, "held").unwrap_or_default();
    Ok(Array::from(&held).iter().filter_map(|lock| field(&lock, "name")?.as_string()).collect())
}

/// Calls `released` once whoever holds the lock has gone.
pub(super) fn when_released(name: &str, released: impl FnOnce() + 'static) {
    if let Ok(request) = request(name, &object(&[]), &Closure::once_into_js(released)) {
        spawn_local(async { _ = JsFuture::from(request).await });
    }
}
