//! Field types and wire forms that an author implements without the macros.
#![expect(clippy::cast_possible_truncation, reason = "each number is known to be in range")]

use std::io::{Read, Seek, Write};

use actionwire_schema::ErrorKind::{Invalid, Unrepresentable};
use actionwire_schema::model::{Extent, Shape, Width};
use actionwire_schema::repr::{Int, Length, Repr};
use actionwire_schema::{
    ByteArray, Bytes, Error, Integer, Layout, Listed, Result, Sampler, Sink, Source, Unversioned,
    Version, Wire, hex, layout,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Rev, assert_fails, assert_wire, bytes};

/// Seven bits to a byte, as a value and as a length.
enum Varint {}

impl Varint {
    fn take(source: &mut impl Source) -> Result<u16> {
        match source.unsigned(8)? as u16 {
            low @ ..0x80 => Ok(low),
            low => match source.unsigned(8)? as u16 {
                high @ 1..0x80 => Ok(low & 0x7F | high << 7),
                _ => Err(Error::invalid("an overlong varint")),
            },
        }
    }

    fn put(value: u64, sink: &mut impl Sink) -> Result<()> {
        match value {
            ..0x80 => sink.unsigned(value, 8),
            0x80..0x4000 => sink.bytes(&[value as u8 | 0x80, (value >> 7) as u8]),
            _ => Err(Error::unrepresentable("too large for a varint")),
        }
    }
}

impl<V: Version> Repr<u16, V> for Varint {
    fn read(source: &mut impl Source, _: V) -> Result<u16> {
        Self::take(source)
    }

    fn write(value: &u16, sink: &mut impl Sink, _: V) -> Result<()> {
        Self::put((*value).into(), sink)
    }

    fn shape(_: V) -> Shape {
        Shape::Opaque { description: "varint".into() }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<u16> {
        if sampler.spoil() { Some(0x4000) } else { sampler.integer(0..=0x3FFF).try_into().ok() }
    }
}

impl Length for Varint {
    fn read_length(source: &mut impl Source) -> Result<Option<usize>> {
        Ok(Some(Self::take(source)?.into()))
    }

    fn write_length(length: usize, sink: &mut impl Sink) -> Result<()> {
        Self::put(length as u64, sink)
    }

    fn extent() -> Extent {
        Extent::Prefixed(Width::unsigned(8))
    }

    fn sample_length(sampler: &mut Sampler) -> usize {
        sampler.below(4)
    }
}

/// A colour, by way of the stream underneath.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Rgb([u8; 3]);

/// Reads a colour, and asserts that the stream tells its position truly.
fn read_three_bytes<R: Read + Seek>(stream: &mut R) -> Result<[u8; 3]> {
    let start = stream.stream_position()?;
    let mut bytes = [0; 3];
    stream.read_exact(&mut bytes)?;
    assert_eq!(stream.stream_position()?, start + 3);
    Ok(bytes)
}

impl<V: Version> Wire<V> for Rgb {
    fn read(source: &mut impl Source, _: V) -> Result<Self> {
        read_three_bytes(source.aligned()?).map(Self)
    }

    fn write(&self, sink: &mut impl Sink, _: V) -> Result<()> {
        Ok(sink.aligned()?.write_all(&self.0)?)
    }

    fn shape(_: V) -> Shape {
        Shape::Bytes { extent: Extent::Exactly(3) }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Self> {
        sampler.bytes(3).try_into().ok().map(Self)
    }
}

impl Serialize for Rgb {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&hex::Hex(&self.0))
    }
}

impl<'de> Deserialize<'de> for Rgb {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        ByteArray::deserialize(from).map(|bytes| Self(bytes.0))
    }
}

/// A number with a range of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Celsius(i16);

impl<V: Version> Integer<V> for Celsius {
    const MIN: i128 = -1000;
    const MAX: i128 = 1000;

    fn from_wire(number: i128, _: V) -> Self {
        Self(number as i16)
    }

    fn to_wire(&self, _: V) -> Result<i128> {
        Ok(self.0.into())
    }
}

/// A list, or the same one as before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Crew {
    #[default]
    Same,
    These(Vec<u8>),
}

impl Listed for Crew {
    type Item = u8;

    fn unlisted() -> Option<Self> {
        Some(Self::Same)
    }

    fn from_items(items: Vec<u8>) -> Self {
        Self::These(items)
    }

    fn items(&self) -> Option<&[u8]> {
        if let Self::These(items) = self { Some(items) } else { None }
    }

    fn items_mut(&mut self) -> &mut [u8] {
        if let Self::These(items) = self { items } else { &mut [] }
    }
}

/// Two nibbles, through the built-in forms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Nibbles(u8, u8);

impl<V: Version> Wire<V> for Nibbles {
    fn read(source: &mut impl Source, version: V) -> Result<Self> {
        let high = source.field("high", |source| Int::<4>::read(source, version))?;
        Ok(Self(high, source.field("low", |source| Int::<4>::read(source, version))?))
    }

    fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
        sink.field("high", |sink| Int::<4>::write(&self.0, sink, version))?;
        sink.field("low", |sink| Int::<4>::write(&self.1, sink, version))
    }

    fn shape(_: V) -> Shape {
        u8::shape(Unversioned)
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Self> {
        Some(Self(sampler.below(16) as u8, sampler.below(16) as u8))
    }
}

#[layout(Rev)]
struct Report {
    color: Rgb,
    #[wire(repr(Offset<u8, -40>))]
    heat: Celsius,
    #[wire(repr(Blob<Varint>))]
    log: Bytes,
    #[wire(repr(Maybe<Varint>))]
    age: Option<u16>,
    #[wire(count_of = crew, unlisted = 255)]
    count: u8,
    crew: Crew,
}

#[layout(bits = MsbFirst)]
struct Packed {
    nibbles: Nibbles,
}

actionwire_schema::generated_tests!(layouts(Report, Packed));

#[test]
fn each_trait_makes_a_field() {
    let report = Report {
        color: Rgb([1, 2, 3]),
        heat: Celsius(-30),
        log: vec![0xAA].into(),
        age: Some(0x81),
        crew: Crew::These(vec![7]),
    };
    assert_wire(&report, Rev::A, "010203 0a 01aa 018101 01 07");
    assert_wire(&report.with_crew(Crew::Same), Rev::A, "010203 0a 01aa 018101 ff");
    assert_wire(&Packed { nibbles: Nibbles(1, 2) }, Unversioned, "12");
}

#[test]
fn an_error_of_the_author_gets_its_field() {
    assert_fails(Report::decode(&bytes("010203 0a 8000"), Rev::A), Invalid, "log");
    assert_fails(Report::default().with_age(Some(0x4000)).encode(Rev::A), Unrepresentable, "age");
    assert_fails(Packed { nibbles: Nibbles(1, 16) }.encode(), Unrepresentable, "nibbles.low");
}
