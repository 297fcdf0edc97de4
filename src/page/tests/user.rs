//! Words for what a user does. Each only tells the page, and waits for nothing.

use super::browser::Browser;
use crate::geometry::Cell;
use crate::model::Cells;
use crate::page::{Action, BoardsRequest, Bytes, Event, Form, GivenFile, Keystroke, PointerEvent, Tool};
use crate::protocol::View;
use crate::view::camera::Point;
use crate::view::gesture::{Device, Pointer};

pub const EMPTY: &str = "x = 0, y = 0\n!";
pub const BLOCK: &str = "#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!";
pub const BLINKER: &str = "#CXRLE Pos=-1,0\nx = 3, y = 1\n3o!";

pub fn cells<const N: usize>(list: [(i64, i64); N]) -> Cells {
    list.into()
}

impl Browser {
    pub fn at(address: &str) -> Self {
        let mut browser = Self::new();
        browser.add_tab(address);
        browser.settle();
        browser
    }

    /// With the origin in the middle, at 20 pixels a cell.
    pub fn with(file: &str) -> Self {
        let mut browser = Self::at("");
        browser.open(file);
        browser.run_worker();
        browser.look_at_origin(20.0);
        browser.settle();
        browser
    }

    pub fn look_at_origin(&mut self, zoom: f64) {
        self.send(Event::SetView(View { x: (0, 0.0), y: (0, 0.0), zoom }));
    }

    pub fn act(&mut self, action: Action) {
        self.send(Event::Act(action));
    }

    pub fn submit(&mut self, form: Form) {
        self.send(Event::Form(form));
    }

    pub fn boards(&mut self, request: BoardsRequest) {
        self.send(Event::Boards(request));
    }

    pub fn press(&mut self, key: &str) {
        if let Some(action) = self.page().action_for(Keystroke { key, ..Keystroke::default() }) {
            self.act(action);
        }
    }

    pub fn open(&mut self, file: impl AsRef<[u8]>) {
        self.drop_files(&[("file", file.as_ref())]);
    }

    pub fn drop_files(&mut self, files: &[(&str, impl AsRef<[u8]>)]) {
        let files = files.iter().map(|(name, file)| GivenFile {
            name: (*name).into(),
            bytes: Bytes::new(file.as_ref().to_vec()),
        });
        self.send(Event::FilesGiven(files.collect()));
    }

    pub fn paste(&mut self, text: &str) {
        self.send(Event::Pasted(Some(Bytes::new(text.as_bytes().to_vec()))));
    }

    pub fn reload(&mut self) {
        self.reload_abruptly();
        self.settle();
    }

    pub fn would_lose_work(&self) -> bool {
        self.page().would_lose_work(self.now())
    }

    pub fn rule(&self) -> &str {
        &self.page().status().rule.spelling
    }

    /// The cells as they are written in an RLE.
    pub fn runs(&mut self) -> String {
        self.rle().lines().find(|line| line.ends_with('!')).unwrap().into()
    }

    pub fn copy_link(&mut self) -> String {
        self.submit(Form::CopyLink);
        self.settle();
        let link = String::from_utf8(self.tab().clipboard.clone().unwrap()).unwrap();
        link[link.find('#').unwrap()..].into()
    }

    pub fn notice(&self) -> &str {
        self.page().notice().map_or("", |notice| &notice.text)
    }

    fn pointer(&self, device: Device, (x, y): (i64, i64)) -> Pointer {
        let camera = self.page().camera();
        let corner = camera.point_of(Cell::new(x, y));
        let at = Point::new(corner.x + camera.zoom / 2.0, corner.y + camera.zoom / 2.0);
        Pointer { id: 1, device, at, width: 1.0, milliseconds: self.now().steady }
    }

    pub fn put_down(&mut self, device: Device, cell: (i64, i64)) {
        self.send(Event::Pointer(PointerEvent::Pressed {
            pointer: self.pointer(device, cell),
            is_main_button: true,
        }));
    }

    pub fn move_to(&mut self, device: Device, cell: (i64, i64)) {
        self.send(Event::Pointer(PointerEvent::Moved(self.pointer(device, cell))));
    }

    pub fn lift(&mut self) {
        self.send(Event::Pointer(PointerEvent::Lifted(1)));
    }

    pub fn click(&mut self, cell: (i64, i64)) {
        self.put_down(Device::Mouse, cell);
        self.lift();
    }

    pub fn drag(&mut self, tool: Tool, from: (i64, i64), to: (i64, i64)) {
        self.act(Action::Use(tool));
        self.put_down(Device::Mouse, from);
        self.move_to(Device::Mouse, to);
        self.lift();
    }
}
