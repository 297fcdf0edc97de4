//! Writes the pattern that a run ends with.

use std::io::Write;
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use lifeboard::{Format, Pattern};

use crate::args::bad_usage;
use crate::destination::Destination;
use crate::{Failure, failure_at, is_standard_stream, print, warn};

pub struct Output<'a> {
    path: &'a Path,
    /// `None` for standard output.
    destination: Option<Destination>,
    format: Format,
    is_gzipped: bool,
}

impl<'a> Output<'a> {
    /// Settles the format and checks the destination before a long run, not after it.
    pub fn new(path: &'a Path, format: Option<Format>) -> Result<Self, Failure> {
        let is_gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        let plain = if is_gzipped { path.with_extension("") } else { path.into() };
        let by_name = || {
            if is_standard_stream(path) {
                Some(Format::Rle)
            } else {
                plain.extension()?.to_str()?.parse().ok()
            }
        };
        let format = format.or_else(by_name).unwrap_or_else(|| {
            bad_usage(&format!(
                "the name {} does not say which format to write; add --format",
                path.display()
            ))
        });
        let destination = (!is_standard_stream(path)).then(|| Destination::check(path)).transpose();
        let destination = destination.map_err(|error| failure_at(path, &error))?;
        Ok(Self { path, destination, format, is_gzipped })
    }

    pub fn is_standard_output(&self) -> bool {
        self.destination.is_none()
    }

    pub fn write(&self, pattern: &Pattern) -> Result<(), Failure> {
        let text = pattern.export(self.format)?;
        pattern.export_warnings(self.format).iter().for_each(|warning| warn(warning));
        let Some(destination) = &self.destination else { return print(&text) };
        let mut bytes = text.into_bytes();
        if self.is_gzipped {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&bytes)?;
            bytes = encoder.finish()?;
        }
        destination.write(&bytes).map_err(|error| failure_at(self.path, &error))
    }
}
