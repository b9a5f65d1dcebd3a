use std::fs::{self, File};
use std::path::Path;

use actionwire_schema::{Error, ErrorKind, Limit, Result};

const MIB: usize = 1 << 20;
const DEFAULT_LINE_LENGTH: usize = 64 * MIB;
/// A parsed item of JSON takes far more memory than its text, so it counts as this many bytes.
const BYTES_FOR_AN_ITEM: usize = 256;
/// Each level takes stack, so not even a raised limit allows more.
const DEEPEST: usize = 127;

/// How much input is accepted.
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
    /// The depth of nested values: 64. At most 127 counts.
    pub nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_size: 256 * MIB,
            decompressed_size: 256 * MIB,
            line_length: DEFAULT_LINE_LENGTH,
            nesting: 64,
        }
    }
}

impl Limits {
    /// The same limits, with another value for one of them.
    #[must_use]
    pub fn with(mut self, limit: Limit, most: usize) -> Self {
        match limit {
            Limit::FileSize => self.file_size = most,
            Limit::DecompressedSize => self.decompressed_size = most,
            Limit::LineLength => self.line_length = most,
            Limit::Nesting => self.nesting = most,
            _ => {}
        }
        self
    }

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
        check(Limit::FileSize, size, self.file_size, "bytes")
    }

    /// Refuses data that is too large after decompression.
    pub fn check_decompressed_size(&self, size: usize) -> Result<()> {
        check(Limit::DecompressedSize, size, self.decompressed_size, "bytes")
    }

    /// Refuses a line that is too long.
    pub fn check_line_length(&self, length: usize) -> Result<()> {
        check(Limit::LineLength, length, self.line_length, "bytes")
    }

    /// Refuses values that are nested too deeply.
    pub fn check_nesting(&self, depth: usize) -> Result<()> {
        check(Limit::Nesting, depth, self.nesting.min(DEEPEST), "levels")
    }

    /// Refuses a JSON value that has too many items.
    pub(crate) fn check_items(&self, items: usize) -> Result<()> {
        let most = self.line_length.max(DEFAULT_LINE_LENGTH) / BYTES_FOR_AN_ITEM;
        check(Limit::LineLength, items, most, "items")
    }
}

fn check(limit: Limit, value: usize, most: usize, units: &str) -> Result<()> {
    if value <= most { Ok(()) } else { Err(limit.exceeded(most, units)) }
}
