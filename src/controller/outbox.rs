//! Where the parts leave what they have to say to the page.

use crate::protocol::{Answer, Failure, Report};

/// Reports in order, each with the bytes that go with it.
#[derive(Default)]
pub(super) struct Outbox(Vec<(Report, Vec<u8>)>);

impl Outbox {
    pub fn tell(&mut self, report: Report) {
        self.send(report, Vec::new());
    }

    pub fn send(&mut self, report: Report, bytes: Vec<u8>) {
        self.0.push((report, bytes));
    }

    pub fn reply(&mut self, id: u32, result: Result<Answer, Failure>) {
        self.tell(Report::Reply { id, result });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self) -> Vec<(Report, Vec<u8>)> {
        std::mem::take(&mut self.0)
    }
}
