//! The objects on the board, counted.

use yew::prelude::*;

use crate::number::with_commas;
use crate::protocol::{Answer, Command, Finding, Question};
use crate::ui::state::PageProps;
use crate::ui::widgets::{entry, text_button};
use crate::view::keys::{Action, Panel};
use crate::view::labels::plural;
use crate::web::files;

/// The CSV has them all.
const MOST_ROWS: usize = 200;

#[component]
pub fn CensusList(&PageProps { page }: &PageProps) -> Html {
    let (census, round) = (use_state(|| None::<(u64, Vec<Finding>)>), use_state(|| 0u32));
    let (setter, visits) = (census.setter(), use_mut_ref(|| 0usize));
    use_effect_with(*round, move |_| {
        setter.set(None);
        page.attempt(async move {
            page.client().ask(Command::Pause).await?;
            let generation = page.status.get().generation;
            let reply = page
                .client()
                .ask(Command::Inquire(Question::Census))
                .await
                .inspect_err(|_| page.close_panel())?;
            if let Answer::Findings(findings) = reply.answer {
                setter.set(Some((generation, findings)));
            }
            Ok(())
        });
        move || {
            drop(page.client().ask(Command::CancelCensus));
            page.explanations.highlights.take();
            page.repaint();
        }
    });
    let Some((generation, findings)) = &*census else {
        return html! { <><progress aria-label="Counting" />{ text_button("Cancel", "", page.on(Action::Show(Panel::Census))) }</> };
    };

    let row = |finding: &Finding| {
        let (places, visits) = (finding.places.clone(), visits.clone());
        let visit = Callback::from(move |_| {
            let is_same_row = page.explanations.highlights.replace(places.clone()) == places;
            let next = if is_same_row { (*visits.borrow() + 1) % places.len() } else { 0 };
            visits.replace(next);
            page.move_camera(|camera| camera.fly_to(places[next]));
        });
        let (title, kind) = finding.text.split_once(": ").unwrap_or((&finding.text, ""));
        let words = format!("{kind}\n{}", finding.apgcode).trim().into();
        entry(
            &finding.picture,
            title,
            words,
            visit,
            html! { <b class="count">{ with_commas(finding.count) }</b> },
        )
    };
    // No field has a comma or a quote in it, and none comes from the user.
    let csv = findings.iter().fold("apgcode,name,count\n".to_owned(), |csv, row| {
        csv + &format!("{},{},{}\n", row.apgcode, row.name, row.count)
    });
    let total: u64 = findings.iter().map(|finding| finding.count).sum();
    let (again, next_round) = (round.setter(), *round + 1);
    html! {
        <>
            <p class="note">{ format!("{} at generation {}. Choose a row to visit each in turn.", plural(total.into(), "object"), with_commas(generation)) }</p>
            <div class="row">
                { text_button("Count again", "", Callback::from(move |_| again.set(next_round))) }
                { text_button("Export CSV", "", Callback::from(move |_| files::download("census.csv", &csv.as_bytes().into()))) }
            </div>
            <div class="list">{ findings.iter().take(MOST_ROWS).map(row).collect::<Html>() }</div>
        </>
    }
}
