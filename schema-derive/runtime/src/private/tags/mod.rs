//! Optional fields, each under a tag.
//!
//! Values that have a length must come in rising order of their tags. Self-describing values may
//! come in any order, and that order has to be written back. So if it is not the rising one, the
//! list of unknown tags also gets a *marker* for each known field: its tag, with no bytes. No
//! self-describing value is empty, so a marker cannot be mistaken for one.

mod envelope;
mod order;

use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use self::envelope::Envelope;
use self::order::TagOrder;
use super::ids::{holds_id, is_id_form, read_id};
use super::samples::sample_other;
use crate::Footprint;
use crate::io::{ByteSink, apart, read_step, with_length_first};
use crate::model::Shape;
use crate::repr::{IntegerForm, Length, Repr};
use crate::{ActionId, Bytes, Error, Result, Sampler, Sink, Source, Unrecognized, Version};

/// The most unknown tags that a test value has.
const MOST_SAMPLED_TAGS: usize = 2;

/// A tagged field that is about to be written.
pub struct KnownTag {
    pub tag: u32,
    pub has_value: bool,
}

/// What decides the order of the values.
#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    RisingTags,
    Markers,
}

/// The form of a `#[wire(tags(..))]` field.
pub struct Tags<Count, Tag, Size>(PhantomData<(Count, Tag, Size)>);

impl<Count: Length, Tag: IntegerForm, Size: Envelope> Tags<Count, Tag, Size> {
    /// Whether each value follows its length.
    pub const HAS_LENGTH: bool = Size::LENGTH.bits > 0;

    /// Whether the form of the tags can store this one.
    pub const fn holds(tag: u32) -> bool {
        holds_id::<Tag>(tag)
    }

    /// Gives the unknown tags. `known` reads the value under a tag that it knows, and says so.
    pub fn read_with<S: Source>(
        source: &mut S,
        known: impl FnMut(u32, &mut S) -> Result<bool>,
    ) -> Result<Vec<Unrecognized>> {
        let count = Count::read_length(source)?;
        Self::read_counted(source, count, known)
    }

    /// Without a `count`, the tags go on to the end of the input.
    fn read_counted<S: Source>(
        source: &mut S,
        count: Option<usize>,
        mut known: impl FnMut(u32, &mut S) -> Result<bool>,
    ) -> Result<Vec<Unrecognized>> {
        let mut unknown = Vec::new();
        let mut order = TagOrder::default();
        for index in 0.. {
            let is_done = match count {
                Some(count) => index == count,
                None => source.remaining_bits()? < u8::BITS.into(),
            };
            if is_done {
                break;
            }
            let unrecognized = read_step(source, index, |source| {
                let tag = read_id::<Tag>(source)?;
                if !order.push(tag, Size::ANY_ORDER) {
                    return Err(out_of_order(tag, Error::invalid));
                }
                let bytes = Size::open(source, |source| known(tag, source))?;
                Ok(bytes.map(|bytes| Unrecognized { id: ActionId(tag), bytes: Bytes(bytes) }))
            })?;
            if let Some(unrecognized) = unrecognized {
                unknown.push(unrecognized);
            }
        }
        Ok(order.noted_in(unknown))
    }

    /// Writes the section `name`. `known` has an element for each tagged field, in the order of their
    /// tags, which is `None` if the version lacks it. `write_known` writes the one with a tag.
    pub fn write_with<S: Sink>(
        name: &'static str,
        unknown: &[Unrecognized],
        known: &[Option<KnownTag>],
        sink: &mut S,
        write_known: impl Fn(u32, &mut ByteSink<'_, S::Stream>) -> Result<()>,
    ) -> Result<()> {
        // A tagged field is one of the layout, so its errors do not name the section.
        let start = sink.offset();
        Self::write_all(unknown, known, sink, |error| error.within(name, start), write_known)
    }

    /// `blame` completes the errors that are not those of a known value.
    fn write_all<S: Sink>(
        unknown: &[Unrecognized],
        known: &[Option<KnownTag>],
        sink: &mut S,
        blame: impl Fn(Error) -> Error,
        write_known: impl Fn(u32, &mut ByteSink<'_, S::Stream>) -> Result<()>,
    ) -> Result<()> {
        let sequence = Self::check(unknown, known).map_err(&blame)?;
        // Where markers give the order, the known tags are among the unknown ones.
        let unlisted = if sequence == Sequence::Markers { &[] } else { known };
        let unlisted = unlisted.iter().flatten().filter(|field| field.has_value);
        Count::write_length(unknown.len() + unlisted.clone().count(), sink).map_err(&blame)?;

        let mut unlisted = unlisted.map(|field| field.tag).peekable();
        let mut listed = unknown.iter().peekable();
        loop {
            let is_next = |tag: &u32| listed.peek().is_none_or(|other| *tag < other.id.0);
            let (tag, bytes) = match unlisted.next_if(is_next) {
                Some(tag) => (tag, None),
                None => match listed.next() {
                    Some(value) if Self::is_marker(value, known) => (value.id.0, None),
                    Some(value) => (value.id.0, Some(&value.bytes)),
                    None => return Ok(()),
                },
            };
            Tag::write_number(tag.into(), sink).map_err(&blame)?;
            let announce = |length, sink: &mut S| Size::announce(length, sink).map_err(&blame);
            with_length_first(sink, announce, |value| match bytes {
                Some(bytes) => value.bytes(bytes),
                None => write_known(tag, value),
            })?;
        }
    }

    fn is_marker(Unrecognized { id, bytes }: &Unrecognized, known: &[Option<KnownTag>]) -> bool {
        let has_value = |field: &KnownTag| field.tag == id.0 && field.has_value;
        Size::ANY_ORDER && bytes.is_empty() && known.iter().flatten().any(has_value)
    }

    /// Refuses a list of unknown tags that no reader would have given.
    fn check(unknown: &[Unrecognized], known: &[Option<KnownTag>]) -> Result<Sequence> {
        let mut order = TagOrder::default();
        let mut markers = 0;
        for value @ &Unrecognized { id: ActionId(tag), ref bytes } in unknown {
            if !order.push(tag, Size::ANY_ORDER) {
                return Err(out_of_order(tag, Error::unrepresentable));
            }
            if Self::is_marker(value, known) {
                markers += 1;
            } else if !holds_id::<Tag>(tag) || known.iter().flatten().any(|field| field.tag == tag)
            {
                let message = format!("{tag} is no tag that could be unknown here");
                return Err(Error::unrepresentable(message));
            } else {
                Size::check(bytes)?;
            }
        }
        if order.is_rising() && markers == 0 {
            return Ok(Sequence::RisingTags);
        }
        let with_values = known.iter().flatten().filter(|field| field.has_value).count();
        if order.is_rising() || markers < with_values {
            let message =
                "an order of tags lists every field that has a value, and is not the rising one";
            return Err(Error::unrepresentable(message));
        }
        Ok(Sequence::Markers)
    }

    /// For a layout that knows no tag. Its section is nearly always empty, so only that case is inlined.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_unknown<S: Source>(source: &mut S) -> Result<Vec<Unrecognized>> {
        match Count::read_length(source)? {
            Some(0) => Ok(Vec::new()),
            count => {
                apart!(source: S => Self::read_counted(source, count, |_, _| Ok(false)))
            }
        }
    }

    #[inline]
    fn write_unknown<S: Sink>(unknown: &[Unrecognized], sink: &mut S) -> Result<()> {
        if unknown.is_empty() {
            return Count::write_length(0, sink);
        }
        apart!(sink: S => Self::write_all(unknown, &[], sink, |error| error, |_, _| Ok(())))
    }

    /// Unknown tags for a test value, and mostly none. A spoiled list repeats its last tag.
    pub fn sample_with(sampler: &mut Sampler, known: &[Option<u32>]) -> Vec<Unrecognized> {
        let count = if sampler.flag() { sampler.below(MOST_SAMPLED_TAGS + 1) } else { 0 };
        let mut unknown: Vec<_> =
            (0..count).filter_map(|_| sample_other::<Tag>(sampler, known)).collect();
        for value in &mut unknown {
            Size::resample(&mut value.bytes, sampler);
        }
        unknown.sort_by_key(|value| value.id);
        unknown.dedup_by_key(|value| value.id);
        if let Some(last) = unknown.last()
            && sampler.spoil()
        {
            unknown.push(last.clone());
        }
        unknown
    }
}

#[cold]
fn out_of_order(tag: u32, error: fn(String) -> Error) -> Error {
    error(format!("tag {tag} is repeated, or follows a greater one"))
}

impl<V: Version, Count: Length, Tag: IntegerForm, Size: Envelope> Repr<Vec<Unrecognized>, V>
    for Tags<Count, Tag, Size>
{
    const FITS: bool = is_id_form::<Tag>();
    const FOOTPRINT: Footprint = Footprint::integer(&Tag::WIDTH)
        .then(&Footprint::integer(&Size::LENGTH))
        .list(Count::__COUNT);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(source: &mut impl Source, _: V) -> Result<Vec<Unrecognized>> {
        Self::read_unknown(source)
    }

    #[inline]
    fn write(unknown: &Vec<Unrecognized>, sink: &mut impl Sink, _: V) -> Result<()> {
        Self::write_unknown(unknown, sink)
    }

    fn shape(_: V) -> Shape {
        Shape::Tags { count: Count::extent(), tag: Tag::WIDTH, length: Size::LENGTH }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Vec<Unrecognized>> {
        Some(Self::sample_with(sampler, &[]))
    }
}
