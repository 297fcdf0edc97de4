//! Makes an animation or a picture of the board.

use yew::prelude::*;

use crate::page::{self, FilmSubject, FilmWish, Form, Notice, Tone};
use crate::parse_count;
use crate::protocol::Medium;
use crate::ui::hooks::{submit, use_page};
use crate::ui::widgets::{choice, on_submit, on_value, scroll_to_unfolded};
use crate::web::{canvas, shell, video};

const MEDIA: [(&str, Medium); 4] =
    [("GIF", Medium::Gif), ("Video", Medium::Video), ("PNG", Medium::Png), ("SVG", Medium::Svg)];
const SUBJECTS: [(&str, FilmSubject); 3] = [
    ("The view", FilmSubject::View),
    ("The selection", FilmSubject::Selection),
    ("Everything", FilmSubject::Whole),
];

#[component]
pub fn Animate() -> Html {
    let has_selection = use_page(|page| page.selection().is_some());
    let is_busy = use_page(|page| page.film_headway().is_some());
    let has_video = use_can_encode_video();
    let medium = use_state(Medium::default);
    let chosen = use_state(|| FilmSubject::Selection);
    let generations = use_state(String::new);
    let every = use_state(String::new);
    let fps = use_state(String::new);
    let zoom = use_state(String::new);

    let subject =
        if *chosen == FilmSubject::Selection && !has_selection { FilmSubject::View } else { *chosen };
    let is_still = medium.is_still();
    let wish = (|| -> Result<FilmWish, String> {
        let still = FilmWish {
            medium: *medium,
            subject,
            zoom: number("pixels a cell", &zoom)?,
            ..FilmWish::default()
        };
        if is_still {
            return Ok(still);
        }
        Ok(FilmWish {
            generations: count("length", &generations)?,
            every: count("generations between frames", &every)?,
            fps: number("frames a second", &fps)?,
            ..still
        })
    })();
    let save = move || match wish.clone() {
        Ok(wish) => submit(Form::Film(FilmWish { prefers_dark: canvas::prefers_dark(), ..wish })),
        Err(text) => shell::dispatch(page::Event::Say(Notice { tone: Tone::Error, text })),
    };

    let media: Vec<_> =
        MEDIA.into_iter().filter(|&(_, medium)| medium != Medium::Video || has_video).collect();
    let subjects: Vec<_> = SUBJECTS
        .into_iter()
        .filter(|&(_, subject)| subject != FilmSubject::Selection || has_selection)
        .collect();
    let (purpose, button) = match *medium {
        Medium::Gif => {
            ("Plays anywhere. An oscillator, a spaceship or a gun loops by itself. No labels.", "Save GIF")
        }
        Medium::Video => ("An MP4 file, for sites that take video. No labels.", "Save video"),
        Medium::Png => ("A still of this generation. No labels.", "Save PNG"),
        Medium::Svg => ("A still that is sharp at any size, with the labels.", "Save SVG"),
    };
    let (set_medium, set_subject) = (medium.setter(), chosen.setter());
    html! {
        <form class="animate" onsubmit={on_submit(save)}>
            <div key={u8::from(has_video)}>
                { choice("Format", purpose, &media, *medium, move |medium| set_medium.set(medium)) }
            </div>
            <div key={2 + u8::from(has_selection)}>
                { choice("Show", "", &subjects, subject, move |subject| set_subject.set(subject)) }
            </div>
            <details key="details" ontoggle={scroll_to_unfolded}>
                <summary>{ if is_still { "Size" } else { "Length, speed and size" } }</summary>
                <div class="numbers">
                    { optional_field("Pixels a cell", &zoom) }
                    if !is_still {
                        { optional_field("Length in generations", &generations) }
                        { optional_field("Frames a second", &fps) }
                        { optional_field("Generations a frame", &every) }
                    }
                </div>
            </details>
            <button key="save" type="submit" class="text primary" aria-disabled={is_busy.then_some("true")}>{ button }</button>
        </form>
    }
}

#[hook]
fn use_can_encode_video() -> bool {
    let answer = use_state(|| false);
    let setter = answer.setter();
    use_effect_with((), |()| {
        wasm_bindgen_futures::spawn_local(async move { setter.set(video::can_be_encoded().await) })
    });
    *answer
}

fn optional_field(label: &'static str, state: &UseStateHandle<String>) -> Html {
    let setter = state.setter();
    html! {
        <label class="field">
            <span>{ label }</span>
            <input type="text" inputmode="decimal" placeholder="automatic" autocomplete="off" value={(**state).clone()}
                oninput={on_value(move |value| setter.set(value))} />
        </label>
    }
}

fn count(name: &str, text: &str) -> Result<Option<u64>, String> {
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    text.map(parse_count).transpose().map_err(|error| format!("{name}: {error}"))
}

fn number(name: &str, text: &str) -> Result<Option<f64>, String> {
    // Some keyboards have a decimal comma and no point.
    let text = Some(text.trim().replace(',', ".")).filter(|text| !text.is_empty());
    text.map(|text| text.parse()).transpose().map_err(|_| format!("{name}: write a number, like 8 or 0.5"))
}
