//! The slider over every generation since the last edit.

use yew::prelude::*;

use super::hooks::{act, use_page};
use super::widgets::on_value;
use crate::number::with_commas;
use crate::page::Action;
use crate::protocol;

#[component]
pub fn Timeline() -> Html {
    let protocol::Timeline { first, now, last, .. } = use_page(|page| page.status().timeline);
    if first == last {
        return Html::default();
    }
    // A slider's values are floating-point, so very late generations are counted from the first, in strides.
    let (base, shift) =
        if last < 1 << 48 { (0, 0) } else { (first, (last - first).ilog2().saturating_sub(47)) };
    let [min, value, max] = [first, now, last].map(|generation| (generation - base) >> shift);
    let scrub = on_value(move |value| {
        if let Ok(value) = value.parse::<u64>() {
            act(Action::GoTo(if value >= max { last } else { base + (value << shift) }));
        }
    });
    html! {
        <div class="timeline">
            <input type="range" aria-label="Timeline" aria-valuetext={format!("generation {}", with_commas(now))}
                min={min.to_string()} max={max.to_string()} value={value.to_string()} oninput={scrub} />
            <span aria-hidden="true">{ with_commas(last) }</span>
        </div>
    }
}
