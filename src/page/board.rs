//! What the worker has said of the board.

use std::rc::Rc;

use super::effect::Effect;
use super::notice::Tone;
use super::outbox::Outbox;
use super::purpose::Purpose;
use crate::pattern::Notes;
use crate::protocol::{Appearance, Command, Graph, Revised, Status};

#[derive(Default)]
pub(super) struct Board {
    status: Status,
    notes: Rc<Notes>,
    /// What the user has written, until the worker has it.
    wished_notes: Option<Rc<Notes>>,
    /// The rule's own, and with the script's colours.
    appearance_of_rule: Appearance,
    appearance: Rc<Appearance>,
    graph: Option<Revised<Rc<Graph>>>,
    is_graph_asked_for: bool,
}

impl Board {
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Returns the one before.
    pub fn replace_status(&mut self, status: Status) -> Status {
        std::mem::replace(&mut self.status, status)
    }

    /// As it will be once the worker has answered, so that a second press means the opposite.
    pub fn is_playing(&self, outbox: &Outbox) -> bool {
        let last_wish = outbox.awaited().rev().find_map(|purpose| match purpose {
            Purpose::SetPlaying(is_playing) => Some(*is_playing),
            _ => None,
        });
        last_wish.unwrap_or(self.status.playing)
    }

    /// As it will be once the worker has answered, so that quick changes add up.
    pub fn rule<'a>(&'a self, outbox: &'a Outbox) -> &'a str {
        let last_wish = outbox.awaited().rev().find_map(|purpose| match purpose {
            Purpose::SetRule(rule) => Some(rule),
            _ => None,
        });
        last_wish.unwrap_or(&self.status.rule.spelling)
    }

    /// Whether it is neither playing nor on its way to another generation.
    pub fn is_at_rest(&self, outbox: &Outbox) -> bool {
        !self.is_playing(outbox) && self.status.jump.is_none()
    }

    pub fn notes(&self) -> &Rc<Notes> {
        self.wished_notes.as_ref().unwrap_or(&self.notes)
    }

    pub fn wish_for_notes(&mut self, notes: Notes) {
        self.wished_notes = Some(Rc::new(notes));
    }

    pub fn forget_wish_for_notes(&mut self) {
        self.wished_notes = None;
    }

    pub fn set_notes(&mut self, notes: Notes) {
        self.notes = Rc::new(notes);
        self.paint_states();
    }

    pub fn appearance(&self) -> &Rc<Appearance> {
        &self.appearance
    }

    pub fn set_appearance(&mut self, appearance: Appearance) {
        self.appearance_of_rule = appearance;
        self.paint_states();
    }

    fn paint_states(&mut self) {
        self.appearance = Rc::new(self.appearance_of_rule.clone().painted_by(&self.notes.script()));
    }

    pub fn graph(&self) -> Option<&Rc<Graph>> {
        self.graph.as_ref()?.current(self.status.timeline.revision)
    }

    pub fn set_graph(&mut self, graph: Revised<Graph>) {
        self.graph = Some(graph.map(Rc::new));
    }

    pub fn export_graph(&self, outbox: &mut Outbox) {
        let samples = self.graph().into_iter().flat_map(|graph| &graph.samples);
        let mut points: Vec<_> = samples.map(|sample| (sample.generation, sample.population)).collect();
        let caveat = match self.graph() {
            Some(graph) if graph.obstacle.is_some() => {
                Some("The graph ran out of memory, so the file has gaps")
            }
            Some(graph) if !graph.is_behind => None,
            _ => Some("The graph is still counting, so the file stops short of the timeline's end"),
        };
        if caveat.is_none() && points.last().is_some_and(|&(last, _)| last < self.status.generation) {
            points.push((self.status.generation, self.status.population));
        }
        let rows = points.iter().map(|(generation, population)| format!("{generation},{population}"));
        outbox.push(Effect::download_csv("population.csv", "generation,population", rows));
        if let Some(caveat) = caveat {
            outbox.say(Tone::News, caveat);
        }
    }

    /// The worker draws up a graph only while it is wanted.
    pub fn want_graph(&mut self, is_wanted: bool, outbox: &mut Outbox) {
        if is_wanted != self.is_graph_asked_for {
            self.is_graph_asked_for = is_wanted;
            outbox.ask(Command::ShowGraph(is_wanted), Purpose::Plain);
        }
    }
}
