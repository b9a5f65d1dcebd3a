//! The numbers of an axis's entries, and items that have no axis.

use crate::VersionNumber;
pub use crate::version::Numbers;

/// Parses a release's number at compile time.
pub const fn version_number(text: &str, decimals: u32) -> Option<VersionNumber> {
    VersionNumber::parse(text, decimals)
}

/// Whether the entry at `index` starts after the nearest earlier one that has a number.
pub const fn is_ascending(starts: &[Option<VersionNumber>], index: usize) -> bool {
    let Some(start) = &starts[index] else { return true };
    let mut earlier = index;
    while earlier > 0 {
        earlier -= 1;
        if let Some(earlier_start) = &starts[earlier] {
            return earlier_start.compare(start).is_lt();
        }
    }
    true
}

/// Gives the layouts of no axis the methods of `Layout` without their argument.
#[doc(hidden)]
#[macro_export]
macro_rules! __without_version {
    ([$($generics:tt)*] [$($bounds:tt)*] $ty:ty) => {
        #[allow(dead_code, clippy::missing_errors_doc)]
        impl $($generics)* $ty $($bounds)* {
            /// Decodes exactly these bytes.
            pub fn decode(bytes: &[u8]) -> $crate::Result<Self> {
                $crate::Layout::decode(bytes, $crate::Unversioned)
            }

            /// Decodes one value from the front of `bytes`, and moves past it.
            pub fn decode_next(bytes: &mut &[u8]) -> $crate::Result<Self> {
                $crate::Layout::decode_next(bytes, $crate::Unversioned)
            }

            /// Gives the value's bytes.
            pub fn encode(&self) -> $crate::Result<$crate::__private::Vec<u8>> {
                $crate::Layout::encode(self, $crate::Unversioned)
            }

            /// Appends the value's bytes. An error leaves `bytes` as they were.
            pub fn encode_into(&self, bytes: &mut $crate::__private::Vec<u8>) -> $crate::Result<()> {
                $crate::Layout::encode_into(self, bytes, $crate::Unversioned)
            }

            /// Decodes from the front of `bytes`, noting which bits each field took.
            #[must_use]
            pub fn explain(bytes: &[u8]) -> $crate::Explanation<Self> {
                $crate::Layout::explain(bytes, $crate::Unversioned)
            }
        }
    };
}
