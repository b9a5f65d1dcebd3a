//! Reading files within the limits, and writing them whole or not at all.

mod draft;

use std::io::{Read, Write};
use std::path::Path;

use actionwire_schema::{Error, Result};

pub use self::draft::{Draft, Existing};
use super::Limits;

/// Reads a file, refusing one above the size limit before reading it.
pub fn read(path: impl AsRef<Path>, limits: &Limits) -> Result<Vec<u8>> {
    let file = limits.general().open(&path)?;
    let size = file.metadata().ok().and_then(|metadata| metadata.len().try_into().ok());
    let bytes = Vec::with_capacity(size.unwrap_or(0).min(limits.file_size));
    read_into(bytes, file, limits).map_err(|error| error.in_file(path))
}

/// Reads a stream to its end, stopping at the size limit.
pub fn read_all(input: impl Read, limits: &Limits) -> Result<Vec<u8>> {
    read_into(Vec::new(), input, limits)
}

fn read_into(mut bytes: Vec<u8>, input: impl Read, limits: &Limits) -> Result<Vec<u8>> {
    input.take((limits.file_size as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    limits.check_file_size(bytes.len()).map(|()| bytes)
}

/// Writes a whole file or, after an error, nothing: see [`Draft`].
pub fn write(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<()> {
    let mut draft = Draft::new(&path, existing)?;
    draft.write_all(bytes).map_err(|error| Error::from(error).in_file(path))?;
    draft.commit()
}
