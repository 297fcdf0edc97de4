//! The file of "Export all boards". Labels and boards are in it exactly as they were stored, each in
//! its own version, so that it keeps even those that this release cannot read.

use serde::{Deserialize, Serialize};

use super::{decode, encode, split_version};
use crate::error::{Error, ErrorKind, Result};

const VERSION: u8 = 1;
/// The file starts with this.
pub(crate) const SIGNATURE: &[u8] = b"Lifeboard boards\n";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry<'a> {
    pub key: &'a str,
    pub label: &'a [u8],
    pub board: &'a [u8],
}

pub(crate) fn write(entries: &[Entry<'_>]) -> Vec<u8> {
    [SIGNATURE, &encode(VERSION, &entries)].concat()
}

pub(crate) fn read(file: &[u8]) -> Result<Vec<Entry<'_>>> {
    let foreign = || Error::new(ErrorKind::Invalid, "it is not a file that “Export all boards” made");
    let contents = file.strip_prefix(SIGNATURE).ok_or_else(foreign)?;
    Ok(decode(split_version(contents, VERSION)?.1)?.0)
}
