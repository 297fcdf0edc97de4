//! What a key means, given where the focus is and what the page is doing.

use super::action::{Action, Panel, Tool};
use super::building::BuildAction;
use crate::tree::Turn;

#[derive(Clone, Copy, Default)]
pub(crate) struct Keystroke<'a> {
    /// The event's `key`: what it types.
    pub key: &'a str,
    /// The event's `code`: where it is on the keyboard.
    pub code: &'a str,
    /// Ctrl, or Cmd.
    pub command: bool,
    pub shift: bool,
    pub focus: Focus,
}

/// What has the keyboard's focus. Each kind keeps the keys that it has a use for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Focus {
    /// The canvas, or nothing.
    #[default]
    Board,
    /// A button on one of the bars.
    Button,
    Slider,
    TextField,
    /// A button, switch or link in a panel.
    PanelControl,
    /// A panel itself, which scrolls and has text to copy.
    Panel,
}

/// What there is for a key to act on.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub is_placing: bool,
    pub has_selection: bool,
    pub is_drawing: bool,
    pub has_key_cursor: bool,
    /// People start typing a search wherever the focus is.
    pub has_search_field: bool,
}

impl Keystroke<'_> {
    pub(super) fn action(&self, context: Context) -> Option<Action> {
        let name = self.name();
        if name == "escape" {
            return Some(Action::Cancel);
        }
        if self.is_kept_by_focus(&name, context) {
            return None;
        }
        if self.command {
            return self.command_action(&name, context);
        }
        self.build_action(&name, context).map(Action::Build).or_else(|| self.plain_action(&name, context))
    }

    /// In lower case. A letter of another alphabet goes by the Latin one in its place.
    fn name(&self) -> String {
        let latin = self.code.strip_prefix("Key").filter(|_| !self.key.is_ascii());
        latin.unwrap_or(self.key).to_ascii_lowercase()
    }

    fn is_kept_by_focus(&self, name: &str, context: Context) -> bool {
        let is_in_panel = matches!(self.focus, Focus::Panel | Focus::PanelControl);
        match name {
            "o" | "s" if self.command => false,
            _ if self.focus == Focus::TextField => true,
            "a" | "c" if self.command => is_in_panel,
            _ if self.command => false,
            _ if context.has_search_field => true,
            "enter" => self.focus != Focus::Board,
            " " => matches!(self.focus, Focus::Button | Focus::PanelControl),
            _ => name.starts_with("arrow") && (is_in_panel || self.focus == Focus::Slider),
        }
    }

    fn command_action(&self, name: &str, context: Context) -> Option<Action> {
        Some(match name {
            "z" if self.shift => Action::Redo,
            "z" => Action::Undo,
            "y" => Action::Redo,
            "a" => Action::SelectAll,
            "x" if context.has_selection => Action::Cut,
            "c" if context.has_selection && !self.shift => Action::Copy,
            "o" if !self.shift => Action::Open,
            "s" if self.shift => Action::Show(Panel::Export),
            "s" => Action::Save,
            _ => return None,
        })
    }

    fn build_action(&self, name: &str, context: Context) -> Option<BuildAction> {
        let has_piece = context.is_placing || context.has_selection;
        Some(match name {
            "n" if self.shift && has_piece => BuildAction::StepForward,
            "b" if self.shift && has_piece => BuildAction::StepBack,
            "k" if has_piece => BuildAction::Stamp,
            "o" if context.is_placing => BuildAction::NextPasteMode,
            "v" if context.is_placing => BuildAction::ToggleForecast,
            "s" if self.shift && context.has_selection => BuildAction::Shrink,
            "delete" | "backspace" if self.shift && context.has_selection => BuildAction::Crop,
            "d" if self.shift && context.is_drawing => BuildAction::NextFigure,
            "x" if context.is_drawing => BuildAction::MirrorLeftRight,
            "y" if context.is_drawing => BuildAction::MirrorTopBottom,
            "e" if context.is_drawing => BuildAction::MirrorBetweenCells,
            _ => return None,
        })
    }

    fn plain_action(&self, name: &str, context: Context) -> Option<Action> {
        let has_piece = context.is_placing || context.has_selection;
        let arrow = |dx, dy, plain| match self.shift {
            true => Action::Pan(dx, dy),
            false if has_piece || context.has_key_cursor => Action::Nudge(dx, dy),
            false => plain,
        };
        Some(match name {
            "r" if self.shift && context.has_selection => Action::FillSelection,
            " " => Action::PlayOrPause,
            "n" => Action::Step,
            "b" => Action::StepBack,
            "r" => Action::Reset,
            "m" => Action::Use(Tool::Move),
            "d" => Action::Use(Tool::Draw),
            "s" => Action::Use(Tool::Select),
            "i" => Action::ToggleEyedropper,
            "[" => Action::CycleState(-1),
            "]" => Action::CycleState(1),
            "l" => Action::Show(Panel::Explore),
            "?" => Action::Show(Panel::Help),
            "w" => Action::ToggleLens,
            "t" => Action::Label,
            "c" => Action::Show(Panel::Census),
            "p" => Action::Show(Panel::Graph),
            "j" => Action::Show(Panel::GoTo),
            "enter" => Action::Confirm,
            "<" | "," if has_piece => Action::Turn(Turn::Anticlockwise),
            ">" | "." if has_piece => Action::Turn(Turn::Clockwise),
            "x" if has_piece => Action::Turn(Turn::LeftRight),
            "y" if has_piece => Action::Turn(Turn::TopBottom),
            "delete" | "backspace" if context.is_placing => Action::Release,
            "delete" | "backspace" if context.has_selection => Action::Erase,
            "f" => Action::Fit,
            "g" => Action::ToggleGrid,
            "+" | "=" => Action::ZoomIn,
            "-" | "_" => Action::ZoomOut,
            "q" => Action::Cancel,
            "arrowup" => arrow(0, -1, Action::Faster),
            "arrowdown" => arrow(0, 1, Action::Slower),
            "arrowright" => arrow(1, 0, Action::LongerFrames),
            "arrowleft" => arrow(-1, 0, Action::ShorterFrames),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn action(key: &str, code: &str, focus: Focus) -> Option<Action> {
        Keystroke { key, code, focus, ..Keystroke::default() }.action(Context::default())
    }

    #[test]
    fn letters_work_in_any_alphabet_and_follow_a_latin_layout() {
        assert_eq!(action("т", "KeyN", Focus::Board), Some(Action::Step));
        assert_eq!(action("δ", "KeyD", Focus::Board), Some(Action::Use(Tool::Draw)));
        let undo = Keystroke { key: "я", code: "KeyZ", command: true, ..Keystroke::default() };
        assert_eq!(undo.action(Context::default()), Some(Action::Undo));
        // Dvorak has B where QWERTY has N.
        assert_eq!(action("b", "KeyN", Focus::Board), Some(Action::StepBack));
    }

    #[test]
    fn a_focused_control_keeps_its_own_keys_and_no_others() {
        assert_eq!(action("Enter", "Enter", Focus::Button), None);
        assert_eq!(action("n", "KeyN", Focus::Button), Some(Action::Step));
        assert_eq!(action("ArrowUp", "ArrowUp", Focus::Slider), None);
        assert_eq!(action(" ", "Space", Focus::Slider), Some(Action::PlayOrPause));
        assert_eq!(action("n", "KeyN", Focus::TextField), None);
        assert_eq!(action("Escape", "Escape", Focus::TextField), Some(Action::Cancel));
        let command = |key| Keystroke { key, command: true, focus: Focus::TextField, ..Keystroke::default() };
        let actions = ["s", "o", "z", "a"].map(|key| command(key).action(Context::default()));
        assert_eq!(actions, [Some(Action::Save), Some(Action::Open), None, None]);
    }

    #[test]
    fn typing_in_the_library_fires_no_shortcut() {
        let context = Context { has_search_field: true, ..Context::default() };
        for key in ["g", "l", "d", "r", " "] {
            for focus in [Focus::Board, Focus::Panel, Focus::PanelControl] {
                assert_eq!(Keystroke { key, focus, ..Keystroke::default() }.action(context), None);
            }
        }
    }
}
