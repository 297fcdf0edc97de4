//! What the worker finds out about a pattern.

use crate::Error;
use crate::geometry::Rect;
use crate::pattern::Notes;

wire! {
    /// One kind of object.
    #[derive(Default)]
    pub(crate) struct Finding {
        pub name: String,
        /// For a list, if it has neither name nor apgcode.
        pub stand_in: String,
        /// What it is, without its name: "Oscillator, period 2".
        pub description: String,
        pub apgcode: String,
        pub details: Vec<String>,
        /// What the table of names may have it under.
        pub keys: Vec<String>,
        pub lifewiki: Option<String>,
        pub catagolue: Option<String>,
        pub picture: Picture,
        pub count: u64,
        pub places: Vec<Rect>,
    }

    /// What becomes of a cell in the next generation.
    pub(crate) struct Why {
        pub neighbours: Vec<Rect>,
        pub sentence: String,
        /// The same without the rule's notation, for a learner. It is given only for Life.
        pub plain_sentence: Option<String>,
    }

    /// The population along the timeline.
    #[derive(Default)]
    pub(crate) struct Graph {
        /// In order of generation.
        pub samples: Vec<Sample>,
        /// Generations from one sample to the next.
        pub stride: u64,
        /// Whether it has yet to catch up with the end of the timeline.
        pub is_behind: bool,
        /// Why it will not reach the end of the timeline.
        pub obstacle: Option<Error>,
    }

    #[derive(Copy)]
    pub(crate) struct Sample {
        pub generation: u64,
        pub population: u128,
        /// The extremes that were seen from this generation up to the next sample.
        pub least: u128,
        pub most: u128,
    }

    /// A thumbnail: an SVG path with a line of width 1 for each run of lit squares.
    #[derive(Default)]
    pub(crate) struct Picture {
        pub width: u32,
        pub height: u32,
        pub path: String,
    }

    /// An entry of the library.
    pub(crate) struct Classic {
        pub id: String,
        pub category: String,
        pub notes: Notes,
        pub picture: Picture,
    }
}

impl Finding {
    /// Its name and what it is; or, if it has no name, what it is and nothing.
    pub fn heading(&self) -> (String, String) {
        let (mut name, mut description) = (self.name.clone(), self.description.clone());
        if name.is_empty() {
            return (description, name);
        }
        name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        description.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        (name, description)
    }
}
