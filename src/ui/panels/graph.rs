//! The population along the timeline.

use std::fmt::Write;

use web_sys::Element;
use yew::prelude::*;

use crate::number::with_commas;
use crate::protocol::Command;
use crate::ui::signal::use_signal;
use crate::ui::state::PageProps;
use crate::ui::widgets::{choice, text_button};
use crate::web::files;

/// The side of the drawing, in its own units.
const SIDE: f64 = 1000.0;

#[component]
pub fn PopulationGraph(&PageProps { page }: &PageProps) -> Html {
    let (graph, is_log, [first, now, last]) =
        (use_signal(&page.graph), use_signal(&page.graph_is_log), use_signal(&page.status).timeline);
    use_effect_with((), move |()| {
        drop(page.client().ask(Command::ShowGraph(true)));
        move || drop(page.client().ask(Command::ShowGraph(false)))
    });
    let node = use_node_ref();
    let highest = graph.populations.iter().copied().max().unwrap_or(0).max(1);
    let level =
        |population: u128| if is_log { js_sys::Math::log1p(population as f64) } else { population as f64 };
    let x = |generation: u64| {
        (generation.saturating_sub(first) as f64 / (last - first).max(1) as f64 * SIDE) as u32
    };
    let points = graph.samples().fold(String::new(), |mut points, (generation, population)| {
        _ = write!(
            points,
            "{},{} ",
            x(generation),
            (SIDE - level(population) / level(highest) * SIDE) as u32
        );
        points
    });
    let halfway =
        if is_log { js_sys::Math::expm1(level(highest) / 2.0).round() as u128 } else { highest / 2 };

    let chart = node.clone();
    let seek = move |event: MouseEvent| {
        if let Some(frame) = chart.cast::<Element>().map(|chart| chart.get_bounding_client_rect()) {
            let share = (f64::from(event.client_x()) - frame.left()) / frame.width();
            page.command(Command::GoTo(
                first + ((share * (last - first) as f64).round() as u64).min(last - first),
            ));
        }
    };
    let export = Callback::from(move |_| {
        let line = |csv: String, (generation, population)| csv + &format!("{generation},{population}\n");
        files::download(
            "population.csv",
            &page.graph.get().samples().fold("generation,population\n".into(), line).as_bytes().into(),
        );
    });
    html! {
        <>
            <div class="graph">
                <div class="axis"><span>{ with_commas(highest) }</span><span>{ with_commas(halfway) }</span><span>{ "0" }</span></div>
                <svg ref={node} viewBox="0 0 1000 1000" preserveAspectRatio="none" role="img" aria-label="Population by generation" onclick={seek}>
                    <path class="guide" d="M0 0H1000M0 500H1000M0 1000H1000" />
                    <path class="now" d={format!("M{} 0V1000", x(now))} />
                    <polyline {points} />
                </svg>
                <div class="axis across"><span>{ with_commas(first) }</span><span>{ "generation" }</span><span>{ with_commas(last) }</span></div>
            </div>
            { choice("Axis", "Click the graph to go to that generation.", &[("Linear", false), ("Log", true)], is_log, move |is_log| page.graph_is_log.set(is_log)) }
            { text_button("Export CSV", "", export) }
        </>
    }
}
