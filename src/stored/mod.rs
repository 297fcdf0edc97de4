//! What outlives a visit: saved boards, their labels, settings and share links.
//!
//! Each starts with its version. These layouts are a promise: to change one, add a version, go on
//! reading the old, and add a sample to `tests/samples`.

pub(crate) mod board;
pub(crate) mod link;
pub(crate) mod records;
#[cfg(test)]
mod tests;

use serde::{Serialize, de::DeserializeOwned};

use crate::error::{Error, Result};

const VERSION: u8 = 1;

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![VERSION]).unwrap_or_default()
}

/// Gives the value and the bytes after it.
fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8])> {
    match bytes.split_first() {
        Some((&VERSION, rest)) => postcard::take_from_bytes(rest).map_err(|_| damaged()),
        Some((&version, _)) if version > VERSION => Err(newer()),
        _ => Err(damaged()),
    }
}

fn damaged() -> Error {
    Error::invalid("it is damaged")
}

fn newer() -> Error {
    Error::invalid("it was made by a newer Lifeboard, or is damaged")
}
