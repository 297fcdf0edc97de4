//! Why something was asked, which says what to do with the answer.

use super::action::Panel;
use super::bytes::Bytes;
use super::effect::ScriptCall;
use super::identifier::Subject;
use super::screen::Framing;
use super::sharing::Handout;
use crate::geometry::Rect;
use crate::protocol::{BoardId, LinkWish, Look, Revision};
use crate::stored::label::Original;

/// Of a command to the worker.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Purpose {
    /// Only a warning or an error matters.
    Plain,
    Configure,
    Begin,
    /// Going to the generation at which a stroke from the journal was drawn.
    Replay,
    /// Going to a generation on the timeline.
    Seek,
    Open {
        board: BoardId,
        framing: Framing,
        asker: Asker,
    },
    Script(ScriptCall),
    SetPlaying(bool),
    SetRule(String),
    SetNotes,
    Course,
    /// Going to the generation that a script starts from.
    HeadStart,
    StartAgain,
    /// To learn whether all of a board that has come back is in view.
    Return(BoardId),

    Look(Look),
    Fit,

    /// The selection will be this.
    Select(Option<Rect>),
    /// There may be a selection afterwards, which the user should be given.
    AdoptSelection,
    PickState,
    RaiseGhost,
    DropGhost,
    Copy,

    Identify(Subject),
    Census,
    /// With its number.
    Film(u32),
    Link(LinkWish),
    CopyHandout(Handout),
    Classics,
    PresetPictures,
    Download {
        title: String,
        extension: Option<String>,
        /// `None` if it is of a stored board.
        board: Option<BoardId>,
    },
    SaveAs {
        name: String,
    },
}

/// Who wants a board opened.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Asker {
    User,
    /// It closes if all goes well, and otherwise stays for another try.
    Panel(Panel),
    File {
        /// What an error calls it.
        name: String,
        /// For a pattern that has no name of its own. It may be empty.
        title: String,
    },
    Script(ScriptCall),
}

/// Of a request to storage.
pub(super) enum StoragePurpose {
    ReadSettings,
    WriteSettings,
    ReadSearch,
    WriteSearch,
    ReadRuleFiles,
    WriteRuleFile(String),
    /// Reading or finding the board to start with.
    Start,
    Claim(String),
    Autosave(BoardId),
    Shelf(ShelfPurpose),
}

pub(super) enum ShelfPurpose {
    List(Revision),
    Open,
    Download,
    /// Reading an autosave, to store it again with a name.
    CopyAs {
        name: String,
    },
    SaveNamed(NamedSave),
    /// A rename or a deletion.
    Change,
    Prune,
    ExportAll,
    /// Listing what is there already, before this archive is imported.
    PrepareImport(Bytes),
    /// Writing one of its boards.
    Import,
}

/// A board of this tab that is being stored under a name.
pub(super) struct NamedSave {
    pub board: BoardId,
    /// What it becomes a working copy of.
    pub original: Original,
    /// Whether a board of this name, which it was meant to replace, had changed and is kept too.
    pub has_kept_both: bool,
    /// As it is stored.
    pub label: Vec<u8>,
    /// The last edit that it holds. `None` if the worker that counted it has died.
    pub last_edit: Option<Revision>,
}
