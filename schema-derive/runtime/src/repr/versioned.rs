//! A value whose version is in the data.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{IntegerForm, Repr};
use crate::footprint::{Footprint, footprints};
use crate::io::note_number;
use crate::model::{Shape, VersionedForm};
use crate::{
    Error, ErrorKind, Layout, Numbered, Result, Sampler, Sink, Source, Version, VersionNumber,
};

/// A layout of another axis, and the number of the version in which it is stored. Its form is
/// [`WithVersion`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Versioned<T> {
    /// The number, as the data has it.
    pub version: u32,
    /// The value.
    pub value: T,
}

/// In the first version.
impl<T: Layout<Version: Numbered> + Default> Default for Versioned<T> {
    fn default() -> Self {
        Self { version: first_number::<T::Version>(), value: T::default() }
    }
}

/// The entries that start at a whole number, each with that number.
fn whole_entries<V: Numbered>() -> impl Iterator<Item = (u32, V)> {
    V::ALL.iter().filter_map(|entry| Some((entry.number()?.whole()?, *entry)))
}

fn first_number<V: Numbered>() -> u32 {
    whole_entries::<V>().next().map_or(0, |(number, _)| number)
}

/// The entry that covers the version `number`. One that is not known is an error of this `kind`.
fn entry_of<V: Numbered>(number: i128, kind: ErrorKind) -> Result<V> {
    if let Ok(release) = u32::try_from(number).map(VersionNumber::from)
        && V::knows(release)
        && let Some(entry) = V::of_number(release)
    {
        return Ok(entry);
    }
    let first = first_number::<V>();
    let last = V::newest_known();
    let message = format!("the version is {number}, and those known are {first} to {last}");
    Err(Error::new(kind, message))
}

/// A version's number in the form `Number`, and then a layout in that version of its own axis,
/// which must be [`Numbered`]. A version that is newer than any known is refused.
pub struct WithVersion<Number>(PhantomData<Number>);

impl<T: Layout<Version: Numbered>, V: Version, Number: IntegerForm> Repr<Versioned<T>, V>
    for WithVersion<Number>
{
    footprints!(T => |value| Footprint::integer(&Number::WIDTH).then(&value.in_any_of(T::Version::ALL.len())));

    fn read(source: &mut impl Source, _: V) -> Result<Versioned<T>> {
        let start = source.offset();
        let number = source.field("version", Number::read_number)?;
        note_number(source, number);
        let entry: T::Version = entry_of(number, ErrorKind::Unsupported)
            .map_err(|error| error.within("version", start))?;
        let value = source.field("value", |source| T::read(source, entry));
        let version = u32::try_from(number).unwrap_or(0);
        Ok(Versioned { version, value: value.map_err(|error| error.in_era(entry))? })
    }

    fn write(
        Versioned { version, value }: &Versioned<T>,
        sink: &mut impl Sink,
        outer: V,
    ) -> Result<()> {
        let start = sink.offset();
        let number = i128::from(*version);
        let entry: T::Version = entry_of(number, ErrorKind::Unrepresentable)
            .map_err(|error| error.within("version", start))?;
        sink.field("version", |sink| super::Number::<Number>::write(&number, sink, outer))?;
        sink.field("value", |sink| value.write(sink, entry)).map_err(|error| error.in_era(entry))
    }

    fn shape(_: V) -> Shape {
        let mut forms: Vec<VersionedForm> = Vec::new();
        for (from, entry) in whole_entries::<T::Version>() {
            let shape = T::shape(entry);
            if forms.last().is_none_or(|last| last.shape != shape) {
                forms.push(VersionedForm { from, shape });
            }
        }
        let newest = T::Version::newest_known().whole().unwrap_or(u32::MAX);
        Shape::Versioned { number: Number::WIDTH, newest, forms }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Versioned<T>> {
        let count = whole_entries::<T::Version>().count();
        let (version, entry) = whole_entries::<T::Version>().nth(sampler.below(count))?;
        let version = if sampler.spoil() { u32::MAX } else { version };
        Some(Versioned { version, value: T::sample(sampler, entry)? })
    }

    fn drop_kept(versioned: &mut Versioned<T>) {
        versioned.value.drop_kept();
    }
}
