//! Saves the board as a file.

use yew::prelude::*;

use crate::page::{Action, Form, Panel};
use crate::ui::hooks::{on, on_form, use_page};

/// The format's name, which is also its extension where it has one; its title; what it is good for.
const FORMATS: [(&str, &str, &str); 7] = [
    ("rle", "RLE", "the usual choice; keeps everything"),
    ("mc", "Macrocell", "for huge patterns; keeps all but a .rule file"),
    ("cells", "Plaintext", "a picture with name and comments"),
    ("lif", "Life 1.06", "a list of positions"),
    ("chars", "Chars", "a picture of . and #"),
    ("coords", "Coords", "a list of rows and columns"),
    ("png", "Image", "the cells on the screen now"),
];

#[component]
pub fn Formats() -> Html {
    let has_states = use_page(|page| page.appearance().has_palette());
    let item = |(format, title, purpose): (&'static str, &'static str, &'static str)| {
        let extension = extension(format);
        let is_two_state = !matches!(format, "rle" | "mc" | "png");
        let loss = (has_states && is_two_state).then_some("; only alive or dead");
        let form = if format == "png" { Form::ExportPicture } else { Form::Export { format, extension } };
        html! {
            <button type="button" class="item" onclick={on_form(form)}>
                <span><b>{ title }</b><small>{ purpose }{ loss }</small></span><code>{ format!(".{extension}") }</code>
            </button>
        }
    };
    html! {
        <div class="list">
            <button type="button" class="item" onclick={on(Action::Show(Panel::Animate))}>
                <span><b>{ "Animation or picture…" }</b><small>{ "GIF, video, PNG or SVG" }</small></span>
            </button>
            { FORMATS.into_iter().map(item).collect::<Html>() }
        </div>
    }
}

fn extension(format: &'static str) -> &'static str {
    if matches!(format, "chars" | "coords") { "txt" } else { format }
}
