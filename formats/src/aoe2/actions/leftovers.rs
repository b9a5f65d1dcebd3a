//! Bytes that mean nothing known, and are kept to write the same action again.

use core::fmt;

use actionwire_schema::model::{Extent, Shape};
use actionwire_schema::repr::{Blob, Exactly, Repr};
use actionwire_schema::visit::{Place, Visit, Visitor};
use actionwire_schema::{
    Bytes, Error, ErrorKind, Footprint, Integer, Result, Sampler, Sink, Source, Wire,
};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::aoe2::SaveVersion;

/// Invents bytes whose number is one of the `sizes` or, to spoil the value, one more.
fn sample_bytes(sampler: &mut Sampler, sizes: &[usize]) -> Option<Bytes> {
    let mut size = *sizes.get(sampler.below(sizes.len()))?;
    if sampler.spoil() {
        size += 1;
    }
    Some(sampler.bytes(size).into())
}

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
    /// From late HD on there is no tail, but reading still checks that nothing is left.
    const FOOTPRINT: Footprint = Footprint::switch(
        SaveVersion::V12_49 as usize,
        Footprint::REST,
        Footprint::NOTHING.to_the_end(),
    );

    #[inline]
    fn read(source: &mut impl Source, version: SaveVersion) -> Result<Self> {
        let size = usize::try_from(source.remaining_bits()? / 8).unwrap_or(usize::MAX);
        if !Self::sizes(version).contains(&size) {
            let message = format!("this edition never leaves {size} bytes after an action");
            return Err(Error::new(ErrorKind::TrailingBytes, message));
        }
        Ok(Self(source.bytes(size)?.into()))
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
        sample_bytes(sampler, Self::sizes(version)).map(Self)
    }
}

/// Up to eight bytes of unknown meaning, mostly 0 or 1. Their number changes between editions, so
/// zeros at the end count for nothing. In JSON they are hex.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FlagBytes(pub [u8; 8]);

impl FlagBytes {
    /// The bytes without the zeros at their end.
    fn trimmed(self) -> Bytes {
        let mut bytes = self.0.as_slice();
        while let [before @ .., 0] = bytes {
            bytes = before;
        }
        bytes.into()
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

    fn from_wire(number: i128, version: SaveVersion) -> Self {
        Self(u64::from_wire(number, version).to_le_bytes())
    }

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
        let bytes = Bytes::deserialize(deserializer)?;
        let mut flags = Self::default();
        let Some(start) = flags.0.get_mut(..bytes.len()) else {
            return Err(D::Error::custom("expected at most 8 bytes"));
        };
        start.copy_from_slice(&bytes);
        Ok(flags)
    }
}

/// The size that a late [`AiOrder`](crate::aoe2::AiOrder) declares, if its save usually has another.
///
/// The order grew by a word in some save after 37 and up to 66.3, so the size tells which it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UnusualSize(pub Option<u16>);

impl UnusualSize {
    const WORD: u16 = 4;
    /// The size before the order grew, and after.
    const SHORT: u16 = 36;
    pub(crate) const LONG: u16 = 40;

    fn usual(version: SaveVersion) -> u16 {
        if version < SaveVersion::V66 { Self::SHORT } else { Self::LONG }
    }

    pub(crate) fn of(size: u16, version: SaveVersion) -> Self {
        if size == Self::usual(version) { Self(None) } else { Self(Some(size)) }
    }

    fn get(self, version: SaveVersion) -> u16 {
        self.0.unwrap_or(Self::usual(version))
    }

    fn is_possible(size: u16) -> bool {
        size >= Self::SHORT && size.is_multiple_of(Self::WORD)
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
        let size = u16::read(source, version)?;
        if !Self::is_possible(size) {
            return Err(Error::invalid(format!("no order has {size} bytes")));
        }
        Ok(Self::of(size, version))
    }

    fn write(&self, sink: &mut impl Sink, version: SaveVersion) -> Result<()> {
        let size = self.get(version);
        if !Self::is_possible(size) {
            return Err(Error::unrepresentable(format!("no order has {size} bytes")));
        }
        size.write(sink, version)
    }

    fn shape(version: SaveVersion) -> Shape {
        u16::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: SaveVersion) -> Option<Self> {
        let sizes = [Self::SHORT, Self::LONG, Self::LONG + 2 * Self::WORD];
        let mut size = sizes[sampler.below(sizes.len())];
        if sampler.spoil() {
            size += 1;
        }
        Some(Self::of(size, version))
    }
}

/// The name in a [`SaveGame`](crate::aoe2::SaveGame): a whole buffer or, in late HD, also just one byte.
pub(crate) enum SaveName {}

impl SaveName {
    pub(crate) const WHOLE: usize = 261;
    /// The size of the word that follows the name and ends the action.
    const BYTES_AFTER: usize = 4;

    fn sizes(version: SaveVersion) -> &'static [usize] {
        if version == SaveVersion::V12_49 { &[Self::WHOLE, 1] } else { &[Self::WHOLE] }
    }
}

impl Repr<Bytes, SaveVersion> for SaveName {
    fn read(source: &mut impl Source, version: SaveVersion) -> Result<Bytes> {
        // Nothing says how long the name is, so it has the size that leaves just the last word.
        let left = source.remaining_bits()? / 8;
        let leaves_last_word = |size: &usize| (size + Self::BYTES_AFTER) as u64 == left;
        let size = Self::sizes(version).iter().copied().find(leaves_last_word);
        source.bytes(size.unwrap_or(Self::WHOLE)).map(Bytes)
    }

    fn write(name: &Bytes, sink: &mut impl Sink, version: SaveVersion) -> Result<()> {
        if Self::sizes(version).contains(&name.len()) {
            sink.bytes(name)
        } else {
            // The name has a wrong size, which this form refuses in the usual words.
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
        sample_bytes(sampler, Self::sizes(version))
    }
}
