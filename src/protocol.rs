//! What the page and the worker say to each other.
//!
//! Both run the same module, so this has no version. Bulk bytes
//! (a file, a frame) travel beside a message, in a buffer that is transferred.

use crate::Engine;
use crate::geometry::{Cell, Rect};
use crate::pattern::Notes;
pub(crate) use crate::stored::records::{Picture, Settings, Summary, View};
use crate::tree::Turn;

/// In a frame, a bin that holds part of a paste that is still to be placed. Counts stop short of it.
pub(crate) const GHOST: u8 = 255;

/// What the bytes of a frame mean when it is coloured, and not counts.
pub(crate) mod shade {
    pub const ALIVE: u8 = 1;
    pub const BORN: u8 = 2;
    pub const DYING: u8 = 3;
    /// These two are followed by [`STEPS`] − 1 more, each for twice the age of the last.
    pub const AGED: u8 = 16;
    pub const TRAIL: u8 = 32;
    pub const STEPS: u8 = 8;
}

/// Declares types that cross between the page and the worker.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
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
        /// Replaces the board. Answered with stats, or with the view if the source has one.
        Open(Source),
        /// Makes the board as it is the start of the visit.
        StartAfresh { is_edited: bool, is_welcome: bool },
        Clear,
        SetRule(String),

        Toggle(Cell),
        BeginStroke(Cell),
        ExtendStroke(Cell),
        EndStroke,
        CancelStroke,

        Select(Option<Rect>),
        SelectAll,
        Edit(Edit),
        /// Answered with the selection as a file, in the bytes.
        Copy { then_erase: bool },
        RaiseGhost(Source),
        TurnGhost(Turn),
        /// With its centre here.
        PlaceGhost(Cell),
        DropGhost,

        Undo,
        Redo,
        StepBack,
        Reset,
        GoTo(u64),
        /// Answered when the generations have run.
        Advance { generations: u64, engine: EngineChoice },
        Play,
        /// Stops playing, and cancels any jump.
        Pause,
        Configure(Settings),

        /// Answered with a frame in the bytes.
        Look { region: Region, ghost_at: Option<Cell> },
        Stats,
        /// Answered with a file in the bytes.
        Export { format: String },
        /// The board, or the saved one in the bytes, in the first format that holds all of it.
        ExportWhole { is_saved: bool },
        /// Answered with a link's contents in the bytes, or with none if there are too many.
        Share { view: View, is_macrocell: bool, has_comments: bool },
        /// Has the board saved soon, as if it had changed.
        Touch,
        /// Sends an [`Event::Autosave`] now, if one is to come.
        Autosave,
        /// Answered with a summary, and the board as it is stored in the bytes.
        Pack,
        ListClassics,

        /// Answered with findings; or with `Done`, if it is cancelled or a newer one replaces it.
        Inquire(Question),
        CancelCensus,
        Why(Cell),
        ShowGraph(bool),
    }

    #[derive(Copy)]
    pub(crate) enum Question {
        At(Cell),
        Selection,
        Census,
    }

    /// One kind of object.
    #[derive(Default)]
    pub(crate) struct Finding {
        pub name: String,
        pub text: String,
        pub apgcode: String,
        pub picture: Picture,
        pub count: u64,
        pub places: Vec<Rect>,
    }

    pub(crate) struct Why {
        pub neighbours: Vec<Cell>,
        pub sentence: String,
    }

    #[derive(Default)]
    pub(crate) struct Graph {
        pub first: u64,
        /// Generations between two samples.
        pub stride: u64,
        pub populations: Vec<u128>,
    }

    /// What comes with a frame.
    pub(crate) struct Sight {
        /// Whether its bytes are [`shade`]s.
        pub is_coloured: bool,
        /// Only if none is in the frame.
        pub nearest_life: Option<Cell>,
        /// The envelope and its picture; only while the minimap is on.
        pub overview: Option<(Rect, Picture)>,
    }

    pub(crate) enum Source {
        /// These three are in the bytes, with any gzip undone.
        File,
        Saved,
        Link,
        Classic(String),
        Soup(Soup),
        /// What was last copied in this tab.
        Clipboard,
        /// The ghost, as it came.
        Ghost,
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

    /// Something done to the selection.
    #[derive(Copy)]
    pub(crate) enum Edit {
        Erase,
        Fill { seed: u64 },
        Move { dx: i64, dy: i64 },
        Turn(Turn),
    }

    #[derive(Copy)]
    pub(crate) enum EngineChoice {
        AsInSettings,
        Only(Option<Engine>),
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
        Status(Box<Status>),
        /// Something to tell the user, such as why playing has stopped.
        News(String),
        /// The board has a new name or comments.
        Notes(Notes),
        Graph(Graph),
        /// The board as it is stored is in the bytes. Each board that is opened has a new number.
        Autosave { board: u32, summary: Summary },
    }

    pub(crate) enum Answer {
        Done,
        /// Done, but the user should know this.
        Warning(String),
        Stats(Box<Stats>),
        View(View),
        Summary(Summary),
        Classics(Vec<Classic>),
        Sight(Sight),
        Findings(Vec<Finding>),
        Why(Why),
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
        /// The generation of the last edit, the one being shown or gone back to, and the latest reached.
        pub timeline: [u64; 3],
        pub editing: Editing,
        /// As in [`Event::Autosave`].
        pub board: u32,
        /// The pattern of a first visit, which nothing has been drawn on or copied from.
        pub is_welcome: bool,
    }

    #[derive(Copy, Default)]
    pub(crate) struct Editing {
        pub can_undo: bool,
        pub can_redo: bool,
        pub can_rewind: bool,
        pub selection: Option<Rect>,
        /// A rectangle of the ghost's size.
        pub ghost: Option<Rect>,
    }

    pub(crate) struct Stats {
        pub status: Status,
        pub envelope: Option<Rect>,
        /// Spent stepping since the board was opened or cleared.
        pub seconds: f64,
    }

    /// An entry of the library.
    pub(crate) struct Classic {
        pub id: String,
        pub category: String,
        pub notes: Notes,
        pub picture: Picture,
    }
}

impl Region {
    /// Whether a frame holds counts. A bigger bin would overflow a byte, so it holds its density.
    pub fn holds_counts(&self) -> bool {
        self.scale <= 16
    }
}

impl Graph {
    /// Generation and population.
    pub fn samples(&self) -> impl Iterator<Item = (u64, u128)> {
        (0..).zip(&self.populations).map(|(n, &population)| (self.first + n * self.stride, population))
    }
}

impl Command {
    /// Whether it leaves the cells and the generation as they are.
    pub fn is_passive(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Look { .. }
                | Stats
                | Configure(_)
                | Touch
                | Autosave
                | Export { .. }
                | Why(_)
                | Inquire(_)
                | CancelCensus
                | ShowGraph(_)
                | ListClassics
        )
    }
}
