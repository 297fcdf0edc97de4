//! A record that all tabs keep under one key, of which the last write stands: the settings, or the soup search.

use super::notice::Tone;
use super::outbox::Outbox;
use super::purpose::StoragePurpose;
use super::storage::{StorageAnswer, StorageRequest};
use crate::error::Result;

pub(super) struct Slot {
    /// Messages call the record by it too.
    key: &'static str,
    /// What has not been read must not be written over.
    is_read: bool,
}

pub(super) enum Contents<T> {
    Found(T),
    /// It is empty, or storage has failed.
    Nothing,
    /// They made no sense, and have been copied to another key. A write will stop that happening again.
    PutAside,
}

impl Slot {
    pub fn new(key: &'static str) -> Self {
        Self { key, is_read: false }
    }

    pub fn is_read(&self) -> bool {
        self.is_read
    }

    pub fn read(&self, purpose: StoragePurpose, outbox: &mut Outbox) {
        outbox.store(StorageRequest::ReadSettings(self.key.into()), purpose);
    }

    pub fn receive<T>(
        &mut self,
        answer: StorageAnswer,
        decode: fn(&[u8]) -> Result<T>,
        outbox: &mut Outbox,
    ) -> Contents<T> {
        self.is_read = !matches!(answer, StorageAnswer::Failed);
        let StorageAnswer::Settings(Some(bytes)) = answer else { return Contents::Nothing };
        decode(&bytes).map(Contents::Found).unwrap_or_else(|error| {
            // A later release may be able to read them.
            let key = format!("{}-{}", self.key, outbox.fresh_key());
            outbox.store(StorageRequest::WriteSettings { key, bytes }, StoragePurpose::WriteSettings);
            let message =
                format!("The stored {} could not be read: {error}. A copy has been put aside.", self.key);
            outbox.say(Tone::Error, &message);
            Contents::PutAside
        })
    }

    pub fn write(&self, bytes: Vec<u8>, purpose: StoragePurpose, outbox: &mut Outbox) {
        if self.is_read {
            outbox.store(StorageRequest::WriteSettings { key: self.key.into(), bytes }, purpose);
        }
    }
}
