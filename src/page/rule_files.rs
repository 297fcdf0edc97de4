//! The rule files that this browser remembers. Storage and the worker each have a copy.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::bytes::Bytes;
use super::effect::Effect;
use super::notice::{Offer, Tone};
use super::outbox::Outbox;
use super::purpose::{Purpose, StoragePurpose};
use super::storage::{StorageAnswer, StorageRequest, Topic};
use crate::protocol::Command;
use crate::view::labels::first_few;

#[derive(Default)]
pub(super) struct RuleFiles {
    /// By the name of the rule.
    files: BTreeMap<String, Bytes>,
    /// The same names, for components to compare cheaply.
    names: Rc<Vec<String>>,
    /// What each name had before it was last forgotten or replaced. A pasted rule may be nowhere else, so
    /// one slip must not lose it.
    former: BTreeMap<String, Bytes>,
    /// The names of those that the files now being opened have replaced.
    replaced: Vec<String>,
}

impl RuleFiles {
    /// At the start, and when another tab has changed them.
    pub fn read(outbox: &mut Outbox) {
        outbox.store(StorageRequest::ReadRuleFiles, StoragePurpose::ReadRuleFiles);
    }

    pub fn names(&self) -> &Rc<Vec<String>> {
        &self.names
    }

    pub fn get(&self, name: &str) -> Option<&Bytes> {
        self.files.get(name)
    }

    pub fn all(&self) -> impl Iterator<Item = (&String, &Bytes)> {
        self.files.iter()
    }

    /// None is dropped for being absent: it may be one that storage had no room for.
    pub fn receive(&mut self, answer: StorageAnswer, outbox: &mut Outbox) {
        let StorageAnswer::RuleFiles(files) = answer else { return };
        for (name, file) in files {
            if !being_written(outbox).any(|newer| *newer == name) {
                teach(&name, &file, outbox);
                self.files.insert(name, file);
            }
        }
        self.list();
    }

    pub fn former_names(&self) -> Vec<String> {
        self.former.keys().cloned().collect()
    }

    pub fn take_replaced(&mut self) -> Vec<String> {
        std::mem::take(&mut self.replaced)
    }

    /// The worker has it already.
    pub fn remember(&mut self, name: String, file: Bytes, outbox: &mut Outbox) {
        write(&name, Some(file.clone()), outbox);
        let earlier = self.files.insert(name.clone(), file.clone());
        if let Some(earlier) = earlier.filter(|earlier| earlier.to_vec() != file.to_vec()) {
            self.former.insert(name.clone(), earlier);
            self.replaced.push(name);
        }
        self.list();
    }

    pub fn add(&mut self, name: String, file: Bytes, outbox: &mut Outbox) {
        teach(&name, &file, outbox);
        self.remember(name, file, outbox);
    }

    pub fn forget(&mut self, name: String, outbox: &mut Outbox) {
        write(&name, None, outbox);
        if let Some(file) = self.files.remove(&name) {
            self.former.insert(name.clone(), file);
        }
        self.list();
        outbox.say(Tone::News, &format!("Forgot the rule {name}"));
        outbox.notices.offer(Offer::Restore(name.clone()));
        outbox.ask_ahead(Command::ForgetRuleFile(name), Bytes::default(), Purpose::Plain);
    }

    /// A file that has taken the name since can be restored in its turn.
    pub fn restore(&mut self, names: Vec<String>, outbox: &mut Outbox) {
        outbox.say(Tone::Hint, &format!("Brought back {}", first_few(&names)));
        for name in names {
            if let Some(file) = self.former.remove(&name) {
                self.add(name, file, outbox);
            }
        }
        self.replaced.clear();
    }

    pub fn download(&self, name: &str, outbox: &mut Outbox) {
        if let Some(file) = self.files.get(name) {
            // Golly finds a rule by the name of its file, and a rule's name is fit to be one.
            outbox.push(Effect::Download { file_name: format!("{name}.rule"), bytes: file.clone() });
        }
    }

    pub fn finish_write(name: &str, answer: &StorageAnswer, outbox: &mut Outbox) {
        if matches!(answer, StorageAnswer::Failed) {
            let trouble = format!(
                "The browser's storage is full or blocked, so the change to {name}.rule lasts only for this visit"
            );
            outbox.say(Tone::Error, &trouble);
        }
        if being_written(outbox).next().is_none() {
            outbox.push(Effect::TellOtherTabs(Topic::RuleFiles));
        }
    }

    pub fn tell_worker(&self, outbox: &mut Outbox) {
        self.files.iter().for_each(|(name, file)| teach(name, file, outbox));
    }

    fn list(&mut self) {
        self.names = Rc::new(self.files.keys().cloned().collect());
    }
}

fn teach(name: &str, file: &Bytes, outbox: &mut Outbox) {
    outbox.ask_ahead(Command::LearnRuleFile(name.into()), file.clone(), Purpose::Plain);
}

fn write(name: &str, file: Option<Bytes>, outbox: &mut Outbox) {
    let request = StorageRequest::WriteRuleFile { name: name.into(), file };
    outbox.store(request, StoragePurpose::WriteRuleFile(name.into()));
}

fn being_written(outbox: &Outbox) -> impl Iterator<Item = &String> {
    outbox.awaited_from_storage().filter_map(|purpose| match purpose {
        StoragePurpose::WriteRuleFile(name) => Some(name),
        _ => None,
    })
}
