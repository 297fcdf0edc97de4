//! What a reload would rebuild a board from, before the journal is replayed on it.

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::page) enum Base {
    /// It was opened from a file or the like, and has not been stored yet.
    #[default]
    None,
    Welcome,
    /// From its `?` on.
    Address(String),
    Autosave(String),
}

impl Base {
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Autosave(key) => Some(key),
            _ => None,
        }
    }

    pub fn from_journal(key: Option<String>) -> Self {
        match key {
            None => Self::Welcome,
            Some(address) if address.starts_with('?') => Self::Address(address),
            Some(key) => Self::Autosave(key),
        }
    }

    pub fn for_journal(&self) -> Option<String> {
        match self {
            Self::None | Self::Welcome => None,
            Self::Address(text) | Self::Autosave(text) => Some(text.clone()),
        }
    }
}
