//! What the user can ask for, and the keys that ask for it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    PlayOrPause,
    Step,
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
    Settings,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Keystroke<'a> {
    /// The event's `key`.
    pub key: &'a str,
    /// Ctrl, or Cmd.
    pub command: bool,
    pub shift: bool,
}

impl Action {
    pub fn for_key(stroke: Keystroke<'_>) -> Option<Self> {
        let key = stroke.key.to_ascii_lowercase();
        if stroke.command {
            return match key.as_str() {
                "o" if !stroke.shift => Some(Self::Open),
                "s" => Some(if stroke.shift { Self::Show(Panel::Export) } else { Self::Save }),
                _ => None,
            };
        }
        let arrow = |dx, dy, plain| if stroke.shift { Self::Pan(dx, dy) } else { plain };
        Some(match key.as_str() {
            " " => Self::PlayOrPause,
            "n" => Self::Step,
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
            Self::PlayOrPause | Self::ToggleGrid | Self::Cancel | Self::Open | Self::Save | Self::Show(_)
        )
    }
}
