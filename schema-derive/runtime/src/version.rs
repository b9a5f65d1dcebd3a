use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use crate::resolve::{Resolved, by_label_or_number};
use crate::{Result, VersionNumber};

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

    /// What [`Numbered`] is made of, where tools that take any axis can see it.
    #[doc(hidden)]
    const __NUMBERS: Option<Numbers> = None;
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Numbers {
    pub starts: &'static [Option<VersionNumber>],
    pub newest_known: VersionNumber,
    pub decimals: u32,
}

/// The version of whatever is declared without an axis. Such a layout fits into those of any axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unversioned;

impl Unversioned {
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
