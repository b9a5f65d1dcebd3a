//! Optional fields, each under a tag.
//!
//! With a length, the tags must rise. Self-describing values may come in any order, and an unusual
//! one is kept in the list of unknown tags: there an entry without bytes stands for a known field.
//! No self-describing value is empty, so such an entry cannot be mistaken.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use super::envelope::Envelope;
use super::{holds_id, read_id, sample_other};
use crate::io::{apart, read_step};
use crate::model::Shape;
use crate::repr::{IntegerForm, Length, Repr};
use crate::{ActionId, Bytes, Error, Result, Sampler, Sink, Source, Unrecognized, Version};

/// A tag, and the bytes of its field if that has a value.
type Tagged = (u32, Option<Vec<u8>>);

/// The form of a `#[wire(tags(..))]` field.
pub struct Tags<Count, Tag, Size>(PhantomData<(Count, Tag, Size)>);

impl<Count: Length, Tag: IntegerForm, Size: Envelope> Tags<Count, Tag, Size> {
    /// Gives the unknown tags. `known` reads the value under a tag that it knows, and says so.
    #[inline]
    pub fn read_with<S: Source>(
        source: &mut S,
        known: impl FnMut(u32, &mut S) -> Result<bool>,
    ) -> Result<Vec<Unrecognized>> {
        let count = Count::read_length(source)?;
        Self::read_counted(source, count, known)
    }

    #[inline]
    fn read_counted<S: Source>(
        source: &mut S,
        count: Option<usize>,
        mut known: impl FnMut(u32, &mut S) -> Result<bool>,
    ) -> Result<Vec<Unrecognized>> {
        let (mut unknown, mut order) = (Vec::new(), Order::default());
        for index in 0.. {
            if count.map_or_else(
                || source.remaining_bits().map(|left| left < 8),
                |count| Ok(index == count),
            )? {
                break;
            }
            unknown.extend(read_step(source, index, |source| {
                let id = read_id::<Tag>(source)?;
                if !order.push(id, Size::ANY_ORDER) {
                    return Err(out_of_order(id, Error::invalid));
                }
                let unknown = Size::open(source, |source| known(id, source))?;
                Ok(unknown.map(|bytes| Unrecognized { id: ActionId(id), bytes: Bytes(bytes) }))
            })?);
        }
        Ok(order.noted_in(unknown))
    }

    /// `known` has each tag of the version.
    #[inline]
    pub fn write_with(
        unknown: &[Unrecognized],
        known: &[Option<Tagged>],
        sink: &mut impl Sink,
    ) -> Result<()> {
        let values =
            known.iter().flatten().filter_map(|(id, bytes)| Some((*id, bytes.as_deref()?)));
        let mut unplaced: Vec<_> = values.collect();
        let (mut all, mut order) = (Vec::new(), Order::default());
        let mut places_known = false;
        for &Unrecognized { id: ActionId(id), ref bytes } in unknown {
            if !order.push(id, Size::ANY_ORDER) {
                return Err(out_of_order(id, Error::unrepresentable));
            }
            let field = unplaced.iter().position(|(tag, _)| *tag == id);
            if let Some(field) = field.filter(|_| Size::ANY_ORDER && bytes.is_empty()) {
                all.push(unplaced.remove(field));
                places_known = true;
                continue;
            }
            if !holds_id::<Tag>(id) || known.iter().flatten().any(|(own, _)| *own == id) {
                return Err(Error::unrepresentable(format!(
                    "{id} is no tag that could be unknown here"
                )));
            }
            Size::check(bytes)?;
            all.push((id, bytes));
        }
        if order.is_rising() && !places_known {
            all.append(&mut unplaced);
            all.sort_by_key(|(id, _)| *id);
        } else if order.is_rising() || !unplaced.is_empty() {
            return Err(Error::unrepresentable(
                "an order of tags lists every field that has a value, and is not the rising one",
            ));
        }
        Count::write_length(all.len(), sink)?;
        all.into_iter().try_for_each(|(id, bytes)| {
            Tag::write_number(id.into(), sink)?;
            Size::announce(bytes.len(), sink)?;
            sink.bytes(bytes)
        })
    }

    /// For a layout that knows no tag. Mostly there is none.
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

    pub fn sample_with(sampler: &mut Sampler, known: &[Option<u32>]) -> Vec<Unrecognized> {
        let count = sampler.below(2) * sampler.below(3);
        let mut unknown: Vec<_> =
            (0..count).filter_map(|_| sample_other::<Tag>(sampler, known)).collect();
        for own in &mut unknown {
            Size::resample(&mut own.bytes, sampler);
        }
        unknown.sort_by_key(|own| own.id);
        unknown.dedup_by_key(|own| own.id);
        if let Some(last) = unknown.last().cloned().filter(|_| sampler.spoil()) {
            unknown.push(last);
        }
        unknown
    }
}

/// The tags of one section, as they come. While they rise, as they nearly always do, small ones
/// take no allocation.
#[derive(Default)]
struct Order {
    last: Option<u32>,
    /// The rising tags below 64, each as a bit.
    small: u64,
    /// The other tags, in their order.
    rest: Vec<u32>,
    /// Every tag, from the first that does not rise on.
    seen: BTreeSet<u32>,
}

impl Order {
    /// Gives whether the tag may come next.
    #[inline]
    fn push(&mut self, tag: u32, may_fall: bool) -> bool {
        if self.last.replace(tag) >= Some(tag) || !self.is_rising() {
            return may_fall && self.push_unordered(tag);
        }
        match 1_u64.checked_shl(tag) {
            Some(bit) => self.small |= bit,
            None if may_fall => self.rest.push(tag),
            None => {}
        }
        true
    }

    #[cold]
    fn push_unordered(&mut self, tag: u32) -> bool {
        if self.is_rising() {
            self.seen = self.tags().collect();
        }
        self.rest.push(tag);
        self.seen.insert(tag)
    }

    fn is_rising(&self) -> bool {
        self.seen.is_empty()
    }

    fn tags(&self) -> impl Iterator<Item = u32> {
        (0..u64::BITS).filter(|tag| self.small >> tag & 1 == 1).chain(self.rest.iter().copied())
    }

    /// The unknown tags and, if the order is not the rising one, the known ones between them.
    #[inline]
    fn noted_in(&self, unknown: Vec<Unrecognized>) -> Vec<Unrecognized> {
        if self.is_rising() { unknown } else { self.interleave(unknown) }
    }

    #[cold]
    fn interleave(&self, unknown: Vec<Unrecognized>) -> Vec<Unrecognized> {
        let mut unknown = unknown.into_iter().peekable();
        let entry = |id| {
            let known = Unrecognized { id, bytes: Bytes::default() };
            unknown.next_if(|next| next.id == id).unwrap_or(known)
        };
        self.tags().map(ActionId).map(entry).collect()
    }
}

#[cold]
fn out_of_order(id: u32, error: fn(String) -> Error) -> Error {
    error(format!("tag {id} is repeated, or follows a greater one"))
}

impl<V: Version, Count: Length, Tag: IntegerForm, Size: Envelope> Repr<Vec<Unrecognized>, V>
    for Tags<Count, Tag, Size>
{
    const FITS: bool = super::is_id_form::<Tag>();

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
