use alloc::boxed::Box;
use core::marker::PhantomData;

use super::{HasNull, Own, Repr};
use crate::footprint::footprints;
use crate::model::Shape;
use crate::{Error, Result, Sampler, Sink, Source, Version};

/// An `Option` as a presence flag and, if that is set, an `Inner`.
pub struct Maybe<Inner = Own>(PhantomData<Inner>);

impl<T, V: Version, Inner: Repr<T, V>> Repr<Option<T>, V> for Maybe<Inner> {
    const FITS: bool = Inner::FITS;
    footprints!(Inner => |inner| inner.after_flag());

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(source: &mut impl Source, version: V) -> Result<Option<T>> {
        if source.field("present", Source::flag)? {
            Inner::read(source, version).map(Some)
        } else {
            Ok(None)
        }
    }

    #[inline]
    fn write(value: &Option<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        sink.flag(value.is_some())?;
        match value {
            Some(value) => Inner::write(value, sink, version),
            None => Ok(()),
        }
    }

    fn shape(version: V) -> Shape {
        Shape::Optional { inner: Box::new(Inner::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Option<T>> {
        const ABSENT_ODDS: usize = 3;
        if sampler.must_end() || sampler.one_in(ABSENT_ODDS) {
            Some(None)
        } else {
            Inner::sample(sampler, version).map(Some)
        }
    }

    fn drop_kept(value: &mut Option<T>) {
        if let Some(value) = value {
            Inner::drop_kept(value);
        }
    }
}

/// An `Option` in a version where the value is always there.
///
/// The macros apply it to every `Option` field whose `repr` is not a [`Maybe`] or a
/// [`Nullable`](super::Nullable). So it need not be written, though it can be:
///
/// ```
/// #[actionwire_schema::layout]
/// struct Port {
///     #[wire(repr(Always<u8>))]
///     number: Option<u16>,
/// }
///
/// assert_eq!(Port { number: Some(80) }.encode().unwrap(), [80]);
/// assert!(Port { number: None }.encode().is_err());
/// ```
#[doc(hidden)]
pub struct Always<Inner = Own>(PhantomData<Inner>);

impl<T, V: Version, Inner: Repr<T, V>> Repr<Option<T>, V> for Always<Inner> {
    const FITS: bool = Inner::FITS;
    footprints!(Inner => |inner| inner);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(source: &mut impl Source, version: V) -> Result<Option<T>> {
        Inner::read(source, version).map(Some)
    }

    #[inline]
    fn write(value: &Option<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        match value {
            Some(value) => Inner::write(value, sink, version),
            None => Err(Error::unrepresentable("this version needs a value here")),
        }
    }

    fn shape(version: V) -> Shape {
        Inner::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Option<T>> {
        if sampler.spoil() { Some(None) } else { Inner::sample(sampler, version).map(Some) }
    }

    fn drop_kept(value: &mut Option<T>) {
        if let Some(value) = value {
            Inner::drop_kept(value);
        }
    }
}

impl<Inner> HasNull for Maybe<Inner> {}

impl<Inner> HasNull for Always<Inner> {}
