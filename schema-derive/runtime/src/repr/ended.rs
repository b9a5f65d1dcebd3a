//! Lists that say where they end, and not how long they are.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::marker::PhantomData;

use binrw::Endian;
use binrw::io::{Seek, SeekFrom};

use super::nullable::write_null;
use super::{IntegerForm, Length, Own, Repr, ToEnd, write_items};
use crate::context::Context;
use crate::depth::descend;
use crate::footprint::footprints;
use crate::io::{ByteSource, Input, Store, bytes_of, read_step};
use crate::model::{Extent, Shape};
use crate::slices::count_bytes;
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
    Ok(Position::from_bytes(count_bytes(|sink| write_null::<Mark>(end, sink))?).bits())
}

/// Whether a reader would take the start of `bytes` for the number `end`.
fn starts_with_mark<Mark: IntegerForm>(bytes: &[u8], end: i128, endian: Endian) -> bool {
    let context = &Context::current();
    Mark::read_number(&mut ByteSource::new(&mut Input::new(bytes), endian, context)) == Ok(end)
}

/// No number takes more bytes than this, and no item takes less than one.
const LONGEST_MARK: usize = 32;

/// Refuses the item that was written at `start`, if a reader would take it for the number `end`.
fn check_item<Mark: IntegerForm>(
    sink: &mut impl Sink,
    end: i128,
    index: usize,
    start: Position,
) -> Result<()> {
    let endian = sink.endian();
    let bytes = sink.stream().bytes_from(start.byte() as u64);
    if bytes.is_some_and(|bytes| starts_with_mark::<Mark>(bytes, end, endian)) {
        let message = format!("it starts with {end}, which would end the list");
        return Err(Error::unrepresentable(message).within(index, start));
    }
    Ok(())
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
        let _depth = descend::<T, _>(source.context())?;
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
        let _depth = descend::<T, _>(sink.context())?;
        // A mark may be longer than an item, and then takes in the bytes that follow. So an item is
        // checked only once enough others are written, or the mark is.
        let mut starts = [Position::default(); LONGEST_MARK];
        for (index, item) in items.iter().enumerate() {
            if let Some(earlier) = index.checked_sub(LONGEST_MARK) {
                check_item::<Mark>(sink, END, earlier, starts[earlier % LONGEST_MARK])?;
            }
            let start = sink.offset();
            starts[index % LONGEST_MARK] = start;
            Item::write(item, sink, version).map_err(|error| error.within(index, start))?;
        }
        write_null::<Mark>(END, sink)?;
        for index in items.len().saturating_sub(LONGEST_MARK)..items.len() {
            check_item::<Mark>(sink, END, index, starts[index % LONGEST_MARK])?;
        }
        Ok(())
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
    let written = bytes_of(0, endian, &Context::current(), |sink| {
        items.iter().try_for_each(|item| Item::write(item, sink, version))?;
        write_null::<Mark>(end, sink)
    });
    written.is_ok_and(|bytes| starts_with_mark::<Mark>(&bytes, end, endian))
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
        let _depth = descend::<T, _>(source.context())?;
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
