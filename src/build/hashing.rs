//! Hashes of what need not be in memory at once.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3Default;

/// How much of a large file is read or written at a time.
pub(super) const BUFFER_BYTES: usize = 64 << 10;

#[derive(Default)]
struct Hasher(Xxh3Default);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The hash of all that a function writes.
pub(super) fn of_stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<u128> {
    let mut hasher = Hasher::default();
    write(&mut hasher)?;
    Ok(hasher.0.digest128())
}

pub(super) fn of_file(path: &Path) -> io::Result<u128> {
    let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    of_stream(|hasher| io::copy(&mut file, hasher).map(drop))
}
