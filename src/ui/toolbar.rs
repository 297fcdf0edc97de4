//! The floating toolbar.

use yew::prelude::*;

use super::framerate::Framerate;
use super::hooks::{on, use_page};
use super::icons::{self, icon};
use super::timeline::Timeline;
use super::widgets::{button_if, face, icon_button};
use crate::page::{Action, Page};

#[component]
pub fn Toolbar() -> Html {
    let playing = use_page(Page::is_playing);
    let grid_lines = use_page(Page::settings).grid_lines;
    let can_rewind = use_page(|page| page.status().timeline.now > page.status().timeline.first);
    let play =
        if playing { face("Pause", icons::PAUSE, "Space") } else { face("Play", icons::PLAY, "Space") };
    html! {
        <div class="bar toolbar" role="group" aria-label="Controls">
            <Timeline />
            <div class="group">
                { button_if(Action::Reset, face("Reset", icons::RESET, "R"), can_rewind) }
                { button_if(Action::StepBack, face("Step back", icons::STEP_BACK, "B"), can_rewind) }
                { icon_button(Action::PlayOrPause, play, "play") }
                { icon_button(Action::Step, face("Step", icons::STEP, "N"), "") }
            </div>
            <Framerate />
            <div class="group">
                { icon_button(Action::Fit, face("Fit", icons::FIT, "F"), "") }
                <label class="icon toggle" title="Grid lines (G)">
                    <input type="checkbox" aria-label="Grid lines" checked={grid_lines} onchange={on(Action::ToggleGrid)} />
                    { icon(icons::GRID) }
                </label>
                { icon_button(Action::Clear, face("Clear", icons::CLEAR, ""), "") }
            </div>
        </div>
    }
}
