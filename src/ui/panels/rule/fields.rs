//! Fields that always come back to what the rule says.

use std::ops::RangeInclusive;

use yew::prelude::*;

use crate::ui::icons::{self, icon};
use crate::ui::widgets::on_value;

/// A whole number. What is typed counts once it is finished, so that the 1 of 150 does not crop a grid.
pub fn stepper(
    label: &'static str,
    value: u32,
    limits: RangeInclusive<u32>,
    step: u32,
    set: Callback<u32>,
) -> Html {
    let (least, most) = limits.into_inner();
    let button = |verb, path, to: u32| {
        let is_possible = (least..=most).contains(&to) && to != value;
        let onclick = if is_possible { set.reform(move |_| to) } else { Callback::noop() };
        html! {
            <button type="button" class="icon" aria-label={format!("{verb} {label}")} aria-disabled={(!is_possible).then_some("true")} {onclick}>
                { icon(path) }
            </button>
        }
    };
    let typed = set.clone();
    let onchange =
        on_value(move |text| typed.emit(text.parse::<f64>().map_or(value, |number| number as u32)));
    html! {
        <div class="number">
            { button("Decrease", icons::MINUS, value.saturating_sub(step)) }
            <input type="number" inputmode="numeric" aria-label={label} value={value.to_string()}
                min={least.to_string()} max={most.to_string()} {onchange} />
            { button("Increase", icons::PLUS, value + step) }
        </div>
    }
}
