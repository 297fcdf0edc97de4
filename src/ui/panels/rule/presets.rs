//! The named rules, to watch at work or to put on the present board.

use yew::prelude::*;

use crate::library::presets;
use crate::page::Form;
use crate::page::rule_editor::Change;
use crate::protocol::Picture;
use crate::ui::hooks::{on_form, use_page};
use crate::ui::widgets::picture;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The rule, without its grid or history.
    pub current: String,
    pub change: Callback<Change>,
}

#[component]
pub fn Presets(Props { current, change }: &Props) -> Html {
    let pictures = use_page(|page| page.preset_pictures().clone());
    let (mut last_heading, blank) = ("", Picture::default());
    let rows = presets().enumerate().map(|(index, (heading, preset))| {
        let is_first = std::mem::replace(&mut last_heading, heading) != heading;
        html! {
            <>
                if is_first {
                    <h3>{ heading }</h3>
                }
                <div class="entry">
                    <button type="button" class="item" title={preset.rule} aria-pressed={(preset.rule == current).to_string()}
                        onclick={on_form(Form::OpenPreset(index))}>
                        { picture(pictures.get(index).unwrap_or(&blank)) }
                        <span><b>{ preset.name }</b><small>{ preset.about }</small></span>
                    </button>
                    <button type="button" class="text" aria-label={format!("Rule only: {}", preset.name)}
                        title="Keep the cells that are on the board" onclick={change.reform(|_| Change::Law(preset.rule))}>
                        { "Rule only" }
                    </button>
                </div>
            </>
        }
    });
    html! { <div class="list">{ rows.collect::<Html>() }</div> }
}
