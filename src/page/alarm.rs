//! One timer for all the page's deadlines.

#[derive(Default)]
pub(super) struct Alarm {
    /// The earliest deadline that a part has asked about during this event.
    wanted: Option<f64>,
    /// When the browser has been told to wake the page.
    set_for: Option<f64>,
}

impl Alarm {
    pub fn want(&mut self, deadline: f64) {
        self.wanted = Some(self.wanted.map_or(deadline, |other| other.min(deadline)));
    }

    /// At the end of an event: a deadline that the browser must now be told of.
    pub fn take_new(&mut self) -> Option<f64> {
        let deadline =
            self.wanted.take().filter(|&wanted| self.set_for.is_none_or(|set_for| wanted < set_for))?;
        self.set_for = Some(deadline);
        Some(deadline)
    }

    pub fn note_woken(&mut self) {
        self.set_for = None;
    }
}
