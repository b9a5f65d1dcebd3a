//! From a release's number to the entry of an axis.

use crate::version::Numbers;
use crate::{Version, VersionNumber};

impl Numbers {
    /// The last entry that starts at or before `number`.
    pub(crate) fn entry<V: Version>(&self, number: VersionNumber) -> Option<V> {
        let has_begun = |start: &Option<VersionNumber>| start.is_some_and(|start| start <= number);
        V::ALL.get(self.starts.iter().rposition(has_begun)?).copied()
    }

    /// A known release takes in its sub-releases: 2.0.5 is known if 2.0 is.
    pub(crate) fn knows(&self, number: VersionNumber) -> bool {
        number <= self.newest_known || number.parts().starts_with(self.newest_known.parts())
    }
}

/// An axis whose entries carry the numbers at which they start: `#[versions(numbered)]`.
#[diagnostic::on_unimplemented(
    message = "the entries of `{Self}` have no numbers",
    note = "declare it with `#[versions(numbered)]`, or as a range such as `#[versions(0..=12)]`"
)]
pub trait Numbered: Version {
    /// Only the macro implements the trait.
    #[doc(hidden)]
    const __DERIVED: ();

    /// The first release that the entry covers, unless only its label tells it apart.
    fn number(self) -> Option<VersionNumber> {
        *Self::__NUMBERS?.starts.get(self.index())?
    }

    /// Reads a number as this axis writes them, with or without spaces around it and a `v` in front.
    fn parse_number(text: &str) -> Option<VersionNumber> {
        VersionNumber::parse(text, Self::__NUMBERS?.decimals)
    }

    /// The entry that covers a release; `None` if that is older than the first.
    fn of_number(number: VersionNumber) -> Option<Self> {
        Self::__NUMBERS?.entry(number)
    }

    /// The last entry's `#[known(..)]`, or else its own number.
    fn newest_known() -> VersionNumber {
        Self::__NUMBERS.map_or(0.into(), |numbers| numbers.newest_known)
    }

    /// Whether a release is no newer than [`Numbered::newest_known`]. 2.0 takes in 2.0.5.
    fn knows(number: VersionNumber) -> bool {
        Self::__NUMBERS.is_some_and(|numbers| numbers.knows(number))
    }
}
