//! The patterns of a zip, or of files that were dropped together, to pick one from.

use yew::prelude::*;

use crate::number::with_commas;
use crate::page::Form;
use crate::ui::hooks::{on_form, submit, use_page};
use crate::ui::widgets::search_form;

/// A collection can have many thousands, which would take seconds to lay out.
const MOST_SHOWN: usize = 400;

struct Row<'a> {
    index: usize,
    folder: &'a str,
    name: &'a str,
}

impl Row<'_> {
    /// By folder and then by name, in either case.
    fn sorted_as(&self) -> impl Iterator<Item = u8> {
        self.folder.bytes().chain([0]).chain(self.name.bytes()).map(|byte| byte.to_ascii_lowercase())
    }
}

fn matches<'a>(paths: &'a [String], search: &str) -> Vec<Row<'a>> {
    let wanted = search.to_ascii_lowercase();
    let mut found = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let text = path.to_ascii_lowercase();
        if wanted.split(' ').all(|word| text.contains(word)) {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            found.push(Row { index, folder, name });
        }
    }
    found.sort_unstable_by(|a, b| a.sorted_as().cmp(b.sorted_as()));
    found
}

#[component]
pub fn Files() -> Html {
    let paths = use_page(|page| page.listed_patterns().clone());
    let search = use_state(String::new);
    let mut found = matches(&paths, &search);
    let note = match found.len() {
        0 => "Nothing matches.".into(),
        1..=MOST_SHOWN => "The menu brings this list back.".into(),
        count => format!("{} more. Search to find them.", with_commas(count - MOST_SHOWN)),
    };
    found.truncate(MOST_SHOWN);

    let all = paths.clone();
    let open_first = Callback::from(move |search: String| {
        if let Some(row) = matches(&all, &search).first() {
            submit(Form::OpenListed(row.index));
        }
    });
    let row = |row: &Row| {
        html! { <button type="button" class="item" onclick={on_form(Form::OpenListed(row.index))}>{ row.name }</button> }
    };
    let section = |rows: &[Row]| {
        html! {
            <>
                if !rows[0].folder.is_empty() { <h3>{ rows[0].folder }</h3> }
                { rows.iter().map(row).collect::<Html>() }
            </>
        }
    };
    html! {
        <>
            { search_form(&search, open_first) }
            <div class="list names">{ found.chunk_by(|a, b| a.folder == b.folder).map(section).collect::<Html>() }</div>
            <p class="note">{ note }</p>
        </>
    }
}
