//! How components read the page and speak to it.

use std::rc::Rc;

use yew::prelude::*;

use crate::page::{Action, Event, Form, Page};
use crate::protocol::Settings;
use crate::web::shell::{self, Watch};

/// A part of the page's state. The component renders again whenever that part changes.
#[hook]
pub fn use_page<T>(select: fn(&Page) -> T) -> T
where
    T: Clone + PartialEq + 'static,
{
    let value = shell::read(select);
    let rendered = use_mut_ref(|| value.clone());
    rendered.replace(value.clone());
    let component = use_force_update();
    use_memo((), move |()| {
        Watch::new(Rc::new(move |page| {
            if *rendered.borrow() != select(page) {
                component.force_update();
            }
        }))
    });
    value
}

pub fn act(action: Action) {
    shell::dispatch(Event::Act(action));
}

pub fn submit(form: Form) {
    shell::dispatch(Event::Form(form));
}

pub fn configure(change: impl FnOnce(&mut Settings)) {
    let mut settings = shell::read(Page::settings);
    change(&mut settings);
    submit(Form::Configure(settings));
}

pub fn on<E>(action: Action) -> Callback<E> {
    Callback::from(move |_| act(action))
}

/// For a button. A double click counts once where the second half would undo the first, or hit what took its place.
pub fn on_click(action: Action) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if event.detail() != 2 || !matches!(action, Action::Show(_) | Action::Lesson(_)) {
            act(action);
        }
    })
}

/// For a button that must not act twice on a double click, nor on the second half of one that began on another.
pub fn once(onclick: Callback<MouseEvent>) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| match event.detail() {
        ..2 => onclick.emit(event),
        // Or it would still submit its form.
        _ => event.prevent_default(),
    })
}

pub fn on_form<E>(form: Form) -> Callback<E> {
    Callback::from(move |_| submit(form.clone()))
}
