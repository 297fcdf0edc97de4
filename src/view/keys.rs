//! What the user can ask for, and the keys that ask for it.

use crate::tree::Turn;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    PlayOrPause,
    Step,
    StepBack,
    Reset,
    Undo,
    Redo,
    Use(Tool),
    SelectAll,
    /// Moves a ghost, the keyboard cursor or the selection by a cell.
    Nudge(i8, i8),
    Confirm,
    Turn(Turn),
    Erase,
    FillSelection,
    Cut,
    Copy,
    Paste,
    OpenGhost,
    ToggleLens,
    Clear,
    Fit,
    ToggleGrid,
    Faster,
    Slower,
    LongerFrames,
    ShorterFrames,
    ZoomIn,
    ZoomOut,
    /// Moves the view this way.
    Pan(i8, i8),
    Cancel,
    Open,
    Save,
    /// Opens a panel, or closes it if it is open.
    Show(Panel),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Panel {
    Menu,
    Random,
    GoTo,
    Rule,
    Export,
    Notes,
    Library,
    Boards,
    Share,
    Help,
    Census,
    Graph,
    Lenses,
    Settings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Move,
    Draw,
    Select,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Keystroke<'a> {
    /// The event's `key`.
    pub key: &'a str,
    /// Ctrl, or Cmd.
    pub command: bool,
    pub shift: bool,
    /// Whether there is a selection or a ghost for it to act on.
    pub has_piece: bool,
    pub has_key_cursor: bool,
}

impl Action {
    pub fn for_key(stroke: Keystroke<'_>) -> Option<Self> {
        let key = stroke.key.to_ascii_lowercase();
        if stroke.command {
            return match key.as_str() {
                "z" => Some(if stroke.shift { Self::Redo } else { Self::Undo }),
                "y" => Some(Self::Redo),
                "a" => Some(Self::SelectAll),
                "x" if stroke.has_piece => Some(Self::Cut),
                "c" if stroke.has_piece && !stroke.shift => Some(Self::Copy),
                "o" if !stroke.shift => Some(Self::Open),
                "s" => Some(if stroke.shift { Self::Show(Panel::Export) } else { Self::Save }),
                _ => None,
            };
        }
        let arrow = |dx, dy, plain| match stroke.shift {
            true => Self::Pan(dx, dy),
            false if stroke.has_piece || stroke.has_key_cursor => Self::Nudge(dx, dy),
            false => plain,
        };
        Some(match key.as_str() {
            " " => Self::PlayOrPause,
            "n" => Self::Step,
            "b" => Self::StepBack,
            "r" => Self::Reset,
            "m" => Self::Use(Tool::Move),
            "d" => Self::Use(Tool::Draw),
            "s" => Self::Use(Tool::Select),
            "l" => Self::Show(Panel::Library),
            "?" => Self::Show(Panel::Help),
            "w" => Self::ToggleLens,
            "c" => Self::Show(Panel::Census),
            "p" => Self::Show(Panel::Graph),
            "enter" => Self::Confirm,
            "<" | "," if stroke.has_piece => Self::Turn(Turn::Anticlockwise),
            ">" | "." if stroke.has_piece => Self::Turn(Turn::Clockwise),
            "x" if stroke.has_piece => Self::Turn(Turn::LeftRight),
            "y" if stroke.has_piece => Self::Turn(Turn::TopBottom),
            "delete" | "backspace" if stroke.has_piece => Self::Erase,
            "f" => Self::Fit,
            "g" => Self::ToggleGrid,
            "j" => Self::Show(Panel::GoTo),
            "+" | "=" => Self::ZoomIn,
            "-" | "_" => Self::ZoomOut,
            "escape" | "q" => Self::Cancel,
            "arrowup" => arrow(0, -1, Self::Faster),
            "arrowdown" => arrow(0, 1, Self::Slower),
            "arrowright" => arrow(1, 0, Self::LongerFrames),
            "arrowleft" => arrow(-1, 0, Self::ShorterFrames),
            _ => return None,
        })
    }

    /// Whether holding the key down should do it again.
    pub fn repeats(self) -> bool {
        !matches!(
            self,
            Self::PlayOrPause
                | Self::ToggleGrid
                | Self::Cancel
                | Self::ToggleLens
                | Self::Confirm
                | Self::Cut
                | Self::Copy
                | Self::Turn(_)
                | Self::Open
                | Self::Save
                | Self::Show(_)
        )
    }
}
