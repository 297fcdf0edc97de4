//! The classic patterns, to open or to stamp.

use yew::prelude::*;

use crate::page::Form;
use crate::protocol::Classic;
use crate::ui::hooks::{on_form, submit, use_page};
use crate::ui::icons;
use crate::ui::widgets::{entry, face, plain_button, search_form};

fn row(classic: &Classic) -> Html {
    let stamp = plain_button(
        format!("Stamp {}", classic.notes.name),
        face("Stamp", icons::STAMP, ""),
        on_form(Form::StampClassic(classic.id.clone())),
    );
    entry(
        &classic.picture,
        &classic.notes.name,
        format!("{}{}", classic.notes.comments, classic.notes.author),
        on_form(Form::OpenClassic(classic.id.clone())),
        stamp,
    )
}

fn matches<'a>(classics: &'a [Classic], search: &str) -> Vec<&'a Classic> {
    let wanted = search.to_ascii_lowercase();
    let is_found = |Classic { id, category, notes, .. }: &&Classic| {
        let text = format!("{id} {category} {} {} {}", notes.name, notes.author, notes.comments)
            .to_ascii_lowercase();
        wanted.split(' ').all(|word| text.contains(word))
    };
    classics.iter().filter(is_found).collect()
}

#[component]
pub fn Library() -> Html {
    let classics = use_page(|page| page.classics().clone());
    let search = use_state(String::new);
    let found: Vec<&Classic> = matches(&classics, &search);
    let all = classics.clone();
    let open_first = Callback::from(move |search: String| {
        if let Some(classic) = matches(&all, &search).first() {
            submit(Form::OpenClassic(classic.id.clone()));
        }
    });
    let section = |group: &[&Classic]| {
        html! { <><h3>{ group[0].category.clone() }</h3>{ group.iter().map(|classic| row(classic)).collect::<Html>() }</> }
    };
    html! {
        <>
            { search_form(&search, open_first) }
            <div class="list">{ found.chunk_by(|a, b| a.category == b.category).map(section).collect::<Html>() }</div>
            <p class="note">{ if found.is_empty() && !classics.is_empty() { "Nothing matches." } else { "" } }</p>
        </>
    }
}
