//! Keeps the board, the view and the settings in storage, and brings them back.
//!
//! A tab writes only to an autosave whose lock it holds. If another tab has the one it was restored
//! from, or another board is opened, it starts a new one; so nothing is ever written over.

use std::cell::{Cell, RefCell};

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::Uint8Array;
use wasm_bindgen_futures::spawn_local;

use super::state::{Page, Tone};
use crate::protocol::{Command, Settings, Source, Summary};
use crate::stored::records::{Label, Record};
use crate::web::client::Outcome;
use crate::web::storage::{self, Shelf, Unavailable};

const SETTINGS_KEY: &str = "settings";
/// In session storage, which is this tab's own and outlives a reload.
const TAB_KEY: &str = "lifeboard-autosave";
const VIEW_DELAY_MILLISECONDS: u32 = 700;
/// Autosaves of boards that were only opened and run. Those that were edited are all kept.
const MOST_UNEDITED: usize = 10;

#[derive(Default)]
pub struct Autosave {
    /// The worker's number for the board, and the key that it is written to.
    slot: RefCell<Option<(u32, String)>>,
    /// Also what a restarted worker is given.
    latest: RefCell<Option<(Summary, Uint8Array)>>,
    view_timer: RefCell<Option<Timeout>>,
    /// False until a worker's first board is shown, so that setting up is not taken for the user's doing.
    pub is_watching: Cell<bool>,
    has_failed: Cell<bool>,
    /// The autosaves whose locks this tab holds.
    own_keys: RefCell<Vec<String>>,
}

impl Autosave {
    /// Leaves the stored board alone from now on, so that an empty one is not written over it.
    pub fn let_go(&self) {
        self.slot.take();
        self.latest.take();
    }
}

/// Every saved board, the newest first. One that cannot be read has the reason for a label.
pub async fn saved_boards() -> Result<Vec<(String, Outcome<Label>)>, Unavailable> {
    let read =
        |(key, bytes): (String, Vec<u8>)| (key, Label::from_bytes(&bytes).map_err(|error| error.to_string()));
    let mut boards: Vec<(String, Outcome<Label>)> = Vec::new();
    for board in storage::list(Shelf::Labels).await?.into_iter().map(read) {
        let time =
            |(_, label): &(String, Outcome<Label>)| label.as_ref().map_or(u64::MAX, |label| label.time);
        boards.insert(boards.partition_point(|newer| time(newer) > time(&board)), board);
    }
    Ok(boards)
}

pub fn label_bytes(label: &Label) -> Option<Uint8Array> {
    Some(label.to_bytes()[..].into())
}

impl Page {
    pub fn label(self, name: Option<String>, summary: Summary) -> Label {
        Label { name, time: js_sys::Date::now() as u64, view: self.camera.get().view(), summary }
    }

    pub fn store_board(self, board: u32, summary: Summary, bytes: Uint8Array) {
        super::start::leave_address();
        let is_new = self.autosave.slot.borrow().as_ref().is_none_or(|(number, _)| *number != board);
        let key = storage::fresh_key();
        if is_new {
            self.take_slot(board, &key);
        }
        self.autosave.latest.replace(Some((summary, bytes)));
        self.write_slot(true);
        if is_new {
            spawn_local(async move {
                storage::claim(&key).await;
                _ = self.prune().await;
            });
        }
    }

    fn take_slot(self, board: u32, key: &str) {
        self.autosave.slot.replace(Some((board, key.into())));
        self.autosave.own_keys.borrow_mut().push(key.into());
        _ = window().session_storage().ok().flatten().map(|tab| tab.set_item(TAB_KEY, key));
    }

    fn write_slot(self, with_cells: bool) {
        let (Some((_, key)), Some((summary, bytes))) =
            (self.autosave.slot.borrow().clone(), self.autosave.latest.borrow().clone())
        else {
            return;
        };
        let changes =
            [(Shelf::Labels, label_bytes(&self.label(None, summary))), (Shelf::Boards, Some(bytes))];
        spawn_local(async move {
            // The cells may have been deleted from the list, or their last write may have failed.
            let are_stored = !with_cells
                && matches!(storage::contains(Shelf::Boards, &key).await, Ok(true))
                && !self.autosave.has_failed.get();
            let has_failed = storage::change(&key, &changes[..if are_stored { 1 } else { 2 }]).await.is_err();
            let has_failed = has_failed || (are_stored && self.autosave.has_failed.get());
            if self.autosave.has_failed.replace(has_failed) != has_failed {
                self.storage_warning.set(has_failed);
            }
        });
    }

    pub fn view_changed(self) {
        if self.autosave.is_watching.get() {
            self.autosave
                .view_timer
                .borrow_mut()
                .get_or_insert_with(|| Timeout::new(VIEW_DELAY_MILLISECONDS, move || self.save_now()));
        }
    }

    /// Writes whatever is waiting to be, as when the tab is about to be hidden or closed.
    pub fn save_now(self) {
        let has_moved = self.autosave.view_timer.take().is_some();
        let has_slot =
            self.autosave.slot.borrow().as_ref().is_some_and(|(board, _)| *board == self.status.get().board);
        if has_moved && has_slot {
            self.write_slot(false);
        } else if has_moved {
            drop(self.client().ask(Command::Touch));
        }
        if gloo::utils::document().hidden() {
            drop(self.client().ask(Command::Autosave));
        }
    }

    pub fn store_settings(self, settings: Settings) {
        if self.autosave.is_watching.get() {
            spawn_local(async move {
                if storage::change(SETTINGS_KEY, &[(Shelf::Settings, Some(settings.to_bytes()[..].into()))])
                    .await
                    .is_err()
                {
                    self.storage_warning.set(true);
                }
            });
        }
    }

    pub async fn restore_settings(self) -> Result<(), Unavailable> {
        let Some(bytes) = storage::get(Shelf::Settings, SETTINGS_KEY).await? else { return Ok(()) };
        match Settings::from_bytes(&bytes.to_vec()) {
            Ok(stored) => self.configure(|settings| *settings = stored),
            Err(error) => {
                storage::change(&storage::fresh_key(), &[(Shelf::Settings, Some(bytes))]).await?;
                storage::change(SETTINGS_KEY, &[(Shelf::Settings, None)]).await?;
                self.say(
                    Tone::Error,
                    &format!("The stored settings could not be read: {error}. They have been put aside."),
                );
            }
        }
        Ok(())
    }

    /// Opens this tab's autosave, or else the newest. Gives `None` if there is none, and otherwise
    /// whether it had been edited. With `may_continue`, later changes are written to the same one.
    pub async fn restore_board(self, may_continue: bool) -> Outcome<Option<bool>> {
        let mut boards = saved_boards().await.unwrap_or_default();
        boards.retain(|(_, label)| !label.as_ref().is_ok_and(|label| label.name.is_some()));
        let own = window().session_storage().ok().flatten().and_then(|tab| tab.get_item(TAB_KEY).ok()?);
        let chosen = boards
            .iter()
            .find(|(key, _)| Some(key) == own.as_ref())
            .or(boards.iter().find(|(_, label)| label.is_ok()));
        let Some((key, label)) = chosen.or(boards.first()).cloned() else { return Ok(None) };
        let opened = async {
            let label = label?;
            let bytes = self.open_saved(&key, &label).await?;
            self.autosave.latest.replace(Some((label.summary.clone(), bytes)));
            Outcome::Ok(label.summary.is_edited)
        };
        let kept =
            |why| format!("Your last board could not be read: {why}. It has been kept, under My boards.");
        let is_edited = opened.await.map_err(kept)?;
        if may_continue && storage::claim(&key).await && self.autosave.latest.borrow().is_some() {
            self.take_slot(0, &key);
        }
        Ok(Some(is_edited))
    }

    /// Gives back the stored bytes.
    pub async fn open_saved(self, key: &str, label: &Label) -> Outcome<Uint8Array> {
        let bytes = storage::get(Shelf::Boards, key).await.ok().flatten().ok_or("its cells are missing")?;
        self.open(Source::Saved, &Uint8Array::new(&bytes)).await?;
        self.move_camera(|camera| camera.set_view(label.view));
        Ok(bytes)
    }

    /// Gives a new worker the last board that was saved, and returns whether there was one.
    pub async fn restore_latest(self) -> Outcome<bool> {
        let Some((summary, bytes)) = self.autosave.latest.borrow().clone() else { return Ok(false) };
        // If this fails, the empty board must not be written over the good one.
        let slot = self.autosave.slot.take();
        self.client().ask_with(Command::Open(Source::Saved), &Uint8Array::new(&bytes)).await?;
        self.client().ask(Command::StartAfresh { is_edited: summary.is_edited, is_welcome: false }).await?;
        self.autosave.slot.replace(slot.map(|(_, key)| (0, key)));
        Ok(true)
    }

    async fn prune(self) -> Result<(), Unavailable> {
        let is_spare = |label: &Outcome<Label>| {
            label.as_ref().is_ok_and(|label| label.name.is_none() && !label.summary.is_edited)
        };
        for (key, _) in saved_boards().await?.iter().filter(|(_, label)| is_spare(label)).skip(MOST_UNEDITED)
        {
            let is_own = self.autosave.own_keys.borrow().contains(key);
            if is_own || storage::claim(key).await {
                storage::change(key, &[(Shelf::Labels, None), (Shelf::Boards, None)]).await?;
            }
        }
        Ok(())
    }
}
