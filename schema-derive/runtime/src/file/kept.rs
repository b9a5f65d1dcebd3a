//! What a file remembers of how it was arranged.
//!
//! That is no part of what it says, and an edit changes it. So these values are all equal, and print
//! the same.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Range;

use crate::Bytes;
use crate::visit::{self, Visit, Visitor};

/// Where a value lay in the file that it was read from.
///
/// The macro adds a field of this type for each one that lies elsewhere. A writer keeps the values in
/// the order of their places, and writes those with the same place and the same bytes only once. The
/// default is that of a new value, which goes after the one before it in its list.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Place(pub(super) Option<usize>);

impl Place {
    pub(super) fn at(offset: usize) -> Self {
        Self(Some(offset))
    }

    /// The offset from the start of that file, or `None` for a new value.
    pub fn offset(self) -> Option<usize> {
        self.0
    }

    /// Whether it is the default.
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

/// The bytes of a file that no field has.
///
/// The macro adds a field `gaps` of this type to each `#[layout(file)]`.
#[derive(Clone, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Gaps {
    /// How many bytes at the file's start its offsets do not count.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) stub: usize,
    pub(super) pieces: Vec<Piece>,
}

#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(super) struct Piece {
    pub(super) offset: usize,
    pub(super) bytes: Bytes,
}

impl Gaps {
    /// Each gap, with its offset in the file that it was read from.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[u8])> {
        self.pieces.iter().map(|piece| (piece.offset, piece.bytes.as_slice()))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.stub == 0 && self.pieces.is_empty()
    }

    pub(super) fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.iter().map(|(offset, bytes)| offset..offset + bytes.len())
    }
}

impl Visit for Place {}

impl Visit for Gaps {
    fn visit_at(&mut self, place: &visit::Place, visitor: Visitor) {
        for piece in &mut self.pieces {
            piece.bytes.visit_at(place, visitor);
        }
    }
}

macro_rules! all_alike {
    ($($ty:ty),*) => {$(
        impl PartialEq for $ty {
            fn eq(&self, _: &Self) -> bool {
                true
            }
        }

        impl Eq for $ty {}

        impl PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Ord for $ty {
            fn cmp(&self, _: &Self) -> Ordering {
                Ordering::Equal
            }
        }

        impl Hash for $ty {
            fn hash<H: Hasher>(&self, _: &mut H) {}
        }

        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("..")
            }
        }
    )*};
}

all_alike!(Place, Gaps);
