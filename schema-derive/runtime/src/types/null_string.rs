//! The wire forms of binrw's two strings, which end in a zero.

use alloc::vec::Vec;

use binrw::{NullString, NullWideString};

use super::text::write_terminated;
use crate::model::Shape;
use crate::repr::{EndedBy, Int, Repr};
use crate::{Error, Footprint, Result, Sampler, Sink, Source, Text, Version, Wire};

impl<V: Version> Wire<V> for NullString {
    const FOOTPRINT: Footprint = <Text as Wire<V>>::FOOTPRINT;

    fn read(source: &mut impl Source, version: V) -> Result<Self> {
        Text::read(source, version).map(|text| Self(text.into()))
    }

    fn write(&self, sink: &mut impl Sink, _: V) -> Result<()> {
        write_terminated(self, sink)
    }

    fn shape(version: V) -> Shape {
        Text::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Self> {
        Text::sample(sampler, version).map(|text| Self(text.into()))
    }
}

/// The form of a wide string. Its own reader seeks back before each item, which makes a buffered
/// file drop its buffer. Here the mark is as wide as an item, so a plain loop does the reading.
type Units = EndedBy<Int<16>, 0>;

impl<V: Version> Wire<V> for NullWideString {
    const FOOTPRINT: Footprint = <Units as Repr<Vec<u16>, V>>::FOOTPRINT;

    fn read(source: &mut impl Source, version: V) -> Result<Self> {
        let mut units = Vec::new();
        loop {
            match u16::read(source, version)? {
                0 => return Ok(Self(units)),
                unit => units.push(unit),
            }
        }
    }

    fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
        if self.contains(&0) {
            return Err(Error::unrepresentable("a zero would end the text early"));
        }
        self.iter().chain(&[0]).try_for_each(|unit| unit.write(sink, version))
    }

    fn shape(version: V) -> Shape {
        <Units as Repr<Vec<u16>, V>>::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Self> {
        const HALF_A_PAIR: u16 = 0xD800;
        const ODDS_OF_HALF_A_PAIR: usize = 4;
        let text = Text::sample(sampler, version)?;
        let mut units: Vec<_> = text.to_string_lossy().encode_utf16().collect();
        if sampler.one_in(ODDS_OF_HALF_A_PAIR) {
            units.push(HALF_A_PAIR);
        }
        Some(Self(units))
    }
}
