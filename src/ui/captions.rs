//! What the lens says of a cell, and the name of what is pointed at or selected.

use yew::prelude::*;

use super::hooks::use_page;
use super::readouts::ForecastCaption;
use super::widgets::picture;
use crate::page::{Mode, Page};
use crate::protocol::Finding;

const INVITATION: &str = "Point at a cell, or tap one, to see what becomes of it and why.";

#[component]
pub fn Captions() -> Html {
    let finding = use_page(|page| page.finding().cloned());
    let names = use_page(|page| page.names().clone());
    // A mouse cannot get to a link without leaving what it points at.
    let class = use_page(|page| page.selection().is_none().then_some("pointed"));
    let is_waiting = use_page(Page::is_identifying) && finding.is_none();
    let lens = use_page(|page| {
        (page.mode() == Mode::Inspecting).then(|| page.lens_sentence().unwrap_or_else(|| INVITATION.into()))
    });
    let found = |finding: Finding| {
        let (title, kind) = finding.heading();
        html! {
            <div class={classes!("bar", "caption", class)}>
                { (finding.picture.width > 0).then(|| picture(&finding.picture)) }
                <p>
                    <b>{ if kind.is_empty() { title } else { format!("{title}: {kind}") } }</b>
                    { line(&finding.apgcode) }
                    { facts(&finding) }
                </p>
            </div>
        }
    };
    html! {
        <div class="captions" aria-live="polite">
            <ForecastCaption />
            { lens.map(|sentence| html! { <div class="bar caption"><p>{ sentence }</p></div> }) }
            { is_waiting.then(|| html! { <div class="bar caption waiting"><p>{ "Identifying…" }</p></div> }) }
            { finding.map(|finding| found(names.complete(&finding))) }
        </div>
    }
}

fn line(text: &String) -> Html {
    html! { <small>{ text }</small> }
}

/// Its details, and the links to read more.
pub fn facts(finding: &Finding) -> Html {
    let link = |(site, address): (&str, &Option<String>)| {
        address.clone().map(|href| html! { <a {href} target="_blank" rel="noreferrer">{ site }</a> })
    };
    let links = [("LifeWiki", &finding.lifewiki), ("Catagolue", &finding.catagolue)];
    html! {
        <span class="facts">
            { finding.details.iter().map(line).collect::<Html>() }
            <small class="links">{ links.into_iter().filter_map(link).collect::<Html>() }</small>
        </span>
    }
}
