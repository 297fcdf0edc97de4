//! The layout on someone else's page: the board, and one strip of controls.

use gloo::utils::document;
use web_sys::{Element, HtmlCanvasElement};
use yew::prelude::*;

use super::hooks::use_page;
use super::icons;
use super::measuring::{self, SizeWatch};
use super::story::{Labels, Story};
use super::viewport::Viewport;
use super::widgets::{face, icon_button};
use crate::number::with_commas;
use crate::page::{self, Action, Page, Tone};
use crate::web::{listen, shell, sight};

#[component]
pub fn Embed() -> Html {
    let canvas = use_node_ref();
    let stage = use_node_ref();
    let link = use_page(|page| page.site_link().map(String::from));
    use_effect_with((canvas.clone(), stage.clone()), |(canvas, stage)| {
        if let Some(canvas) = canvas.cast::<HtmlCanvasElement>() {
            borrow_input_while_used(&canvas);
            shell::attach(canvas.clone(), None);
            sight::follow(move |is_in_sight| {
                if is_in_sight {
                    measuring::measure();
                } else {
                    _ = canvas.blur();
                    // Its pixels are megabytes. Measuring has it drawn afresh.
                    canvas.set_width(0);
                }
                shell::dispatch(page::Event::InSight(is_in_sight));
            });
        }
        measuring::follow_display();
        let watch = stage.cast::<Element>().as_ref().map(SizeWatch::new);
        move || drop(watch)
    });
    html! {
        <div class="embed">
            <Viewport {canvas} />
            <Labels />
            <div class="stage" ref={stage}><Story /><Trouble /></div>
            <div class="controls" role="group" aria-label="Controls">
                <PlayButton />
                { icon_button(Action::Step, face("Step", icons::STEP, ""), "") }
                { icon_button(Action::Reset, face("Reset", icons::RESET, ""), "") }
                <Generation />
                <a href={link} target="_blank" rel="noopener">{ "Open in Lifeboard" }</a>
            </div>
        </div>
    }
}

#[component]
fn PlayButton() -> Html {
    let look = if use_page(Page::is_playing) {
        face("Pause", icons::PAUSE, "")
    } else {
        face("Play", icons::PLAY, "")
    };
    icon_button(Action::PlayOrPause, look, "play")
}

#[component]
fn Generation() -> Html {
    let generation = use_page(|page| page.status().generation);
    html! { <p class="generation"><span>{ "Generation " }</span>{ with_commas(generation) }</p> }
}

/// Hints and greetings are about controls that are not here.
#[component]
fn Trouble() -> Html {
    let notice = use_page(|page| {
        page.notice().filter(|notice| matches!(notice.tone, Tone::Error | Tone::News)).cloned()
    });
    let Some(notice) = notice else { return Html::default() };
    html! { <p class="bar trouble" role={if notice.tone == Tone::Error { "alert" } else { "status" }}>{ notice.text }</p> }
}

/// The wheel, fingers and keys are the host page's, except while the board has the focus.
pub fn is_input_the_hosts() -> bool {
    shell::read(Page::is_embedded) && !matches!(document().query_selector("canvas:focus"), Ok(Some(_)))
}

fn borrow_input_while_used(canvas: &HtmlCanvasElement) {
    // Safari on a touch screen does not focus what is tapped.
    listen(canvas, "click", |event: &Event| _ = event.target_unchecked_into::<HtmlCanvasElement>().focus());
    let give_back = |event: &Event| _ = event.target_unchecked_into::<HtmlCanvasElement>().blur();
    listen(canvas, "pointerleave", move |event: &PointerEvent| {
        // A finger leaves whenever it lifts.
        if event.pointer_type() != "touch" {
            give_back(event);
        }
    });
    listen(canvas, "keydown", move |event: &KeyboardEvent| {
        if event.key() == "Escape" {
            give_back(event);
        }
    });
}
