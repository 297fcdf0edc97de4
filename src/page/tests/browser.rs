//! Tabs, their workers and the storage that they share. Nothing moves until a test says so.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use crate::Pattern;
use crate::controller::{Controller, Next};
use crate::model::{Cells, cells_of};
use crate::page::{
    Address, Bytes, Change, Effect, Event, Launch, Now, Page, Scene, Session, StorageAnswer, StorageRequest,
    StoredBoard, StoredLabel, Ticket,
};
use crate::protocol::{Command, Report, Request};
use crate::search::Batch;
use crate::stored::board;
use crate::stored::label::{self, Label};
use crate::view::area::{Area, Layout};
use crate::view::camera::Point;
use crate::view::frame::Frame;

pub const DESKTOP: Layout = Layout {
    size: Point::new(1280.0, 800.0),
    pixel_ratio: 1.0,
    inset: None,
    stage: Area { left: 70.0, top: 70.0, right: 1210.0, bottom: 690.0 },
    panel: None,
};
pub const PHONE: Layout = Layout {
    size: Point::new(320.0, 568.0),
    pixel_ratio: 2.0,
    inset: None,
    stage: Area { left: 8.0, top: 132.0, right: 312.0, bottom: 400.0 },
    panel: None,
};
const FRAME: Duration = Duration::from_millis(16);

type Time = &'static Cell<Duration>;

pub struct Browser {
    time: Time,
    pub layout: Layout,
    pub disk: Disk,
    pub is_offline: bool,
    pub prefers_stillness: bool,
    pub tabs: Vec<Tab>,
    /// The tab that the user is in.
    pub front: usize,
    launches: u64,
}

#[derive(Default)]
pub struct Disk {
    /// Each label, with its board.
    pub boards: BTreeMap<String, (Vec<u8>, Vec<u8>)>,
    pub settings: BTreeMap<String, Vec<u8>>,
    pub rule_files: BTreeMap<String, Bytes>,
    pub is_full: bool,
    /// Picks the next request to fail.
    pub fails_once: Option<fn(&StorageRequest) -> bool>,
}

pub struct Tab {
    pub page: Page,
    worker: Controller<'static>,
    to_worker: VecDeque<(Request, Vec<u8>)>,
    to_storage: VecDeque<(Ticket, StorageRequest)>,
    from_storage: VecDeque<Event>,
    /// The paths that have been asked for and not yet answered.
    pub fetches: VecDeque<String>,
    /// For the workers that search soups, by their numbers.
    pub batches: VecDeque<(usize, Batch)>,
    alarm: Option<Duration>,
    wants_frame: bool,
    claim: Option<String>,
    session: Session,
    pub address: Address,

    pub drawn: Option<(Rc<Frame>, Scene)>,
    pub downloads: Vec<(String, Vec<u8>)>,
    pub clipboard: Option<Vec<u8>>,
    pub has_asked_to_persist: bool,
    pub effect_count: usize,
}

fn worker(time: Time) -> Controller<'static> {
    Controller::new(Box::leak(Box::new(move || time.replace(time.get() + Duration::from_micros(20)))))
}

impl Browser {
    pub fn new() -> Self {
        let time = Box::leak(Box::default());
        Self {
            time,
            layout: DESKTOP,
            disk: Disk::default(),
            is_offline: false,
            prefers_stillness: true,
            tabs: Vec::new(),
            front: 0,
            launches: 0,
        }
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[self.front]
    }

    pub fn page(&self) -> &Page {
        &self.tab().page
    }

    pub fn now(&self) -> Now {
        let steady = self.time.get().as_secs_f64() * 1000.0;
        Now { steady, date: 1_800_000_000_000 + steady as u64 }
    }

    /// It has not begun to load its board.
    pub fn add_tab(&mut self, address: &str) {
        self.front = self.tabs.len();
        let tab = self.launch(Address::parse(address), Session::default(), false);
        self.tabs.push(tab);
        self.send(Event::PrefersStillness(self.prefers_stillness));
        self.send(Event::LaidOut(self.layout));
    }

    /// Whatever was on its way to the worker or to storage is lost.
    pub fn reload_abruptly(&mut self) {
        let was_searching = !self.tab().batches.is_empty();
        self.tabs[self.front] =
            self.launch(self.tab().address.clone(), self.tab().session.clone(), was_searching);
        self.send(Event::PrefersStillness(self.prefers_stillness));
        self.send(Event::LaidOut(self.layout));
    }

    pub fn kill_worker(&mut self) {
        self.tabs[self.front].worker = worker(self.time);
        self.tabs[self.front].to_worker.clear();
        self.send(Event::WorkerDied);
    }

    fn launch(&mut self, address: Address, session: Session, was_searching: bool) -> Tab {
        self.launches += 1;
        let launch = Launch {
            site: "https://example.org/life/".into(),
            address: address.clone(),
            session: session.clone(),
            is_phone: false,
            cores: 4,
            was_searching,
            seed: self.launches,
        };
        Tab {
            page: Page::new(launch),
            worker: worker(self.time),
            to_worker: VecDeque::new(),
            to_storage: VecDeque::new(),
            from_storage: VecDeque::new(),
            fetches: VecDeque::new(),
            batches: VecDeque::new(),
            alarm: None,
            wants_frame: false,
            claim: None,
            session,
            address,
            drawn: None,
            downloads: Vec::new(),
            clipboard: None,
            has_asked_to_persist: false,
            effect_count: 0,
        }
    }

    pub fn send(&mut self, event: Event) {
        self.send_to(self.front, event);
    }

    fn send_to(&mut self, index: usize, event: Event) {
        let now = self.now();
        for effect in self.tabs[index].page.update(event, now) {
            self.perform(index, effect);
        }
    }

    fn perform(&mut self, index: usize, effect: Effect) {
        let tab = &mut self.tabs[index];
        tab.effect_count += 1;
        match effect {
            Effect::Send { request, bytes } => tab.to_worker.push_back((request, bytes.to_vec())),
            Effect::Storage { ticket, request } => tab.to_storage.push_back((ticket, request)),
            Effect::SendSearcher { worker, batch } => tab.batches.push_back((worker, batch)),
            Effect::DismissSearchers => tab.batches.clear(),
            Effect::KeepSession(session) => tab.session = session,
            Effect::TellOtherTabs(topic) => {
                for (_, other) in self.tabs.iter_mut().enumerate().filter(|(other, _)| *other != index) {
                    other.from_storage.push_back(Event::OtherTabWrote(topic));
                }
            }
            Effect::AskToPersist => tab.has_asked_to_persist = true,
            Effect::Fetch(path) => tab.fetches.push_back(path),
            Effect::WakeAfter(milliseconds) => {
                assert!(milliseconds <= f64::from(i32::MAX), "a browser's timer would go off at once");
                tab.alarm = Some(self.time.get() + Duration::from_secs_f64(milliseconds / 1000.0))
            }
            Effect::RequestAnimationFrame => tab.wants_frame = true,
            Effect::Draw(frame, scene) => tab.drawn = Some((frame, scene)),
            Effect::LeaveAddress => tab.address = Address::default(),
            Effect::FinishCopy(text) => tab.clipboard = text.map(|text| text.to_vec()),
            Effect::Download { file_name, bytes } => tab.downloads.push((file_name, bytes.to_vec())),
            Effect::FocusBoard
            | Effect::BeginCopy { .. }
            | Effect::ReadClipboard
            | Effect::ChooseFile
            | Effect::DownloadPicture { .. }
            | Effect::PublishScripting
            | Effect::AnswerScript { .. } => {}
        }
    }

    /// The front tab's worker does all that it can without waiting. Storage does nothing.
    pub fn run_worker(&mut self) {
        while self.step_worker(self.front) {}
    }

    /// How many requests the front tab's worker has yet to begin.
    pub fn backlog(&self) -> usize {
        self.tab().to_worker.len()
    }

    fn step_worker(&mut self, index: usize) -> bool {
        let tab = &mut self.tabs[index];
        let request = tab.to_worker.pop_front();
        let is_busy = match request {
            Some((request, bytes)) => {
                tab.worker.handle(request, bytes);
                true
            }
            None => tab.worker.work() == Next::Now,
        };
        let reports = tab.worker.take_reports();
        let has_reported = !reports.is_empty();
        for (report, bytes) in reports {
            self.send_to(index, Event::Report(report, Bytes::new(bytes)));
        }
        is_busy || has_reported
    }

    /// A tab hears one answer or, with none on its way, storage carries out one of its requests.
    pub fn step_storage(&mut self, index: usize) -> bool {
        if let Some(event) = self.tabs[index].from_storage.pop_front() {
            self.send_to(index, event);
            return true;
        }
        let Some((ticket, request)) = self.tabs[index].to_storage.pop_front() else { return false };
        let answer = self.serve(index, request);
        self.tabs[index].from_storage.push_back(Event::Stored { ticket, answer });
        true
    }

    /// A tab gets the first file that it is waiting for, from `static`.
    pub fn step_network(&mut self, index: usize) -> bool {
        let Some(path) = self.tabs[index].fetches.pop_front() else { return false };
        let source = format!("static/{path}").replace("static/gallery/lifewiki", "src/analysis/lifewiki");
        let file = std::fs::read(format!("{}/{source}", env!("CARGO_MANIFEST_DIR")));
        let bytes = file.ok().filter(|_| !self.is_offline).map(Bytes::new);
        self.send_to(index, Event::Fetched { path, bytes });
        true
    }

    fn serve(&mut self, index: usize, request: StorageRequest) -> StorageAnswer {
        if self.disk.fails_once.take_if(|fails| fails(&request)).is_some() {
            return StorageAnswer::Failed;
        }
        let stored = |(key, (label, board)): (&String, &(Vec<u8>, Vec<u8>))| StoredBoard {
            key: key.clone(),
            label: label.clone(),
            board: Some(Bytes::new(board.clone())),
        };
        let is_claimed = |key: &String| self.tabs.iter().any(|tab| tab.claim.as_ref() == Some(key));
        match request {
            StorageRequest::Read(key) => {
                StorageAnswer::Boards(self.disk.boards.get_key_value(&key).map(stored).into_iter().collect())
            }
            StorageRequest::ReadAll => StorageAnswer::Boards(self.disk.boards.iter().map(stored).collect()),
            StorageRequest::List => {
                let label = |(key, (label, _)): (&String, &(Vec<u8>, _))| StoredLabel {
                    key: key.clone(),
                    label: label.clone(),
                    is_claimed: is_claimed(key),
                };
                StorageAnswer::Labels(self.disk.boards.iter().map(label).collect())
            }
            StorageRequest::Write { key, expected, change } => self.disk.write(key, expected, change),
            StorageRequest::Claim(key) => {
                let is_free = !is_claimed(&key) || self.tabs[index].claim.as_ref() == Some(&key);
                self.tabs[index].claim = is_free.then_some(key);
                if is_free { StorageAnswer::Done } else { StorageAnswer::Conflict }
            }
            StorageRequest::ReadSettings(key) => {
                StorageAnswer::Settings(self.disk.settings.get(&key).cloned())
            }
            StorageRequest::ReadRuleFiles => {
                StorageAnswer::RuleFiles(self.disk.rule_files.clone().into_iter().collect())
            }
            StorageRequest::WriteRuleFile { .. } if self.disk.is_full => StorageAnswer::Failed,
            StorageRequest::WriteRuleFile { name, file } => {
                match file {
                    Some(file) => self.disk.rule_files.insert(name, file),
                    None => self.disk.rule_files.remove(&name),
                };
                StorageAnswer::Done
            }
            StorageRequest::WriteSettings { key, bytes } => {
                self.disk.settings.insert(key, bytes);
                StorageAnswer::Done
            }
        }
    }

    /// Time passes, and nothing else happens.
    pub fn skip(&mut self, milliseconds: u64) {
        self.time.set(self.time.get() + Duration::from_millis(milliseconds));
    }

    /// Everything runs, in every tab.
    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.time.get() + Duration::from_millis(milliseconds);
        while self.time.get() < end {
            self.time.set(self.time.get() + FRAME);
            for index in 0..self.tabs.len() {
                if self.tabs[index].alarm.take_if(|alarm| *alarm <= self.time.get()).is_some() {
                    self.send_to(index, Event::Woken);
                }
                if std::mem::take(&mut self.tabs[index].wants_frame) {
                    self.send_to(index, Event::AnimationFrame);
                }
                let comes_to_rest = (0..100_000).any(|_| {
                    !(self.step_worker(index) | self.step_storage(index) | self.step_network(index))
                });
                assert!(comes_to_rest);
            }
        }
    }

    /// Long enough for any delay of the page's, except a hint's.
    pub fn settle(&mut self) {
        self.wait(3500);
    }

    /// As the front tab's worker has it, which must have been given all that was sent.
    pub fn cells(&mut self) -> Cells {
        cells_of(&Pattern::parse(self.rle()).unwrap())
    }

    pub fn rle(&mut self) -> String {
        let tab = &mut self.tabs[self.front];
        assert!(tab.to_worker.is_empty());
        tab.worker.handle(Request { id: 0, command: Command::Export { format: "rle".into() } }, Vec::new());
        let (reply, file) = tab.worker.take_reports().pop().unwrap();
        assert!(matches!(reply, Report::Reply { id: 0, result: Ok(_) }));
        String::from_utf8(file).unwrap()
    }
}

impl Disk {
    fn write(&mut self, key: String, expected: Option<Vec<u8>>, change: Change) -> StorageAnswer {
        if self.boards.get(&key).map(|(label, _)| label) != expected.as_ref() {
            return StorageAnswer::Conflict;
        }
        match change {
            Change::Put { .. } if self.is_full => return StorageAnswer::Failed,
            Change::Put { label, board: Some(board) } => {
                drop(self.boards.insert(key, (label, board.to_vec())))
            }
            Change::Put { label, board: None } => {
                self.boards.get_mut(&key).expect("a label needs a board").0 = label
            }
            Change::Delete => drop(self.boards.remove(&key)),
        }
        StorageAnswer::Done
    }

    pub fn labels(&self) -> impl Iterator<Item = (&String, Label)> {
        self.boards.iter().map(|(key, (bytes, _))| (key, label::read(bytes).unwrap()))
    }

    /// The cells under a key: as they were left, and as Reset brings them back.
    pub fn cells(&self, key: &str) -> [Cells; 2] {
        let saved = board::read(&self.boards[key].1).unwrap();
        [saved.last().unwrap(), &saved[0]].map(cells_of)
    }

    pub fn key_of(&self, drawing: &Cells) -> Option<String> {
        self.boards.keys().find(|key| self.cells(key).contains(drawing)).cloned()
    }
}
