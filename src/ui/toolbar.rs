//! The floating toolbar.

use yew::prelude::*;

use super::framerate::Framerate;
use super::icons::{self, icon};
use super::signal::use_signal;
use super::state::PageProps;
use super::timeline::Timeline;
use super::widgets::{button_if, face, icon_button};
use crate::view::keys::Action;

#[component]
pub fn Toolbar(&PageProps { page }: &PageProps) -> Html {
    let playing = use_signal(&page.playing);
    let grid_lines = use_signal(&page.settings).grid_lines;
    let can_rewind = use_signal(&page.editing).can_rewind;
    let play =
        if playing { face("Pause", icons::PAUSE, "Space") } else { face("Play", icons::PLAY, "Space") };
    html! {
        <div class="bar toolbar" role="group" aria-label="Controls">
            <Timeline {page} />
            <div class="group">
                { button_if(page, Action::Reset, face("Reset", icons::RESET, "R"), can_rewind) }
                { button_if(page, Action::StepBack, face("Step back", icons::STEP_BACK, "B"), can_rewind) }
                { icon_button(page, Action::PlayOrPause, play, "play") }
                { icon_button(page, Action::Step, face("Step", icons::STEP, "N"), "") }
            </div>
            <Framerate {page} />
            <div class="group">
                { icon_button(page, Action::Fit, face("Fit", icons::FIT, "F"), "") }
                <label class="icon toggle" title="Grid lines (G)">
                    <input type="checkbox" aria-label="Grid lines" checked={grid_lines} onchange={page.on(Action::ToggleGrid)} />
                    { icon(icons::GRID) }
                </label>
                { icon_button(page, Action::Clear, face("Clear", icons::CLEAR, ""), "") }
            </div>
        </div>
    }
}
