//! Writes the pattern that a run ends with.

use std::io::Write;
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use lifeboard::{Format, Pattern};

use crate::args::bad_usage;
use crate::destination::Destination;
use crate::{Failure, failure_at, is_standard_stream, print, render, warn};

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub fn format_named_by(path: &Path) -> Option<Format> {
    let plain = if is_gzipped(path) { path.with_extension("") } else { path.into() };
    plain.extension()?.to_str()?.parse().ok()
}

pub struct Output<'a> {
    path: &'a Path,
    /// `None` for standard output.
    destination: Option<Destination>,
    format: Format,
}

impl<'a> Output<'a> {
    /// Settles the format and checks the destination before a long run, not after it.
    pub fn new(path: &'a Path, format: Option<Format>) -> Result<Self, Failure> {
        let by_name = || if is_standard_stream(path) { Some(Format::Rle) } else { format_named_by(path) };
        let format = format.or_else(by_name).unwrap_or_else(|| {
            if path.extension().and_then(|extension| extension.to_str()).is_some_and(render::draws) {
                bad_usage(render::DRAWS_PICTURES);
            }
            bad_usage(&format!(
                "the name {} does not say which format to write; end it in .rle, .cells, .lif or .mc, or add --format",
                path.display()
            ))
        });
        let destination = (!is_standard_stream(path)).then(|| Destination::check(path)).transpose();
        let destination = destination.map_err(|error| failure_at(path, &error))?;
        Ok(Self { path, destination, format })
    }

    pub fn is_standard_output(&self) -> bool {
        self.destination.is_none()
    }

    pub fn write(&self, pattern: &Pattern) -> Result<(), Failure> {
        let text = pattern.export(self.format)?;
        pattern.export_warnings(self.format).iter().for_each(|warning| warn(warning));
        let Some(destination) = &self.destination else { return print(&text) };
        let mut bytes = text.into_bytes();
        if is_gzipped(self.path) {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&bytes)?;
            bytes = encoder.finish()?;
        }
        destination.write(&bytes).map_err(|error| failure_at(self.path, &error))
    }
}
