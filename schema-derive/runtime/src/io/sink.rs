//! Writing numbers and bytes in a layout's order.

use alloc::vec::Vec;
use core::ops::Deref;

use binrw::Endian;
use binrw::io::{self, Seek, Write};

use super::{BitOrder, BitSink, ByteSink, Output, Pending, Store, append_to, sealed};
use crate::context::Context;
use crate::{Position, Result};

/// The [`Sink`] inside a buffer.
pub type Buffer<'a> = ByteSink<'a, Output>;

/// What a [`Wire`](crate::Wire) type writes to: the mirror of [`Source`](super::Source).
pub trait Sink: sealed::Sealed + Sized {
    /// The bytes underneath.
    type Stream: Write + Seek + Store;

    /// A reference to the context, which does not keep the sink borrowed.
    #[doc(hidden)]
    type Context: Copy + Deref<Target = Context>;

    /// The width of a `bool` or a presence flag.
    const FLAG_BITS: u32;

    /// Whether the enclosing layout is bit-packed.
    #[doc(hidden)]
    const IS_BIT_PACKED: bool = Self::FLAG_BITS == 1;

    /// Writes the low `bits` bits of `value`; the caller has checked that it fits.
    fn unsigned(&mut self, value: u64, bits: u32) -> Result<()>;

    /// Pads with zeros to the next byte boundary.
    fn aligned(&mut self) -> Result<&mut Self::Stream>;

    /// The place of the next bit.
    fn offset(&mut self) -> Position;

    /// The byte order. Among bits, it is the one that their order implies.
    #[doc(hidden)]
    fn endian(&self) -> Endian;

    /// Starts a bit-packed value.
    #[doc(hidden)]
    fn open_bits(&mut self, order: BitOrder) -> Result<BitSink<'_, Self::Stream>>;

    /// Takes over the bits that such a value has not written yet.
    #[doc(hidden)]
    fn close_bits(&mut self, pending: Pending) -> Result<()>;

    /// The stream, whatever bits are pending.
    #[doc(hidden)]
    fn stream(&mut self) -> &mut Self::Stream;

    /// Writes the pending bits that make whole bytes, and gives up the others as a byte.
    #[doc(hidden)]
    fn take_partial_byte(&mut self) -> Result<u8>;

    /// What it shares with the writers around it.
    #[doc(hidden)]
    fn context(&self) -> Self::Context;

    /// Aligns, and goes on in whole bytes of this order.
    #[doc(hidden)]
    fn in_order(&mut self, endian: Endian) -> Result<ByteSink<'_, Self::Stream>>;

    /// The same in the order that it has.
    #[doc(hidden)]
    #[inline]
    fn whole_bytes(&mut self) -> Result<ByteSink<'_, Self::Stream>> {
        self.in_order(self.endian())
    }

    /// Writes a `bool`.
    #[inline]
    fn flag(&mut self, value: bool) -> Result<()> {
        self.unsigned(value.into(), Self::FLAG_BITS)
    }

    /// Aligns and writes `bytes`.
    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.aligned()?.write_all(bytes)?)
    }

    /// The bytes that `write` gives, in the same byte order. They are not written, so that their
    /// length or checksum can go first. Offsets in errors count on from here.
    fn buffered(
        &mut self,
        write: impl for<'a> FnOnce(&mut Buffer<'a>) -> Result<()>,
    ) -> Result<Vec<u8>> {
        bytes_of(self.offset().bits().div_ceil(8), self.endian(), &self.context(), write)
    }

    /// Writes a part under a name, which errors then carry.
    #[inline]
    fn field(
        &mut self,
        name: &'static str,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let start = self.offset();
        write(self).map_err(|error| error.within(name, start))
    }
}

/// The bytes that `write` gives, at positions that count from `base`.
pub(crate) fn bytes_of(
    base: u64,
    endian: Endian,
    context: &Context,
    write: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    append_to(&mut bytes, base, |output| write(&mut ByteSink::new(output, endian, context)))?;
    Ok(bytes)
}

/// Writes whole bytes after their length, which `announce` writes.
///
/// The length is known only afterwards. So it is written last, and then the two change places.
pub(crate) fn with_length_first<S: Sink>(
    sink: &mut S,
    announce: impl FnOnce(usize, &mut S) -> Result<()>,
    write: impl FnOnce(&mut ByteSink<'_, S::Stream>) -> Result<()>,
) -> Result<()> {
    let (endian, context) = (sink.endian(), sink.context());
    let start = sink.stream().position();
    // Bits that are still pending go before these bytes too, so offsets have to count them.
    let pending_bytes = sink.offset().bits().div_ceil(8).wrapping_sub(start);
    let stream = sink.stream();
    stream.shift(pending_bytes);
    write(&mut ByteSink::new(stream, endian, &context))?;
    stream.shift(pending_bytes.wrapping_neg());

    let length = stream.length_from(start);
    announce(length, sink)?;
    if let Some(bytes) = sink.aligned()?.bytes_from(start) {
        bytes.rotate_left(length);
    }
    Ok(())
}

/// Writes so many zeros.
pub(crate) fn put_zeros(writer: &mut impl Write, mut count: u64) -> io::Result<()> {
    const ZEROS: [u8; 256] = [0; 256];
    while count > 0 {
        let length = usize::try_from(count).unwrap_or(usize::MAX).min(ZEROS.len());
        writer.write_all(&ZEROS[..length])?;
        count -= length as u64;
    }
    Ok(())
}
