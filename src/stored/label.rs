//! All that is known of a saved board without reading its cells, which may be large.

use serde::{Deserialize, Serialize};

use super::{decode, encode, split_version};
use crate::error::Result;
use crate::protocol::{Picture, Summary, View};

const VERSION: u8 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Label {
    /// An autosave has none.
    pub name: Option<String>,
    /// Milliseconds since 1970.
    pub time: u64,
    pub view: View,
    /// Whether a person has changed it. If so it is never pruned.
    pub is_handmade: bool,
    /// Of an autosave: the named board that it is the working copy of.
    pub copy_of: Option<Original>,
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Original {
    pub key: String,
    /// On its label when the copy was made. If that has changed, so has the original.
    pub time: u64,
}

#[derive(Serialize, Deserialize)]
struct LabelV1 {
    name: Option<String>,
    time: u64,
    x: (i64, f64),
    y: (i64, f64),
    zoom: f64,
    title: String,
    generation: u64,
    population: u128,
    is_handmade: bool,
    picture_width: u32,
    picture_height: u32,
    picture_path: String,
}

#[derive(Serialize, Deserialize)]
struct LabelV2 {
    first: LabelV1,
    copy_of: Option<(String, u64)>,
}

pub(crate) fn write(label: &Label) -> Vec<u8> {
    let Label { name, time, view, is_handmade, copy_of, summary } = label.clone();
    let first = LabelV1 {
        name,
        time,
        x: view.x,
        y: view.y,
        zoom: view.zoom,
        title: summary.title,
        generation: summary.generation,
        population: summary.population,
        is_handmade,
        picture_width: summary.picture.width,
        picture_height: summary.picture.height,
        picture_path: summary.picture.path,
    };
    encode(VERSION, &LabelV2 { first, copy_of: copy_of.map(|original| (original.key, original.time)) })
}

pub(crate) fn read(bytes: &[u8]) -> Result<Label> {
    let LabelV2 { first, copy_of } = match split_version(bytes, VERSION)? {
        (1, rest) => LabelV2 { first: decode(rest)?.0, copy_of: None },
        (_, rest) => decode(rest)?.0,
    };
    let picture =
        Picture { width: first.picture_width, height: first.picture_height, path: first.picture_path };
    Ok(Label {
        name: first.name,
        time: first.time,
        view: View { x: first.x, y: first.y, zoom: first.zoom },
        is_handmade: first.is_handmade,
        copy_of: copy_of.map(|(key, time)| Original { key, time }),
        summary: Summary {
            title: first.title,
            generation: first.generation,
            population: first.population,
            picture,
        },
    })
}
