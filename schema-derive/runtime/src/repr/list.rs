use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;

use super::{Length, Own, Repr};
use crate::depth::descend;
use crate::footprint::footprints;
use crate::io::{Stream, apart, read_step};
use crate::model::Shape;
use crate::{Error, Result, Sampler, Sink, Source, Version};

/// A `Vec` whose length is an `L` and whose items are each an `Item`.
///
/// In a bit-packed layout, a list of `bool` is a bit array.
pub struct List<L, Item = Own>(PhantomData<(L, Item)>);

impl<T: Debug, V: Version, L: Length, Item: Repr<T, V>> Repr<Vec<T>, V> for List<L, Item> {
    const FITS: bool = Item::FITS;
    footprints!(behind_pointer Item, |item| item.list(L::__COUNT));

    // A `Vec` that a call returns is copied twice on its way into the field, so this is inlined.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(source: &mut impl Source, version: V) -> Result<Vec<T>> {
        let length = L::read_length(source)?;
        read_items::<Item, T, V, _>(source, length, version)
    }

    #[inline]
    fn write(items: &Vec<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        L::write_length(items.len(), sink)?;
        write_items::<Item, T, V>(items, sink, version)
    }

    fn shape(version: V) -> Shape {
        Shape::List { extent: L::extent(), item: Box::new(Item::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Vec<T>> {
        (0..L::sample_length(sampler)).map(|_| Item::sample(sampler, version)).collect()
    }

    fn drop_kept(items: &mut Vec<T>) {
        items.iter_mut().for_each(Item::drop_kept);
    }
}

/// Reads `length` items, or all there are. It is inlined for the same reason as [`List`]'s `read`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_items<Item: Repr<T, V>, T: Debug, V: Version, S: Source>(
    source: &mut S,
    length: Option<usize>,
    version: V,
) -> Result<Vec<T>> {
    if let Some(length) = length
        && let Some(items) = Item::__read_list(source, length)
    {
        return Ok(items);
    }
    // If the call returned the vector, that of the case above would have to lie in memory too.
    let mut items = Vec::new();
    apart!(source: S => read_each::<Item, T, V>(&mut items, source, length, version))?;
    Ok(items)
}

/// Reads items one after the other. An error gets the index of its item.
///
/// The compiler takes a call for rare if many checks precede it in one function, and does not inline
/// it then. So the loop is a function of its own.
#[inline]
fn read_each<Item: Repr<T, V>, T: Debug, V: Version>(
    items: &mut Vec<T>,
    source: &mut impl Source,
    length: Option<usize>,
    version: V,
) -> Result<()> {
    let _depth = descend::<T, _>(source.context())?;
    let remaining_bits = bits_at_hand(source)?;
    *items = Vec::with_capacity(length.unwrap_or(0).min(most_reserved::<T>(remaining_bits)));
    loop {
        let is_complete = match length {
            Some(length) => items.len() >= length,
            None => source.remaining_bits()? < 8,
        };
        if is_complete {
            return Ok(());
        }
        let item = read_step(
            source,
            items.len(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |source| Item::read(source, version),
        )?;
        push_in_place(items, item);
        // With more items than the input had bits, some took no space and could go on for ever.
        let bits_since = if source.stream().is_arriving() { source.offset().bits() } else { 0 };
        if items.len() as u64 > remaining_bits + bits_since {
            return Err(Error::invalid("the items of a list must take space"));
        }
    }
}

/// Appends an item without first putting it together on the stack, from where the copy stalls the
/// processor. A plain `push` needs it there, to drop it should the vector fail to grow.
#[cfg_attr(not(debug_assertions), inline(always))]
fn push_in_place<T>(items: &mut Vec<T>, item: T) {
    let item = ManuallyDrop::new(item);
    // Unlike an `if`, the loop shows the compiler that there is room afterwards.
    while items.len() == items.capacity() {
        items.reserve(1);
    }
    items.push(ManuallyDrop::into_inner(item));
}

/// The bits left in the input. That of an arriving message is yet to be seen, so a few are assumed.
#[cfg_attr(not(debug_assertions), inline(always))]
fn bits_at_hand(source: &mut impl Source) -> Result<u64> {
    const ASSUMED_BITS: u64 = 1 << 12;
    if source.stream().is_arriving() { Ok(ASSUMED_BITS) } else { source.remaining_bits() }
}

/// The most items to reserve memory for. A count may be forged, so the size of the input sets this.
#[cfg_attr(not(debug_assertions), inline(always))]
fn most_reserved<T>(remaining_bits: u64) -> usize {
    /// Items are often larger than their bytes, and a short list should not have to grow.
    const SPARE_BYTES: u64 = 1024;
    let bytes = usize::try_from(remaining_bits / 8 + SPARE_BYTES).unwrap_or(usize::MAX);
    bytes / size_of::<T>().max(1)
}

/// Writes the items of a list, which counts as one level of nesting.
#[inline]
pub(crate) fn write_items<Item: Repr<T, V>, T, V: Version>(
    items: &[T],
    sink: &mut impl Sink,
    version: V,
) -> Result<()> {
    let _depth = descend::<T, _>(sink.context())?;
    write_each::<Item, T, V>(items, sink, version)
}

/// Writes items one after the other. An error gets the index of its item.
#[inline]
pub(crate) fn write_each<Item: Repr<T, V>, T, V: Version>(
    items: &[T],
    sink: &mut impl Sink,
    version: V,
) -> Result<()> {
    for (index, item) in items.iter().enumerate() {
        let start = sink.offset();
        Item::write(item, sink, version).map_err(|error| error.within(index, start))?;
    }
    Ok(())
}
