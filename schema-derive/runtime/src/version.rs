use std::fmt::{Debug, Display};
use std::hash::Hash;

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
}
