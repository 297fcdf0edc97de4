//! The strokes that a tab's autosave may still lack. It is text, since session storage takes no bytes.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::{damaged, decode, encode, split_version};
use crate::error::Result;
use crate::geometry::{Cell, Rect};
use crate::protocol::Ink;

const VERSION: u8 = 1;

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
struct StrokeV1 {
    generation: u64,
    may_erase: bool,
    points: Vec<(i64, i64)>,
    written_at: Option<u64>,
}

pub(crate) fn write(journal: &StoredJournal) -> String {
    let stored = |stroke: &Stroke| StrokeV1 {
        generation: stroke.generation,
        may_erase: stroke.ink == Ink::Opposite,
        points: stroke.points.iter().map(|cell| (cell.x, cell.y)).collect(),
        written_at: stroke.written_at,
    };
    let strokes = journal.strokes.iter().map(stored).collect();
    STANDARD.encode(encode(VERSION, &JournalV1 { base: journal.base.clone(), strokes }))
}

pub(crate) fn read(text: &str) -> Result<StoredJournal> {
    let bytes = STANDARD.decode(text).map_err(|_| damaged())?;
    let (stored, _) = decode::<JournalV1>(split_version(&bytes, VERSION)?.1)?;
    let stroke = |stored: StrokeV1| {
        let points: Vec<Cell> = stored.points.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
        if points.is_empty() || !points.iter().all(|&cell| Rect::BOARD.contains(cell)) {
            return Err(damaged());
        }
        let ink = if stored.may_erase { Ink::Opposite } else { Ink::Alive };
        Ok(Stroke { generation: stored.generation, ink, points, written_at: stored.written_at })
    };
    Ok(StoredJournal {
        base: stored.base,
        strokes: stored.strokes.into_iter().map(stroke).collect::<Result<_>>()?,
    })
}
