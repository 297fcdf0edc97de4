//! Named boards and autosaves: save, open, rename, export, delete.

use js_sys::Date;
use yew::prelude::*;

use crate::number::with_commas;
use crate::protocol::{Answer, Command};
use crate::stored::records::Label;
use crate::ui::autosave::{label_bytes, saved_boards};
use crate::ui::icons;
use crate::ui::state::{Page, PageProps};
use crate::ui::widgets::{entry, face, on_submit, plain_button, text_button, text_field};
use crate::view::labels::plural;
use crate::web::client::Outcome;
use crate::web::files;
use crate::web::storage::{self, Shelf, Unavailable};

type Saved = (String, Outcome<Label>);

impl From<Unavailable> for String {
    fn from(_: Unavailable) -> Self {
        "the browser's storage is full or blocked; export the board to keep it".into()
    }
}

enum Task {
    List,
    SaveAs(String),
    Rename(Saved, String),
    Export(Saved),
    Delete(String),
}

async fn perform(page: Page, task: Task) -> Outcome<()> {
    let (label, bytes, replaced) = match task {
        Task::List => return Ok(()),
        Task::Delete(key) => {
            return Ok(storage::change(&key, &[(Shelf::Labels, None), (Shelf::Boards, None)]).await?);
        }
        Task::Export((key, label)) => {
            let bytes = storage::get(Shelf::Boards, &key).await?.ok_or("its cells are missing")?;
            page.download_whole(label.map_or(key, |label| title(&label).into()), Some(bytes));
            return Ok(());
        }
        Task::SaveAs(name) => {
            let reply = page.client().ask(Command::Pack).await?;
            let Answer::Summary(summary) = reply.answer else { return Ok(()) };
            (page.label(Some(name), summary), Some(reply.bytes), None)
        }
        Task::Rename((key, label), name) => {
            // A tab may still be writing to an autosave, so naming one makes a copy.
            let (label, bytes) = (label?, storage::get(Shelf::Boards, &key).await?);
            let replaced = label.name.is_some().then_some(key);
            (Label { name: Some(name), ..label }, bytes, replaced)
        }
    };
    let changes = [(Shelf::Labels, label_bytes(&label)), (Shelf::Boards, bytes)];
    Ok(storage::change(&replaced.unwrap_or_else(storage::fresh_key), &changes)
        .await
        .inspect_err(|_| page.storage_warning.set(true))?)
}

fn title(label: &Label) -> &str {
    [label.name.as_deref().unwrap_or(""), &label.summary.title]
        .into_iter()
        .find(|name| !name.trim().is_empty())
        .unwrap_or("Untitled")
}

#[component]
pub fn Boards(&PageProps { page }: &PageProps) -> Html {
    let (boards, name) = (use_state(Vec::<Saved>::new), use_state(|| page.notes.get().name));
    // The board whose options are showing, and whether Delete has been pressed once.
    let (unfolded, new_name) = (use_state(|| (String::new(), false)), use_state(String::new));
    let (set_boards, fold) = (boards.setter(), unfolded.setter());
    let run = Callback::from(move |task: Task| {
        let set_boards = set_boards.clone();
        fold.set((String::new(), false));
        page.attempt(async move {
            perform(page, task).await?;
            set_boards.set(saved_boards().await?);
            Ok(())
        });
    });
    let list = run.clone();
    use_effect_with((), move |()| list.emit(Task::List));

    let options = |saved: &Saved| {
        let (key, to_export, to_rename, name) =
            (saved.0.clone(), saved.clone(), saved.clone(), (*new_name).clone());
        let (rename, ask, is_sure) = (run.clone(), unfolded.setter(), unfolded.1);
        let delete = match is_sure {
            true => run.reform(move |_| Task::Delete(key.clone())),
            false => Callback::from(move |_| ask.set((key.clone(), true))),
        };
        html! {
            <form class="options" onsubmit={on_submit(move || rename.emit(Task::Rename(to_rename.clone(), name.clone())))}>
                { text_field("New name", &new_name) }
                <div class="row">
                    <button type="submit" class="text">{ "Rename" }</button>
                    { text_button("Export", "", run.reform(move |_| Task::Export(to_export.clone()))) }
                    { text_button(if is_sure { "Really delete" } else { "Delete" }, "wrong", delete) }
                </div>
            </form>
        }
    };
    let row = |saved: &Saved| {
        let (key, label) = saved.clone();
        let shown = label.clone().unwrap_or_default();
        let date = String::from(
            Date::new(&(shown.time as f64).into()).to_locale_string("default", &files::short_date()),
        );
        let about = format!(
            "{}, generation {}\n{date}",
            plural(shown.summary.population, "cell"),
            with_commas(shown.summary.generation)
        );
        let about = label.as_ref().map_or_else(|why| format!("This cannot be read: {why}."), |_| about);
        let (toggled, set_unfolded, set_name) = (
            if unfolded.0 == key { String::new() } else { key.clone() },
            unfolded.setter(),
            new_name.setter(),
        );
        let old_name = title(&shown).to_owned();
        let unfold = Callback::from(move |_| {
            set_unfolded.set((toggled.clone(), false));
            set_name.set(old_name.clone());
        });
        let open = Callback::from(move |_| {
            let (key, label) = (key.clone(), label.clone());
            page.attempt(async move {
                let opened = async { page.open_saved(&key, &label?).await.map(|_| page.close_panel()) };
                opened.await.map_err(|why| format!("That board cannot be read: {why}"))
            });
        });
        let more =
            plain_button(format!("Options for {}", title(&shown)), face("Options", icons::MORE, ""), unfold);
        html! { <>{ entry(&shown.summary.picture, title(&shown), about, open, more) }{ (unfolded.0 == saved.0).then(|| options(saved)) }</> }
    };
    let section = |heading: &'static str, is_named: bool| {
        let mut rows = boards
            .iter()
            .filter(|(_, label)| label.as_ref().is_ok_and(|label| label.name.is_some()) == is_named)
            .peekable();
        rows.peek().is_some().then(|| html! { <><h3>{ heading }</h3>{ rows.map(row).collect::<Html>() }</> })
    };
    let (save, typed) = (run.clone(), (*name).clone());
    html! {
        <>
            <form onsubmit={on_submit(move || save.emit(Task::SaveAs(typed.clone())))}>
                <div class="row">{ text_field("Name", &name) }<button type="submit" class="text primary">{ "Save" }</button></div>
            </form>
            <div class="list">{ section("Saved", true) }{ section("Autosaves", false) }</div>
        </>
    }
}
