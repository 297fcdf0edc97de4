//! The strokes that a tab's autosave may still lack. It is text, since session storage takes no bytes.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::{damaged, decode, encode, split_version};
use crate::error::Result;
use crate::geometry::{Cell, Rect};
use crate::protocol::Ink;

/// Strokes that all draw state 1 are still written as version 1.
const VERSION: u8 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StoredJournal {
    /// What the strokes were drawn on: an autosave's key, or an address from its `?` on. `None` is the
    /// welcome board.
    pub base: Option<String>,
    pub strokes: Vec<Stroke>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub generation: u64,
    pub ink: Ink,
    /// Straight lines join them. There is at least one.
    pub points: Vec<Cell>,
    /// The time on the label of the first write that holds it, which may or may not have finished.
    pub written_at: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct JournalV1 {
    base: Option<String>,
    strokes: Vec<StrokeV1>,
}

#[derive(Serialize, Deserialize)]
struct JournalV2 {
    first: JournalV1,
    /// What each stroke draws.
    states: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct StrokeV1 {
    generation: u64,
    may_erase: bool,
    points: Vec<(i64, i64)>,
    written_at: Option<u64>,
}

pub(crate) fn write(journal: &StoredJournal) -> String {
    let stored = |stroke: &Stroke| StrokeV1 {
        generation: stroke.generation,
        may_erase: stroke.ink.may_erase,
        points: stroke.points.iter().map(|cell| (cell.x, cell.y)).collect(),
        written_at: stroke.written_at,
    };
    let strokes = journal.strokes.iter().map(stored).collect();
    let first = JournalV1 { base: journal.base.clone(), strokes };
    let states: Vec<u8> = journal.strokes.iter().map(|stroke| stroke.ink.state).collect();
    STANDARD.encode(match states.iter().all(|&state| state == 1) {
        true => encode(1, &first),
        false => encode(VERSION, &JournalV2 { first, states }),
    })
}

pub(crate) fn read(text: &str) -> Result<StoredJournal> {
    let bytes = STANDARD.decode(text).map_err(|_| damaged())?;
    let JournalV2 { first, states } = match split_version(&bytes, VERSION)? {
        (1, rest) => JournalV2 { first: decode(rest)?.0, states: Vec::new() },
        (_, rest) => decode(rest)?.0,
    };
    let mut states = states.into_iter();
    let stroke = |stored: StrokeV1| {
        let points: Vec<Cell> = stored.points.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
        if points.is_empty() || !points.iter().all(|&cell| Rect::BOARD.contains(cell)) {
            return Err(damaged());
        }
        let ink = Ink { state: states.next().unwrap_or(1), may_erase: stored.may_erase };
        Ok(Stroke { generation: stored.generation, ink, points, written_at: stored.written_at })
    };
    Ok(StoredJournal {
        base: first.base,
        strokes: first.strokes.into_iter().map(stroke).collect::<Result<_>>()?,
    })
}
