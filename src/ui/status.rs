//! The quiet parts: the status line, the scale legend and messages.

use yew::prelude::*;

use super::icons;
use super::panels::jump::JumpProgress;
use super::signal::use_signal;
use super::state::{Notice, PageProps, Tone};
use super::tools::EditBar;
use super::widgets::{face, plain_button, text_button};
use crate::Engine;
use crate::number::with_commas;
use crate::stored::records::Colouring;
use crate::view::keys::Action;
use crate::view::labels;
use crate::web::pixels;

fn fact(name: &'static str, class: &'static str, value: String) -> Html {
    html! { <span {class}>{ name }{ " " }<b>{ value }</b></span> }
}

#[component]
pub fn StatusLine(&PageProps { page }: &PageProps) -> Html {
    let (status, cursor) = (use_signal(&page.status), use_signal(&page.cursor));
    html! {
        <p class="status">
            { fact("Generation", "generation", with_commas(status.generation)) }
            { fact("Population", "population", with_commas(status.population)) }
            { fact("Speed", "speed", format!("{} gen/s", labels::roughly(status.speed.unwrap_or(0.0)))) }
            { fact("Rule", "rule", status.rule) }
            { fact("Engine", "engine", if status.engine == Engine::Tiles { "Tiles" } else { "HashLife" }.into()) }
            { fact("Cell", "cursor", cursor.map_or("–".into(), |cell| format!("{}, {}", cell.x, cell.y))) }
        </p>
    }
}

#[component]
pub fn Legend(&PageProps { page }: &PageProps) -> Html {
    let camera = use_signal(&page.camera);
    let (label, length) = labels::scale_bar(camera.zoom);
    let (scale, settings) = (camera.bin_scale(page.pixel_ratio()), use_signal(&page.settings));
    let key = match settings.colouring {
        _ if settings.preview && scale == 1 => Some(("about to be born", "shades fates", "to die")),
        Colouring::Age => Some(("age 0", "shades ages", "64+ generations")),
        Colouring::Activity => Some(("just changed", "shades ages", "still for 64+")),
        Colouring::Plain => (scale > 1).then_some(("sparse", "shades", "dense")),
    };
    html! {
        <div class="legend" role="note" aria-label="Scale">
            if scale > 1 {
                <p>{ format!("Dot = {0} × {0} cells", labels::count(scale)) }</p>
            }
            { key.map(|(low, class, high)| html! { <p>{ low }<i {class} />{ high }</p> }) }
            <p>{ label }<svg class="ruler" width={pixels(length)} aria-hidden="true" /></p>
        </div>
    }
}

#[component]
pub fn Message(&PageProps { page }: &PageProps) -> Html {
    let (notice, storage_warning) = (use_signal(&page.notice), use_signal(&page.storage_warning));
    let warning = || {
        let text = "Your work is not being saved: the browser's storage is full or blocked.".into();
        let download = text_button("Download", "", page.on(Action::Save));
        message(
            Notice { text, tone: Tone::Error },
            download,
            Callback::from(move |_| page.storage_warning.set(false)),
        )
    };
    html! {
        <div class="messages">
            <div class="said" aria-live="polite">
                { storage_warning.then(warning) }
                { notice.map(|notice| message(notice, Html::default(), Callback::from(move |_| page.notice.set(None)))) }
                <JumpProgress {page} />
            </div>
            <EditBar {page} />
        </div>
    }
}

fn message(notice: Notice, offer: Html, dismiss: Callback<MouseEvent>) -> Html {
    let (class, role) =
        if notice.tone == Tone::Error { ("bar message error", "alert") } else { ("bar message", "status") };
    html! {
        <div {class} {role}>
            <p>{ notice.text }</p>
            { offer }
            { plain_button("Dismiss".into(), face("Dismiss", icons::CLOSE, ""), dismiss) }
        </div>
    }
}
