//! What the page knows, and its line to the worker. Components read it and call it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::autosave::Autosave;
use super::editing::Hand;
use super::explain::Explanations;
use super::screen::Screen;
use super::signal::Signal;
use crate::pattern::Notes;
use crate::protocol::{Answer, Command, Editing, Event, Graph, Picture, Settings, Source, Stats, Status};
use crate::rule::Neighbourhood;
use crate::view::camera::Camera;
use crate::view::keys::{Panel, Tool};
use crate::view::labels::sentence;
use crate::web::client::{Client, Heard, Outcome, Reply};
use crate::web::no_bytes;
use crate::{Cell, Rect, Rule};

const HINT_MILLISECONDS: u32 = 5000;

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub text: AttrValue,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    /// Stays until the user does something to the board.
    Welcome,
    /// Goes by itself.
    Hint,
    News,
    Error,
}

#[derive(Default)]
pub struct State {
    pub status: Signal<Status>,
    /// Apart from the status, which changes every frame.
    pub playing: Signal<bool>,
    pub rule: Signal<Rule>,
    pub notes: Signal<Notes>,
    pub settings: Signal<Settings>,
    pub camera: Signal<Camera>,
    /// The cell under the pointer.
    pub cursor: Signal<Option<Cell>>,
    pub notice: Signal<Option<Notice>>,
    pub panel: Signal<Option<Panel>>,
    pub editing: Signal<Editing>,
    pub tool: Signal<Tool>,
    pub key_cursor: Signal<Option<Cell>>,
    /// What is at the keyboard cursor, for a screen reader.
    pub announcement: Signal<String>,
    pub storage_warning: Signal<bool>,
    pub graph: Signal<Graph>,
    pub graph_is_log: Signal<bool>,
    pub overview: Signal<Option<(Rect, Picture)>>,
    pub nearest_life: Signal<Option<Cell>>,
    pub explanations: Explanations,
    pub hand: Hand,
    pub autosave: Autosave,
    pub screen: Screen,
    pub file_input: NodeRef,
    client: OnceCell<Rc<Client>>,
    hint_timer: RefCell<Option<Timeout>>,
}

/// The state lives as long as the page, so a handle on it is free to copy into callbacks.
#[derive(Clone, Copy)]
pub struct Page(pub &'static State);

impl std::ops::Deref for Page {
    type Target = &'static State;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// The properties of a component that needs nothing but the page.
#[derive(Clone, Copy, PartialEq, Properties)]
pub struct PageProps {
    pub page: Page,
}

impl Page {
    pub fn new() -> Self {
        Self(Box::leak(Box::default()))
    }

    pub fn client(self) -> &'static Client {
        self.0.client.get_or_init(|| {
            Client::start(move |heard| match heard {
                Heard::Event(event, bytes) => self.hear(event, bytes),
                Heard::Restarted => super::start::begin_again(self),
                Heard::Broken(message) => self.say(Tone::Error, message),
            })
        })
    }

    fn hear(self, event: Event, bytes: Uint8Array) {
        match event {
            Event::Status(status) => {
                self.playing.set(status.playing);
                if status.rule != self.status.get().rule {
                    self.rule.set(status.rule.parse().unwrap_or_default());
                    self.move_camera(|camera| {
                        camera.is_hexagonal = self.rule.get().neighbourhood == Neighbourhood::Hexagonal
                    });
                }
                if let Some(envelope) =
                    status.envelope.filter(|_| status.generation != self.status.get().generation)
                {
                    self.move_camera(|camera| camera.keep_in_view(envelope));
                }
                let has_new_selection = status.editing.selection != self.editing.get().selection;
                self.editing.set(status.editing);
                if has_new_selection {
                    self.board_moved_on();
                    self.repaint();
                }
                self.status.set(*status);
            }
            Event::Notes(notes) => self.notes.set(notes),
            Event::Autosave { board, summary } => self.store_board(board, summary, bytes),
            Event::Graph(graph) => self.graph.set(graph),
            Event::Changed => {
                self.board_changed();
                self.board_moved_on();
            }
            Event::News(reason) => self.say(Tone::News, &reason),
            Event::Ready | Event::Reply { .. } => {}
        }
    }

    pub fn say(self, tone: Tone, message: &str) {
        self.notice.set(Some(Notice { text: sentence(message).into(), tone }));
        let expire = move || self.notice.set(None);
        self.hint_timer.replace((tone == Tone::Hint).then(|| Timeout::new(HINT_MILLISECONDS, expire)));
    }

    /// Runs a task, and shows the message if it fails.
    pub fn attempt(self, task: impl Future<Output = Outcome<()>> + 'static) {
        let task: std::pin::Pin<Box<dyn Future<Output = Outcome<()>>>> = Box::pin(task);
        self.report(task);
    }

    fn report(self, task: std::pin::Pin<Box<dyn Future<Output = Outcome<()>>>>) {
        spawn_local(async move {
            if let Err(message) = task.await {
                self.say(if message.starts_with("cancelled") { Tone::Hint } else { Tone::Error }, &message);
            }
        });
    }

    /// Sends a command that changes the board. Whatever was said about the old board goes.
    pub fn command(self, command: Command) {
        self.notice.set(None);
        self.note_command(&command);
        self.send(command, &no_bytes());
    }

    /// For a command whose answer matters only if it is an error. `bytes` are given away.
    pub fn send(self, command: Command, bytes: &Uint8Array) {
        let reply = self.client().ask_with(command, bytes);
        self.attempt(async { reply.await.map(drop) });
    }

    pub fn configure(self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings.get();
        change(&mut settings);
        self.settings.set(settings);
        self.store_settings(settings);
        self.send(Command::Configure(settings), &no_bytes());
        self.repaint();
    }

    pub async fn stats(self) -> Outcome<Stats> {
        stats_in(self.client().ask(Command::Stats).await?)
    }

    /// `bytes` are given away.
    pub fn open(self, source: Source, bytes: &Uint8Array) -> impl Future<Output = Outcome<()>> + use<> {
        self.notice.set(None);
        let reply = self.client().ask_with(Command::Open(source), bytes);
        async move {
            match reply.await?.answer {
                Answer::View(view) => self.move_camera(|camera| camera.set_view(view)),
                Answer::Stats(stats) => self.fit(stats.envelope),
                _ => {}
            }
            Ok(())
        }
    }

    /// Shows the cells, and the whole of a bounded grid unless they would be lost in it.
    pub fn fit(self, cells: Option<Rect>) {
        let longest = |area: Rect| area.width().max(area.height());
        let grid = Some(self.rule.get().bounds())
            .filter(|&grid| longest(grid) / 4 <= cells.map_or(0, longest).max(256));
        self.move_camera(|camera| camera.fit(grid.or(cells)));
    }
}

fn stats_in(reply: Reply) -> Outcome<Stats> {
    match reply.answer {
        Answer::Stats(stats) => Ok(*stats),
        _ => Err("the engine gave an answer of the wrong kind".into()),
    }
}
