//! Any file may be gzipped.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use super::Pattern;
use crate::error::{Error, ErrorKind, Result};

pub(crate) fn is_packed(file: &[u8]) -> bool {
    file.starts_with(&[0x1f, 0x8b])
}

/// Gives back a file that is not gzipped as it is.
pub(crate) fn unpack(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !is_packed(file) {
        return Ok(file.into());
    }
    let damaged = |_| Error::new(ErrorKind::Damaged, "damaged gzip data; the download may have been cut off");
    // Measured first, so that a bomb is refused without being held.
    let limit = Pattern::MAX_FILE_BYTES as u64;
    let length =
        io::copy(&mut MultiGzDecoder::new(file).take(limit + 1), &mut io::sink()).map_err(damaged)?;
    if length > limit {
        let cause = "the file is too large when unpacked: the limit is 128 MiB";
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    let mut bytes = vec![0; length as usize];
    MultiGzDecoder::new(file).read_exact(&mut bytes).map_err(damaged)?;
    Ok(bytes.into())
}
