//! A value that components can watch, so that each renders again only when its own data changes.

use std::cell::{Cell, RefCell};

use yew::prelude::*;

#[derive(Default)]
pub struct Signal<T> {
    value: RefCell<T>,
    watchers: Watchers,
}

#[derive(Default)]
pub struct Watchers {
    next_key: Cell<u32>,
    handles: RefCell<Vec<(u32, UseForceUpdateHandle)>>,
}

impl<T: Clone + PartialEq> Signal<T> {
    pub fn get(&self) -> T {
        self.value.borrow().clone()
    }

    pub fn set(&self, value: T) {
        if *self.value.borrow() != value {
            self.value.replace(value);
            self.watchers.notify();
        }
    }
}

impl Watchers {
    fn notify(&self) {
        let handles = self.handles.borrow().clone();
        handles.iter().for_each(|(_, handle)| handle.force_update());
    }
}

/// Stops watching when its component goes.
struct Watch(&'static Watchers, u32);

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.handles.borrow_mut().retain(|(key, _)| *key != self.1);
    }
}

#[hook]
fn use_watch(watchers: &'static Watchers) {
    let handle = use_force_update();
    use_memo((), move |()| {
        let key = watchers.next_key.replace(watchers.next_key.get() + 1);
        watchers.handles.borrow_mut().push((key, handle));
        Watch(watchers, key)
    });
}

#[hook]
pub fn use_signal<T>(signal: &'static Signal<T>) -> T
where
    T: Clone + PartialEq + 'static,
{
    use_watch(&signal.watchers);
    signal.get()
}
