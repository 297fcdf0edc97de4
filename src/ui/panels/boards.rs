//! Named boards and autosaves: save, open, rename, export, delete.

use js_sys::Date;
use yew::prelude::*;

use crate::number::with_commas;
use crate::page::{self, Action, BoardsRequest, Entry, Page};
use crate::ui::hooks::{on, once, use_page};
use crate::ui::icons;
use crate::ui::widgets::{entry, face, on_submit, plain_button, text_button, text_field};
use crate::view::labels::plural;
use crate::web::{object, shell};

fn ask(request: BoardsRequest) {
    shell::dispatch(page::Event::Boards(request));
}

fn on_request(request: BoardsRequest) -> Callback<MouseEvent> {
    once(Callback::from(move |_| ask(request.clone())))
}

#[component]
pub fn Boards() -> Html {
    let (boards, is_current) = use_page(Page::boards).unwrap_or_default();
    // The key of the board whose options are showing.
    let unfolded = use_state(|| None::<String>);

    let row = |board: &Entry| {
        let is_unfolded = unfolded.as_ref() == Some(&board.key);
        let toggled = (!is_unfolded).then(|| board.key.clone());
        let set_unfolded = unfolded.setter();
        let toggle = Callback::from(move |()| set_unfolded.set(toggled.clone()));
        let more = plain_button(
            format!("Options for {}", board.title()),
            face("Options", icons::MORE, ""),
            toggle.reform(drop),
        );
        let picture = board.label.as_ref().map(|label| label.summary.picture.clone()).unwrap_or_default();
        html! {
            <div key={board.key.clone()}>
                { entry(&picture, board.title(), about(board), on_request(BoardsRequest::Open(board.key.clone())), more) }
                if is_unfolded {
                    <Options board={board.clone()} fold={toggle} />
                }
            </div>
        }
    };
    let section = |heading: &'static str, is_named: bool| {
        let mut rows = boards.iter().filter(|board| board.name().is_some() == is_named).peekable();
        rows.peek().is_some().then(|| html! { <><h3>{ heading }</h3>{ rows.map(row).collect::<Html>() }</> })
    };
    html! {
        <>
            <SaveForm />
            <div class="list" aria-busy={(!is_current).to_string()}>{ section("Saved", true) }{ section("Autosaves", false) }</div>
            <div class="row">
                { text_button("Export all boards", "", on_request(BoardsRequest::ExportAll)) }
                { text_button("Import", "", on(Action::Open)) }
            </div>
            <p class="note">{ "Boards are kept in this browser only, and a browser may clear them. Export them all for a backup, which has your rule files too." }</p>
        </>
    }
}

fn about(board: &Entry) -> String {
    let label = match &board.label {
        Ok(label) => label,
        Err(why) => return format!("This cannot be read: {why}."),
    };
    let style = object(&[("dateStyle", "medium".into()), ("timeStyle", "short".into())]);
    let date = String::from(Date::new(&(label.time as f64).into()).to_locale_string("default", &style));
    let cells = plural(label.summary.population, "cell");
    let made = if label.name.is_none() && label.is_handmade { ", edited" } else { "" };
    let state = if board.is_claimed { ", open now" } else { "" };
    format!("{cells}, generation {}{made}\n{date}{state}", with_commas(label.summary.generation))
}

#[component]
fn SaveForm() -> Html {
    let title = use_page(|page| page.title().to_owned());
    let name = use_state(|| title.clone());
    let setter = name.setter();
    use_effect_with(title, move |title| setter.set(title.clone()));
    let typed = name.trim().to_owned();
    html! {
        <form onsubmit={on_submit(move || ask(BoardsRequest::Save { name: typed.clone() }))}>
            <div class="row">{ text_field("Name", &name) }<button type="submit" class="text primary">{ "Save" }</button></div>
        </form>
    }
}

#[derive(PartialEq, Properties)]
struct OptionsProps {
    board: Entry,
    fold: Callback<()>,
}

#[component]
fn Options(OptionsProps { board, fold }: &OptionsProps) -> Html {
    let name = use_state(|| board.title().to_owned());
    let is_confirming = use_state(|| false);

    let request = BoardsRequest::Rename { key: board.key.clone(), name: name.trim().into() };
    let fold = fold.clone();
    let rename = move || {
        ask(request.clone());
        fold.emit(());
    };
    let delete = if *is_confirming {
        text_button("Really delete", "wrong", on_request(BoardsRequest::Delete(board.key.clone())))
    } else {
        text_button("Delete", "wrong", Callback::from(move |_| is_confirming.set(true)))
    };
    html! {
        <form class="options" onsubmit={on_submit(rename)}>
            { text_field("New name", &name) }
            <div class="row">
                <button type="submit" class="text" disabled={board.name() == Some(name.trim())}>{ "Rename" }</button>
                { text_button("Export", "", on_request(BoardsRequest::Download(board.key.clone()))) }
                { (!board.is_claimed).then_some(delete) }
            </div>
            if board.is_claimed {
                <p class="note">{ "It cannot be deleted while it is open." }</p>
            }
        </form>
    }
}
