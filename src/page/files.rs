//! What can be told of the user's files without the worker.

use super::bytes::Bytes;
use crate::stored::archive;
use crate::{Error, Pattern};

/// Of the files of "Export all boards".
pub(super) const ARCHIVE_EXTENSION: &str = ".lifeboard";
/// A board is never split, and may be larger than any pattern file. Writing one takes three copies of it.
pub(super) const LARGEST_ARCHIVE_MIB: usize = 512;
const LONGEST_TITLE: usize = 200;

/// Chosen or dropped.
pub(crate) struct GivenFile {
    /// Empty for text.
    pub name: String,
    pub bytes: Bytes,
}

impl GivenFile {
    pub(super) fn is_archive(&self) -> bool {
        self.bytes.starts_with(archive::SIGNATURE)
    }
}

/// Whether files with these names and sizes are worth reading. An error starts with what is at fault.
pub(crate) fn check_sizes(files: impl Iterator<Item = (String, u64)>) -> Result<(), String> {
    let mut together = 0;
    for (name, bytes) in files {
        if name.ends_with(ARCHIVE_EXTENSION) {
            if bytes > (LARGEST_ARCHIVE_MIB as u64) << 20 {
                return Err(format!("{name}: the limit for boards is {LARGEST_ARCHIVE_MIB} MiB"));
            }
        } else if bytes > Pattern::MAX_FILE_BYTES as u64 {
            return Err(format!("{name}: {}", Error::file_too_large()));
        } else {
            together += bytes;
        }
    }
    if together > Pattern::MAX_FILE_BYTES as u64 {
        return Err("these files: together they pass the limit of 128 MiB".into());
    }
    Ok(())
}

/// Its name, without folders or extension.
pub(super) fn title_of(path: &str) -> String {
    let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
    let name = name.strip_suffix(".gz").unwrap_or(name);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.chars().take(LONGEST_TITLE).collect()
}

#[cfg(test)]
mod tests {
    use super::check_sizes;

    #[test]
    fn archives_have_a_limit_of_their_own_and_do_not_add_up() {
        let passes = |files: &[(&str, u64)]| {
            check_sizes(files.iter().map(|&(name, mebibytes)| (name.into(), mebibytes << 20))).is_ok()
        };
        assert!(passes(&[("boards.lifeboard", 512), ("boards-2.lifeboard", 64), ("a.rle", 128)]));
        assert!(!passes(&[("boards.lifeboard", 513)]));
        assert!(!passes(&[("a.rle", 129)]) && !passes(&[("a.rle", 65), ("b.rle", 64)]));
    }
}
