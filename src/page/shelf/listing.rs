//! The stored boards of all tabs, as they were when storage was last asked.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Error;
use crate::page::storage::StoredLabel;
use crate::stored::label::{self, Label};

/// Autosaves of boards that were only opened and run. Those that were edited are all kept.
const MOST_UNEDITED: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub key: String,
    pub label: Result<Label, Error>,
    /// Of a named board's working copy: that board's name, and how the copy differs.
    title_as_copy: Option<String>,
    /// Some tab is working on it.
    pub is_claimed: bool,
    /// The label as it is stored, which a write must name.
    pub(in crate::page) stored: Vec<u8>,
}

impl Entry {
    pub(super) fn of(stored: StoredLabel) -> Self {
        Self {
            key: stored.key,
            title_as_copy: None,
            label: label::read(&stored.label),
            is_claimed: stored.is_claimed,
            stored: stored.label,
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.label.as_ref().ok()?.name.as_deref()
    }

    pub fn title(&self) -> &str {
        self.title_as_copy.as_deref().unwrap_or_else(|| self.label.as_ref().map_or("Untitled", title_of))
    }
}

pub(super) fn title_of(label: &Label) -> &str {
    let names = [label.name.as_deref().unwrap_or_default(), &label.summary.title];
    names.into_iter().find(|name| !name.trim().is_empty()).unwrap_or("Untitled")
}

/// Two boards of one name could not be told apart.
pub(super) fn unused_name(wanted: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{wanted} {number}").trim().to_owned());
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !taken.contains(name)).unwrap_or_default()
}

/// The newest first, after any that cannot be read.
pub(in crate::page) fn entries(labels: Vec<StoredLabel>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = labels.into_iter().map(Entry::of).collect();
    let names: BTreeMap<String, String> =
        entries.iter().filter_map(|entry| Some((entry.key.clone(), entry.name()?.into()))).collect();
    for entry in &mut entries {
        if let Ok(Label { copy_of: Some(original), is_handmade, .. }) = &entry.label {
            entry.title_as_copy = names.get(&original.key).map(|name| match is_handmade {
                true => format!("{name} (edited)"),
                false => format!("Autosave of {name}"),
            });
        }
    }
    entries.sort_by_key(|entry| Reverse(entry.label.as_ref().map_or(u64::MAX, |label| label.time)));
    entries
}

/// Whether it is an autosave of which only the newest are kept.
pub(super) fn is_unedited(label: &Label) -> bool {
    label.name.is_none() && !label.is_handmade
}

fn unedited(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    entries.iter().filter(|entry| entry.label.as_ref().is_ok_and(is_unedited))
}

/// How many more such autosaves there can be before any is spare.
pub(super) fn room_for_unedited(entries: &[Entry]) -> usize {
    MOST_UNEDITED.saturating_sub(unedited(entries).count())
}

/// Those that nobody would miss.
pub(super) fn spare(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    unedited(entries).skip(MOST_UNEDITED).filter(|entry| !entry.is_claimed)
}
