//! Optional fields, each under a tag.
//!
//! Values that have a length must come in rising order of their tags. Self-describing values may
//! come in any order, and that order has to be written back. So if it is not the rising one, the
//! list of unknown tags also gets a *marker* for each known field: its tag, with no bytes. No
//! self-describing value is empty, so a marker cannot be mistaken for one.

mod envelope;
mod order;

use std::marker::PhantomData;

use self::envelope::Envelope;
use self::order::TagOrder;
use super::ids::{holds_id, is_id_form, read_id};
use super::samples::sample_other;
use crate::Footprint;
use crate::io::{apart, read_step};
use crate::model::Shape;
use crate::repr::{IntegerForm, Length, Repr};
use crate::{ActionId, Bytes, Error, Result, Sampler, Sink, Source, Unrecognized, Version};

/// The most unknown tags that a test value has.
const MOST_SAMPLED_TAGS: usize = 2;

/// A tagged field that is about to be written.
pub struct KnownTag {
    pub tag: u32,
    /// Its bytes, if it has a value.
    pub bytes: Option<Vec<u8>>,
}

/// A value as it goes on the wire, be it known or not.
struct TaggedBytes<'a> {
    tag: u32,
    bytes: &'a [u8],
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
    #[inline]
    pub fn read_with<S: Source>(
        source: &mut S,
        known: impl FnMut(u32, &mut S) -> Result<bool>,
    ) -> Result<Vec<Unrecognized>> {
        let count = Count::read_length(source)?;
        Self::read_counted(source, count, known)
    }

    /// Without a `count`, the tags go on to the end of the input.
    #[inline]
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

    /// `known` has an element for each tagged field, which is `None` if the version lacks it.
    #[inline]
    pub fn write_with(
        unknown: &[Unrecognized],
        known: &[Option<KnownTag>],
        sink: &mut impl Sink,
    ) -> Result<()> {
        let values = Self::in_wire_order(unknown, known)?;
        Count::write_length(values.len(), sink)?;
        for TaggedBytes { tag, bytes } in values {
            Tag::write_number(tag.into(), sink)?;
            Size::announce(bytes.len(), sink)?;
            sink.bytes(bytes)?;
        }
        Ok(())
    }

    /// Merges the two, and refuses a list of unknown tags that no reader would have given.
    #[inline]
    fn in_wire_order<'a>(
        unknown: &'a [Unrecognized],
        known: &'a [Option<KnownTag>],
    ) -> Result<Vec<TaggedBytes<'a>>> {
        let known = known.iter().flatten();
        let mut unplaced: Vec<_> = known
            .clone()
            .filter_map(|field| {
                Some(TaggedBytes { tag: field.tag, bytes: field.bytes.as_deref()? })
            })
            .collect();
        let mut values = Vec::new();
        let mut order = TagOrder::default();
        let mut has_markers = false;
        for &Unrecognized { id: ActionId(tag), ref bytes } in unknown {
            if !order.push(tag, Size::ANY_ORDER) {
                return Err(out_of_order(tag, Error::unrepresentable));
            }
            let may_be_marker = Size::ANY_ORDER && bytes.is_empty();
            if may_be_marker && let Some(index) = unplaced.iter().position(|field| field.tag == tag)
            {
                values.push(unplaced.remove(index));
                has_markers = true;
            } else if !holds_id::<Tag>(tag) || known.clone().any(|field| field.tag == tag) {
                let message = format!("{tag} is no tag that could be unknown here");
                return Err(Error::unrepresentable(message));
            } else {
                Size::check(bytes)?;
                values.push(TaggedBytes { tag, bytes });
            }
        }
        if order.is_rising() && !has_markers {
            values.append(&mut unplaced);
            values.sort_by_key(|value| value.tag);
        } else if order.is_rising() || !unplaced.is_empty() {
            let message =
                "an order of tags lists every field that has a value, and is not the rising one";
            return Err(Error::unrepresentable(message));
        }
        Ok(values)
    }

    /// For a layout that knows no tag. Its section is nearly always empty, so only that case is inlined.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_unknown<S: Source>(source: &mut S) -> Result<Vec<Unrecognized>> {
        match Count::read_length(source)? {
            Some(0) => Ok(Vec::new()),
            count => {
                apart!(ByteSource, source: S => Self::read_counted(source, count, |_, _| Ok(false)))
            }
        }
    }

    #[inline]
    fn write_unknown<S: Sink>(unknown: &[Unrecognized], sink: &mut S) -> Result<()> {
        if unknown.is_empty() {
            return Count::write_length(0, sink);
        }
        apart!(ByteSink, sink: S => Self::write_with(unknown, &[], sink))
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
