use alloc::boxed::Box;
use core::marker::PhantomData;

use binrw::Endian;

use super::length::read_byte_length;
use super::nullable::{read_length_unless, write_null};
use super::{HasNull, Headed, IntegerForm, Length, Own, Repr};
use crate::__private::{inherited_packing, with_packing};
use crate::context::Context;
use crate::footprint::footprints;
use crate::io::{bytes_of, with_length_first};
use crate::model::Shape;
use crate::slices::count_bytes;
use crate::{BitOrder, Result, Sampler, Sink, Source, Version};

/// A length in bytes, and then an `Inner` that takes exactly those.
///
/// Inside, [`ToEnd`](super::ToEnd) means the frame's end. So a list whose length is in bytes is
/// `Framed<u16, List<ToEnd>>`.
pub struct Framed<L, Inner = Own>(PhantomData<(L, Inner)>);

impl<T, V: Version, L: Length, Inner: Repr<T, V>> Repr<T, V> for Framed<L, Inner> {
    const FITS: bool = Inner::FITS;
    footprints!(Inner => |inner| inner.framed(L::__COUNT));

    fn read(source: &mut impl Source, version: V) -> Result<T> {
        let length = read_byte_length::<L>(source)?;
        source.frame(length, |frame| Inner::read(frame, version))
    }

    fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()> {
        with_length_first(sink, L::write_length, |frame| Inner::write(value, frame, version))
    }

    fn shape(version: V) -> Shape {
        // The inside of a frame is whole bytes, even among bits.
        let inner = with_packing(inherited_packing(), |_| Inner::shape(version));
        Shape::Framed { extent: L::extent(), inner: Box::new(inner) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<T> {
        // The length may be part of a byte, so the trial is made among bits.
        let can_be_written = |value: &T| {
            let written = bytes_of(0, Endian::Little, &Context::current(), |sink| {
                Self::write(value, &mut sink.open_bits(BitOrder::LsbFirst)?, version)
            });
            // A part of a file cannot be tried by itself, and is left to the file to try.
            written.err().is_none_or(|error| crate::file::is_outside_a_file(&error))
        };
        sampler.fitting(|sampler| Inner::sample(sampler, version), can_be_written)
    }

    fn drop_kept(value: &mut T) {
        Inner::drop_kept(value);
    }
}

impl<T, V: Version, L: IntegerForm, Inner: Repr<T, V>> Headed<T, V> for Framed<L, Inner> {
    fn read_unless(null: i128, source: &mut impl Source, version: V) -> Result<Option<T>> {
        let Some(length) = read_length_unless::<L>(null, source)? else { return Ok(None) };
        source.frame(length, |frame| Inner::read(frame, version)).map(Some)
    }

    fn write_head(null: i128, sink: &mut impl Sink, _: V) -> Result<()> {
        write_null::<L>(null, sink)
    }

    fn starts_with(value: &T, null: i128, version: V) -> bool {
        // No length is negative, so the usual null of -1 needs no trial encoding.
        if null < 0 {
            return false;
        }
        count_bytes(|sink| Inner::write(value, sink, version))
            .is_ok_and(|length| length as i128 == null)
    }
}

impl<L, Inner: HasNull> HasNull for Framed<L, Inner> {}
