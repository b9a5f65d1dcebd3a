//! Optional fields, each under a tag and a length, in the order of their tags.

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
        let (mut unknown, mut previous) = (Vec::new(), None);
        for index in 0.. {
            if count.map_or_else(
                || source.remaining_bits().map(|left| left < 8),
                |count| Ok(index == count),
            )? {
                break;
            }
            unknown.extend(read_step(source, index, |source| {
                let id = read_id::<Tag>(source)?;
                if previous.replace(id) >= Some(id) {
                    return Err(out_of_order(id, Error::invalid));
                }
                let unknown = Size::open(source, |source| known(id, source))?;
                Ok(unknown.map(|bytes| Unrecognized { id: ActionId(id), bytes: Bytes(bytes) }))
            })?);
        }
        Ok(unknown)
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
        let mut all: Vec<_> = values.collect();
        let mut previous = None;
        for &Unrecognized { id: ActionId(id), ref bytes } in unknown {
            if previous.replace(id) >= Some(id) {
                return Err(out_of_order(id, Error::unrepresentable));
            }
            if !holds_id::<Tag>(id) || known.iter().flatten().any(|(own, _)| *own == id) {
                return Err(Error::unrepresentable(format!(
                    "{id} is no tag that could be unknown here"
                )));
            }
            Size::check(bytes)?;
            all.push((id, bytes));
        }
        all.sort_by_key(|(id, _)| *id);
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
