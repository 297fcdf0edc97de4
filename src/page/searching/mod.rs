//! The soup search: shares soups out among workers of its own, adds up what they find, and keeps it.
//!
//! There is one search for all tabs. A tab that hears of another's write stops, and takes up what was written.
//! All of this is in the second part of the module, so nothing happens until [`SearchRequest::Load`].

mod listing;

use std::ops::Range;
use std::rc::Rc;

pub(crate) use listing::{Find, Listing, Sort};

use super::bytes::Bytes;
use super::effect::Effect;
use super::notice::Tone;
use super::outbox::Outbox;
use super::purpose::{Asker, StoragePurpose};
use super::slot::{Contents, Slot};
use super::storage::{StorageAnswer, Topic};
use super::{Page, rule_text};
use crate::error::{Error, Result};
use crate::protocol::Source;
use crate::rule::Rule;
use crate::search::{Batch, Plan, Report, Symmetry, Tally, Terms};
use crate::stored;
use listing::Pictures;

const KEY: &str = "search";
const SOUPS_IN_A_BATCH: u64 = 1 << 15;
/// A search with many kinds takes longer to save, so it waits longer.
const MILLISECONDS_BETWEEN_SAVES: f64 = 300.0;
const MILLISECONDS_FOR_EACH_KIND: f64 = 0.5;
const LONGEST_SEED: usize = 40;

#[derive(Clone)]
pub(crate) enum SearchRequest {
    Load,
    /// Goes on with the search that there is, or begins one under the board's rule.
    Start,
    Stop,
    /// With an empty seed, one is made up.
    Begin(Terms),
    /// Swaps it for the one before.
    GoBack,
    Show(Sort),
    /// The apgcode is of what to look out for, or empty.
    Watch {
        soup: u64,
        apgcode: String,
        name: Option<String>,
    },
    Export,
}

#[derive(Default)]
pub(super) struct Searching {
    /// How many workers to use.
    workers: usize,
    /// Whether this tab was searching when it was reloaded.
    resumes: bool,
    /// `None` until storage has answered.
    state: Option<Box<State>>,
}

struct State {
    /// The present one, and any before it.
    reports: Vec<Report>,
    /// Each worker's soups. There are none unless it is running.
    batches: Vec<Range<u64>>,
    /// When the last tally came, or the search was started.
    counted_until: f64,
    saved_at: f64,
    slot: Slot,
    is_unsaved: bool,
    sort: Sort,
    pictures: Pictures,
    listing: Option<Rc<Listing>>,
}

impl Searching {
    /// One core is left for the board.
    pub fn new(cores: usize, resumes: bool) -> Self {
        Self { workers: cores.saturating_sub(1).max(1), resumes, state: None }
    }

    fn read(outbox: &mut Outbox) {
        Slot::new(KEY).read(StoragePurpose::ReadSearch, outbox);
    }

    pub fn hear_other_tab(&mut self, outbox: &mut Outbox) {
        if self.state.is_some() {
            Self::read(outbox);
        }
    }

    #[inline(never)] // It is in the second part.
    pub fn receive_stored(&mut self, answer: StorageAnswer, outbox: &mut Outbox) {
        let state = self.state.get_or_insert_with(|| Box::new(State::new()));
        state.dismiss(outbox);
        match state.slot.receive(answer, stored::search::read, outbox) {
            Contents::Found(reports) => state.reports = reports,
            Contents::Nothing => {}
            Contents::PutAside => state.save(outbox),
        }
        state.is_unsaved = !state.slot.is_read();
        if std::mem::take(&mut self.resumes) {
            state.start(self.workers, outbox);
        }
        state.list();
    }

    #[inline(never)] // It is in the second part.
    pub fn receive_tally(&mut self, worker: usize, tally: Result<Tally>, outbox: &mut Outbox) {
        let Some(state) = self.state.as_mut().filter(|state| worker < state.batches.len()) else { return };
        let now = outbox.now().steady;
        let seconds = (now - std::mem::replace(&mut state.counted_until, now)) / 1000.0;
        match tally.and_then(|tally| state.reports[0].add(&[tally.soups], seconds, tally.findings)) {
            Ok(()) => {
                // Only now is it known that a new search will not be refused.
                state.reports.truncate(2);
                state.send_batch(worker, outbox);
                let kinds = state.reports[0].findings.objects.len() as f64;
                if now < state.saved_at + MILLISECONDS_BETWEEN_SAVES.max(kinds * MILLISECONDS_FOR_EACH_KIND) {
                    return;
                }
            }
            Err(error) => {
                state.dismiss(outbox);
                state.reports.retain(|report| report.soups() > 0);
                outbox.say(Tone::Error, &error.to_string());
            }
        }
        // Together, so that what is shown is at least on its way to storage.
        state.save(outbox);
        state.list();
    }
}

impl State {
    fn new() -> Self {
        Self {
            reports: Vec::new(),
            batches: Vec::new(),
            counted_until: 0.0,
            saved_at: 0.0,
            slot: Slot::new(KEY),
            is_unsaved: false,
            sort: Sort::default(),
            pictures: Pictures::default(),
            listing: None,
        }
    }

    fn start(&mut self, workers: usize, outbox: &mut Outbox) {
        if self.batches.is_empty() && !self.reports.is_empty() {
            self.counted_until = outbox.now().steady;
            self.batches = vec![0..0; workers];
            (0..workers).for_each(|worker| self.send_batch(worker, outbox));
            self.save(outbox);
        }
    }

    /// What they have found since their last tally will be found again.
    fn dismiss(&mut self, outbox: &mut Outbox) {
        self.batches.clear();
        outbox.push(Effect::DismissSearchers);
    }

    /// Of the first soups that are neither done nor being run.
    fn send_batch(&mut self, worker: usize, outbox: &mut Outbox) {
        self.batches[worker] = 0..0;
        let report = &self.reports[0];
        let taken = || report.ranges().iter().chain(&self.batches).filter(|range| !range.is_empty());
        let mut start = 0;
        while let Some(range) = taken().find(|range| range.contains(&start)) {
            start = range.end;
        }
        let later = taken().map(|range| range.start).filter(|&next| next > start);
        let soups = start..later.fold(start.saturating_add(SOUPS_IN_A_BATCH), u64::min);
        let (terms, lifespan_to_beat) = (Terms::of(&report.plan), report.findings.lifespan_to_beat());
        self.batches[worker] = soups.clone();
        outbox.push(Effect::SendSearcher { worker, batch: Batch { terms, soups, lifespan_to_beat } });
    }

    fn save(&mut self, outbox: &mut Outbox) {
        self.saved_at = outbox.now().steady;
        self.slot.write(stored::search::write(&self.reports), StoragePurpose::WriteSearch, outbox);
    }

    fn list(&mut self) {
        let listing = Listing::new(&self.reports, !self.batches.is_empty(), self.sort, &mut self.pictures);
        self.listing = Some(Rc::new(listing));
    }

    fn begin(&mut self, plan: Plan, workers: usize, outbox: &mut Outbox) {
        self.dismiss(outbox);
        // The same plan again goes on from where it was.
        let known = self.reports.iter().position(|report| report.plan == plan);
        let report = known.map_or_else(|| Report::new(plan), |place| self.reports.remove(place));
        self.reports.retain(|report| report.soups() > 0);
        self.reports.insert(0, report);
        self.start(workers, outbox);
    }
}

/// The seed goes into titles and file names, so it is kept plain.
fn plan_of(terms: Terms, outbox: &mut Outbox) -> Result<Plan> {
    let seed = terms.seed.trim();
    if seed.len() > LONGEST_SEED || !seed.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(Error::invalid(format!(
            "a seed here has up to {LONGEST_SEED} letters, digits and underscores"
        )));
    }
    // Ending in a letter, it cannot run into a soup's number.
    let seed = if seed.is_empty() { format!("k_{:x}x", outbox.random() >> 24) } else { seed.into() };
    Terms { seed, ..terms }.plan()
}

impl Page {
    /// `None` until it has been loaded.
    pub fn search(&self) -> Option<&Rc<Listing>> {
        self.searching.state.as_ref()?.listing.as_ref()
    }

    pub fn is_search_unsaved(&self) -> bool {
        self.searching.state.as_ref().is_some_and(|state| state.is_unsaved)
    }

    /// The board's rule as its soups would be run, if they can be.
    fn searchable_rule(&self) -> Option<Rule> {
        let rule = rule_text::name_of(&self.status().rule.spelling).parse().ok()?;
        Some(*Plan::new(rule, Symmetry::default(), "").ok()?.rule())
    }

    /// The board's, or else Life.
    pub fn rule_to_search(&self) -> String {
        self.searchable_rule().unwrap_or_default().to_string()
    }

    /// What to say if the search runs, or would run, another rule than the board's.
    pub fn search_caveat(&self) -> Option<String> {
        let searched =
            self.search()?.terms.as_ref().map_or_else(|| self.rule_to_search(), |terms| terms.rule.clone());
        match self.searchable_rule().map(|rule| rule.to_string()) {
            Some(own) if own == searched => None,
            Some(own) => {
                Some(format!("These soups run {searched}. For the board's {own}, start a new search."))
            }
            None => Some(format!("These soups run {searched}. The board's rule cannot be searched.")),
        }
    }

    #[inline(never)] // It is in the second part.
    pub(super) fn steer_search(&mut self, request: SearchRequest) {
        let rule = self.rule_to_search();
        let Self { searching: Searching { workers, state, .. }, outbox, .. } = self;
        let Some(state) = state else { return Searching::read(outbox) };
        match request {
            SearchRequest::Load => {}
            SearchRequest::Start if state.reports.is_empty() => {
                let terms = Terms { rule, symmetry: Symmetry::default().to_string(), seed: String::new() };
                return self.steer_search(SearchRequest::Begin(terms));
            }
            SearchRequest::Start => state.start(*workers, outbox),
            SearchRequest::Stop => {
                state.dismiss(outbox);
                state.save(outbox);
            }
            SearchRequest::Begin(terms) => match plan_of(terms, outbox) {
                Ok(plan) => {
                    outbox.notices.dismiss();
                    state.begin(plan, *workers, outbox)
                }
                Err(error) => outbox.say(Tone::Error, &error.to_string()),
            },
            SearchRequest::GoBack => {
                state.dismiss(outbox);
                if let [present, before, ..] = &mut state.reports[..] {
                    std::mem::swap(present, before);
                }
                state.save(outbox);
            }
            SearchRequest::Show(sort) => state.sort = sort,
            SearchRequest::Watch { soup, apgcode, name } => {
                let Some(terms) = state.reports.first().map(|report| Terms::of(&report.plan)) else { return };
                if self.screen.has_sheet() {
                    self.close_panel();
                }
                self.tools.enter(super::Mode::Idle, &mut self.outbox);
                let source = Source::Searched { terms, soup, apgcode, name };
                return self.open(source, Bytes::default(), Asker::User);
            }
            SearchRequest::Export => {
                state.reports.iter().take(1).for_each(|report| outbox.push(listing::csv(report)))
            }
        }
        state.list();
    }

    pub(super) fn finish_saving_search(&mut self, answer: &StorageAnswer) {
        let Some(state) = &mut self.searching.state else { return };
        state.is_unsaved = !matches!(answer, StorageAnswer::Done);
        if !state.is_unsaved {
            self.outbox.push(Effect::TellOtherTabs(Topic::Search));
        }
    }
}
