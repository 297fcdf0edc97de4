//! The one message that the page shows at a time.

use crate::view::labels::sentence;

const HINT_MILLISECONDS: f64 = 5000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    /// It goes away by itself.
    Hint,
    News,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub tone: Tone,
    pub text: String,
}

/// What the user can do about a notice. A string is the name of a rule, unless it says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Offer {
    /// A pattern is waiting for its file.
    Supply(String),
    Use(String),
    /// It has been forgotten.
    Restore(String),
    /// Other files have taken their names.
    Revert(Vec<String>),
    /// The name that the board has in My boards.
    SaveAs(String),
}

#[derive(Default)]
pub(super) struct Notices {
    shown: Option<Notice>,
    offers: Vec<Offer>,
    /// When a hint goes. It is set at the end of the event that gave the hint.
    deadline: Option<f64>,
}

impl Notices {
    pub fn say(&mut self, tone: Tone, message: &str) {
        *self = Self { shown: Some(Notice { tone, text: sentence(message) }), ..Self::default() };
    }

    /// It goes with what was last said.
    pub fn offer(&mut self, offer: Offer) {
        self.offers.push(offer);
    }

    pub fn dismiss(&mut self) {
        *self = Self::default();
    }

    pub fn shown(&self) -> Option<&Notice> {
        self.shown.as_ref()
    }

    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    pub fn has(&self, tone: Tone) -> bool {
        self.shown.as_ref().is_some_and(|notice| notice.tone == tone)
    }

    /// When it is to be dismissed, if ever.
    pub fn deadline(&mut self, now: f64) -> Option<f64> {
        self.has(Tone::Hint).then(|| *self.deadline.get_or_insert(now + HINT_MILLISECONDS))
    }
}
