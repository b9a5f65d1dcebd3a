//! The wire forms of `u128` and `i128`. No source reads more than 64 bits at once, so they go in halves.

use binrw::Endian;

use crate::model::{Meaning, Shape, Width};
use crate::{Result, Sampler, Sink, Source, Version, Wire};

impl<V: Version> Wire<V> for u128 {
    fn read(source: &mut impl Source, _: V) -> Result<Self> {
        let first = Self::from(source.unsigned(u64::BITS)?);
        let second = Self::from(source.unsigned(u64::BITS)?);
        Ok(match source.endian() {
            Endian::Little => second << u64::BITS | first,
            Endian::Big => first << u64::BITS | second,
        })
    }

    #[allow(clippy::cast_possible_truncation, reason = "each cast takes one half")]
    fn write(&self, sink: &mut impl Sink, _: V) -> Result<()> {
        let high = (self >> u64::BITS) as u64;
        let low = *self as u64;
        let (first, second) = match sink.endian() {
            Endian::Little => (low, high),
            Endian::Big => (high, low),
        };
        sink.unsigned(first, u64::BITS)?;
        sink.unsigned(second, u64::BITS)
    }

    fn shape(_: V) -> Shape {
        Shape::Integer { width: Width::unsigned(Self::BITS), meaning: Meaning::Number }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Self> {
        i128::sample(sampler, version).map(i128::cast_unsigned)
    }
}

impl<V: Version> Wire<V> for i128 {
    fn read(source: &mut impl Source, version: V) -> Result<Self> {
        u128::read(source, version).map(u128::cast_signed)
    }

    fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
        self.cast_unsigned().write(sink, version)
    }

    fn shape(_: V) -> Shape {
        Shape::Integer { width: Width::signed(Self::BITS), meaning: Meaning::Number }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Self> {
        Some(sampler.integer(Self::MIN..=Self::MAX))
    }
}
