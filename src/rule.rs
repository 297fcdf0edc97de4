//! A rule as a lookup table, and its spellings.

use std::{fmt, str::FromStr};

use crate::error::{Error, Result, quoted};

/// What a cell becomes, given its state and its number of live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    table: [[bool; 9]; 2],
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = {
        let mut table = [[false; 9]; 2];
        (table[0][3], table[1][2], table[1][3]) = (true, true, true);
        Self { table }
    };

    pub(crate) const fn next(&self, alive: bool, neighbours: usize) -> bool {
        self.table[alive as usize][neighbours]
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spelling = text.trim().to_ascii_lowercase();
        let unknown = || Error::new(format!("unknown rule {}", quoted(text)));
        let (birth, survival) = match spelling.as_str() {
            "life" | "lifehistory" => ("3", "23"),
            "highlife" => ("36", "23"),
            s if s.starts_with('b') => s[1..].split_once('s').unwrap_or((&s[1..], "")),
            s if s.starts_with('s') => s[1..].split_once('b').map_or(("", &s[1..]), |(s, b)| (b, s)),
            s => s.split_once('/').map(|(s, b)| (b, s)).ok_or_else(unknown)?,
        };
        let mut table = [[false; 9]; 2];
        for (row, counts) in table.iter_mut().zip([birth, survival]) {
            for c in counts.trim_end_matches('/').chars() {
                let count = c.to_digit(10).ok_or_else(unknown)?;
                *row.get_mut(count as usize).ok_or_else(|| {
                    Error::new(format!("invalid rule {}: no cell has 9 neighbours", quoted(text)))
                })? = true;
            }
        }
        if table[0][0] {
            return Err(Error::new(format!("rule {} has B0, which is not supported", quoted(text))));
        }
        Ok(Self { table })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, row) in ["B", "/S"].into_iter().zip(self.table) {
            f.write_str(prefix)?;
            (0..9).filter(|&count| row[count]).try_for_each(|count| write!(f, "{count}"))?;
        }
        Ok(())
    }
}
