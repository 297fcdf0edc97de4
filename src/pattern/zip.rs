//! Takes files out of a zip.

use std::io::Read;

use flate2::{Crc, bufread::DeflateDecoder};
use rawzip::{CompressionMethod, ZipArchive};

use super::gzip::too_large_unpacked;
use crate::error::{Error, ErrorKind, Result, quoted};

const MOST_FILES: usize = 65_535;

pub(super) fn is_zip(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04") || file.starts_with(b"PK\x05\x06")
}

fn damaged() -> Error {
    Error::new(ErrorKind::Damaged, "damaged zip; the download may have been cut off")
}

/// The names and contents of the files that are `wanted`. What they take is deducted from `room`.
pub(super) fn unpack(zip: &[u8], wanted: fn(&str) -> bool, room: &mut u64) -> Result<Vec<(String, Vec<u8>)>> {
    let archive = ZipArchive::from_slice(zip).map_err(|_| damaged())?;
    // The directory is added up first, so that a bomb is refused without being unpacked.
    let mut records = Vec::new();
    for (count, record) in archive.entries().enumerate() {
        let record = record.map_err(|_| damaged())?;
        if count == MOST_FILES {
            return Err(Error::new(ErrorKind::TooLarge, "the zip has too many files: the limit is 65,535"));
        }
        let name = String::from_utf8_lossy(record.file_path().as_ref()).replace('\\', "/");
        if !name.ends_with('/') && wanted(&name) {
            // Files may share their packed bytes, so those count too.
            let size = record.uncompressed_size_hint().max(record.compressed_size_hint());
            *room = room.checked_sub(size).ok_or_else(too_large_unpacked)?;
            records.push((name, record));
        }
    }

    let mut files = Vec::new();
    for (name, record) in records {
        let mut packed = archive.get_entry(record.wayfinder()).map_err(|_| damaged())?.data();
        let mut bytes = vec![0; record.uncompressed_size_hint() as usize];
        let unsupported = |what| {
            let cause = format!("{} in the zip is {what}; unpack the zip yourself", quoted(&name));
            Error::new(ErrorKind::Unsupported, cause)
        };
        let outcome = match record.compression_method() {
            _ if record.flags().is_encrypted() => return Err(unsupported("encrypted")),
            CompressionMethod::STORE => packed.read_exact(&mut bytes),
            CompressionMethod::DEFLATE => DeflateDecoder::new(packed).read_exact(&mut bytes),
            _ => return Err(unsupported("packed by a method other than Deflate")),
        };
        let mut sum = Crc::new();
        sum.update(&bytes);
        if outcome.is_err() || sum.sum() != record.crc32() {
            return Err(damaged());
        }
        files.push((name, bytes));
    }
    Ok(files)
}
