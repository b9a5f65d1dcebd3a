//! Lists that say where they end, and not how long they are.

use std::fmt::Debug;
use std::io::{Seek, SeekFrom};
use std::marker::PhantomData;

use binrw::Endian;

use super::nullable::write_null;
use super::{IntegerForm, Length, Own, Repr, ToEnd, write_items};
use crate::depth::Level;
use crate::io::{ByteSink, ByteSource, Input, append_to, read_step};
use crate::model::{Extent, Shape};
use crate::{Error, ErrorKind, Result, Sampler, Sink, Source, Version};

/// A `Vec` that ends where the number `END` stands in an item's place, in the form `Mark`. The
/// mark is no item. It needs whole bytes.
pub struct EndedBy<Mark, const END: i128, Item = Own>(PhantomData<(Mark, Item)>);

fn check_bytes(flag_bits: u32) -> Result<()> {
    if flag_bits == 8 {
        return Ok(());
    }
    Err(Error::invalid("`EndedBy` needs whole bytes; among bits, use `UntilLast`"))
}

/// Reads one more item, which must take space lest the list never end.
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

    fn read(source: &mut impl Source, version: V) -> Result<Vec<T>> {
        fn is_next<Mark: IntegerForm, S: Source>(end: i128, source: &mut S) -> Result<bool> {
            check_bytes(S::FLAG_BITS)?;
            let start = source.offset().bits() / 8;
            let number = Mark::read_number(source);
            source.aligned()?.seek(SeekFrom::Start(start))?;
            match number {
                Err(error) if error.kind() == ErrorKind::Truncated => Err(error),
                number => Ok(number == Ok(end)),
            }
        }
        let (_level, mut items) = (Level::enter::<T>()?, Vec::new());
        while !is_next::<Mark, _>(END, source)? {
            push_item::<Item, T, V>(&mut items, source, version)?;
        }
        source.field("end", Mark::read_number).map(|_| items)
    }

    fn write(items: &Vec<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        fn flag_bits<S: Sink>(_: &S) -> u32 {
            S::FLAG_BITS
        }
        check_bytes(flag_bits(sink))?;
        let (_level, base, mut starts) = (Level::enter::<T>()?, sink.offset().byte(), Vec::new());
        let bytes = sink.buffered(|buffer| {
            for (index, item) in items.iter().enumerate() {
                let start = buffer.offset();
                starts.push(start);
                Item::write(item, buffer, version).map_err(|error| error.within(index, start))?;
            }
            write_null::<Mark>(END, buffer)
        })?;
        for (index, start) in starts.into_iter().enumerate() {
            let mut rest = Input::new(&bytes[start.byte() - base..]);
            if Mark::read_number(&mut ByteSource::new(&mut rest, sink.endian())) == Ok(END) {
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
        for _ in 0..ToEnd::sample_length(sampler) {
            items.push(Item::sample(sampler, version)?);
            // The byte order is not known here, so the mark must not show in either.
            let may_end = |endian| {
                could_end::<Mark, Item, T, V>(&items[items.len() - 1], END, endian, version)
            };
            if !sampler.is_spoiled() && [Endian::Little, Endian::Big].into_iter().any(may_end) {
                items.pop();
            }
        }
        Some(items)
    }

    fn drop_kept(items: &mut Vec<T>) {
        items.iter_mut().for_each(Item::drop_kept);
    }
}

fn could_end<Mark: IntegerForm, Item: Repr<T, V>, T, V: Version>(
    item: &T,
    end: i128,
    endian: Endian,
    version: V,
) -> bool {
    let mut bytes = Vec::new();
    let written = append_to(&mut bytes, 0, |output| {
        Item::write(item, &mut ByteSink::new(output, endian), version)
    });
    written.is_ok()
        && Mark::read_number(&mut ByteSource::new(&mut Input::new(&bytes), endian)) == Ok(end)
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

    fn read(source: &mut impl Source, version: V) -> Result<Vec<T>> {
        let (_level, mut items) = (Level::enter::<T>()?, Vec::new());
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
            items.extend(Some(item).filter(|item| sampler.is_spoiled() || !item.is_last()));
        }
        if !sampler.spoil() {
            items.push(sampler.wanting_last(true, |sampler| Item::sample(sampler, version))?);
        }
        Some(items)
    }

    fn drop_kept(items: &mut Vec<T>) {
        items.iter_mut().for_each(Item::drop_kept);
    }
}
