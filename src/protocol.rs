//! What the page and the worker say to each other.
//!
//! Both are built together and published under one content hash, so this has no version. Bulk bytes
//! (a file, a frame) travel beside a message, in a buffer that is transferred.

use crate::Engine;
use crate::geometry::{Cell, Rect};
use crate::pattern::Notes;

/// Declares types that cross between the page and the worker.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
        $item
    )*};
}

wire! {
    /// Every request gets exactly one [`Event::Reply`].
    pub(crate) struct Request {
        pub id: u32,
        pub command: Command,
    }

    pub(crate) enum Command {
        /// Replaces the board with the file in the bytes.
        Open,
        Random(Soup),
        SetRule(String),
        Toggle(Cell),
        Clear,
        Play,
        /// Stops playing, and cancels any `Advance`.
        Pause,
        /// Answered when the generations have run.
        Advance { generations: u64, engine: EngineChoice },
        /// An `Advance` to this generation.
        GoTo(u64),
        Configure(Settings),
        /// Answered with a frame in the bytes.
        Look(Region),
        Stats,
        /// Answered with a file in the bytes.
        Export { format: String },
    }

    #[derive(Copy)]
    pub(crate) struct Soup {
        pub width: u64,
        pub height: u64,
        pub density: f64,
        pub seed: u64,
        /// Whether to make a torus of this size, or an endless grid. `None` leaves the grid as it is.
        pub wrap: Option<bool>,
    }

    #[derive(Copy)]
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
    }

    #[derive(Copy)]
    pub(crate) enum EngineChoice {
        AsInSettings,
        Only(Option<Engine>),
    }

    /// What a scroll without Ctrl is taken to come from.
    #[derive(Copy)]
    pub(crate) enum Scrolling {
        Auto,
        Mouse,
        Trackpad,
    }

    /// A grid of bins, each `scale` cells a side.
    #[derive(Copy)]
    pub(crate) struct Region {
        pub origin: Cell,
        pub columns: u32,
        pub rows: u32,
        pub scale: u64,
    }

    pub(crate) enum Event {
        /// The worker is listening.
        Ready,
        Reply { id: u32, result: Result<Answer, String> },
        /// The last frame is out of date. It is not said again until the next `Look`.
        Changed,
        Status(Status),
        /// Something to tell the user, such as why playing has stopped.
        News(String),
        /// The board has a new name or comments.
        Notes(Notes),
    }

    pub(crate) enum Answer {
        Done,
        /// Done, but the user should know this.
        Warning(String),
        Stats(Stats),
    }

    #[derive(Default)]
    pub(crate) struct Status {
        pub generation: u64,
        pub population: u128,
        pub rule: String,
        pub playing: bool,
        /// Generations a second, while running.
        pub speed: Option<f64>,
        pub engine: Engine,
        /// The first and last generation of a jump that is taking a while.
        pub jump: Option<(u64, u64)>,
        /// Only while following.
        pub envelope: Option<Rect>,
    }

    pub(crate) struct Stats {
        pub status: Status,
        pub envelope: Option<Rect>,
        /// Spent stepping since the board was opened or cleared.
        pub seconds: f64,
    }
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
        }
    }
}

impl Region {
    /// Whether a frame holds counts. A bigger bin would overflow a byte, so it holds its density.
    pub fn holds_counts(&self) -> bool {
        self.scale <= 16
    }
}
