use crate::{Error, ErrorKind, Result};

const MIB: usize = 1 << 20;

/// How much input is accepted. The defaults lie far above any real replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of a file or of a text input, in bytes: 256 MiB.
    pub file_size: usize,
    /// The size of a stream after decompression, in bytes: 256 MiB.
    pub decompressed_size: usize,
    /// The length of one JSON value or line of hex, in bytes: 64 MiB. A JSON value may hold one
    /// item for every 256 of these, and always 262,144.
    pub line_length: usize,
    /// The depth of nested values in JSON and in StarCraft II's header: 64. At most 127 counts.
    pub nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_size: 256 * MIB,
            decompressed_size: 256 * MIB,
            line_length: 64 * MIB,
            nesting: 64,
        }
    }
}

impl Limits {
    /// Keeps a raised limit from exhausting the stack.
    const DEEPEST: usize = 127;

    /// Refuses a file that is too large.
    pub fn check_file_size(&self, size: usize) -> Result<()> {
        check(size, self.file_size, "file size", "bytes")
    }

    /// Refuses a line that is too long.
    pub fn check_line_length(&self, length: usize) -> Result<()> {
        check(length, self.line_length, "line length", "bytes")
    }

    /// A parsed item takes far more memory than its text.
    pub(crate) fn check_items(&self, items: usize) -> Result<()> {
        check(items, self.line_length.max(64 * MIB) / 256, "line length", "items")
    }

    pub(crate) fn check_decompressed_size(&self, size: usize) -> Result<()> {
        check(size, self.decompressed_size, "decompressed size", "bytes")
    }

    pub(crate) fn check_nesting(&self, depth: usize) -> Result<()> {
        check(depth, self.nesting.min(Self::DEEPEST), "nesting", "levels")
    }
}

fn check(value: usize, limit: usize, name: &str, unit: &str) -> Result<()> {
    if value <= limit {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Limit, format!("the {name} limit of {limit} {unit} is exceeded")))
}
