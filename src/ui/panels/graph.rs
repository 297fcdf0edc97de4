//! The population along the timeline.

use web_sys::Element;
use yew::prelude::*;

use crate::number::with_commas;
use crate::page::{Action, Form};
use crate::protocol::{Sample, Timeline};
use crate::ui::hooks::{act, on_form, once, use_page};
use crate::ui::widgets::{choice, text_button};
use crate::view::labels::{brief, sentence};

/// The side of the drawing, in its own units.
const SIDE: f64 = 1000.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub is_log: UseStateHandle<bool>,
}

#[component]
pub fn PopulationGraph(Props { is_log }: &Props) -> Html {
    let graph = use_page(|page| page.graph().cloned()).unwrap_or_default();
    let Timeline { first, now, last, .. } = use_page(|page| page.status().timeline);
    let node = use_node_ref();

    let highest = graph.samples.iter().map(|sample| sample.most).max().unwrap_or(0).max(1);
    let level = |population: u128| if **is_log { (population as f64).ln_1p() } else { population as f64 };
    let halfway = if **is_log { (level(highest) / 2.0).exp_m1().round() as u128 } else { highest / 2 };
    let x = |generation: u64| {
        (generation.clamp(first, last) - first) as f64 / (last - first).max(1) as f64 * SIDE
    };
    let y = |population: u128| SIDE - level(population) / level(highest) * SIDE;
    // A sample may stand for many generations, so the line goes through its extremes too.
    let points_of = |sample: &Sample| {
        let mut populations = vec![sample.population];
        if sample.least != sample.most {
            populations.extend([sample.least, sample.most]);
        }
        populations
            .into_iter()
            .map(|population| format!("{:.0},{:.0} ", x(sample.generation), y(population)))
            .collect::<String>()
    };
    let points: String = graph.samples.iter().map(points_of).collect();

    let chart = node.clone();
    let seek = move |event: MouseEvent| {
        if let Some(frame) = chart.cast::<Element>().map(|chart| chart.get_bounding_client_rect()) {
            let share = (f64::from(event.client_x()) - frame.left()) / frame.width();
            act(Action::GoTo(first + ((share * (last - first) as f64).round() as u64).min(last - first)));
        }
    };
    let across = if graph.is_behind { "generation, still counting…" } else { "generation" };
    let set_is_log = is_log.setter();
    html! {
        <>
            <div class="graph">
                <div class="axis"><span>{ brief(highest) }</span><span>{ brief(halfway) }</span><span>{ "0" }</span></div>
                <svg ref={node} viewBox="0 0 1000 1000" preserveAspectRatio="none" role="img" aria-label="Population by generation" onclick={seek}>
                    <path class="guide" d="M0 0H1000M0 500H1000M0 1000H1000" />
                    <path class="now" d={format!("M{:.0} 0V1000", x(now))} />
                    <polyline {points} />
                </svg>
                <div class="axis across"><span>{ brief(first.into()) }</span><span>{ across }</span><span>{ brief(last.into()) }</span></div>
            </div>
            if let Some(obstacle) = &graph.obstacle {
                <p class="note wrong">
                    { format!("The graph stops at generation {}. {}.", with_commas(graph.samples.last().map_or(first, |sample| sample.generation)), sentence(&obstacle.to_string())) }
                </p>
            }
            { choice("Axis", "Click the graph to go to that generation.", &[("Linear", false), ("Log", true)], **is_log, move |is_log| set_is_log.set(is_log)) }
            if graph.stride > 1 {
                <p class="note">{ format!("It has a sample every {} generations.", with_commas(graph.stride)) }</p>
            }
            { text_button("Export CSV", "", once(on_form(Form::ExportGraph))) }
        </>
    }
}
