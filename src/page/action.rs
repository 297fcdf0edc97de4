//! What a button or a key can ask for.

use super::building::BuildAction;
use super::lesson::LessonAction;
use crate::rule::State;
use crate::tree::Turn;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    PlayOrPause,
    /// Pauses, and cancels a jump.
    Stop,
    Step,
    StepBack,
    Reset,
    GoTo(u64),
    Undo,
    Redo,
    Clear,
    /// Shows a link or a script from its beginning.
    StartAgain,
    /// Clears the board, and takes up the pencil.
    StartDrawing,
    Lesson(LessonAction),

    Use(Tool),
    ToggleLens,
    /// The next tap says where a label goes.
    Label,
    /// Chooses the state that taps and strokes draw.
    DrawWith(State),
    /// Chooses the state before or after that one.
    CycleState(i8),
    ToggleEyedropper,
    SelectAll,
    /// Moves a ghost, the keyboard cursor or the selection by a cell.
    Nudge(i8, i8),
    /// Places a ghost, brings up the keyboard cursor, or uses the tool at it.
    Confirm,
    Turn(Turn),
    Build(BuildAction),
    Erase,
    FillSelection,
    Cut,
    Copy,
    Paste,
    OpenGhost,
    /// Puts away a ghost or the selection.
    Release,
    /// Cancels one thing, the most passing first.
    Cancel,

    Fit,
    ZoomIn,
    ZoomOut,
    /// Moves the view this way.
    Pan(i8, i8),
    ToggleGrid,
    Faster,
    Slower,
    LongerFrames,
    ShorterFrames,

    Open,
    Save,
    /// Opens a panel, or closes it if it is open.
    Show(Panel),
    ClosePanel,
    DismissNotice,
    DismissCaption,
    DismissGreeting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Panel {
    Menu,
    Random,
    GoTo,
    Rule,
    MyRules,
    Export,
    Animate,
    Notes,
    Explore,
    Files,
    Boards,
    Share,
    Help,
    Census,
    Search,
    Graph,
    Lenses,
    Settings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tool {
    Move,
    Draw,
    Select,
}

impl Action {
    /// If so, a script that was about to start playing must not.
    pub(super) fn takes_charge_of_time(self) -> bool {
        matches!(
            self,
            Self::PlayOrPause | Self::Stop | Self::Step | Self::StepBack | Self::GoTo(_) | Self::Cancel
        )
    }

    /// Whether holding its key down should do it again.
    pub(super) fn repeats(self) -> bool {
        matches!(
            self,
            Self::Step
                | Self::StepBack
                | Self::Undo
                | Self::Redo
                | Self::CycleState(_)
                | Self::Nudge(..)
                | Self::Build(BuildAction::StepForward | BuildAction::StepBack)
                | Self::ZoomIn
                | Self::ZoomOut
                | Self::Pan(..)
                | Self::Faster
                | Self::Slower
                | Self::LongerFrames
                | Self::ShorterFrames
        )
    }
}
