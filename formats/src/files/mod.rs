//! The only file work in the library, and only on request.

mod draft;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

pub use self::draft::Draft;
use crate::{Error, ErrorKind, Limits, Result};

/// What to do when the file to be written exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Fail, and leave it alone.
    Keep,
    /// Replace it, once the new content is safely written.
    Replace,
}

/// Reads a file, refusing one above the size limit before reading it.
pub fn read(path: impl AsRef<Path>, limits: &Limits) -> Result<Vec<u8>> {
    read_path(path.as_ref(), limits).map_err(|error| error.in_file(path))
}

fn read_path(path: &Path, limits: &Limits) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(Error::new(
            ErrorKind::Unsupported,
            "this is a folder, not a replay or any other file",
        ));
    }
    let size = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    limits.check_file_size(size)?;
    read_into(Vec::with_capacity(size), File::open(path)?, limits)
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
