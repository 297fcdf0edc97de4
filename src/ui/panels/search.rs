//! The soup search, and the note that one is running.

use yew::prelude::*;

use crate::page::{Action, Find, Form, Listing, Page, Panel, SearchRequest, Sort};
use crate::search::{Symmetry, Terms};
use crate::ui::hooks::{on_click, on_form, once, submit, use_page};
use crate::ui::widgets::{choice, entry, on_submit, scroll_to_unfolded, select, text_button, text_field};
use crate::view::labels::plural;

const INVITATION: &str = "A soup is a small patch of random cells. Most settle into blocks and blinkers, but now and \
    then one leaves something rare. This tries thousands a second, and nothing is uploaded.";
const NOT_SAVED: &str = "This search will not outlast a reload: the browser's storage is full or blocked.";
const SORTS: [(&str, Sort); 3] =
    [("All", Sort::All), ("Not still", Sort::Moving), ("Long-lived", Sort::LongLived)];

fn ask(request: SearchRequest) {
    submit(Form::Search(request));
}

fn on_request(request: SearchRequest) -> Callback<MouseEvent> {
    once(on_form(Form::Search(request)))
}

/// It is always there, so it also has the stored search read.
#[component]
pub fn SearchNote() -> Html {
    use_effect_with((), |()| ask(SearchRequest::Load));
    let soups = use_page(|page| {
        page.search()
            .filter(|search| search.is_running && page.panel() != Some(Panel::Search))
            .map(|search| search.soups)
    });
    let Some(soups) = soups else { return Html::default() };
    html! {
        <div class="bar message searching">
            <p>{ plural(soups.into(), "soup") }</p>
            { text_button("Show finds", "", on_click(Action::Show(Panel::Search))) }
            { text_button("Stop searching", "", on_request(SearchRequest::Stop)) }
        </div>
    }
}

#[component]
pub fn Search() -> Html {
    let caveat = use_page(Page::search_caveat);
    let is_unsaved = use_page(Page::is_search_unsaved);
    let names = use_page(|page| page.names().clone());
    let Some(listing) = use_page(|page| page.search().cloned()) else { return Html::default() };
    let Listing { terms, is_running, can_go_back, soups, summary, sort, left_out, .. } = &*listing;
    let finds = listing.finds(&names);
    let (label, request) = match terms {
        _ if *is_running => ("Stop searching", SearchRequest::Stop),
        Some(_) => ("Go on searching", SearchRequest::Start),
        None => ("Start searching", SearchRequest::Start),
    };
    let advice = match sort {
        _ if finds.is_empty() => "Nothing yet.",
        Sort::LongLived => "The soups that take longest to settle. Choose one to watch it.",
        _ => "Rarest first. Choose one to watch its soup make it.",
    };
    html! {
        <>
            <div class="tally">
                <p><b>{ plural((*soups).into(), "soup") }</b><small>{ summary }</small></p>
                { text_button(label, if *is_running { "" } else { "primary" }, on_request(request)) }
            </div>
            if terms.is_none() { <p>{ INVITATION }</p> }
            if let Some(caveat) = caveat { <p class="note">{ caveat }</p> }
            if is_unsaved { <p class="note" role="alert">{ NOT_SAVED }</p> }
            <Options present={terms.clone()} can_go_back={*can_go_back} />
            if terms.is_some() {
                { choice("Finds", advice, &SORTS, *sort, |sort| ask(SearchRequest::Show(sort))) }
                <Finds {finds} />
                if *left_out > 0 { <p class="note">{ format!("And {}.", plural(*left_out as u128, "commoner kind")) }</p> }
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FindsProps {
    finds: Vec<Find>,
}

fn key_of(Find { soup, apgcode, .. }: &Find) -> String {
    if apgcode.is_empty() { soup.to_string() } else { apgcode.clone() }
}

/// The rows keep their order under a pointer, so that a click hits what it was aimed at.
#[component]
fn Finds(FindsProps { finds }: &FindsProps) -> Html {
    let held = use_state(|| None::<Vec<Find>>);
    let hold = |finds: Option<Vec<Find>>| {
        let held = held.setter();
        Callback::from(move |_: PointerEvent| held.set(finds.clone()))
    };
    let (onpointerenter, onpointerleave) = (hold(Some(finds.clone())), hold(None));
    let keys: Vec<String> = finds.iter().map(key_of).collect();
    let row = |listed: &Find| {
        let key = key_of(listed);
        let find = keys.iter().position(|other| *other == key).map_or(listed, |place| &finds[place]);
        let Find { picture, apgcode, .. } = find;
        let watch = on_request(find.request_to_watch());
        html! { <div {key} title={apgcode.clone()}>{ entry(picture, &find.title(), find.words(), watch, Html::default()) }</div> }
    };
    let rows: Html = held.as_ref().unwrap_or(finds).iter().map(row).collect();
    html! { <div class="list finds" {onpointerenter} {onpointerleave}>{ rows }</div> }
}

#[derive(PartialEq, Properties)]
struct OptionsProps {
    present: Option<Terms>,
    can_go_back: bool,
}

#[component]
fn Options(OptionsProps { present, can_go_back }: &OptionsProps) -> Html {
    let board_rule = use_page(Page::rule_to_search);
    let rule = use_state(|| board_rule.clone());
    let set_rule = rule.setter();
    use_effect_with(board_rule, move |board_rule| set_rule.set(board_rule.clone()));
    let symmetry = use_state(Symmetry::default);
    let seed = use_state(String::new);
    let terms = Terms { rule: (*rule).clone(), symmetry: symmetry.to_string(), seed: (*seed).clone() };
    let symmetries = Symmetry::all().map(|each| format!("{} ({each})", each.description())).collect();
    let chosen = Symmetry::all().position(|each| each == *symmetry).unwrap_or(0);
    let choose = Callback::from(move |index| symmetry.set(Symmetry::all().nth(index).unwrap_or_default()));
    // Without a seed, each half of a double click would start a search, and push out the one before them.
    let onclick = seed.is_empty().then(|| once(Callback::noop()));
    html! {
        <details class="search-options" ontoggle={scroll_to_unfolded}>
            <summary>{ "Other soups and rules" }</summary>
            <form onsubmit={on_submit(move || ask(SearchRequest::Begin(terms.clone())))}>
                if let Some(Terms { rule, symmetry, seed }) = present {
                    <p class="note">{ format!("This search: rule {rule}, symmetry {symmetry}, seed {seed}.") }</p>
                }
                { select("Symmetry", symmetries, chosen, choose) }
                <div class="row">{ text_field("Rule to search", &rule) }{ text_field("Seed, if any", &seed) }</div>
                <p class="note">{ "Symmetric soups make large oscillators far more often." }</p>
                <button type="submit" class="text primary" {onclick}>{ "Start a new search" }</button>
                if *can_go_back { { text_button("Back to the search before", "", on_request(SearchRequest::GoBack)) } }
                if present.is_some() { { text_button("Export CSV", "", on_request(SearchRequest::Export)) } }
            </form>
        </details>
    }
}
