//! The quiet parts: the status line, the scale legend and messages.

use yew::prelude::*;

use super::icons::{self, icon};
use super::panels::jump::JumpProgress;
use super::signal::use_signal;
use super::state::{PageProps, Tone};
use crate::Engine;
use crate::number::with_commas;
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
    let scale = camera.bin_scale(page.pixel_ratio());
    html! {
        <div class="legend" role="note" aria-label="Scale">
            if scale > 1 {
                <p>{ format!("Dot = {0} × {0} cells", labels::count(scale)) }</p>
                <p>{ "sparse" }<i class="shades" />{ "dense" }</p>
            }
            <p>{ label }<i class="ruler" style={format!("width:{}", pixels(length))} /></p>
        </div>
    }
}

#[component]
pub fn Message(&PageProps { page }: &PageProps) -> Html {
    let notice = use_signal(&page.notice);
    let dismiss = Callback::from(move |_| page.notice.set(None));
    html! {
        <div class="messages" aria-live="polite">
            <JumpProgress {page} />
            if let Some(notice) = notice {
                <div class={classes!("bar", "message", (notice.tone == Tone::Error).then_some("error"))}
                    role={if notice.tone == Tone::Error { "alert" } else { "status" }}>
                    <p>{ notice.text }</p>
                    <button type="button" class="icon small" aria-label="Dismiss" onclick={dismiss}>{ icon(icons::CLOSE) }</button>
                </div>
            }
        </div>
    }
}
