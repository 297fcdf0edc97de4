//! The page's handle on the worker: requests that can be awaited, and events that come unasked.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_channel::oneshot;
use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};

use super::{launch, no_bytes, storage, wire};
use crate::protocol::{Answer, Command, Event, Request};

const BROKEN: &str = "the engine is not working; check your connection and reload the page";
pub const STOPPED: &str = "the engine stopped unexpectedly, perhaps for lack of memory";
/// A board that kills every worker it is given must not do so for ever.
const MOST_LIVES: u32 = 20;

pub enum Heard {
    Event(Event, Uint8Array),
    /// The worker died, and there is a new one with an empty board.
    Restarted,
    Broken(&'static str),
}

pub struct Reply {
    pub answer: Answer,
    pub bytes: Uint8Array,
}

/// The error is a message for the user.
pub type Outcome<T = Reply> = Result<T, String>;

pub struct Client {
    worker: RefCell<Option<Worker>>,
    listener: Box<dyn Fn(Heard)>,
    next_id: Cell<u32>,
    waiting: RefCell<Vec<(u32, oneshot::Sender<Outcome>)>>,
    /// Holds messages until the worker is listening.
    held: RefCell<Option<Vec<(Array, Array)>>>,
    /// Counts the workers, so that the last words of a dead one are ignored.
    life: Cell<u32>,
}

impl Client {
    pub fn start(listener: impl Fn(Heard) + 'static) -> Rc<Self> {
        let client = Rc::new(Self {
            worker: RefCell::default(),
            listener: Box::new(listener),
            next_id: Cell::new(0),
            waiting: RefCell::default(),
            held: RefCell::default(),
            life: Cell::new(0),
        });
        client.spawn();
        client
    }

    fn spawn(self: &Rc<Self>) {
        let (name, life) = (storage::fresh_key(), self.life.get());
        let worker = launch::start_worker(&name);

        let this = self.clone();
        let hear =
            move |event: &web_sys::Event| match wire::unpack(event.unchecked_ref::<MessageEvent>().data()) {
                _ if this.life.get() != life => {}
                (Event::Ready, _) => {
                    this.held.take().into_iter().flatten().for_each(|message| this.post(message));
                    let this = this.clone();
                    storage::when_released(&name, move || this.bury(life));
                }
                (Event::Reply { id, result }, bytes) => {
                    this.answer(id, result.map(|answer| Reply { answer, bytes }))
                }
                (event, bytes) => (this.listener)(Heard::Event(event, bytes)),
            };
        EventListener::new(&worker, "message", hear).forget();
        let this = self.clone();
        let mourn = move |event: &web_sys::Event| {
            event.prevent_default();
            this.bury(life);
        };
        EventListener::new_with_options(
            &worker,
            "error",
            EventListenerOptions::enable_prevent_default(),
            mourn,
        )
        .forget();
        self.worker.replace(Some(worker));
        self.held.replace(Some(Vec::new()));
    }

    fn bury(self: &Rc<Self>, life: u32) {
        if self.life.get() != life {
            return;
        }
        self.life.set(life + 1);
        self.worker.take().inspect(Worker::terminate);
        let waiting = self.waiting.take();
        let had_started = self.held.take().is_none();
        if had_started && life < MOST_LIVES {
            waiting.into_iter().for_each(|(_, sender)| _ = sender.send(Err(STOPPED.into())));
            self.spawn();
            (self.listener)(Heard::Restarted);
        } else {
            (self.listener)(Heard::Broken(BROKEN));
        }
    }

    /// Sends at once, whether or not the result is awaited.
    pub fn ask(&self, command: Command) -> impl Future<Output = Outcome> + use<> {
        self.ask_with(command, &no_bytes())
    }

    /// `bytes` are given away.
    pub fn ask_with(&self, command: Command, bytes: &Uint8Array) -> impl Future<Output = Outcome> + use<> {
        let (sender, receiver) = oneshot::channel();
        if self.worker.borrow().is_some() {
            let id = self.next_id.replace(self.next_id.get().wrapping_add(1));
            self.waiting.borrow_mut().push((id, sender));
            self.post(wire::pack(&Request { id, command }, bytes));
        }
        async { receiver.await.unwrap_or_else(|_| Err(BROKEN.into())) }
    }

    fn post(&self, (message, transfer): (Array, Array)) {
        match &mut *self.held.borrow_mut() {
            Some(held) => held.push((message, transfer)),
            None => {
                _ = self
                    .worker
                    .borrow()
                    .as_ref()
                    .map(|worker| worker.post_message_with_transfer(&message, &transfer))
            }
        }
    }

    fn answer(&self, id: u32, outcome: Outcome) {
        let waiter = self.waiting.borrow_mut().extract_if(.., |(waiting, _)| *waiting == id).next();
        if let Some((_, sender)) = waiter {
            _ = sender.send(outcome);
        }
    }
}
