//! Everything that can happen to the page.

use super::action::Action;
use super::bytes::Bytes;
use super::effect::{ScriptCall, Ticket};
use super::files::GivenFile;
use super::filming::FilmWish;
use super::notice::Notice;
use super::searching::SearchRequest;
use super::start::Address;
use super::storage::{StorageAnswer, Topic};
use super::writing::Writing;
use crate::Error;
use crate::protocol::{EngineChoice, Report, Settings, Soup, View};
use crate::search::Tally;
use crate::view::area::Layout;
use crate::view::camera::Point;
use crate::view::gesture::Pointer;
use crate::view::wheel::Scroll;

/// When an event happened.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Now {
    /// Milliseconds on a clock that never goes back.
    pub steady: f64,
    /// Milliseconds since 1970.
    pub date: u64,
}

pub(crate) enum Event {
    Act(Action),
    /// The action's key is still held down.
    Repeat(Action),
    Pointer(PointerEvent),
    Form(Form),
    Boards(BoardsRequest),
    Script {
        call: ScriptCall,
        request: ScriptRequest,
    },
    /// Without text, what was last copied in this tab is meant.
    Pasted(Option<Bytes>),
    FilesGiven(Vec<GivenFile>),
    SetView(View),
    /// How something that the browser did has turned out.
    Say(Notice),

    Report(Report, Bytes),
    /// Another has been started in its place.
    WorkerDied,
    /// It keeps dying or does not start, so there will be no other.
    WorkerBroken,
    Stored {
        ticket: Ticket,
        answer: StorageAnswer,
    },
    OtherTabWrote(Topic),
    /// From one of the workers that search soups.
    Searched {
        worker: usize,
        tally: Result<Tally, Error>,
    },
    /// Without bytes, it could not be had.
    Fetched {
        path: String,
        bytes: Option<Bytes>,
    },

    /// The canvas must be drawn again, too.
    LaidOut(Layout),
    /// Whether the user has asked their system for less motion.
    PrefersStillness(bool),
    AnimationFrame,
    /// The time that [`Effect::WakeAfter`](super::Effect::WakeAfter) asked for has come.
    Woken,
    AddressChanged(Address),
    /// Whether any of an embedded board can be seen.
    InSight(bool),
    /// The tab is out of sight or about to close, and this may be the last that it hears.
    Hidden,
}

impl Event {
    /// Whether its handler is in the second part of the module, for which the page must never block.
    pub fn needs_second_part(&self) -> bool {
        match self {
            Self::Act(action) | Self::Repeat(action) => {
                matches!(action, Action::Build(_) | Action::Lesson(_) | Action::Label | Action::Save)
            }
            Self::Form(form) => !matches!(form, Form::Configure(_)),
            Self::Boards(_) => true,
            Self::FilesGiven(files) => files.iter().any(GivenFile::is_archive),
            _ => false,
        }
    }
}

/// On the canvas, unless it says otherwise.
pub(crate) enum PointerEvent {
    Pressed {
        pointer: Pointer,
        is_main_button: bool,
    },
    Moved(Pointer),
    Lifted(i32),
    /// The browser has taken it away.
    Lost(i32),
    /// Anywhere but on the canvas.
    ClickedControl(Point),
    /// A mouse or a pen is no longer over the canvas.
    Left,
    Scrolled {
        scroll: Scroll,
        at: Point,
    },
    /// Safari reports a pinch on a trackpad like this.
    Pinched {
        factor: f64,
        at: Point,
    },
}

/// What the fields and lists of the panels ask for.
#[derive(Clone)]
pub(crate) enum Form {
    Configure(Settings),
    Write(Writing),
    SetRule(String),
    /// These three start playing, since a rule shows only in motion.
    OpenPreset(usize),
    OpenSurprise,
    OpenTrialSoup,
    /// These three take the name of a rule whose file is remembered.
    UseRuleFile(String),
    DownloadRuleFile(String),
    ForgetRuleFile(String),
    /// The files that these names had before they were forgotten or replaced.
    RestoreRuleFiles(Vec<String>),
    OpenListed(usize),
    OpenSoup(Soup),
    OpenClassic(String),
    StampClassic(String),
    /// By the name of its file in the gallery.
    OpenShowpiece(String),
    /// Tries again.
    FetchGallery,
    Export {
        format: &'static str,
        extension: &'static str,
    },
    ExportPicture,
    Film(FilmWish),
    CancelFilm,
    CopyLink,
    CopyEmbedCode,
    ShareFromStart(bool),
    Search(SearchRequest),
    CountAgain,
    VisitCensusRow(usize),
    ExportCensus,
    IdentifyBoard,
    ExportGraph,
    GoToNearestCells,
    DismissStorageWarning,
}

/// About the stored board with this key, unless it says otherwise.
#[derive(Clone)]
pub(crate) enum BoardsRequest {
    /// The board on the screen.
    Save {
        name: String,
    },
    Open(String),
    Rename {
        key: String,
        name: String,
    },
    Delete(String),
    Download(String),
    ExportAll,
}

pub(crate) enum ScriptRequest {
    Open(Bytes),
    Advance { generations: u64, engine: EngineChoice },
    Stats,
    Export { format: String },
}
