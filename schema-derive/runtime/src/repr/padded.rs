//! Text of a fixed width.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Blob, ByteString, Exactly, List, Repr};
use crate::Footprint;
use crate::model::{Extent, Shape};
use crate::{Error, Result, Sampler, Sink, Source, Version, Wire};

/// Exactly `N` bytes, of which those at the end that equal `FILL` are no part of the value.
/// Inside [`Utf16`](super::Utf16), it counts units of two bytes.
pub enum Padded<const N: usize, const FILL: u8 = 0> {}

impl<const N: usize, const FILL: u8> Padded<N, FILL> {
    const EXTENT: Extent = Extent::Padded { length: N, fill: FILL };

    /// The units without the padding at their end.
    fn trimmed<U: From<u8> + PartialEq>(mut units: Vec<U>) -> Vec<U> {
        while units.pop_if(|last| *last == FILL.into()).is_some() {}
        units
    }

    /// The units with their padding, if reading would give the same units back.
    fn filled<U: From<u8> + PartialEq + Clone>(units: &[U]) -> Result<Vec<U>> {
        if units.len() > N {
            let message = format!("the length is {}, and there is room for {N}", units.len());
            return Err(Error::unrepresentable(message));
        }
        if units.last() == Some(&FILL.into()) {
            return Err(Error::unrepresentable(format!(
                "it ends with {FILL}, which is the padding"
            )));
        }
        let mut filled = Vec::with_capacity(N);
        filled.extend_from_slice(units);
        filled.resize(N, FILL.into());
        Ok(filled)
    }

    fn sample_units<U: From<u8> + PartialEq>(sampler: &mut Sampler) -> Vec<U> {
        const SHORT: usize = 8;
        let longest = if sampler.flag() { N } else { N.min(SHORT) };
        let length = sampler.below(longest + 1);
        let mut units = Self::trimmed(sampler.bytes(length).into_iter().map(U::from).collect());
        if sampler.spoil() {
            units.push(FILL.into());
        }
        units
    }
}

impl<T: ByteString, V: Version, const N: usize, const FILL: u8> Repr<T, V> for Padded<N, FILL> {
    const FOOTPRINT: Footprint = Footprint::BYTES.array(N);

    fn read(source: &mut impl Source, version: V) -> Result<T> {
        Ok(Self::trimmed::<u8>(Blob::<Exactly<N>>::read(source, version)?).into())
    }

    fn write(value: &T, sink: &mut impl Sink, _: V) -> Result<()> {
        sink.bytes(&Self::filled(value.as_ref())?)
    }

    fn shape(_: V) -> Shape {
        Shape::Bytes { extent: Self::EXTENT }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<T> {
        Some(Self::sample_units::<u8>(sampler).into())
    }
}

impl<V: Version, const N: usize, const FILL: u8> Repr<Vec<u16>, V> for Padded<N, FILL> {
    const FOOTPRINT: Footprint = Footprint::BYTES.array(N);

    fn read(source: &mut impl Source, version: V) -> Result<Vec<u16>> {
        List::<Exactly<N>>::read(source, version).map(Self::trimmed)
    }

    fn write(units: &Vec<u16>, sink: &mut impl Sink, version: V) -> Result<()> {
        List::<Exactly<N>>::write(&Self::filled(units)?, sink, version)
    }

    fn shape(version: V) -> Shape {
        Shape::List { extent: Self::EXTENT, item: Box::new(u16::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Vec<u16>> {
        Some(Self::sample_units(sampler))
    }
}
