//! Lists whose count lies in another field, or follows from other fields.

use alloc::borrow::ToOwned;

use crate::footprint::ItemCount;
use crate::io::note_number;
use crate::model::Unlisted;
use crate::repr::{IntegerForm, Length, Number, Repr, read_items, write_items};
use crate::{Error, Listed, Result, Sampler, Sink, Source, Version};

/// Where a count can announce that no list follows, one test value in so many does.
const UNLISTED_ONE_IN: usize = 4;

/// The longest list that is made up just to see its count refused.
const LONGEST_SPOILED_LIST: usize = 1 << 16;

/// Reads a list of `count` items as the field `name`.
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
        Unlisted::AtEnd(mark) => count == mark && source.remaining_bits()? < u8::BITS.into(),
    };
    let invalid = || Error::invalid(format!("the count is {count}"));
    if has_no_list {
        return T::unlisted().ok_or_else(invalid);
    }
    let length = usize::try_from(count).map_err(|_| invalid())?;
    read_items::<Item, T::Item, V, _>(source, Some(length), version).map(T::from_items)
}

/// Writes the items of a list, without their count.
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
        (Some(0), Unlisted::AtEnd(0)) => {
            Err(Error::unrepresentable("an empty list at the end would mean that no list follows"))
        }
        (Some(length), _) => Count::write_length(length, sink),
        (None, Unlisted::When(mark) | Unlisted::AtEnd(mark)) => {
            Number::<Count>::write(&mark, sink, version)
        }
        (None, Unlisted::Never) => Err(Error::unrepresentable("this version needs a list here")),
    })
}

/// Reads a count or a length as the field `name`.
#[inline]
pub fn read_count<Count: IntegerForm>(
    source: &mut impl Source,
    name: &'static str,
) -> Result<i128> {
    let count = source.field(name, Count::read_number)?;
    note_number(source, count);
    Ok(count)
}

/// How a list whose count has this mark knows its length.
pub const fn item_count(unlisted: Unlisted) -> ItemCount {
    match unlisted {
        Unlisted::AtEnd(_) => ItemCount::GivenUnlessAtEnd,
        Unlisted::Never | Unlisted::When(_) => ItemCount::Given,
    }
}

/// The number of items, or `None` for the value that stands for no list.
pub fn length_of<T: Listed>(list: &T) -> Option<usize> {
    list.items().map(<[_]>::len)
}

/// A length for the lists of a count, or `None` for no list.
pub fn sample_count<Count: IntegerForm>(
    sampler: &mut Sampler,
    unlisted: Unlisted,
) -> Option<usize> {
    if unlisted != Unlisted::Never && sampler.below(UNLISTED_ONE_IN) == 0 {
        return None;
    }
    // No list can have the length that announces no list, so that is the one to see refused.
    let forbidden = match unlisted {
        Unlisted::When(mark) => {
            usize::try_from(mark).ok().filter(|mark| *mark <= LONGEST_SPOILED_LIST)
        }
        Unlisted::AtEnd(0) => Some(0),
        _ => None,
    };
    if forbidden.is_some() && sampler.spoil() {
        return forbidden;
    }
    let length = Some(Count::sample_length(sampler));
    if length == forbidden { None } else { length }
}

/// A test value for a list of this length.
pub fn sample_counted<Item: Repr<T::Item, V>, T: Listed, V: Version>(
    sampler: &mut Sampler,
    length: Option<usize>,
    version: V,
) -> Option<T> {
    let Some(length) = length else { return T::unlisted() };
    (0..length).map(|_| Item::sample(sampler, version)).collect::<Option<_>>().map(T::from_items)
}

/// Holds a list against the count that earlier fields give it, if that is known.
pub fn check_count<T: Listed>(list: &T, count: Option<i128>, name: &'static str) -> Result<()> {
    let message = match (length_of(list), count) {
        (None, _) => "a list is needed here".to_owned(),
        (Some(length), Some(count)) if length as i128 != count => {
            format!("the length is {length}, and earlier fields say {count}")
        }
        _ => return Ok(()),
    };
    Err(Error::unrepresentable(message).in_field(name))
}

/// The value of a `count = ..` or of a gap's size. No input is long enough for a number beyond
/// `i128`, so the greatest one serves for all of those.
pub fn count_from(count: impl TryInto<i128>) -> i128 {
    count.try_into().unwrap_or(i128::MAX)
}

/// The length of a test value that has to have this `count`. A spoiled one has an item too many.
pub fn sample_given_length(sampler: &mut Sampler, count: i128, may_spoil: bool) -> Option<usize> {
    let length = sampler.given_length(count.try_into().ok())?;
    Some(if may_spoil && sampler.spoil() { length + 1 } else { length })
}

/// The same for a count that names no variable, so that no other attempt would make it smaller.
pub fn sample_fixed_length(sampler: &mut Sampler, count: i128) -> Option<usize> {
    const LONGEST: usize = 1 << 20;
    let length = usize::try_from(count).ok().filter(|length| *length <= LONGEST)?;
    Some(length + usize::from(sampler.spoil()))
}

/// Reads items to the end of the input, as the field `name`.
pub fn read_to_end<Item: Repr<T::Item, V>, T: Listed, V: Version>(
    source: &mut impl Source,
    name: &'static str,
    version: V,
) -> Result<T> {
    source
        .field(name, |source| read_items::<Item, _, V, _>(source, None, version).map(T::from_items))
}
