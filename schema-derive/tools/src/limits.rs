use std::fs::{self, File};
use std::path::Path;

use actionwire_schema::{Error, ErrorKind, Result};

const MIB: usize = 1 << 20;

/// How much input is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of a file or of a text input, in bytes: 256 MiB.
    pub file_size: usize,
    /// The length of one JSON value or line of hex, in bytes: 64 MiB. A JSON value may hold one
    /// item for every 256 of these, and always 262,144.
    pub line_length: usize,
    /// The depth of nested values: 64. At most 127 counts.
    pub nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file_size: 256 * MIB, line_length: 64 * MIB, nesting: 64 }
    }
}

impl Limits {
    /// Keeps a raised limit from exhausting the stack.
    const DEEPEST: usize = 127;

    /// Opens a file, refusing a folder and a file that is too large.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<File> {
        let open = |path| {
            let metadata = fs::metadata(path)?;
            if metadata.is_dir() {
                return Err(Error::new(ErrorKind::Unsupported, "this is a folder, not a file"));
            }
            self.check_file_size(metadata.len().try_into().unwrap_or(usize::MAX))?;
            Ok(File::open(path)?)
        };
        open(path.as_ref()).map_err(|error| error.in_file(&path))
    }

    /// Refuses a file that is too large.
    pub fn check_file_size(&self, size: usize) -> Result<()> {
        check(size, self.file_size, "file size", "bytes")
    }

    /// Refuses a line that is too long.
    #[inline]
    pub fn check_line_length(&self, length: usize) -> Result<()> {
        check(length, self.line_length, "line length", "bytes")
    }

    /// Refuses values that are nested too deeply.
    #[inline]
    pub fn check_nesting(&self, depth: usize) -> Result<()> {
        check(depth, self.nesting.min(Self::DEEPEST), "nesting", "levels")
    }

    /// A parsed item takes far more memory than its text.
    #[inline]
    pub(crate) fn check_items(&self, items: usize) -> Result<()> {
        check(items, self.line_length.max(64 * MIB) / 256, "line length", "items")
    }
}

#[inline]
fn check(value: usize, limit: usize, name: &str, unit: &str) -> Result<()> {
    if value <= limit { Ok(()) } else { Err(exceeded(limit, name, unit)) }
}

#[cold]
fn exceeded(limit: usize, name: &str, unit: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("the {name} limit of {limit} {unit} is exceeded"))
}
