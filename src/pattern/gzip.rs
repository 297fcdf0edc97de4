//! Any file may be gzipped.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use flate2::bufread::GzDecoder;

use super::Pattern;
use crate::error::{Error, ErrorKind, Result};

/// Each takes time to start, even if it is empty.
const MOST_MEMBERS: usize = 65_535;

pub(crate) fn is_packed(file: &[u8]) -> bool {
    file.starts_with(&[0x1f, 0x8b])
}

/// Gives back a file that is not gzipped as it is.
pub(crate) fn unpack(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !is_packed(file) {
        return Ok(file.into());
    }
    // Measured first, so that a bomb is refused without being held.
    let mut bytes = Vec::with_capacity(copy_members(file, &mut io::sink())?);
    copy_members(file, &mut bytes)?;
    Ok(bytes.into())
}

/// A file may be several streams, one after another, and be padded to a whole block. Gives their length.
fn copy_members(mut file: &[u8], to: &mut dyn Write) -> Result<usize> {
    let damaged = |_| Error::new(ErrorKind::Damaged, "damaged gzip data; the download may have been cut off");
    let mut length = 0;
    for _ in 0..MOST_MEMBERS {
        let room = Pattern::MAX_FILE_BYTES - length;
        length +=
            io::copy(&mut GzDecoder::new(&mut file).take(room as u64 + 1), to).map_err(damaged)? as usize;
        if length > Pattern::MAX_FILE_BYTES {
            return Err(too_large_unpacked());
        }
        match file.iter().position(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
            Some(next) => file = &file[next..],
            None => return Ok(length),
        }
    }
    Err(Error::new(ErrorKind::TooLarge, "the gzip has too many members: the limit is 65,535"))
}

pub(super) fn too_large_unpacked() -> Error {
    Error::new(ErrorKind::TooLarge, "the file is too large when unpacked: the limit is 128 MiB")
}
