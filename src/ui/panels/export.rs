//! Saves the board as a file.

use yew::prelude::*;

use crate::protocol::{Answer, Command};
use crate::ui::state::{Page, Tone};
use crate::web::files;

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

pub fn formats(page: Page) -> Html {
    let item = |(format, title, purpose): (&'static str, &'static str, &'static str)| {
        html! {
            <button type="button" class="item" onclick={move |_| page.save_as(format)}>
                <span><b>{ title }</b><small>{ purpose }</small></span><code>{ extension(format) }</code>
            </button>
        }
    };
    html! { <div class="list">{ FORMATS.into_iter().map(item).collect::<Html>() }</div> }
}

fn extension(format: &str) -> String {
    format!(".{}", if matches!(format, "chars" | "coords") { "txt" } else { format })
}

impl Page {
    pub fn save_as(self, format: &'static str) {
        self.close_panel();
        let name = files::safe_name(&self.notes.get().name) + &extension(format);
        self.attempt(async move {
            if format == "png" {
                self.canvas_element().inspect(|canvas| files::download_image(name, canvas));
                return Ok(());
            }
            let reply = self.client().ask(Command::Export { format: format.into() }).await?;
            files::download(&name, &reply.bytes);
            if let Answer::Warning(warning) = reply.answer {
                self.say(Tone::News, &format!("Saved, but {warning}."));
            }
            Ok(())
        });
    }
}
