use alloc::vec::Vec;
use core::marker::PhantomData;

use super::length::read_byte_length;
use super::{Length, Repr};
use crate::Footprint;
use crate::model::Shape;
use crate::{Result, Sampler, Sink, Source, Version};

/// A type that holds any bytes, and so can be a [`Blob`].
pub trait ByteString: From<Vec<u8>> + AsRef<[u8]> {}

impl ByteString for Vec<u8> {}

/// Bytes whose length is an `L`. Among bits, they start on the byte boundary after the length.
pub struct Blob<L>(PhantomData<L>);

impl<L: Length> Blob<L> {
    #[inline]
    fn write_slice(bytes: &[u8], sink: &mut impl Sink) -> Result<()> {
        L::write_length(bytes.len(), sink)?;
        sink.bytes(bytes)
    }
}

impl<T: ByteString, V: Version, L: Length> Repr<T, V> for Blob<L> {
    const FOOTPRINT: Footprint = Footprint::BYTES.list(L::__COUNT);

    #[inline]
    fn read(source: &mut impl Source, _: V) -> Result<T> {
        let length = read_byte_length::<L>(source)?;
        source.bytes(length).map(T::from)
    }

    fn write(value: &T, sink: &mut impl Sink, _: V) -> Result<()> {
        Self::write_slice(value.as_ref(), sink)
    }

    #[inline]
    fn __write_bytes(bytes: &[u8], sink: &mut impl Sink, _: V) -> Option<Result<()>> {
        Some(Self::write_slice(bytes, sink))
    }

    fn shape(_: V) -> Shape {
        Shape::Bytes { extent: L::extent() }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<T> {
        let length = L::sample_length(sampler);
        Some(sampler.bytes(length).into())
    }
}
