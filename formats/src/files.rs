//! The only file work in the library, and only on request.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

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
    let metadata = fs::metadata(&path)?;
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

/// Writes a temporary file beside `path` and renames it, so that `path` is never half written.
pub fn write(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<()> {
    // Through a link, the file that it points to is the one to replace.
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(Error::new(
            ErrorKind::Io(io::ErrorKind::InvalidInput),
            "this is not a regular file",
        ));
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike the default, this gives the permissions of any other new file.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    let renamed = match existing {
        Existing::Keep => temporary.persist_noclobber(path),
        Existing::Replace => temporary.persist(path),
    };
    renamed.map(drop).map_err(|failure| failure.error.into())
}
