//! The classic patterns, to open or to stamp.

use yew::prelude::*;

use crate::protocol::{Answer, Classic, Command, Source};
use crate::ui::icons;
use crate::ui::state::{Page, PageProps};
use crate::ui::widgets::{entry, face, plain_button, text_field};
use crate::web::no_bytes;

fn row(page: Page, classic: &Classic) -> Html {
    let choose = |is_stamp: bool| {
        let id = classic.id.clone();
        Callback::from(move |_| {
            let (source, nothing) = (Source::Classic(id.clone()), no_bytes());
            page.close_panel();
            if is_stamp {
                page.raise_ghost(source, &nothing)
            } else {
                page.attempt(page.open(source, &nothing))
            }
        })
    };
    let stamp =
        plain_button(format!("Stamp {}", classic.notes.name), face("Stamp", icons::STAMP, ""), choose(true));
    entry(
        &classic.picture,
        &classic.notes.name,
        format!("{}{}", classic.notes.comments, classic.notes.author),
        choose(false),
        stamp,
    )
}

#[component]
pub fn Library(&PageProps { page }: &PageProps) -> Html {
    let (classics, search) = (use_state(Vec::new), use_state(String::new));
    let setter = classics.setter();
    use_effect_with((), move |()| {
        page.attempt(async move {
            if let Answer::Classics(classics) = page.client().ask(Command::ListClassics).await?.answer {
                setter.set(classics);
            }
            Ok(())
        });
    });
    let wanted = search.to_ascii_lowercase();
    let is_found = |Classic { id, category, notes, .. }: &&Classic| {
        let text = format!("{id} {category} {} {} {}", notes.name, notes.author, notes.comments)
            .to_ascii_lowercase();
        wanted.split(' ').all(|word| text.contains(word))
    };
    let found: Vec<&Classic> = classics.iter().filter(is_found).collect();
    let section = |group: &[&Classic]| {
        html! { <><h3>{ group[0].category.clone() }</h3>{ group.iter().map(|classic| row(page, classic)).collect::<Html>() }</> }
    };
    html! {
        <>
            { text_field("Search", &search) }
            <div class="list">{ found.chunk_by(|a, b| a.category == b.category).map(section).collect::<Html>() }</div>
            <p class="note">{ if found.is_empty() && !classics.is_empty() { "Nothing matches." } else { "" } }</p>
        </>
    }
}
