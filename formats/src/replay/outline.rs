//! What a replay holds beside its records, and how that relates to its version.

use actionwire_schema::{Error, Version};

/// A file's header, as far as it tells the version.
pub(crate) trait VersionedHeader {
    type Version: Version;

    /// The eras that a file with this header may be in, the likeliest first.
    fn eras(&self) -> Vec<Self::Version>;

    /// What the header says, such as "base build 19679".
    fn claim(&self) -> String;

    /// The file's own number, if that is a name for `version`.
    fn number_for(&self, version: Self::Version) -> Option<String>;

    /// Makes an error that names `version` call it by the file's own number.
    fn versioned(&self, error: Error, version: Self::Version) -> Error {
        match error.version().and_then(|_| self.number_for(version)) {
            Some(number) => error.in_version(number),
            None => error,
        }
    }
}

/// All that is needed to make a file of a replay's records. `T` is what its game needs besides.
#[derive(Clone, Debug)]
pub(crate) struct Outline<H: VersionedHeader, T> {
    pub(crate) header: H,
    /// The version in which the actions are written.
    pub(crate) version: H::Version,
    /// Whether that need not be the one in which the file will be read.
    pub(crate) is_forced: bool,
    pub(crate) extra: T,
}

impl<H: VersionedHeader, T> Outline<H, T> {
    pub(crate) fn new(header: H, version: H::Version, extra: T) -> Self {
        let is_forced = !header.eras().contains(&version);
        Self { header, version, is_forced, extra }
    }

    pub(crate) fn versioned(&self, error: Error) -> Error {
        self.header.versioned(error, self.version)
    }
}
