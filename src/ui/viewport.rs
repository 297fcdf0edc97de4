//! The canvas, and the pointer events that land on it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::Reflect;
use web_sys::{HtmlCanvasElement, PointerEvent, WheelEvent};
use yew::prelude::*;

use super::input::listen;
use super::signal::use_signal;
use super::state::{Page, PageProps};
use crate::protocol::Question;
use crate::view::camera::Point;
use crate::view::gesture::{Device, Gesture, Intent, Pointer, Role};
use crate::view::keys::Tool;
use crate::view::wheel::{Motion, Scroll, Wheel};

#[component]
pub fn Viewport(&PageProps { page }: &PageProps) -> Html {
    let (canvas, tool, announcement) =
        (use_node_ref(), use_signal(&page.tool), use_signal(&page.announcement));
    use_effect_with(canvas.clone(), move |canvas| {
        if let Some(canvas) = canvas.cast::<HtmlCanvasElement>() {
            page.attach(canvas.clone());
            follow_display(page);
            follow_pointers(page, &canvas);
            super::start::begin(page);
        }
    });
    html! {
        <div class="viewport">
            <canvas ref={canvas} role="application" aria-label="Board" tabindex="0" class={(tool == Tool::Move).then_some("moving")} />
            <p class="unseen" aria-live="polite">{ announcement }</p>
        </div>
    }
}

fn follow_display(page: Page) {
    listen(&window(), "resize", move |_: &Event| page.measure());
    if let Ok(Some(theme)) = window().match_media("(prefers-color-scheme: dark)") {
        listen(&theme, "change", move |_: &Event| page.measure());
    }
    follow_pixel_ratio(page);
}

/// Moving to another monitor fires no resize. Only a query for the present ratio notices.
fn follow_pixel_ratio(page: Page) {
    let query = format!("(resolution: {}dppx)", crate::web::decimal(window().device_pixel_ratio()));
    if let Ok(Some(ratio)) = window().match_media(&query) {
        let changed = move |_: &Event| {
            page.measure();
            follow_pixel_ratio(page);
        };
        EventListener::once(&ratio, "change", changed).forget();
    }
}

/// Some of these are fractional, and web-sys would round them.
fn number(event: &Event, name: &str) -> f64 {
    Reflect::get(event, &name.into()).ok().and_then(|value| value.as_f64()).unwrap_or(0.0)
}

fn point(event: &Event) -> Point {
    Point::new(number(event, "clientX"), number(event, "clientY"))
}

fn pointer(event: &PointerEvent) -> Pointer {
    let device = match event.pointer_type().as_str() {
        "touch" => Device::Finger,
        "pen" => Device::Pen,
        _ => Device::Mouse,
    };
    Pointer {
        id: event.pointer_id(),
        device,
        at: point(event),
        width: number(event, "width").max(number(event, "height")),
        milliseconds: event.time_stamp(),
    }
}

fn follow_pointers(page: Page, canvas: &HtmlCanvasElement) {
    let gesture = Rc::new(RefCell::new(Gesture::default()));
    let on = |name, step: fn(Page, &mut Gesture, &PointerEvent) -> Option<Intent>| {
        let gesture = gesture.clone();
        listen(canvas, name, move |event| {
            let intent = step(page, &mut gesture.borrow_mut(), event);
            intent.inspect(|&intent| page.obey(intent));
            if event.pointer_type() != "touch" || matches!(intent, Some(Intent::Tap(_))) {
                page.hover(Some(point(event)));
            }
        });
    };
    on("pointerdown", |page, gesture, event| {
        _ = event.target_unchecked_into::<HtmlCanvasElement>().set_pointer_capture(event.pointer_id());
        let pointer = pointer(event);
        gesture.press(
            pointer,
            if event.button() == 0 { page.role_of_press(pointer.device) } else { Role::PanOnly },
        )
    });
    on("pointermove", |_, gesture, event| gesture.moved(pointer(event)));
    on("pointerup", |_, gesture, event| gesture.lift(event.pointer_id()));
    on("pointercancel", |_, gesture, event| gesture.lose(event.pointer_id()));
    // A finger leaves whenever it lifts, and what it pointed at should stay.
    listen(canvas, "pointerleave", move |event| {
        if pointer(event).device != Device::Finger {
            page.hover(None)
        }
    });
    let held = gesture.clone();
    listen(canvas, "pointerdown", move |event| {
        let held = held.clone();
        if pointer(event).device == Device::Finger {
            page.after_dwelling(move || {
                let cell = held.borrow_mut().hold().and_then(|at| page.camera.get().cell_at(at));
                cell.inspect(|&cell| page.identify(Question::At(cell)));
            });
        }
    });
    listen(canvas, "contextmenu", Event::prevent_default);
    follow_wheel(page, canvas);

    follow_safari_pinch(page, gesture);
}

/// Safari reports a trackpad pinch this way alone. A pinch on a screen also comes as pointers.
fn follow_safari_pinch(page: Page, gesture: Rc<RefCell<Gesture>>) {
    let last_scale = Rc::new(Cell::new(1.0));
    for name in ["gesturestart", "gestureend"] {
        let last_scale = last_scale.clone();
        listen(&window(), name, move |event: &Event| {
            event.prevent_default();
            last_scale.set(1.0);
        });
    }
    listen(&window(), "gesturechange", move |event: &Event| {
        event.prevent_default();
        let scale = number(event, "scale");
        let factor = scale / last_scale.replace(scale);
        if factor.is_normal() && gesture.borrow().is_idle() {
            page.move_camera(|camera| camera.zoom_about(factor, point(event)));
        }
    });
}

fn follow_wheel(page: Page, canvas: &HtmlCanvasElement) {
    let (mut wheel, canvas) = (Wheel::default(), canvas.clone());
    listen(&window(), "wheel", move |event: &WheelEvent| {
        // Panels scroll as usual, but a pinch anywhere is for the board and never the page.
        if !event.ctrl_key() && event.target().as_ref() != Some(canvas.as_ref()) {
            return;
        }
        event.prevent_default();
        // Firefox reports lines only if the mode is read before the deltas.
        let (mode, delta) = (event.delta_mode(), Point::new(event.delta_x(), event.delta_y()));
        let scroll = Scroll { delta, mode, ctrl: event.ctrl_key(), milliseconds: event.time_stamp() };
        match wheel.interpret(scroll, page.settings.get().scrolling) {
            Motion::Pan(by) => page.move_camera(|camera| camera.pan(by)),
            Motion::Zoom(factor) => page.move_camera(|camera| camera.zoom_about(factor, point(event))),
        }
        page.hover(Some(point(event)));
    });
}
