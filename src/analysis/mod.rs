//! Says what is on a board: [`Identification`] for one object, [`Census`] for all of them.
//!
//! Nothing is recognised by its looks. An object is run until its cells come back, which gives its
//! period and displacement; its apgcode follows from its phases, and its name from its apgcode.

mod canonical;
mod catalogue;
mod census;
mod course;
mod escape;
mod fate;
mod field;
mod growth;
mod identify;
mod identity;
mod job;
mod lab;
mod machine;
mod names;
mod ranged;
mod recurrence;
mod room;
mod run;
mod separate;
mod settle;
mod shape;
mod signature;
mod specimens;
mod survey;
mod vitals;
mod workings;

pub use census::{Census, CensusRow};
pub use identify::Identification;
pub use identity::{Growth, Identity, Kind};
#[cfg(any(test, feature = "page"))]
pub(crate) use names::NameTable;
pub use vitals::Vitals;
// For `search` and the page, which a bare library leaves out.
#[cfg(any(test, fuzzing, feature = "cli", feature = "page"))]
pub(crate) use {
    census::Scope,
    course::Course,
    lab::{has_census, needed_for_census},
    specimens::{Specimen, Specimens},
    survey::CONTACT,
};
