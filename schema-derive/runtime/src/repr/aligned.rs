use alloc::boxed::Box;
use core::marker::PhantomData;

use super::{HasNull, Own, Repr};
use crate::footprint::footprints;
use crate::model::Shape;
use crate::{Result, Sampler, Sink, Source, Version};

/// Zero bits up to the next byte boundary, then an `Inner`.
pub struct Aligned<Inner = Own>(PhantomData<Inner>);

impl<T, V: Version, Inner: Repr<T, V>> Repr<T, V> for Aligned<Inner> {
    const FITS: bool = Inner::FITS;
    footprints!(Inner => |inner| inner);

    fn read(source: &mut impl Source, version: V) -> Result<T> {
        source.aligned()?;
        Inner::read(source, version)
    }

    fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()> {
        sink.aligned()?;
        Inner::write(value, sink, version)
    }

    fn shape(version: V) -> Shape {
        Shape::Aligned { inner: Box::new(Inner::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<T> {
        Inner::sample(sampler, version)
    }

    fn drop_kept(value: &mut T) {
        Inner::drop_kept(value);
    }
}

impl<Inner: HasNull> HasNull for Aligned<Inner> {}
