use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::Footprint;
use crate::hex::Hex;
use crate::io::Stream;
use crate::model::{Extent, Shape};
use crate::repr::ByteString;
use crate::{ActionId, Error, Listed, Result, Sampler, Sink, Source, Version, Wire};

/// Bytes with no structure, shown and stored in JSON as hex. Give the field a `repr(Blob<..>)`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub Vec<u8>);

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl From<&[u8]> for Bytes {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Deref for Bytes {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", Hex(self))
    }
}

/// Exactly `N` bytes with no structure, shown and stored in JSON as hex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteArray<const N: usize>(pub [u8; N]);

/// `N` bytes with no known use. A field of this type is `kept`: it is written back as it was read,
/// and left out of JSON while it is zero.
pub type Padding<const N: usize> = ByteArray<N>;

impl<const N: usize> Default for ByteArray<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> fmt::Debug for ByteArray<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", Hex(&self.0))
    }
}

impl<V: Version, const N: usize> Wire<V> for ByteArray<N> {
    const FOOTPRINT: Footprint = Footprint::BYTES.array(N);

    #[inline]
    fn read(source: &mut impl Source, _: V) -> Result<Self> {
        let mut bytes = [0; N];
        source.aligned()?.fill(&mut bytes)?;
        Ok(Self(bytes))
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink, _: V) -> Result<()> {
        sink.bytes(&self.0)
    }

    fn shape(_: V) -> Shape {
        Shape::Bytes { extent: Extent::Exactly(N) }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Self> {
        if sampler.flag() {
            Some(Self::default())
        } else {
            sampler.bytes(N).try_into().ok().map(Self)
        }
    }
}

/// Bytes that no layout fits, in a table's `#[raw]` variant. They are written back as they are.
#[derive(Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Undecoded {
    /// The bytes, with whatever id they start with.
    pub bytes: Bytes,
    /// Why reading failed. It is not stored in JSON, and not compared.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub cause: Option<Error>,
}

impl Undecoded {
    /// Keeps `bytes`.
    pub fn new(bytes: impl Into<Bytes>, cause: Option<Error>) -> Self {
        Self { bytes: bytes.into(), cause }
    }
}

impl PartialEq for Undecoded {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl ByteString for Bytes {}

impl Listed for Bytes {
    type Item = u8;

    fn unlisted() -> Option<Self> {
        None
    }

    fn from_items(items: Vec<u8>) -> Self {
        Self(items)
    }

    fn items(&self) -> Option<&[u8]> {
        Some(self)
    }

    fn items_mut(&mut self) -> &mut [u8] {
        self
    }
}

/// An id that the definition does not know, and what lies under it: the value of an `#[id(_)]`
/// variant, or an unknown tag.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Unrecognized {
    /// The id.
    pub id: ActionId,
    /// The bytes, without id and length.
    pub bytes: Bytes,
}

impl Default for Unrecognized {
    fn default() -> Self {
        Self { id: ActionId(0), bytes: Bytes::default() }
    }
}
