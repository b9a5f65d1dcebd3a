use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::marker::PhantomData;

use super::length::length_from_count;
use super::{Blob, ByteString, IntegerForm, List, Repr, read_items};
use crate::footprint::footprints;
use crate::io::note_number;
use crate::model::Shape;
use crate::{Error, Result, Sampler, Sink, Source, Version};

/// An `Option` whose `Inner` starts with a number, of which `NULL` stands for `None`.
///
/// A string whose length is -1 if there is none is `Nullable<Blob<i16>>`.
pub struct Nullable<Inner, const NULL: i128 = -1>(PhantomData<Inner>);

/// A form that starts with a number, and so can be [`Nullable`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not start with a number that could mean null",
    note = "`Nullable` takes an integer, or a `Blob`, `List` or `Framed` with a length in front; `Maybe` has a flag of its own"
)]
pub trait Headed<T, V: Version>: Repr<T, V> {
    /// Reads the value or, if the leading number is `null`, only that number.
    #[doc(hidden)]
    fn read_unless(null: i128, source: &mut impl Source, version: V) -> Result<Option<T>>;

    /// Writes `null` as the leading number, and nothing after it.
    #[doc(hidden)]
    fn write_head(null: i128, sink: &mut impl Sink, version: V) -> Result<()>;

    /// Whether the leading number of `value` would be `null`.
    #[doc(hidden)]
    fn starts_with(value: &T, null: i128, version: V) -> bool;
}

/// A form for a whole `Option`, around which the macros put no `Always`.
pub trait HasNull {}

impl<Inner, const NULL: i128> HasNull for Nullable<Inner, NULL> {}

impl<T, V: Version, Inner: Headed<T, V>, const NULL: i128> Repr<Option<T>, V>
    for Nullable<Inner, NULL>
{
    const FITS: bool = Inner::FITS;
    footprints!(Inner => |inner| inner.or_null());

    #[inline]
    fn read(source: &mut impl Source, version: V) -> Result<Option<T>> {
        Inner::read_unless(NULL, source, version)
    }

    #[inline]
    fn write(value: &Option<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        match value {
            None => Inner::write_head(NULL, sink, version),
            Some(value) if Inner::starts_with(value, NULL, version) => {
                Err(Error::unrepresentable(format!("it would start with {NULL}, which means null")))
            }
            Some(value) => Inner::write(value, sink, version),
        }
    }

    fn shape(version: V) -> Shape {
        Shape::Nullable { null: NULL, inner: Box::new(Inner::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Option<T>> {
        const NULL_ODDS: usize = 4;
        if sampler.must_end() || sampler.one_in(NULL_ODDS) {
            return Some(None);
        }
        let value = Inner::sample(sampler, version)?;
        // A value that looks like null is refused, which only a spoiled one may be.
        if !sampler.is_spoiled() && Inner::starts_with(&value, NULL, version) {
            return Some(None);
        }
        Some(Some(value))
    }

    fn drop_kept(value: &mut Option<T>) {
        if let Some(value) = value {
            Inner::drop_kept(value);
        }
    }
}

/// Writes the number that stands for no value, if the form holds it.
#[inline]
pub(super) fn write_null<Form: IntegerForm>(null: i128, sink: &mut impl Sink) -> Result<()> {
    if !(Form::MIN..=Form::MAX).contains(&null) {
        return Err(Error::unrepresentable(format!("null is {null}, which {} lacks", Form::WIDTH)));
    }
    Form::write_number(null, sink)
}

/// Reads a length, unless it is `null`.
#[inline]
pub(super) fn read_length_unless<L: IntegerForm>(
    null: i128,
    source: &mut impl Source,
) -> Result<Option<usize>> {
    let count = source.field("count", L::read_number)?;
    note_number(source, count);
    if count == null {
        return Ok(None);
    }
    length_from_count(count).map(Some)
}

impl<T: ByteString, V: Version, L: IntegerForm> Headed<T, V> for Blob<L> {
    #[inline]
    fn read_unless(null: i128, source: &mut impl Source, _: V) -> Result<Option<T>> {
        let Some(length) = read_length_unless::<L>(null, source)? else { return Ok(None) };
        Ok(Some(source.bytes(length)?.into()))
    }

    #[inline]
    fn write_head(null: i128, sink: &mut impl Sink, _: V) -> Result<()> {
        write_null::<L>(null, sink)
    }

    fn starts_with(value: &T, null: i128, _: V) -> bool {
        value.as_ref().len() as i128 == null
    }
}

impl<T: Debug, V: Version, L: IntegerForm, Item: Repr<T, V>> Headed<Vec<T>, V> for List<L, Item> {
    fn read_unless(null: i128, source: &mut impl Source, version: V) -> Result<Option<Vec<T>>> {
        let Some(length) = read_length_unless::<L>(null, source)? else { return Ok(None) };
        read_items::<Item, T, V, _>(source, Some(length), version).map(Some)
    }

    fn write_head(null: i128, sink: &mut impl Sink, _: V) -> Result<()> {
        write_null::<L>(null, sink)
    }

    fn starts_with(items: &Vec<T>, null: i128, _: V) -> bool {
        items.len() as i128 == null
    }
}
