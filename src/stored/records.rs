//! The small things that are stored: settings, and the label of a saved board.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Engine;
use crate::error::Result;

pub(crate) trait Record: Serialize + DeserializeOwned {
    fn to_bytes(&self) -> Vec<u8> {
        super::encode(self)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        super::decode(bytes).map(|(record, _)| record)
    }
}

impl Record for Settings {}
impl Record for Label {}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// Frames a second; `None` is as many as possible.
    pub framerate: Option<u8>,
    pub generations_per_frame: u64,
    pub stop_when_settled: bool,
    pub grid_lines: bool,
    pub scrolling: Scrolling,
    pub follow: bool,
    /// `None` is automatic.
    pub engine: Option<Engine>,
    pub memory_mib: u32,
    pub colouring: Colouring,
    pub preview: bool,
    pub minimap: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            framerate: Some(30),
            generations_per_frame: 1,
            stop_when_settled: false,
            grid_lines: true,
            scrolling: Scrolling::Auto,
            follow: false,
            engine: None,
            memory_mib: 1024,
            colouring: Colouring::Plain,
            preview: false,
            minimap: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Colouring {
    Plain,
    Age,
    Activity,
}

/// What a scroll without Ctrl is taken to come from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scrolling {
    Auto,
    Mouse,
    Trackpad,
}

/// Where the camera is: a cell and a fraction on each axis, and CSS pixels a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub x: (i64, f64),
    pub y: (i64, f64),
    pub zoom: f64,
}

/// All that a list of boards shows, and the view. It is stored apart from the cells, which may be large.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// An autosave has none.
    pub name: Option<String>,
    /// Milliseconds since 1970.
    pub time: u64,
    pub view: View,
    pub summary: Summary,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// The pattern's own name.
    pub title: String,
    pub generation: u64,
    pub population: u128,
    /// Whether the user has changed any cells since it was opened.
    pub is_edited: bool,
    pub picture: Picture,
}

/// A thumbnail: an SVG path with a line of width 1 for each run of lit squares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub width: u32,
    pub height: u32,
    pub path: String,
}
