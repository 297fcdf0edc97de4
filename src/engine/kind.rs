//! The engines, by name.

use std::{fmt, str::FromStr};

use crate::error::{Error, Result, quoted};

/// A way of running the board. It prints as `tiles` or `hashlife`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(any(test, fuzzing, feature = "page"), derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Engine {
    /// Computes every generation of whatever is moving. Best for chaos.
    #[default]
    Tiles,
    /// Works out each distinct piece of space and time once. Best for anything regular.
    HashLife,
}

impl Engine {
    /// Reads `tiles`, `hashlife`, or `auto`, which is `None`.
    pub fn parse_choice(name: &str) -> Result<Option<Self>> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(None),
            "tiles" => Ok(Some(Self::Tiles)),
            "hashlife" => Ok(Some(Self::HashLife)),
            _ => Err(Error::invalid(format!("unknown engine {}; use auto, tiles or hashlife", quoted(name)))),
        }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Tiles { Self::HashLife } else { Self::Tiles }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Tiles { "tiles" } else { "hashlife" })
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::parse_choice(name)?.ok_or_else(|| Error::invalid("auto is no engine; use tiles or hashlife"))
    }
}
