//! What every step of the work shares: the order, the memory, and a way to pause.

use std::cell::Cell;

use super::limits::Limits;
use crate::engine::pause;
use crate::protocol::{Headway, Order, Stage};

pub(super) struct Studio {
    pub order: Order,
    pub limits: Limits,
    pub headway: Cell<Headway>,
    pub is_waiting: Cell<bool>,
    #[cfg(any(test, feature = "page"))]
    pub start_encoder: Option<super::video::StartEncoder>,
}

impl Studio {
    pub fn new(order: Order, memory: usize) -> Self {
        let stage = if order.medium.is_still() { Stage::Running } else { Stage::Searching };
        Self {
            order,
            limits: Limits::within(memory),
            headway: Cell::new(Headway { stage, share: 0.0 }),
            is_waiting: Cell::new(false),
            #[cfg(any(test, feature = "page"))]
            start_encoder: None,
        }
    }

    pub fn report(&self, stage: Stage, done: u64, total: u64) {
        self.headway.set(Headway { stage, share: done as f64 / total.max(1) as f64 });
    }

    /// Ends the slice here, if its time is up.
    pub async fn pause(&self) {
        pause().await;
    }

    /// Ends the slice, to let the browser get on.
    pub async fn wait(&self) {
        self.is_waiting.set(true);
        self.pause().await;
        self.is_waiting.set(false);
    }
}
