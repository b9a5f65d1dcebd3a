//! Lists that say where they end, and not how long they are.

use std::fmt::Debug;
use std::io::{Seek, SeekFrom};
use std::marker::PhantomData;

use binrw::Endian;

use super::nullable::write_null;
use super::{IntegerForm, Length, Own, Repr, ToEnd, write_items};
use crate::depth::DepthGuard;
use crate::footprint::footprints;
use crate::io::{ByteSink, ByteSource, Input, append_to, read_step};
use crate::model::{Extent, Shape};
use crate::{Error, ErrorKind, Position, Result, Sampler, Sink, Source, Version};

/// A `Vec` that ends where the number `END` stands in an item's place, in the form `Mark`. The
/// mark is no item. It needs whole bytes.
pub struct EndedBy<Mark, const END: i128, Item = Own>(PhantomData<(Mark, Item)>);

/// The macros refuse this at compile time, unless a hand-written form hides the list.
#[cold]
fn among_bits() -> Error {
    Error::invalid("`EndedBy` needs whole bytes; among bits, use `UntilLast`")
}

/// Whether the number `end` comes next, in the form `Mark`. The source stays where it is.
fn is_at_mark<Mark: IntegerForm, S: Source>(source: &mut S, end: i128) -> Result<bool> {
    if S::IS_BIT_PACKED {
        return Err(among_bits());
    }
    let start = source.offset().bits() / 8;
    let number = Mark::read_number(source);
    source.aligned()?.seek(SeekFrom::Start(start))?;
    match number {
        Ok(number) => Ok(number == end),
        Err(error) if error.kind() == ErrorKind::Truncated => {
            // The start of an item may announce a longer number than the mark, as in a `Shortest`.
            if source.remaining_bits()? < mark_bits::<Mark>(end)? { Err(error) } else { Ok(false) }
        }
        // Bytes that are no number in this form may still be an item.
        Err(_) => Ok(false),
    }
}

/// The size of the number `end`, in the form `Mark`.
#[cold]
fn mark_bits<Mark: IntegerForm>(end: i128) -> Result<u64> {
    let mut bytes = Vec::new();
    append_to(&mut bytes, 0, |output| write_null::<Mark>(end, &mut ByteSink::little(output)))?;
    Ok(Position::from_bytes(bytes.len()).bits())
}

/// Whether a reader would take the start of `bytes` for the number `end`.
fn starts_with_mark<Mark: IntegerForm>(bytes: &[u8], end: i128, endian: Endian) -> bool {
    Mark::read_number(&mut ByteSource::new(&mut Input::new(bytes), endian)) == Ok(end)
}

/// Reads one more item. An item that takes no space would repeat for ever, so it is refused.
fn push_item<Item: Repr<T, V>, T: Debug, V: Version>(
    items: &mut Vec<T>,
    source: &mut impl Source,
    version: V,
) -> Result<()> {
    let start = source.offset();
    items.push(read_step(source, items.len(), |source| Item::read(source, version))?);
    if source.offset() > start {
        Ok(())
    } else {
        Err(Error::invalid("the items of a list must take space"))
    }
}

impl<T: Debug, V: Version, Mark: IntegerForm, const END: i128, Item: Repr<T, V>> Repr<Vec<T>, V>
    for EndedBy<Mark, END, Item>
{
    const FITS: bool = Item::FITS;
    footprints!(behind_pointer Item, |item| item.ended_by(&Mark::WIDTH));

    fn read(source: &mut impl Source, version: V) -> Result<Vec<T>> {
        let _depth = DepthGuard::enter::<T>()?;
        let mut items = Vec::new();
        while !is_at_mark::<Mark, _>(source, END)? {
            push_item::<Item, T, V>(&mut items, source, version)?;
        }
        source.field("end", Mark::read_number)?;
        Ok(items)
    }

    fn write(items: &Vec<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        if is_bit_packed(sink) {
            return Err(among_bits());
        }
        let _depth = DepthGuard::enter::<T>()?;
        let list_start = sink.offset().byte();
        let mut item_starts = Vec::new();
        let bytes = sink.buffered(|buffer| {
            for (index, item) in items.iter().enumerate() {
                let start = buffer.offset();
                item_starts.push(start);
                Item::write(item, buffer, version).map_err(|error| error.within(index, start))?;
            }
            write_null::<Mark>(END, buffer)
        })?;
        // A mark may be longer than an item, and then takes in the bytes that follow. So the items
        // can be checked only now that the whole list is there.
        for (index, start) in item_starts.into_iter().enumerate() {
            if starts_with_mark::<Mark>(&bytes[start.byte() - list_start..], END, sink.endian()) {
                let message = format!("it starts with {END}, which would end the list");
                return Err(Error::unrepresentable(message).within(index, start));
            }
        }
        sink.bytes(&bytes)
    }

    fn shape(version: V) -> Shape {
        let extent = Extent::EndedBy { mark: Mark::WIDTH, end: END };
        Shape::List { extent, item: Box::new(Item::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Vec<T>> {
        let mut items = Vec::new();
        // A mark may be longer than an item, so the list grows from its end, which is then known.
        for _ in 0..ToEnd::sample_length(sampler) {
            items.insert(0, Item::sample(sampler, version)?);
            // The byte order is not known here, so the item must not look like the mark in either.
            let ends_list = |endian| could_end::<Mark, Item, T, V>(&items, END, endian, version);
            if !sampler.is_spoiled() && (ends_list(Endian::Little) || ends_list(Endian::Big)) {
                items.remove(0);
            }
        }
        Some(items)
    }

    fn drop_kept(items: &mut Vec<T>) {
        items.iter_mut().for_each(Item::drop_kept);
    }
}

fn is_bit_packed<S: Sink>(_: &S) -> bool {
    S::IS_BIT_PACKED
}

/// Whether the bytes of `items` and their mark start with the number `end`.
fn could_end<Mark: IntegerForm, Item: Repr<T, V>, T, V: Version>(
    items: &[T],
    end: i128,
    endian: Endian,
    version: V,
) -> bool {
    let mut bytes = Vec::new();
    let written = append_to(&mut bytes, 0, |output| {
        let mut sink = ByteSink::new(output, endian);
        items.iter().try_for_each(|item| Item::write(item, &mut sink, version))?;
        write_null::<Mark>(end, &mut sink)
    });
    written.is_ok() && starts_with_mark::<Mark>(&bytes, end, endian)
}

/// A choice or table with a `#[wire(last)]` variant, or a layout that has the `id_of` one.
#[diagnostic::on_unimplemented(
    message = "no value of `{Self}` ends a list",
    note = "mark a variant of the choice or table with `#[wire(last)]`"
)]
pub trait Terminal {
    /// Whether this value ends a list.
    fn is_last(&self) -> bool;
}

impl<T: Terminal> Terminal for Box<T> {
    fn is_last(&self) -> bool {
        T::is_last(self)
    }
}

/// A `Vec` whose last item, and no other, is a `#[wire(last)]` variant.
pub struct UntilLast<Item = Own>(PhantomData<Item>);

impl<T: Terminal + Debug, V: Version, Item: Repr<T, V>> Repr<Vec<T>, V> for UntilLast<Item> {
    const FITS: bool = Item::FITS;
    footprints!(behind_pointer Item, |item| item.until_last());

    fn read(source: &mut impl Source, version: V) -> Result<Vec<T>> {
        let _depth = DepthGuard::enter::<T>()?;
        let mut items = Vec::new();
        while !items.last().is_some_and(T::is_last) {
            push_item::<Item, T, V>(&mut items, source, version)?;
        }
        Ok(items)
    }

    fn write(items: &Vec<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        match items.iter().position(T::is_last) {
            Some(last) if last + 1 == items.len() => {
                write_items::<Item, T, V>(items, sink, version)
            }
            Some(last) => {
                Err(Error::unrepresentable(format!("item {last} ends the list, and more follow")))
            }
            None => Err(Error::unrepresentable("the list lacks the item that ends it")),
        }
    }

    fn shape(version: V) -> Shape {
        Shape::List { extent: Extent::UntilLast, item: Box::new(Item::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..ToEnd::sample_length(sampler) {
            let item = sampler.wanting_last(false, |sampler| Item::sample(sampler, version))?;
            if sampler.is_spoiled() || !item.is_last() {
                items.push(item);
            }
        }
        // A spoiled list is one that lacks its last item.
        if !sampler.spoil() {
            items.push(sampler.wanting_last(true, |sampler| Item::sample(sampler, version))?);
        }
        Some(items)
    }

    fn drop_kept(items: &mut Vec<T>) {
        items.iter_mut().for_each(Item::drop_kept);
    }
}
