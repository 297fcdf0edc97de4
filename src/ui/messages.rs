//! Notices, the storage warning and the progress of a jump.

use yew::prelude::*;

use super::hooks::{on, on_form, use_page};
use super::icons;
use super::widgets::{face, plain_button, text_button};
use crate::number::with_commas;
use crate::page::{self, Action, BoardsRequest, Form, Notice, Offer, Page, Tone};
use crate::web::shell;

/// A damaged file can have anything for the name of its rule.
const LONGEST_RULE_NAME: usize = 100;

#[component]
pub fn Messages() -> Html {
    let notice = use_page(|page| page.notice().cloned());
    let offers = use_page(|page| page.offers().to_vec());
    let has_storage_warning = use_page(Page::has_storage_warning);
    let warning = || {
        let text = "Your work is not being saved: the browser's storage is full or blocked.".into();
        let download = text_button("Download", "", on(Action::Save));
        message(Notice { text, tone: Tone::Error }, download, on_form(Form::DismissStorageWarning))
    };
    html! {
        <div class="messages" aria-live="polite">
            { has_storage_warning.then(warning) }
            { notice.map(|notice| message(notice, offers.into_iter().map(offered).collect(), on(Action::DismissNotice))) }
            <JumpProgress />
            <FilmProgress />
        </div>
    }
}

fn offered(offer: Offer) -> Html {
    match offer {
        Offer::Use(name) => text_button("Use it here", "", on_form(Form::UseRuleFile(name))),
        Offer::Restore(name) => text_button("Bring it back", "", on_form(Form::RestoreRuleFiles(vec![name]))),
        Offer::Revert(names) => text_button("Keep the earlier", "", on_form(Form::RestoreRuleFiles(names))),
        Offer::SaveAs(name) => {
            let save =
                move |_| shell::dispatch(page::Event::Boards(BoardsRequest::Save { name: name.clone() }));
            text_button("Save it there", "", save.into())
        }
        Offer::Supply(name) => {
            let name: String = name.chars().take(LONGEST_RULE_NAME).collect();
            let address = format!("https://conwaylife.com/wiki/Rule:{}", js_sys::encode_uri_component(&name));
            html! {
                <div class="remedy">
                    <p>
                        { "Drop " }<b>{ name }{ ".rule" }</b>{ " here or paste its text, and the pattern will open. " }
                        { "Most rules are in Golly's Rules folder or " }
                        <a href={address} target="_blank" rel="noreferrer">{ "on LifeWiki" }</a>{ "." }
                    </p>
                    { text_button("Choose the file", "primary", on(Action::Open)) }
                    { text_button("Paste", "", on(Action::Paste)) }
                </div>
            }
        }
    }
}

fn message(notice: Notice, offer: Html, dismiss: Callback<MouseEvent>) -> Html {
    let is_error = notice.tone == Tone::Error;
    html! {
        <div class={classes!("bar", "message", is_error.then_some("error"))} role={if is_error { "alert" } else { "status" }}>
            <p>{ notice.text }</p>
            { offer }
            { plain_button("Dismiss".into(), face("Dismiss", icons::CLOSE, ""), dismiss) }
        </div>
    }
}

#[component]
fn JumpProgress() -> Html {
    let jump = use_page(|page| page.status().jump.map(|jump| (jump.target, (jump.progress * 100.0) as u8)));
    let Some((target, percent)) = jump else { return Html::default() };
    html! {
        <div class="bar message jump">
            <p>
                { format!("Going to generation {}", with_commas(target)) }
                <progress aria-label="Progress" max="100" value={percent.to_string()} />
            </p>
            { text_button("Cancel", "", on(Action::Stop)) }
        </div>
    }
}

#[component]
fn FilmProgress() -> Html {
    let Some(headway) = use_page(Page::film_headway) else { return Html::default() };
    html! {
        <div class="bar message jump filming">
            <p>
                { headway.stage.to_string() }{ "…" }
                <progress aria-label="Progress of the export" value={headway.share.to_string()} />
            </p>
            { text_button("Cancel", "", on_form(Form::CancelFilm)) }
        </div>
    }
}
