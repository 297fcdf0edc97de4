//! Conway's Game of Life on an endless board.
//!
//! Read a [`Pattern`], load it into a [`Universe`], run it and look at it:
//!
//! ```
//! use lifeboard::{Budget, Format, Pattern, Stop, Universe};
//!
//! let r_pentomino = Pattern::parse("b2o$2o$bo!")?;
//! let mut universe = Universe::default();
//! universe.load(&r_pentomino)?;
//!
//! let progress = universe.advance(1103, Budget::unlimited());
//! assert_eq!(progress.stop, Stop::Done);
//! assert_eq!(universe.population(), 116);
//!
//! let rle = universe.to_pattern().export(Format::Rle)?;
//! assert!(rle.contains("x = 501, y = 525, rule = B3/S23"));
//! # Ok::<(), lifeboard::Error>(())
//! ```
//!
//! Patterns are made from text or from cells, and can be compared:
//!
//! ```
//! use lifeboard::{Budget, Pattern, Universe};
//!
//! let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
//! let mut universe = Universe::try_from(&glider)?;
//! let _ = universe.advance(4_000_000_000_000, Budget::unlimited());
//!
//! let far = 1_000_000_000_000;
//! let later = universe.to_pattern();
//! assert_eq!(Pattern::from_cells(later.cells().map(|cell| (cell.x - far, cell.y - far)))?, glider);
//! # Ok::<(), lifeboard::Error>(())
//! ```
//!
//! A long run can be cut into slices, to keep a program responsive. This one has another rule:
//!
//! ```
//! use std::time::Duration;
//!
//! use lifeboard::{Budget, Pattern, Stop, Universe};
//!
//! let soup = Pattern::random(64, 64, 0.5, 7)?.with_rule("B36/S23:T64,64".parse()?);
//! let mut universe = Universe::try_from(&soup)?;
//! let goal = 1_000_000_000;
//! while universe.advance(goal - universe.generation(), Budget::time(Duration::from_millis(10))).stop
//!     == Stop::OutOfTime
//! {
//!     println!("generation {}: {} cells", universe.generation(), universe.population());
//! }
//! assert_eq!(universe.generation(), goal);
//! # Ok::<(), lifeboard::Error>(())
//! ```
//!
//! Or it can stop by itself, when nothing more will happen:
//!
//! ```
//! use lifeboard::{Budget, Pattern, Stop, Universe};
//!
//! let diehard: Pattern = "6bo$2o$bo3b3o!".parse()?;
//! let progress = Universe::try_from(&diehard)?.advance_until_settled(1000, Budget::unlimited());
//! let Stop::Settled(end) = progress.stop else { panic!("{}", progress.stop) };
//! assert_eq!(end.to_string(), "died out at generation 130");
//! # Ok::<(), lifeboard::Error>(())
//! ```
//!
//! The default feature, `cli`, is for the command line, and can be turned off. It includes `threads`, which
//! lets a [`Universe`] use rayon, and `jit`, which lets it compile isotropic rules to x86-64 code as it runs.

// Unused code is looked for in the page's build, which is the one that has every module.
#![cfg_attr(not(feature = "page"), allow(dead_code))]

// Lets unit tests share files with the tests outside the crate.
#[cfg(test)]
extern crate self as lifeboard;

mod analysis;
mod bins;
mod engine;
mod error;
mod geometry;
mod kernel;
mod number;
mod pattern;
mod rule;
mod script;
#[cfg_attr(not(feature = "page"), allow(unused_imports, reason = "the page uses the rest"))]
mod theme;
mod tree;

#[cfg(any(test, feature = "page"))]
mod controller;
#[cfg(any(test, feature = "page"))]
mod library;
#[cfg(any(test, feature = "page"))]
#[cfg_attr(not(feature = "page"), allow(unused_imports, reason = "the browser's side uses the rest"))]
mod page;
#[cfg(any(test, fuzzing, feature = "cli", feature = "page"))]
#[cfg_attr(not(feature = "page"), allow(unused_imports, reason = "the page uses the rest"))]
mod protocol;
#[cfg(any(test, feature = "cli", feature = "page"))]
#[doc(hidden)]
pub mod render;
#[cfg(any(test, fuzzing, feature = "cli", feature = "page"))]
#[doc(hidden)]
pub mod search;
#[cfg(any(test, fuzzing, feature = "cli", feature = "page"))]
#[cfg_attr(not(feature = "page"), allow(unused_imports, reason = "the page uses the rest"))]
mod shading;
#[cfg(any(test, fuzzing, feature = "page"))]
mod stored;
#[cfg(feature = "page")]
mod ui;
#[cfg(any(test, feature = "cli", feature = "page"))]
mod view;
#[cfg(feature = "page")]
mod web;

#[cfg(test)]
#[allow(dead_code, reason = "the engine's tests use the rest")]
#[path = "../tests/engine/model.rs"]
mod model;

#[cfg(any(test, fuzzing))]
#[path = "../tests/fuzz/checks.rs"]
pub mod fuzz;

pub use analysis::{Census, CensusRow, Growth, Identification, Identity, Kind, Vitals};
pub use engine::{Budget, Engine, Progress, Settled, Stop, Universe};
pub use error::{Error, ErrorKind};
pub use geometry::{Cell, EDGE, Rect};
pub use number::{parse_count, parse_size};
pub use pattern::{Bundle, Format, Pattern};
pub use rule::{Rule, RuleBook};

#[cfg(feature = "page")]
#[doc(hidden)]
pub use ui::start_page;
#[cfg(feature = "page")]
#[doc(hidden)]
pub use web::host::start_worker;
