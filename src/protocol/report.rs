//! What the worker tells the page.

use std::fmt;

use super::building::{Forecast, Handling};
use super::{
    Appearance, Classic, Finding, FrameInfo, Graph, Headway, Picture, Revised, Revision, SharedView,
};
use crate::geometry::Rect;
use crate::number::with_commas;
use crate::pattern::Notes;
use crate::rule::{Rule, State};
use crate::{Engine, Error};

wire! {
    pub(crate) enum Report {
        /// The worker is listening.
        Ready,
        /// Any change to the status is reported first.
        Reply { id: u32, result: Result<Answer, Failure> },
        /// The last frame is out of date. It is not said again until the next `Look`.
        Changed,
        Status(Box<Status>),
        /// Something to tell the user, such as that the board has settled.
        News(String),
        /// Why playing or a replay could not go on.
        Stopped(Error),
        /// The board has a new name or comments.
        Notes(Notes),
        /// The rule has other states. This comes before any frame that has them.
        Appearance(Appearance),
        /// A rule file to remember is in the bytes. This is the name of its rule.
        RuleFile(String),
        /// It is of the timeline's revision, not the board's.
        Graph(Revised<Graph>),
        /// Of the ghost, where the last frame had it. `None` says that the last one is out of date.
        Forecast(Option<Forecast>),
        /// The board as it is stored is in the bytes. A snapshot holds exactly the edits that were
        /// answered before it, and never part of a stroke.
        Snapshot(Snapshot),
        /// How far the picture or the animation has got.
        Filming(Headway),
    }

    pub(crate) enum Answer {
        Done,
        /// Done, but the user should know this.
        Warning(String),
        /// Only a link has a view.
        Opened { extent: Option<Rect>, view: Option<SharedView> },
        Delivered(Delivery),
        Stats(Box<Stats>),
        State(State),
        File { extension: String, warnings: Vec<String> },
        /// The file is in the bytes.
        Filmed { remark: String },
        Packed(Summary),
        Classics(Vec<Classic>),
        Pictures(Vec<Picture>),
        Frame(Revised<FrameInfo>),
        /// The generation that was looked at, and what was found.
        Findings(Revised<(u64, Vec<Finding>)>),
        /// The generation, and the link or why there can be none.
        Link(Revised<(u64, Result<Link, Error>)>),
    }

    pub(crate) struct Link {
        /// The worker gives the fragment, and the page puts its address before that.
        pub text: String,
        /// Whether they had to be left out to make it fit.
        pub lacks_comments: bool,
    }

    /// What was in some files that left the board as it is.
    pub(crate) struct Delivery {
        /// The names of none, or of several to pick from.
        pub patterns: Vec<String>,
        /// The names of the rules that were added.
        pub rules: Vec<String>,
        /// The name of another rule, which a pattern is still waiting for.
        pub awaited: Option<String>,
        pub warnings: Vec<String>,
    }

    pub(crate) enum Failure {
        /// The user stopped it, or asked for something else.
        Cancelled { generation: u64 },
        Refused(Error),
    }

    /// The page numbers the boards that it opens. Undo and Redo bring a board back with its number.
    #[derive(Copy, Default, Eq, PartialOrd, Ord)]
    pub(crate) struct BoardId(pub u32);

    #[derive(Default)]
    pub(crate) struct Status {
        pub board: BoardId,
        /// Rises with any change to the cells, the generation, the rule or the notes.
        pub revision: Revision,
        /// Where the user last changed cells or the rule, on any board, by hand or by Undo or Redo.
        pub last_edit: Revision,
        /// Whether the user has changed this board since it was opened.
        pub is_edited: bool,
        pub generation: u64,
        pub population: u128,
        /// A board with no live cell may still have marks.
        pub is_empty: bool,
        pub rule: RuleInfo,
        pub playing: bool,
        /// Whether it is playing, and has a frame due that its course does not allow.
        pub is_held: bool,
        /// Generations a second, while running.
        pub speed: Option<f64>,
        pub engine: Engine,
        /// Only once it is taking a while.
        pub jump: Option<Jump>,
        /// Only while following.
        pub envelope: Option<Rect>,
        pub timeline: Timeline,
        pub editing: Editing,
    }

    #[derive(Default)]
    pub(crate) struct RuleInfo {
        pub spelling: String,
        /// `None` on an endless grid.
        pub bounds: Option<Rect>,
        pub wraps: bool,
        pub is_hexagonal: bool,
        /// Whether the next generation can be marked on the screen.
        pub has_preview: bool,
    }

    #[derive(Copy)]
    pub(crate) struct Jump {
        /// The generation that the user asked for.
        pub target: u64,
        /// From 0 to 1.
        pub progress: f64,
    }

    /// The generations since the last edit, any of which can be gone back to.
    #[derive(Copy, Default)]
    pub(crate) struct Timeline {
        /// Rises when it gives way to another timeline, and not as it grows.
        pub revision: Revision,
        pub first: u64,
        /// The one being shown, or gone back to.
        pub now: u64,
        pub last: u64,
    }

    #[derive(Copy, Default)]
    pub(crate) struct Editing {
        pub can_undo: bool,
        pub can_redo: bool,
        pub selection: Option<Rect>,
        /// Its envelope, were its centre at [`CENTRE`](crate::tree::CENTRE).
        pub ghost: Option<Rect>,
        pub handling: Handling,
    }

    pub(crate) struct Stats {
        pub status: Status,
        pub envelope: Option<Rect>,
        /// With the marks too.
        pub extent: Option<Rect>,
        /// Spent stepping since the board was opened.
        pub seconds: f64,
    }

    pub(crate) struct Snapshot {
        pub board: BoardId,
        pub revision: Revision,
        pub summary: Summary,
    }

    /// What a list of boards shows of one.
    #[derive(Default)]
    pub(crate) struct Summary {
        /// The pattern's own name.
        pub title: String,
        pub generation: u64,
        pub population: u128,
        pub picture: Picture,
    }
}

impl RuleInfo {
    pub fn of(rule: &Rule) -> Self {
        Self {
            spelling: rule.to_string(),
            bounds: rule.grid.map(|_| rule.bounds()),
            wraps: rule.grid.is_some_and(|grid| !grid.is_plane()),
            is_hexagonal: rule.behaviour().is_hexagonal(),
            has_preview: rule.transition().is_some() || rule.of_live_cells().is_some(),
        }
    }
}

impl Failure {
    pub fn missing_rule(&self) -> Option<&str> {
        match self {
            Self::Refused(error) => error.missing_rule(),
            Self::Cancelled { .. } => None,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled { generation } => {
                write!(f, "cancelled at generation {}", with_commas(generation))
            }
            Self::Refused(error) => error.fmt(f),
        }
    }
}
