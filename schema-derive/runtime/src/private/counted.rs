//! Counts and lengths that lie apart from what they measure.

use std::io::{Seek, SeekFrom};

use crate::model::Unlisted;
use crate::repr::{IntegerForm, Length, Number, Repr, read_items, write_items};
use crate::{Error, Listed, Position, Result, Sampler, Sink, Source, Version};

#[inline]
pub fn read_counted<Item: Repr<T::Item, V>, T: Listed, V: Version>(
    source: &mut impl Source,
    name: &'static str,
    count: Option<i128>,
    unlisted: Unlisted,
    version: V,
) -> Result<T> {
    source.field(name, |source| read_list::<Item, T, V>(source, count, unlisted, version))
}

#[inline]
fn read_list<Item: Repr<T::Item, V>, T: Listed, V: Version>(
    source: &mut impl Source,
    count: Option<i128>,
    unlisted: Unlisted,
    version: V,
) -> Result<T> {
    let count = count.unwrap_or(0);
    let has_no_list = match unlisted {
        Unlisted::Never => false,
        Unlisted::When(mark) => count == mark,
        Unlisted::AtEnd(mark) => count == mark && source.remaining_bits()? < 8,
    };
    let invalid = || Error::invalid(format!("the count is {count}"));
    if has_no_list {
        return T::unlisted().ok_or_else(invalid);
    }
    let length = usize::try_from(count).map_err(|_| invalid())?;
    read_items::<Item, T::Item, V>(source, Some(length), version).map(T::from_items)
}

#[inline]
pub fn write_counted<Item: Repr<T::Item, V>, T: Listed, V: Version>(
    list: &T,
    sink: &mut impl Sink,
    name: &'static str,
    version: V,
) -> Result<()> {
    let items = list.items().unwrap_or_default();
    sink.field(name, |sink| write_items::<Item, T::Item, V>(items, sink, version))
}

/// Writes the count of lists with these lengths, where `None` is the unlisted value.
#[inline]
pub fn write_count<Count: IntegerForm, V: Version>(
    lengths: &[Option<usize>],
    unlisted: Unlisted,
    sink: &mut impl Sink,
    name: &'static str,
    version: V,
) -> Result<()> {
    let length = lengths.first().copied().flatten();
    sink.field(name, |sink| match (length, unlisted) {
        _ if lengths.iter().any(|other| *other != length) => {
            Err(Error::unrepresentable("lists that share a count differ in length"))
        }
        (Some(length), Unlisted::When(mark)) if length as i128 == mark => Err(
            Error::unrepresentable(format!("a count of {mark} would mean that no list follows")),
        ),
        (Some(length), _) => Count::write_length(length, sink),
        (None, Unlisted::When(mark) | Unlisted::AtEnd(mark)) => {
            Number::<Count>::write(&mark, sink, version)
        }
        (None, Unlisted::Never) => Err(Error::unrepresentable("this version needs a list here")),
    })
}

#[inline]
pub fn read_count<Count: IntegerForm>(
    source: &mut impl Source,
    name: &'static str,
) -> Result<i128> {
    source.field(name, Count::read_number)
}

#[inline]
pub fn length_of<T: Listed>(list: &T) -> Option<usize> {
    list.items().map(<[_]>::len)
}

pub fn sample_count<Count: IntegerForm>(
    sampler: &mut Sampler,
    unlisted: Unlisted,
) -> Option<usize> {
    if unlisted != Unlisted::Never && sampler.below(4) == 0 {
        return None;
    }
    let reserved = match unlisted {
        Unlisted::When(mark) => usize::try_from(mark).ok().filter(|mark| *mark <= 1 << 16),
        _ => None,
    };
    if reserved.is_some() && sampler.spoil() {
        return reserved;
    }
    Some(Count::sample_length(sampler)).filter(|length| Some(*length) != reserved)
}

pub fn sample_counted<Item: Repr<T::Item, V>, T: Listed, V: Version>(
    sampler: &mut Sampler,
    length: Option<usize>,
    version: V,
) -> Option<T> {
    let Some(length) = length else { return T::unlisted() };
    (0..length).map(|_| Item::sample(sampler, version)).collect::<Option<_>>().map(T::from_items)
}

/// Holds a list against the count that earlier fields give it.
#[inline]
pub fn check_count<T: Listed>(list: &T, count: Option<i128>, name: &'static str) -> Result<()> {
    match (length_of(list).unwrap_or(0), count.unwrap_or(0)) {
        (length, count) if length as i128 == count => Ok(()),
        (length, count) => {
            let message = format!("the length is {length}, and earlier fields say {count}");
            Err(Error::unrepresentable(message).in_field(name))
        }
    }
}

/// The value of a `count = ..`. One beyond any input is as good as any other.
#[inline]
pub fn count_from(count: impl TryInto<i128>) -> Option<i128> {
    Some(count.try_into().unwrap_or(i128::MAX))
}

pub fn sample_computed<Item: Repr<T::Item, V>, T: Listed, V: Version>(
    sampler: &mut Sampler,
    count: Option<i128>,
    version: V,
) -> Option<T> {
    let length = sampler.given_length(count.and_then(|count| count.try_into().ok()))?;
    let length = length + usize::from(sampler.spoil());
    sample_counted::<Item, T, V>(sampler, Some(length), version)
}

/// A `length_of_rest` field whose rest is not complete yet.
#[derive(Clone, Copy, Debug)]
pub struct OpenLength {
    field: Position,
    rest: Position,
    declared: i128,
}

#[inline]
pub fn open_length<Form: IntegerForm>(
    source: &mut impl Source,
    name: &'static str,
) -> Result<OpenLength> {
    let field = source.offset();
    let declared = read_count::<Form>(source, name)?;
    Ok(OpenLength { field, rest: source.offset(), declared })
}

#[inline]
pub fn check_length(source: &mut impl Source, open: Option<OpenLength>, name: &str) -> Result<()> {
    #[cold]
    fn mismatch(declared: i128, actual: usize, name: &str, field: Position) -> Error {
        let message = format!("it declares {declared} bytes, and the layout takes {actual}");
        Error::invalid(message).in_field(name).at(field)
    }
    let Some(OpenLength { field, rest, declared }) = open else { return Ok(()) };
    match source.offset().byte().saturating_sub(rest.byte()) {
        actual if actual as i128 == declared => Ok(()),
        actual => Err(mismatch(declared, actual, name, field)),
    }
}

/// Leaves room for a length whose width is fixed.
#[inline]
pub fn reserve_length<Form: IntegerForm>(sink: &mut impl Sink) -> Result<OpenLength> {
    let field = sink.offset();
    sink.unsigned(0, Form::WIDTH.bits)?;
    Ok(OpenLength { field, rest: sink.offset(), declared: 0 })
}

#[inline]
pub fn patch_length<Form: IntegerForm>(
    sink: &mut impl Sink,
    open: Option<OpenLength>,
    name: &'static str,
) -> Result<()> {
    let Some(OpenLength { field, rest, .. }) = open else { return Ok(()) };
    let end = sink.offset();
    sink.aligned()?.seek(SeekFrom::Start(field.bits() / 8))?;
    write_length::<Form>(end.byte().saturating_sub(rest.byte()), sink, name)?;
    sink.aligned()?.seek(SeekFrom::Start(end.bits() / 8))?;
    Ok(())
}

#[inline]
pub fn write_length<Form: IntegerForm>(
    length: usize,
    sink: &mut impl Sink,
    name: &'static str,
) -> Result<()> {
    sink.field(name, |sink| Form::write_length(length, sink))
}
