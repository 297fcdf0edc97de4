//! The objects on the board, counted.

use yew::prelude::*;

use crate::number::with_commas;
use crate::page::{Action, Form, Page, Shown};
use crate::protocol::Finding;
use crate::ui::captions::facts;
use crate::ui::hooks::{on, on_form, once, use_page};
use crate::ui::widgets::{entry, text_button};
use crate::view::labels::{plural, sentence};

/// The CSV has them all.
const MOST_ROWS: usize = 200;

#[component]
pub fn CensusList() -> Html {
    let census = use_page(Page::census);
    let names = use_page(|page| page.names().clone());
    let visited = use_page(Page::visited_census_row);
    let current_generation =
        use_page(|page| matches!(page.census(), Shown::Current(_)).then(|| page.status().generation));
    let count_again = text_button("Count again", "", on_form(Form::CountAgain));
    let identify = text_button("Identify as a whole", "", on_form(Form::IdentifyBoard));
    let (findings, generation, advice) = match census {
        Shown::Working => {
            return html! { <><progress aria-label="Counting" />{ text_button("Cancel", "", on(Action::ClosePanel)) }</> };
        }
        Shown::Failed(why) => {
            return html! { <><p class="wrong" role="alert">{ sentence(&why) }</p><div class="row">{ count_again }{ identify }</div></> };
        }
        Shown::Current(findings) => {
            (findings, current_generation.unwrap_or_default(), "Choose a row to visit each in turn.")
        }
        Shown::Outdated { generation, value } => (value, generation, "The board has changed since."),
    };
    let total: u64 = findings.iter().map(|finding| finding.count).sum();
    let summary =
        format!("{} at generation {}. {advice}", plural(total.into(), "object"), with_commas(generation));
    let rows = findings.iter().take(MOST_ROWS).enumerate();
    let rows = rows.map(|(index, finding)| row(index, &names.complete(finding), visited == Some(index)));
    html! {
        <>
            <p class="note">{ summary }</p>
            <div class="row">
                { count_again }
                { text_button("Export CSV", "", once(on_form(Form::ExportCensus))) }
            </div>
            <div class="row">{ identify }</div>
            <div class={classes!("list", current_generation.is_none().then_some("outdated"))}>
                { rows.collect::<Html>() }
            </div>
        </>
    }
}

fn row(index: usize, finding: &Finding, is_visited: bool) -> Html {
    let (title, kind) = finding.heading();
    let words = format!("{kind}\n{}", finding.apgcode).trim().into();
    let count = html! { <b class="count">{ with_commas(finding.count) }</b> };
    html! {
        <>
            { entry(&finding.picture, &title, words, on_form(Form::VisitCensusRow(index)), count) }
            { is_visited.then(|| facts(finding)) }
        </>
    }
}
