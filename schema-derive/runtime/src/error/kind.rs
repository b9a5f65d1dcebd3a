//! The kinds of error, by which a program tells them apart.

use super::Error;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "std", derive(Hash))]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends in the middle of a value.
    Truncated,
    /// Bytes are left after a complete value.
    TrailingBytes,
    /// No action or choice has this id in this version.
    UnknownId,
    /// The input breaks a rule of the format.
    Invalid,
    /// The target version cannot hold this value.
    Unrepresentable,
    /// The target version has no place for bytes that were kept from the input.
    KeptBytes,
    /// The slice that a value is encoded to is too short for it.
    NoRoom,
    /// Stored data does not match its checksum.
    Checksum,
    /// The input is of another format, or of a version that is not known.
    Unsupported,
    /// The input exceeds a limit.
    Limit,
    /// Text that was typed or saved is malformed.
    Syntax,
    /// The underlying reader or writer failed.
    Io(binrw::io::ErrorKind),
}

/// A limit on input that the caller can raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The size of a file or of a text input.
    FileSize,
    /// The size of data after decompression.
    DecompressedSize,
    /// The length of one JSON value or line of hex.
    LineLength,
    /// The depth of nested values.
    Nesting,
}

impl Limit {
    /// The error for input that has more than the `most` that this limit allows, counted in `units`.
    #[cold]
    pub fn exceeded(self, most: usize, units: &str) -> Error {
        let name = match self {
            Self::FileSize => "file size",
            Self::DecompressedSize => "decompressed size",
            Self::LineLength => "line length",
            Self::Nesting => "nesting",
        };
        let message = format!("the {name} limit of {most} {units} is exceeded");
        let mut error = Error::new(ErrorKind::Limit, message);
        error.0.limit = Some(self);
        error
    }
}
