//! Asks the worker about what the user points at or selects, and shows the answers.

use std::cell::{Cell as Slot, RefCell};

use gloo::timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::signal::{Signal, use_signal};
use super::state::{Page, PageProps};
use super::widgets::picture;
use crate::geometry::{Cell, Rect};
use crate::protocol::{Answer, Command, Finding, Question, Why};

const DWELL_MILLISECONDS: u32 = 450;

#[derive(Default)]
pub struct Explanations {
    /// What was pointed at or selected.
    pub finding: Signal<Option<Finding>>,
    pub lens_is_on: Signal<bool>,
    pub why: Signal<Option<Why>>,
    /// The objects of the census row that was chosen.
    pub highlights: RefCell<Vec<Rect>>,
    dwell: RefCell<Option<Timeout>>,
    is_asking_why: Slot<bool>,
}

impl Page {
    /// Calls `then` unless the pointer moves on first.
    pub fn after_dwelling(self, then: impl FnOnce() + 'static) {
        self.explanations.dwell.replace(Some(Timeout::new(DWELL_MILLISECONDS, then)));
    }

    pub fn pointer_entered(self, cell: Option<Cell>) {
        self.ask_why();
        if self.editing.get().selection.is_some() {
            return;
        }
        let is_on = |finding: &Finding| {
            cell.is_some_and(|cell| finding.places.iter().any(|place| place.grown(2).contains(cell)))
        };
        if !self.explanations.finding.get().as_ref().is_some_and(is_on) {
            self.show_finding(None);
            self.after_dwelling(move || {
                cell.filter(|_| !self.playing.get())
                    .into_iter()
                    .for_each(|cell| self.identify(Question::At(cell)))
            });
        }
    }

    /// What was found no longer holds.
    pub fn board_moved_on(self) {
        self.explanations.highlights.take();
        self.show_finding(None);
        self.ask_why();
        if self.editing.get().selection.is_some() && !self.playing.get() {
            self.after_dwelling(move || self.identify(Question::Selection));
        }
    }

    pub fn identify(self, question: Question) {
        let (reply, cursor) = (self.client().ask(Command::Inquire(question)), self.cursor.get());
        spawn_local(async move {
            if let Ok(Answer::Findings(findings)) = reply.await.map(|reply| reply.answer)
                && (question == Question::Selection || cursor == self.cursor.get())
            {
                self.show_finding(nearest(findings, question));
            }
        });
    }

    fn show_finding(self, finding: Option<Finding>) {
        if finding != self.explanations.finding.get() {
            self.explanations.finding.set(finding);
            self.repaint();
        }
    }

    pub fn toggle_lens(self) {
        self.explanations.lens_is_on.set(!self.explanations.lens_is_on.get());
        self.explanations.why.set(None);
        self.repaint();
        self.ask_why();
    }

    fn ask_why(self) {
        let Some(cell) = self.cursor.get().filter(|_| self.explanations.lens_is_on.get()) else { return };
        if self.explanations.is_asking_why.replace(true) {
            return;
        }
        let reply = self.client().ask(Command::Why(cell));
        spawn_local(async move {
            if let Ok(Answer::Why(why)) = reply.await.map(|reply| reply.answer) {
                self.explanations.why.set(Some(why).filter(|_| self.explanations.lens_is_on.get()));
                self.repaint();
            }
            self.explanations.is_asking_why.set(false);
            if self.cursor.get() != Some(cell) {
                self.ask_why();
            }
        });
    }
}

/// Of several objects near a cell, the one that it is closest to.
fn nearest(findings: Vec<Finding>, question: Question) -> Option<Finding> {
    let Question::At(cell) = question else { return findings.into_iter().next() };
    let distance = |place: &Rect| (0..3).take_while(|&margin| !place.grown(margin).contains(cell)).count();
    let places = findings.iter().flat_map(|finding| finding.places.iter().map(move |place| (finding, place)));
    places
        .min_by_key(|(_, place)| distance(place))
        .map(|(finding, &place)| Finding { places: vec![place], ..finding.clone() })
}

#[component]
pub fn Captions(&PageProps { page }: &PageProps) -> Html {
    let explanations = &page.0.explanations;
    let (finding, why, lens_is_on) = (
        use_signal(&explanations.finding),
        use_signal(&explanations.why),
        use_signal(&explanations.lens_is_on),
    );
    let caption = |inside: Html| html! { <div class="bar caption">{ inside }</div> };
    let found = |Finding { picture: thumbnail, text, apgcode, .. }| {
        caption(
            html! { <>{ (thumbnail.width > 0).then(|| picture(&thumbnail)) }<p><b>{ text }</b><small>{ apgcode }</small></p></> },
        )
    };
    let sentence = why
        .map_or("Point at a cell, or tap one, to see what becomes of it and why.".into(), |why| why.sentence);
    html! {
        <div class="captions" aria-live="polite">
            { lens_is_on.then(|| caption(html! { <p>{ sentence }</p> })) }
            { finding.map(found) }
        </div>
    }
}
