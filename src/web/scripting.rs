//! `window.lifeboard`: the same board as the controls, for scripts and the console.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use futures_channel::oneshot;
use gloo::utils::window;
use js_sys::{Array, ArrayBuffer, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use super::{Dispatch, field, files, object};
use crate::Engine;
use crate::geometry::EDGE;
use crate::page::{BROKEN, Bytes, Event, Numbered, ScriptCall, ScriptRequest};
use crate::protocol::{Answer, EngineChoice};
use crate::view::camera::{Camera, Position};
use crate::view::labels::sentence;

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// The error is a message for the caller.
type Outcome<T> = Result<T, String>;
type Answered = Outcome<(Answer, Bytes)>;
type Call = Pin<Box<dyn Future<Output = Outcome<JsValue>>>>;

pub(super) struct Scripting {
    dispatch: Dispatch,
    camera: fn() -> Camera,
    last_call: Cell<ScriptCall>,
    unanswered: RefCell<Numbered<oneshot::Sender<Answered>>>,
}

impl Scripting {
    pub fn new(dispatch: Dispatch, camera: fn() -> Camera) -> Rc<Self> {
        Rc::new(Self { dispatch, camera, last_call: Cell::new(0), unanswered: RefCell::default() })
    }

    pub fn publish(self: &Rc<Self>) {
        let method = |call: fn(Rc<Self>, JsValue, JsValue) -> Call| {
            let scripting = Rc::clone(self);
            let function = Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(move |first, second| {
                let call = call(Rc::clone(&scripting), first, second);
                future_to_promise(async {
                    call.await.map_err(|message| JsError::new(&sentence(&message)).into())
                })
            });
            function.into_js_value()
        };
        let methods = object(&[
            ("open", method(|page, file, _| Box::pin(open(page, file)))),
            ("advance", method(|page, generations, options| Box::pin(advance(page, generations, options)))),
            ("stats", method(|page, _, _| Box::pin(stats(page)))),
            ("export", method(|page, format, _| Box::pin(export(page, format)))),
            ("view", method(|page, _, _| Box::pin(async move { Ok(view(&page)) }))),
            ("setView", method(|page, view, _| Box::pin(async move { set_view(&page, &view) }))),
        ]);
        _ = Reflect::set(&window(), &"lifeboard".into(), &methods);
    }

    pub fn answer(&self, call: ScriptCall, result: Answered) {
        if let Some(sender) = self.unanswered.borrow_mut().remove(call) {
            _ = sender.send(result);
        }
    }

    async fn ask(&self, request: ScriptRequest) -> Answered {
        let (sender, answer) = oneshot::channel();
        self.last_call.update(|call| call + 1);
        let call = self.last_call.get();
        self.unanswered.borrow_mut().insert(call, sender);
        (self.dispatch)(Event::Script { call, request });
        answer.await.map_err(|_| BROKEN)?
    }
}

async fn open(page: Rc<Scripting>, file: JsValue) -> Outcome<JsValue> {
    let bytes = if let Some(text) = file.dyn_ref() {
        files::encode(text)
    } else if let Some(blob) = file.dyn_ref::<web_sys::Blob>() {
        files::check_size(blob.size())?;
        files::read(blob).await?
    } else if file.is_instance_of::<ArrayBuffer>() || file.is_instance_of::<Uint8Array>() || file.is_array() {
        // A copy, because the worker takes the buffer away.
        Uint8Array::new(&Uint8Array::new(&file))
    } else {
        return Err("open takes a string, bytes or a file".into());
    };
    files::check_size(bytes.length().into())?;
    Ok(match page.ask(ScriptRequest::Open(Bytes::new(bytes))).await? {
        (Answer::Delivered(delivery), _) if !delivery.patterns.is_empty() => {
            delivery.patterns.iter().map(JsValue::from).collect::<Array>().into()
        }
        _ => JsValue::UNDEFINED,
    })
}

async fn advance(page: Rc<Scripting>, generations: JsValue, options: JsValue) -> Outcome<JsValue> {
    let generations = match generations.as_f64() {
        Some(number) => {
            (number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&number)).then_some(number as u64)
        }
        None => u64::try_from(generations).ok(),
    };
    let generations =
        generations.ok_or("the number of generations must be a whole number from 0 to 2^64 − 1")?;
    let engine = match field(&options, "engine") {
        None => EngineChoice::AsInSettings,
        Some(name) => EngineChoice::Only(
            Engine::parse_choice(&name.as_string().unwrap_or_default()).map_err(|error| error.to_string())?,
        ),
    };
    page.ask(ScriptRequest::Advance { generations, engine }).await.map(|_| JsValue::UNDEFINED)
}

async fn stats(page: Rc<Scripting>) -> Outcome<JsValue> {
    let (Answer::Stats(stats), _) = page.ask(ScriptRequest::Stats).await? else { return Err(BROKEN.into()) };
    let (left, top, width, height) =
        stats.envelope.map_or((0, 0, 0, 0), |cells| (cells.left, cells.top, cells.width(), cells.height()));
    Ok(object(&[
        ("rule", stats.status.rule.spelling.into()),
        ("generation", stats.status.generation.into()),
        ("population", stats.status.population.into()),
        ("left", left.into()),
        ("top", top.into()),
        ("width", width.into()),
        ("height", height.into()),
        ("engine", stats.status.engine.to_string().into()),
        ("seconds", stats.seconds.into()),
    ]))
}

async fn export(page: Rc<Scripting>, format: JsValue) -> Outcome<JsValue> {
    let format = if format.is_undefined() { Some("rle".into()) } else { format.as_string() };
    let (_, file) =
        page.ask(ScriptRequest::Export { format: format.ok_or("the format must be a string")? }).await?;
    Ok(files::decode(&files::array_of(&file)).into())
}

fn view(page: &Scripting) -> JsValue {
    let coordinate = |position: Position| match position.cell.unsigned_abs() {
        ..=MAX_SAFE_INTEGER => JsValue::from(position.cell as f64 + position.fraction),
        _ => JsValue::from(position.cell),
    };
    let camera = (page.camera)();
    object(&[("x", coordinate(camera.x)), ("y", coordinate(camera.y)), ("zoom", camera.zoom.into())])
}

fn set_view(page: &Scripting, view: &JsValue) -> Outcome<JsValue> {
    let position = |value: JsValue| match value.as_f64() {
        Some(number) => (number.abs() <= EDGE as f64).then(|| Position::at(0).moved(number)),
        None => i64::try_from(value).ok().filter(|cell| (-EDGE..=EDGE).contains(cell)).map(Position::at),
    };
    let mut camera = (page.camera)();
    for (name, axis) in [("x", &mut camera.x), ("y", &mut camera.y)] {
        if let Some(value) = field(view, name) {
            *axis = position(value).ok_or("x and y must be numbers within ±2^62")?;
        }
    }
    if let Some(value) = field(view, "zoom") {
        let zoom = value.as_f64().or_else(|| u64::try_from(value).ok().map(|zoom| zoom as f64));
        camera.set_zoom(zoom.filter(|&zoom| zoom > 0.0).ok_or("zoom must be a number above 0")?);
    }
    (page.dispatch)(Event::SetView(camera.view()));
    Ok(JsValue::UNDEFINED)
}
