//! Saves the board as a file.

use yew::prelude::*;

use crate::page::Form;
use crate::ui::hooks::on_form;

/// The format's name, which is also its extension where it has one; its title; what it is good for.
const FORMATS: [(&str, &str, &str); 7] = [
    ("rle", "RLE", "the usual choice; keeps everything"),
    ("mc", "Macrocell", "for huge patterns; keeps everything"),
    ("cells", "Plaintext", "a picture with name and comments"),
    ("lif", "Life 1.06", "a list of positions"),
    ("chars", "Chars", "a picture of . and #"),
    ("coords", "Coords", "a list of rows and columns"),
    ("png", "Image", "the view as it is now"),
];

pub fn formats() -> Html {
    let item = |(format, title, purpose): (&'static str, &'static str, &'static str)| {
        let extension = extension(format);
        let form = if format == "png" { Form::ExportPicture } else { Form::Export { format, extension } };
        html! {
            <button type="button" class="item" onclick={on_form(form)}>
                <span><b>{ title }</b><small>{ purpose }</small></span><code>{ format!(".{extension}") }</code>
            </button>
        }
    };
    html! { <div class="list">{ FORMATS.into_iter().map(item).collect::<Html>() }</div> }
}

fn extension(format: &'static str) -> &'static str {
    if matches!(format, "chars" | "coords") { "txt" } else { format }
}
