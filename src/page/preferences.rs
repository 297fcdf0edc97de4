//! The settings, which the worker and storage both have a copy of.

use super::bytes::Bytes;
use super::notice::Tone;
use super::outbox::Outbox;
use super::purpose::{Purpose, StoragePurpose};
use super::storage::{StorageAnswer, StorageRequest};
use crate::protocol::{Command, Settings};
use crate::stored;

const KEY: &str = "settings";
/// A phone closes a tab that takes much more.
const PHONE_MEMORY_MIB: u32 = 256;

pub(super) struct Preferences {
    settings: Settings,
    /// A change that is made before the stored settings arrive wins over them.
    is_changed: bool,
}

impl Preferences {
    pub fn load(is_phone: bool, outbox: &mut Outbox) -> Self {
        let mut settings = Settings::default();
        if is_phone {
            settings.memory_mib = PHONE_MEMORY_MIB;
        }
        outbox.store(StorageRequest::ReadSettings(KEY.into()), StoragePurpose::ReadSettings);
        Self { settings, is_changed: false }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn receive(&mut self, answer: StorageAnswer, outbox: &mut Outbox) {
        if let StorageAnswer::Settings(Some(bytes)) = answer {
            match stored::settings::read(&bytes) {
                Ok(_) if self.is_changed => {}
                Ok(settings) => self.settings = settings,
                Err(error) => {
                    // A later release may be able to read them.
                    let key = outbox.fresh_key();
                    outbox.store(StorageRequest::WriteSettings { key, bytes }, StoragePurpose::WriteSettings);
                    self.store(outbox);
                    let message =
                        format!("The stored settings could not be read: {error}. They have been put aside.");
                    outbox.say(Tone::Error, &message);
                }
            }
        }
        self.tell_worker(outbox);
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Settings), outbox: &mut Outbox) {
        change(&mut self.settings);
        self.is_changed = true;
        self.store(outbox);
        self.tell_worker(outbox);
    }

    pub fn tell_worker(&self, outbox: &mut Outbox) {
        outbox.ask_ahead(Command::Configure(self.settings), Bytes::default(), Purpose::Configure);
    }

    fn store(&self, outbox: &mut Outbox) {
        let bytes = stored::settings::write(&self.settings);
        outbox.store(StorageRequest::WriteSettings { key: KEY.into(), bytes }, StoragePurpose::WriteSettings);
    }
}
