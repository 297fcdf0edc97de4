//! The one message that the page shows at a time.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Welcome,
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

/// What the user can do about a notice. A string is the name of a rule.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Offer {
    /// A pattern is waiting for its file.
    SupplyRule(String),
    UseRule(String),
    RestoreRule,
}
