//! Bytes that mean nothing known, and are kept to write the same action again.

use std::fmt;

use actionwire_schema::model::{Extent, Shape};
use actionwire_schema::repr::{Blob, Exactly, Repr};
use actionwire_schema::visit::{Place, Visit, Visitor};
use actionwire_schema::{Bytes, Error, ErrorKind, Integer, Result, Sampler, Sink, Source, Wire};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::SaveVersion;

/// Stale memory after an action that came from another player's machine. Empty by default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tail(pub Bytes);

impl Tail {
    /// The sizes that an edition writes. Any other means that the layout does not fit.
    fn sizes(version: SaveVersion) -> &'static [usize] {
        match version {
            SaveVersion::V11_50 | SaveVersion::V11_76 => &[0, 12],
            SaveVersion::V11_97 => &[0, 8],
            _ => &[0],
        }
    }

    /// The number of bytes.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no bytes.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Visit for Tail {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        self.0.visit_at(place, visitor);
    }
}

impl Wire<SaveVersion> for Tail {
    #[inline]
    fn read(source: &mut impl Source, version: SaveVersion) -> Result<Self> {
        match usize::try_from(source.remaining_bits()? / 8).unwrap_or(usize::MAX) {
            size if Self::sizes(version).contains(&size) => Ok(Self(source.bytes(size)?.into())),
            size => Err(Error::new(
                ErrorKind::TrailingBytes,
                format!("this edition never leaves {size} bytes after an action"),
            )),
        }
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink, version: SaveVersion) -> Result<()> {
        if !Self::sizes(version).contains(&self.len()) {
            let message = format!(
                "this edition has no place for a tail of {} bytes; drop it first",
                self.len()
            );
            return Err(Error::new(ErrorKind::KeptBytes, message));
        }
        sink.bytes(&self.0)
    }

    fn shape(version: SaveVersion) -> Shape {
        Shape::Bytes { extent: Extent::ToEndOneOf(Self::sizes(version).to_vec()) }
    }

    fn sample(sampler: &mut Sampler, version: SaveVersion) -> Option<Self> {
        let sizes = Self::sizes(version);
        let size = sizes.get(sampler.below(sizes.len()))? + usize::from(sampler.spoil());
        Some(Self(sampler.bytes(size).into()))
    }
}

/// Up to eight bytes of unknown meaning, mostly 0 or 1. Their number changes between editions, so
/// zeros at the end count for nothing. In JSON they are hex.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FlagBytes(pub [u8; 8]);

impl FlagBytes {
    fn trimmed(self) -> Bytes {
        self.0[..self.0.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)].into()
    }
}

/// The game reads each of them, so they are numbers and no stale bytes.
impl Visit for FlagBytes {}

impl fmt::Debug for FlagBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.trimmed().fmt(f)
    }
}

impl Integer<SaveVersion> for FlagBytes {
    const MIN: i128 = 0;
    const MAX: i128 = u64::MAX as i128;

    #[inline]
    fn from_wire(number: i128, version: SaveVersion) -> Self {
        Self(u64::from_wire(number, version).to_le_bytes())
    }

    #[inline]
    fn to_wire(&self, _: SaveVersion) -> Result<i128> {
        Ok(u64::from_le_bytes(self.0).into())
    }
}

impl Serialize for FlagBytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.trimmed().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FlagBytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (bytes, mut flags) = (Bytes::deserialize(deserializer)?, Self::default());
        flags
            .0
            .get_mut(..bytes.len())
            .ok_or_else(|| D::Error::custom("expected at most 8 bytes"))?
            .copy_from_slice(&bytes);
        Ok(flags)
    }
}

/// The size that a late [`AiOrder`](super::AiOrder) declares, if its save usually has another.
///
/// The order grew by a word in some save after 37 and up to 66.3, so the size tells which it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UnusualSize(pub Option<u16>);

impl UnusualSize {
    const SHORT: u16 = 36;
    pub(super) const LONG: u16 = 40;

    fn usual(version: SaveVersion) -> u16 {
        if version < SaveVersion::V66 { Self::SHORT } else { Self::LONG }
    }

    pub(super) fn of(size: u16, version: SaveVersion) -> Self {
        Self(Some(size).filter(|size| *size != Self::usual(version)))
    }

    fn get(self, version: SaveVersion) -> u16 {
        self.0.unwrap_or(Self::usual(version))
    }

    fn is_possible(size: u16) -> bool {
        size >= Self::SHORT && size.is_multiple_of(4)
    }
}

impl Visit for UnusualSize {}

impl Integer<SaveVersion> for UnusualSize {
    const MIN: i128 = 0;
    const MAX: i128 = u16::MAX as i128;

    fn from_wire(number: i128, version: SaveVersion) -> Self {
        Self::of(u16::from_wire(number, version), version)
    }

    fn to_wire(&self, version: SaveVersion) -> Result<i128> {
        Ok(self.get(version).into())
    }
}

impl Wire<SaveVersion> for UnusualSize {
    fn read(source: &mut impl Source, version: SaveVersion) -> Result<Self> {
        match u16::read(source, version)? {
            size if Self::is_possible(size) => Ok(Self::of(size, version)),
            size => Err(Error::invalid(format!("no order has {size} bytes"))),
        }
    }

    fn write(&self, sink: &mut impl Sink, version: SaveVersion) -> Result<()> {
        match self.get(version) {
            size if Self::is_possible(size) => size.write(sink, version),
            size => Err(Error::unrepresentable(format!("no order has {size} bytes"))),
        }
    }

    fn shape(version: SaveVersion) -> Shape {
        u16::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: SaveVersion) -> Option<Self> {
        let size = [Self::SHORT, Self::LONG, Self::LONG + 8][sampler.below(3)];
        Some(Self::of(size + u16::from(sampler.spoil()), version))
    }
}

/// The name in a [`SaveGame`](super::SaveGame): a whole buffer or, in late HD, also just one byte.
pub(super) enum SaveName {}

impl SaveName {
    pub(super) const WHOLE: usize = 261;
    /// The word that follows the name.
    const AFTER: usize = 4;

    fn sizes(version: SaveVersion) -> &'static [usize] {
        if version == SaveVersion::V12_49 { &[Self::WHOLE, 1] } else { &[Self::WHOLE] }
    }
}

impl Repr<Bytes, SaveVersion> for SaveName {
    fn read(source: &mut impl Source, version: SaveVersion) -> Result<Bytes> {
        let left = source.remaining_bits()? / 8;
        let size = Self::sizes(version).iter().find(|size| (**size + Self::AFTER) as u64 == left);
        source.bytes(*size.unwrap_or(&Self::WHOLE)).map(Bytes)
    }

    fn write(name: &Bytes, sink: &mut impl Sink, version: SaveVersion) -> Result<()> {
        if Self::sizes(version).contains(&name.len()) {
            sink.bytes(name)
        } else {
            Blob::<Exactly<{ Self::WHOLE }>>::write(name, sink, version)
        }
    }

    fn shape(version: SaveVersion) -> Shape {
        let extent = match Self::sizes(version) {
            [only] => Extent::Exactly(*only),
            sizes => Extent::ToEndOneOf(sizes.to_vec()),
        };
        Shape::Bytes { extent }
    }

    fn sample(sampler: &mut Sampler, version: SaveVersion) -> Option<Bytes> {
        let sizes = Self::sizes(version);
        let size = sizes.get(sampler.below(sizes.len()))? + usize::from(sampler.spoil());
        Some(sampler.bytes(size).into())
    }
}
