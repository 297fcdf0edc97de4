//! The page's handle on the worker: requests that can be awaited, and events that come unasked.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_channel::oneshot;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{MessageEvent, Worker};

use super::wire;
use crate::protocol::{Answer, Command, Event, Request};

const BROKEN: &str = "the engine has stopped working; reload the page";

pub struct Reply {
    pub answer: Answer,
    pub bytes: Uint8Array,
}

/// The error is a message for the user.
pub type Outcome<T = Reply> = Result<T, String>;

pub struct Client {
    worker: Worker,
    next_id: Cell<u32>,
    waiting: RefCell<Vec<(u32, oneshot::Sender<Outcome>)>>,
    /// Holds messages until the worker is listening.
    held: RefCell<Option<Vec<(Array, Array)>>>,
    is_broken: Cell<bool>,
}

impl Client {
    pub fn start(on_event: impl Fn(Event) + 'static, on_failure: impl Fn(&str) + 'static) -> Rc<Self> {
        // The build puts the worker in a folder named after its contents, and writes the name here.
        let tag = document().query_selector("meta[name=worker]").ok().flatten();
        let address = tag.and_then(|tag| tag.get_attribute("content")).unwrap_throw();
        let client = Rc::new(Self {
            worker: Worker::new(&address).unwrap_throw(),
            next_id: Cell::new(0),
            waiting: RefCell::default(),
            held: RefCell::new(Some(Vec::new())),
            is_broken: Cell::new(false),
        });

        let this = client.clone();
        EventListener::new(&client.worker, "message", move |event| {
            match wire::unpack(event.unchecked_ref::<MessageEvent>().data()) {
                (Event::Ready, _) => {
                    this.held.take().into_iter().flatten().for_each(|message| this.post(message))
                }
                (Event::Reply { id, result }, bytes) => {
                    this.answer(id, result.map(|answer| Reply { answer, bytes }))
                }
                (event, _) => on_event(event),
            }
        })
        .forget();
        let this = client.clone();
        EventListener::new_with_options(
            &client.worker,
            "error",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                event.prevent_default();
                this.is_broken.set(true);
                this.waiting.take();
                on_failure(BROKEN);
            },
        )
        .forget();
        client
    }

    /// Sends at once, whether or not the result is awaited.
    pub fn ask(&self, command: Command) -> impl Future<Output = Outcome> + use<> {
        self.ask_with(command, &Uint8Array::new_with_length(0))
    }

    /// `bytes` are given away.
    pub fn ask_with(&self, command: Command, bytes: &Uint8Array) -> impl Future<Output = Outcome> + use<> {
        let (sender, receiver) = oneshot::channel();
        if !self.is_broken.get() {
            let id = self.next_id.replace(self.next_id.get().wrapping_add(1));
            self.waiting.borrow_mut().push((id, sender));
            self.post(wire::pack(&Request { id, command }, bytes));
        }
        async { receiver.await.unwrap_or_else(|_| Err(BROKEN.into())) }
    }

    fn post(&self, (message, transfer): (Array, Array)) {
        match &mut *self.held.borrow_mut() {
            Some(held) => held.push((message, transfer)),
            None => self.worker.post_message_with_transfer(&message, &transfer).unwrap_throw(),
        }
    }

    fn answer(&self, id: u32, outcome: Outcome) {
        let waiter = self.waiting.borrow_mut().extract_if(.., |(waiting, _)| *waiting == id).next();
        if let Some((_, sender)) = waiter {
            _ = sender.send(outcome);
        }
    }
}
