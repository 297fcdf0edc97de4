//! Any file may be gzipped. The page has the browser unpack it first, and is built without this decoder.

use crate::error::Error;

pub(crate) enum Failure {
    Damaged,
    TooLarge,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::invalid(match failure {
            Failure::Damaged => "damaged gzip data; the download may have been cut off",
            Failure::TooLarge => "the file is too large when unpacked: the limit is 128 MiB",
        })
    }
}

pub(crate) fn is_packed(file: &[u8]) -> bool {
    file.starts_with(&[0x1f, 0x8b])
}

#[cfg(not(all(feature = "page", target_arch = "wasm32")))]
pub(crate) fn unpack(file: &[u8]) -> Result<std::borrow::Cow<'_, [u8]>, Failure> {
    use std::io::{self, Read};

    use flate2::bufread::MultiGzDecoder;

    if !is_packed(file) {
        return Ok(file.into());
    }
    // Measured first, so that a bomb is refused without being held.
    let limit = super::Pattern::MAX_FILE_BYTES as u64;
    let length = io::copy(&mut MultiGzDecoder::new(file).take(limit + 1), &mut io::sink())
        .map_err(|_| Failure::Damaged)?;
    if length > limit {
        return Err(Failure::TooLarge);
    }
    let mut bytes = vec![0; length as usize];
    MultiGzDecoder::new(file).read_exact(&mut bytes).map_err(|_| Failure::Damaged)?;
    Ok(bytes.into())
}
