use actionwire_schema::{Error, ErrorKind, Result};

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
        actionwire_tools::Limits::default().into()
    }
}

/// With the default for the size after decompression.
impl From<actionwire_tools::Limits> for Limits {
    fn from(limits: actionwire_tools::Limits) -> Self {
        let actionwire_tools::Limits { file_size, line_length, nesting, .. } = limits;
        Self { file_size, decompressed_size: 256 << 20, line_length, nesting }
    }
}

impl Limits {
    /// The limits that do not concern replays alone.
    pub(crate) fn general(&self) -> actionwire_tools::Limits {
        let mut limits = actionwire_tools::Limits::default();
        (limits.file_size, limits.line_length, limits.nesting) =
            (self.file_size, self.line_length, self.nesting);
        limits
    }

    /// Refuses a file that is too large.
    pub fn check_file_size(&self, size: usize) -> Result<()> {
        self.general().check_file_size(size)
    }

    /// Refuses a line that is too long.
    pub fn check_line_length(&self, length: usize) -> Result<()> {
        self.general().check_line_length(length)
    }

    /// The error for a `part` of a replay that may take only one of so many `shares` of the limit.
    pub(crate) fn exceeded_by(&self, part: &str, shares: usize) -> Error {
        let limit = self.decompressed_size;
        let message = format!(
            "the decompressed size limit of {limit} bytes is exceeded: {part} may take 1/{shares} of it"
        );
        Error::new(ErrorKind::Limit, message)
    }

    pub(crate) fn check_decompressed_size(&self, size: usize) -> Result<()> {
        let limit = self.decompressed_size;
        if size <= limit {
            return Ok(());
        }
        let message = format!("the decompressed size limit of {limit} bytes is exceeded");
        Err(Error::new(ErrorKind::Limit, message))
    }
}
