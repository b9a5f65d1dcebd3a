//! Version axes, and how their entries are found from a release's number or from typed text.

mod number;
mod numbered;
mod resolve;

use core::fmt::{self, Debug, Display};
use core::hash::Hash;

pub use number::VersionNumber;
pub use numbered::Numbered;
pub use resolve::Resolved;
use resolve::by_label_or_number;

use crate::{Error, Result};

/// A format's version axis, as declared with [`versions`](crate::versions).
///
/// An entry stands for every release from it up to the next entry.
pub trait Version: Copy + Ord + Hash + Debug + Display + Send + Sync + 'static {
    /// Every entry, oldest first.
    const ALL: &'static [Self];

    /// The entry's place in [`Version::ALL`].
    fn index(self) -> usize;

    /// How the format's users write this version, such as `1.14b`.
    fn label(self) -> &'static str;

    /// The entry's doc comment.
    fn doc(self) -> &'static str;

    /// Finds the entry that a person means: by its label or name in any case or, on a numbered axis,
    /// by any release's number. The option `resolve = function` gives an axis other rules.
    fn resolve(text: &str) -> Result<Resolved<Self>> {
        by_label_or_number(text)
    }

    /// The name of each entry, for compile errors.
    #[doc(hidden)]
    const __NAMES: &'static [&'static str] = &[];

    /// What [`Numbered`] is made of, where tools that take any axis can see it.
    #[doc(hidden)]
    const __NUMBERS: Option<Numbers> = None;
}

impl Error {
    /// Names the version, unless one is known or the format has no versions.
    #[cold]
    pub(crate) fn in_era(self, version: impl Version) -> Self {
        match version.label() {
            "" => self,
            label => self.or_in_version(label),
        }
    }
}

/// The release numbers of a [`Numbered`] axis.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Numbers {
    /// The first release of each entry, or `None` where only a label tells the entry apart.
    pub starts: &'static [Option<VersionNumber>],
    /// The newest release whose layouts are known.
    pub newest_known: VersionNumber,
    /// The digits after the point on an axis of decimal fractions, and 0 on any other.
    pub decimals: u32,
}

/// The version of whatever is declared without an axis. Such a layout fits into those of any axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unversioned;

impl Unversioned {
    /// Generated code names an entry as `Axis::ENTRY`, and this is the one entry here.
    #[doc(hidden)]
    pub const ONLY: Self = Self;
}

impl Display for Unversioned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("(none)")
    }
}

impl Version for Unversioned {
    const ALL: &'static [Self] = &[Self];

    fn index(self) -> usize {
        0
    }

    fn label(self) -> &'static str {
        ""
    }

    fn doc(self) -> &'static str {
        ""
    }
}
