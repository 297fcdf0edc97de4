//! Line icons on a 24×24 grid, each one SVG path.

use yew::prelude::*;

pub const PLAY: &str = "M8 5.5v13l10.5-6.5z";
pub const PAUSE: &str = "M7.5 6h2v12h-2zM14.5 6h2v12h-2z";
pub const STEP: &str = "M6.5 6.5v11l8-5.5zM18 6v12";
pub const CLEAR: &str = "M5 7h14M10 7V4.5h4V7M7 7l.8 12.5h8.4L17 7M10.5 11v5M13.5 11v5";
pub const FIT: &str = "M4 9V5h4M16 5h4v4M20 15v4h-4M8 19H4v-4M10 10h4v4h-4z";
pub const GRID: &str = "M4 9h16M4 15h16M9 4v16M15 4v16";
pub const MENU: &str = "M5 7h14M5 12h14M5 17h14";
pub const OPEN: &str = "M4 18V6h5l2 2h7v3M4 18l2.5-7H21l-2.5 7z";
pub const SAVE: &str = "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19h14";
pub const DICE: &str = "M7 4.5h10A2.5 2.5 0 0 1 19.5 7v10a2.5 2.5 0 0 1-2.5 2.5H7A2.5 2.5 0 0 1 4.5 17V7A2.5 2.5 0 0 1 7 4.5zM8.7 8.7h.3v.3h-.3zM11.85 11.85h.3v.3h-.3zM15 15h.3v.3H15z";
pub const SETTINGS: &str =
    "M4 8h8M16 8h4M4 16h4M12 16h8M12 8a2 2 0 1 0 4 0 2 2 0 1 0-4 0M8 16a2 2 0 1 0 4 0 2 2 0 1 0-4 0";
pub const JUMP: &str = "M4.5 6.5v11l7-5.5zM13 6.5v11l7-5.5z";
pub const RULE: &str = "M12 3.5l7.4 4.25v8.5L12 20.5l-7.4-4.25v-8.5zM10.5 10.5h3v3h-3z";
pub const CLOSE: &str = "M7 7l10 10M17 7 7 17";
pub const MINUS: &str = "M7 12h10";
pub const PLUS: &str = "M7 12h10M12 7v10";

pub fn icon(path: &'static str) -> Html {
    html! { <svg viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}
