//! Layouts that `import` arguments, and the fields that pass them.
//!
//! A writer has to know what the reader will be told, or it could not refuse a value that would not
//! read back. So a layout that passes `args` for reading hands them to the writer too. Only a
//! caller from outside, by way of `BinWrite`, cannot: then they are `None`, and what depends on them
//! is written unchecked, as binrw would.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{Hint, Import};
use crate::depth::descend;
use crate::footprint::footprints;
use crate::io::read_step;
use crate::model::Shape;
use crate::repr::{Always, Own};
use crate::{Error, Footprint, Listed, Result, Sampler, Sink, Source, Version, Wire};

/// Arguments can make an item take no bytes. Then no size of the input bounds the count, so this does.
const MOST_EMPTY_ITEMS: usize = 256;

/// A layout with `import`. As a [`Wire`], it has the default arguments.
#[diagnostic::on_unimplemented(
    message = "`{Self}` imports no arguments",
    note = "give it `#[br(import(..))]`, or mark a `BinRead + BinWrite` type with `#[wire(binrw)]`"
)]
pub trait Importing<V: Version>: Wire<V> {
    type Read<'a>: Clone;
    type Write<'a>: Clone;

    const IMPORTS: &'static [Import];

    fn read_with(source: &mut impl Source, version: V, arguments: Self::Read<'_>) -> Result<Self>;

    fn write_with(
        &self,
        sink: &mut impl Sink,
        version: V,
        read: Option<Self::Read<'_>>,
        write: Self::Write<'_>,
    ) -> Result<()>;

    fn sample_with(sampler: &mut Sampler, version: V, arguments: Self::Read<'_>) -> Option<Self>;

    /// The numbers that it holds its arguments against, and so do the layouts `depth` levels in.
    fn hints(version: V, depth: usize) -> Vec<Hint>;
}

/// What [`Repr`](crate::repr::Repr) is to [`Wire`], this is to [`Importing`].
pub trait ReprWith<T, V: Version> {
    type Read<'a>: Clone;
    type Write<'a>: Clone;

    /// Whether binrw reads the value, so that the layout has to see that it is written back.
    const IS_OPAQUE: bool = false;
    const IMPORTS: &'static [Import] = &[];
    const FOOTPRINT: Footprint = Footprint::BYTES;
    const __SHALLOW: Footprint = Self::FOOTPRINT;
    const __CHECKED: Footprint = Self::FOOTPRINT;

    fn read_with(source: &mut impl Source, version: V, arguments: Self::Read<'_>) -> Result<T>;

    fn write_with(
        value: &T,
        sink: &mut impl Sink,
        version: V,
        read: Option<Self::Read<'_>>,
        write: Self::Write<'_>,
    ) -> Result<()>;

    fn sample_with(sampler: &mut Sampler, version: V, arguments: Self::Read<'_>) -> Option<T>;

    fn shape(version: V) -> Shape;

    fn hints(_version: V, _depth: usize) -> Vec<Hint> {
        Vec::new()
    }

    fn drop_kept(_value: &mut T) {}
}

impl<T: Importing<V>, V: Version> ReprWith<T, V> for Own {
    type Read<'a> = T::Read<'a>;
    type Write<'a> = T::Write<'a>;

    const IMPORTS: &'static [Import] = T::IMPORTS;
    footprints!(T => |value| value);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_with(source: &mut impl Source, version: V, arguments: T::Read<'_>) -> Result<T> {
        T::read_with(source, version, arguments)
    }

    fn write_with(
        value: &T,
        sink: &mut impl Sink,
        version: V,
        read: Option<T::Read<'_>>,
        write: T::Write<'_>,
    ) -> Result<()> {
        value.write_with(sink, version, read, write)
    }

    fn sample_with(sampler: &mut Sampler, version: V, arguments: T::Read<'_>) -> Option<T> {
        T::sample_with(sampler, version, arguments)
    }

    fn shape(version: V) -> Shape {
        T::shape(version)
    }

    fn hints(version: V, depth: usize) -> Vec<Hint> {
        T::hints(version, depth)
    }

    fn drop_kept(value: &mut T) {
        value.drop_kept();
    }
}

impl<T, V: Version, Inner: ReprWith<T, V>> ReprWith<Option<T>, V> for Always<Inner> {
    type Read<'a> = Inner::Read<'a>;
    type Write<'a> = Inner::Write<'a>;

    const IS_OPAQUE: bool = Inner::IS_OPAQUE;
    const IMPORTS: &'static [Import] = Inner::IMPORTS;
    footprints!(Inner => |inner| inner);

    fn read_with(source: &mut impl Source, version: V, read: Inner::Read<'_>) -> Result<Option<T>> {
        Inner::read_with(source, version, read).map(Some)
    }

    fn write_with(
        value: &Option<T>,
        sink: &mut impl Sink,
        version: V,
        read: Option<Inner::Read<'_>>,
        write: Inner::Write<'_>,
    ) -> Result<()> {
        let value =
            value.as_ref().ok_or_else(|| Error::unrepresentable("a value is needed here"))?;
        Inner::write_with(value, sink, version, read, write)
    }

    fn sample_with(sampler: &mut Sampler, version: V, read: Inner::Read<'_>) -> Option<Option<T>> {
        Inner::sample_with(sampler, version, read).map(Some)
    }

    fn shape(version: V) -> Shape {
        Inner::shape(version)
    }

    fn hints(version: V, depth: usize) -> Vec<Hint> {
        Inner::hints(version, depth)
    }

    fn drop_kept(value: &mut Option<T>) {
        if let Some(value) = value {
            Inner::drop_kept(value);
        }
    }
}

impl<T: Importing<V>, V: Version> Importing<V> for Box<T> {
    type Read<'a> = T::Read<'a>;
    type Write<'a> = T::Write<'a>;

    const IMPORTS: &'static [Import] = T::IMPORTS;

    fn read_with(source: &mut impl Source, version: V, arguments: T::Read<'_>) -> Result<Self> {
        let _depth = descend::<T, _>(source.context())?;
        T::read_with(source, version, arguments).map(Box::new)
    }

    fn write_with(
        &self,
        sink: &mut impl Sink,
        version: V,
        read: Option<T::Read<'_>>,
        write: T::Write<'_>,
    ) -> Result<()> {
        let _depth = descend::<T, _>(sink.context())?;
        T::write_with(self, sink, version, read, write)
    }

    fn sample_with(sampler: &mut Sampler, version: V, arguments: T::Read<'_>) -> Option<Self> {
        T::sample_with(sampler, version, arguments).map(Box::new)
    }

    fn hints(version: V, depth: usize) -> Vec<Hint> {
        T::hints(version, depth)
    }
}

impl<T: Importing<V>, V: Version, const N: usize> Importing<V> for [T; N] {
    type Read<'a> = T::Read<'a>;
    type Write<'a> = T::Write<'a>;

    const IMPORTS: &'static [Import] = T::IMPORTS;

    fn read_with(source: &mut impl Source, version: V, arguments: T::Read<'_>) -> Result<Self> {
        array_init::try_array_init(|index| {
            read_step(source, index, |source| T::read_with(source, version, arguments.clone()))
        })
    }

    fn write_with(
        &self,
        sink: &mut impl Sink,
        version: V,
        read: Option<T::Read<'_>>,
        write: T::Write<'_>,
    ) -> Result<()> {
        for (index, item) in self.iter().enumerate() {
            let start = sink.offset();
            item.write_with(sink, version, read.clone(), write.clone())
                .map_err(|error| error.within(index, start))?;
        }
        Ok(())
    }

    fn sample_with(sampler: &mut Sampler, version: V, arguments: T::Read<'_>) -> Option<Self> {
        let items = (0..N).map(|_| T::sample_with(sampler, version, arguments.clone()));
        items.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    fn hints(version: V, depth: usize) -> Vec<Hint> {
        T::hints(version, depth)
    }
}

/// Reads `count` items, or with `None` all there are, and passes each the `arguments`.
pub fn read_list_with<Item: ReprWith<T::Item, V>, T: Listed, V: Version>(
    source: &mut impl Source,
    count: Option<i128>,
    version: V,
    arguments: &Item::Read<'_>,
) -> Result<T> {
    /// A count may be forged, so no more is reserved than a short list needs.
    const MOST_RESERVED: usize = 64;

    let _depth = descend::<T::Item, _>(source.context())?;
    let length = count.map(crate::repr::length_from_count).transpose()?;
    let mut items = Vec::with_capacity(length.unwrap_or(0).min(MOST_RESERVED));
    let mut empty_items = 0;
    loop {
        let is_complete = match length {
            Some(length) => items.len() >= length,
            None => source.remaining_bits()? < u8::BITS.into(),
        };
        if is_complete {
            return Ok(T::from_items(items));
        }
        let start = source.offset();
        let read = |source: &mut _| Item::read_with(source, version, arguments.clone());
        items.push(read_step(source, items.len(), read)?);
        empty_items += usize::from(source.offset() == start);
        if empty_items > MOST_EMPTY_ITEMS {
            return Err(Error::invalid(too_many_empty_items()));
        }
    }
}

/// The mirror of [`read_list_with`]. Without a count, no item may be empty.
pub fn write_list_with<Item: ReprWith<T::Item, V>, T: Listed, V: Version>(
    list: &T,
    sink: &mut impl Sink,
    has_count: bool,
    version: V,
    read: Option<&Item::Read<'_>>,
    write: &Item::Write<'_>,
) -> Result<()> {
    let _depth = descend::<T::Item, _>(sink.context())?;
    let mut empty_items = 0;
    for (index, item) in list.items().unwrap_or_default().iter().enumerate() {
        let start = sink.offset();
        Item::write_with(item, sink, version, read.cloned(), write.clone())
            .map_err(|error| error.within(index, start))?;
        empty_items += usize::from(sink.offset() == start);
    }
    if empty_items > MOST_EMPTY_ITEMS {
        return Err(Error::unrepresentable(too_many_empty_items()));
    }
    if empty_items > 0 && !has_count {
        return Err(Error::unrepresentable("an item takes no space, and would not be read"));
    }
    Ok(())
}

#[cold]
fn too_many_empty_items() -> String {
    format!("more than {MOST_EMPTY_ITEMS} items of this list take no space")
}

/// A test value for such a list.
pub fn sample_list_with<Item: ReprWith<T::Item, V>, T: Listed, V: Version>(
    sampler: &mut Sampler,
    length: Option<usize>,
    version: V,
    arguments: &Item::Read<'_>,
) -> Option<T> {
    let items = (0..length?).map(|_| Item::sample_with(sampler, version, arguments.clone()));
    items.collect::<Option<_>>().map(T::from_items)
}

/// `DefaultProbe::<T>::get()` is the inherent function where that applies, and otherwise the trait's.
pub struct DefaultProbe<T>(PhantomData<T>);

impl<T: Default> DefaultProbe<T> {
    pub fn get() -> Result<T> {
        Ok(T::default())
    }
}

/// Supplies the answer for arguments that have no default.
pub trait WithoutDefault<T> {
    fn get() -> Result<T> {
        Err(Error::invalid("this layout imports arguments; pass them with `args`"))
    }
}

impl<T> WithoutDefault<T> for DefaultProbe<T> {}
