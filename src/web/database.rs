//! IndexedDB, as three stores of bytes under string keys.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

use super::listen;

const NAME: &str = "lifeboard";
const VERSION: u32 = 1;
pub(super) const LABELS: &str = "labels";
pub(super) const BOARDS: &str = "boards";
pub(super) const SETTINGS: &str = "settings";

#[derive(Default)]
pub(super) struct Database {
    connection: Rc<RefCell<Option<IdbDatabase>>>,
}

/// Over all the stores. It commits by itself once nothing more is asked of it.
pub(super) struct Transaction {
    inner: IdbTransaction,
    ended: JsFuture,
}

impl Database {
    pub async fn begin(&self, mode: IdbTransactionMode) -> Result<Transaction, JsValue> {
        let connection = self.connection.borrow().clone();
        let connection = match connection {
            Some(connection) => connection,
            None => self.connect().await?,
        };
        let inner = connection
            .transaction_with_str_sequence_and_mode(&connection.object_store_names(), mode)
            .inspect_err(|_| drop(self.connection.take()))?;
        let ended = JsFuture::from(Promise::new(&mut |resolve, reject| {
            inner.set_oncomplete(Some(&resolve));
            inner.set_onabort(Some(&reject));
        }));
        Ok(Transaction { inner, ended })
    }

    async fn connect(&self) -> Result<IdbDatabase, JsValue> {
        let opening = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(NAME, VERSION)?;
        let request = opening.clone();
        let _upgrade = EventListener::new(&opening, "upgradeneeded", move |_| {
            if let Ok(database) = request.result() {
                for name in [LABELS, BOARDS, SETTINGS] {
                    _ = database.unchecked_ref::<IdbDatabase>().create_object_store(name);
                }
            }
        });
        let connection: IdbDatabase = result_of(&opening).await?.unchecked_into();
        // An open connection would block another tab from upgrading or deleting the database.
        for event in ["versionchange", "close"] {
            let slot = Rc::clone(&self.connection);
            listen(&connection, event, move |_: &web_sys::Event| {
                slot.take().inspect(IdbDatabase::close);
            });
        }
        self.connection.replace(Some(connection.clone()));
        Ok(connection)
    }
}

impl Transaction {
    fn store(&self, name: &str) -> Result<IdbObjectStore, JsValue> {
        self.inner.object_store(name)
    }

    pub async fn get(&self, store: &str, key: &str) -> Result<Option<Uint8Array>, JsValue> {
        let value = result_of(&self.store(store)?.get(&key.into())?).await?;
        Ok((!value.is_undefined()).then(|| bytes_in(value)))
    }

    pub async fn get_all(&self, store: &str) -> Result<Vec<(String, Uint8Array)>, JsValue> {
        let store = self.store(store)?;
        let keys: Array = result_of(&store.get_all_keys()?).await?.unchecked_into();
        let values: Array = result_of(&store.get_all()?).await?.unchecked_into();
        Ok(keys
            .iter()
            .map(|key| key.as_string().unwrap_or_default())
            .zip(values.iter().map(bytes_in))
            .collect())
    }

    /// Makes all the changes to `key`, or none. A change without bytes deletes.
    pub async fn commit(self, key: &str, changes: &[(&str, Option<Uint8Array>)]) -> Result<(), JsValue> {
        let change = |(store, value): &(&str, Option<Uint8Array>)| match value {
            Some(value) => self.store(store)?.put_with_key(value, &key.into()).map(drop),
            None => self.store(store)?.delete(&key.into()).map(drop),
        };
        changes.iter().try_for_each(change).inspect_err(|_| _ = self.inner.abort())?;
        // A full disk shows only here.
        self.ended.await.map(drop)
    }
}

async fn result_of(request: &IdbRequest) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    }))
    .await?;
    request.result()
}

/// Whatever is not bytes reads as no bytes, which no format accepts.
fn bytes_in(value: JsValue) -> Uint8Array {
    value.dyn_into().unwrap_or_else(|_| Uint8Array::new_with_length(0))
}
