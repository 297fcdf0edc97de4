//! The file of "Export all boards". Labels and boards are in it exactly as they were stored, each in
//! its own version, so that it keeps even those that this release cannot read.
//!
//! Version 2 adds rule files after the boards. A file that has none is written as version 1.

use serde::{Deserialize, Serialize};

use super::{decode, encode, split_version};
use crate::error::{Error, ErrorKind, Result};

const VERSION: u8 = 2;
/// The file starts with this.
pub(crate) const SIGNATURE: &[u8] = b"Lifeboard boards\n";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry<'a> {
    pub key: &'a str,
    pub label: &'a [u8],
    pub board: &'a [u8],
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RuleFile<'a> {
    /// Of the rule.
    pub name: &'a str,
    pub text: &'a [u8],
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Archive<'a> {
    #[serde(borrow)]
    pub boards: Vec<Entry<'a>>,
    #[serde(borrow)]
    pub rule_files: Vec<RuleFile<'a>>,
}

pub(crate) fn write(archive: &Archive<'_>) -> Vec<u8> {
    let contents =
        if archive.rule_files.is_empty() { encode(1, &archive.boards) } else { encode(VERSION, archive) };
    [SIGNATURE, &contents].concat()
}

pub(crate) fn read(file: &[u8]) -> Result<Archive<'_>> {
    let foreign = || Error::new(ErrorKind::Invalid, "it is not a file that “Export all boards” made");
    let contents = file.strip_prefix(SIGNATURE).ok_or_else(foreign)?;
    Ok(match split_version(contents, VERSION)? {
        (1, boards) => Archive { boards: decode(boards)?.0, rule_files: Vec::new() },
        (_, archive) => decode(archive)?.0,
    })
}
