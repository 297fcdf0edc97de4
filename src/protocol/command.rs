//! What the page asks of the worker.

use super::{BoardId, GhostChange, Look, Order, Pencil, Settings, SharedView};
use crate::Engine;
use crate::geometry::{Cell, Rect};
use crate::pattern::Notes;
use crate::rule::State;
use crate::script::Speed;
use crate::theme::Theme;
use crate::tree::Turn;

wire! {
    /// Every request gets exactly one [`Report::Reply`](super::Report::Reply).
    pub(crate) struct Request {
        pub id: u32,
        pub command: Command,
    }

    pub(crate) enum Command {
        /// Opens a worker's first board, perhaps under another rule. There is then nothing to undo,
        /// and nothing to save until the board changes. Answered with `Opened`.
        Begin { board: BoardId, source: Source, rule: Option<String> },
        /// Puts another board in place of this one, which Undo brings back. Answered with `Opened`.
        Open { board: BoardId, source: Source },
        /// As `Open`, with no way back by Undo. The first of these puts the user's board away, history and all.
        OpenAside { board: BoardId, source: Source },
        /// Brings that back. With a number, the board that is left is then opened as a new one.
        ReturnFromAside { keep_as: Option<BoardId> },
        /// Hands over the file in the bytes, which has this name or none, for the next `OpenFiles`.
        Attach(String),
        /// As `Open`, if the attached files have one pattern, or just the rule that a pattern is waiting for.
        /// Otherwise it is answered with `Delivered`.
        OpenFiles { board: BoardId },
        /// By its spelling, or by the name of a rule file.
        SetRule(String),
        /// Sets the rule from the file of this name, even if the board runs another version. The grid stays.
        UseRuleFile(String),
        /// Makes known the stored rule file in the bytes.
        LearnRuleFile(String),
        ForgetRuleFile(String),
        /// These two do nothing to any other board.
        SetNotes(BoardId, Notes),
        SetStyle(BoardId, Style),

        /// Gives a cell this state, or empties it if it has it. Toggling the same cell again straight
        /// away takes the first toggle back, timeline and all.
        Toggle(Cell, State),
        /// A stroke lasts until it is ended or cancelled, or until any command that is not passive.
        BeginStroke { at: Cell, ink: Ink },
        /// As `BeginStroke`, for a pencil that is not plain. Apart from it, a pencil's code is no part of the first download.
        BeginFigure { at: Cell, ink: Ink, pencil: Pencil },
        ExtendStroke(Cell),
        EndStroke,
        CancelStroke,

        Select(Option<Rect>),
        SelectAll,
        Edit(Edit),
        /// Answered with the selection as a file, in the bytes.
        Copy { then_erase: bool },
        /// The ghost is a paste that is still to be placed. Raising one ends the selection.
        RaiseGhost(Source),
        TurnGhost(Turn),
        ChangeGhost(GhostChange),
        /// With its centre here.
        PlaceGhost(Cell),
        DropGhost,

        Undo,
        Redo,
        StepBack,
        Reset,
        /// Answered on arrival if the generation is beyond the timeline, and otherwise at once.
        GoTo(u64),
        /// Answered when the generations have run.
        Advance { generations: u64, engine: EngineChoice },
        Play,
        /// Stops playing, and cancels any jump. A cancelled move along the timeline returns to its start.
        Pause,
        /// It lasts until another board comes.
        SetCourse(Course),
        Configure(Settings),

        /// Answered with a `Frame`, whose bins are in the bytes.
        Look(Look),
        Stats,
        /// Answered with `State`.
        StateAt(Cell),
        /// Answered with a file in the bytes.
        Export { format: String },
        /// The board, or the saved one in the bytes, in the first format that holds all of it.
        /// Answered with `File`.
        ExportWhole { is_saved: bool },
        /// Answered with `Link`.
        Share(LinkWish),
        /// Sends a snapshot now, if anything is unsaved.
        Flush,
        /// Sends a snapshot soon, as if the board had changed.
        Resave,
        /// Answered with `Packed`, and the board as it is stored in the bytes.
        Pack,
        ListClassics,
        /// Answered with `Pictures`, one for each preset.
        PicturePresets,

        /// Answered with `Findings`; or with `Done`, if it is cancelled or a newer one replaces it.
        Inquire(Question),
        CancelCensus,
        ShowGraph(bool),

        /// Answered with `Filmed`; or with `Done`, if it is cancelled or a newer one replaces it.
        Film(Box<Order>),
        CancelFilm,
    }

    pub(crate) enum Source {
        /// A pattern file, in the bytes.
        File,
        /// One of the patterns that were last `Delivered`.
        Listed(usize),
        /// A stored board, in the bytes.
        Saved,
        /// The fragment of a share link.
        Link(String),
        Classic(String),
        Soup(Soup),
        /// The example of the preset with this index.
        Preset(usize),
        /// A soup under a random rule.
        Surprise { seed: u64 },
        /// A soup of a search, with the apgcode of what to look out for.
        Searched { terms: crate::search::Terms, soup: u64, apgcode: String, name: Option<String> },
        /// No cells, under the present rule.
        Empty,
        /// What was last copied in this tab.
        Clipboard,
        /// The ghost, as it came.
        Ghost,
    }

    /// What saves, links and files should say, in place of what the board's script does.
    #[derive(Copy, Default)]
    pub(crate) struct Style {
        pub speed: Option<Speed>,
        pub theme: Option<Theme>,
    }

    #[derive(Copy)]
    pub(crate) struct LinkWish {
        pub view: SharedView,
        /// Whether to take the first generation of the timeline, and not the present one.
        pub is_from_start: bool,
    }

    #[derive(Copy)]
    pub(crate) struct Course {
        /// Playing this board is held at this generation, though it does not end.
        pub limit: Option<(BoardId, u64)>,
        /// Whether playing that board first goes back to the start of its timeline.
        pub rewinds: bool,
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
    pub(crate) struct Ink {
        pub state: State,
        /// If so, a stroke that starts on a cell in that state erases.
        pub may_erase: bool,
    }

    /// Something done to the selection.
    #[derive(Copy)]
    pub(crate) enum Edit {
        Erase,
        Fill { seed: u64 },
        Move { dx: i64, dy: i64 },
        Turn(Turn),
        /// Runs it by itself, a generation forward or back.
        Step { is_back: bool },
        /// Erases everything else.
        Crop,
        /// These two leave the board as it is. After a stamp, a move leaves a copy behind.
        Shrink,
        Stamp,
    }

    #[derive(Copy)]
    pub(crate) enum EngineChoice {
        AsInSettings,
        Only(Option<Engine>),
    }

    #[derive(Copy)]
    pub(crate) enum Question {
        At(Cell),
        Selection,
        Census,
    }
}

impl Command {
    /// Whether it leaves the cells, the generation and any stroke under way as they are.
    pub fn is_passive(&self) -> bool {
        matches!(
            self,
            Self::Look(_)
                | Self::Stats
                | Self::LearnRuleFile(_)
                | Self::ForgetRuleFile(_)
                | Self::StateAt(_)
                | Self::Configure(_)
                | Self::SetStyle(..)
                | Self::SetCourse(Course { rewinds: false, .. })
                | Self::Flush
                | Self::Resave
                | Self::Pack
                | Self::Export { .. }
                | Self::ExportWhole { .. }
                | Self::Share(_)
                | Self::Inquire(_)
                | Self::CancelCensus
                | Self::Film(_)
                | Self::CancelFilm
                | Self::ShowGraph(_)
                | Self::ListClassics
                | Self::PicturePresets
        )
    }
}
