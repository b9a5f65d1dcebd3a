//! Where fields come from and go to: whole bytes, or bits in some order.
//!
//! There are two layers. A [`Stream`] holds the bytes: it is a slice in memory ([`Input`]), a
//! caller's reader ([`Direct`]), or one that is watched, behind a pointer ([`Erased`]).
//! A [`Source`] borrows a stream and turns its bytes
//! into numbers, in the byte order or the bit order of one layout. Each layout wraps the stream in a
//! source of its own, which costs nothing once the calls are inlined. Writing mirrors this with
//! [`Sink`].
//!
//! A width is a constant only where a field names it. The functions that take one are therefore
//! marked `inline(always)` in optimised builds, so that each field compiles to a few instructions.

mod bits;
mod bytes;
mod direct;
mod erased;
mod input;
mod output;

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt::Debug;
use core::ops::{Deref, Range};

use binrw::Endian;
use binrw::io::{self, Read, Seek, SeekFrom, Write};
pub use bits::{BitOrder, BitSink, BitSource, Pending};
pub use bytes::{ByteSink, ByteSource};
pub use direct::Direct;
pub use erased::Erased;
pub(crate) use erased::Purpose;
pub use input::Input;
pub use output::Store;
pub(crate) use output::{Nowhere, Output, append_to};

use crate::context::Context;
use crate::error::{Step, trailing};
use crate::{Error, ErrorKind, Position, Result, notes, trail};

/// The [`Source`] inside a frame of an `S`.
pub type FrameSource<'a, S> = ByteSource<'a, <<S as Source>::Stream as Stream>::Part<'a>>;

/// The [`Sink`] inside a buffer.
pub type Buffer<'a> = ByteSink<'a, Output>;

mod sealed {
    pub trait Sealed {}
}

/// The bytes under a [`Source`]. A reader is compiled for a slice, for all watched streams behind
/// one pointer, and for each type of reader that `BinRead` is called with.
pub trait Stream: Read + Seek + Sized {
    /// Whether a stream of this type can be read for an explanation.
    const MAY_BE_WATCHED: bool;

    /// The same kind of stream, over a part of this one.
    type Part<'a>: Stream;

    /// The stream that an author's own code is given.
    #[doc(hidden)]
    type ForBinrw<'a>: Stream;

    /// What [`Stream::narrow`] hides.
    type Beyond;

    /// Whether this stream is being read for an explanation.
    fn is_watched(&self) -> bool;

    /// Whether it holds a message of a [`stream`](crate::stream), whose end may be yet to come.
    #[doc(hidden)]
    #[inline]
    fn is_arriving(&self) -> bool {
        false
    }

    /// Whether `length` more bytes are there. A stream that is arriving waits for them.
    #[doc(hidden)]
    #[inline]
    fn has(&mut self, length: u64) -> Result<bool> {
        Ok(length <= self.remaining()?)
    }

    /// The number of bytes from the start of the whole input.
    fn position(&self) -> u64;

    /// The number of bytes left. While a message is still arriving, it is more than that may have.
    fn remaining(&mut self) -> Result<u64>;

    /// Reads exactly as many bytes as `buffer` holds.
    fn fill(&mut self, buffer: &mut [u8]) -> Result<()>;

    /// Reads `length` bytes. Nothing is allocated unless they are there.
    fn vector(&mut self, length: usize) -> Result<Vec<u8>>;

    /// The next `length` bytes where they lie, if they are all there and in memory.
    fn lend(&mut self, length: usize) -> Option<&[u8]>;

    /// What is left, if it is in memory.
    fn ahead(&self) -> Option<&[u8]> {
        None
    }

    /// Makes the stream end after `length` more bytes, if it has them.
    fn narrow(&mut self, length: u64) -> Result<Self::Beyond>;

    /// Undoes [`Stream::narrow`].
    fn widen(&mut self, beyond: Self::Beyond);

    /// Bytes that were read already, by their positions.
    fn reread(&mut self, positions: Range<u64>) -> Result<Cow<'_, [u8]>>;

    /// Lets an author's own code read on from here.
    #[doc(hidden)]
    fn for_binrw<T>(&mut self, read: impl for<'a> FnOnce(&mut Self::ForBinrw<'a>) -> T) -> T;

    /// Shows `read` other bytes, which have the position `start`. They are watched if this stream is.
    #[doc(hidden)]
    fn other<T>(
        &self,
        bytes: &[u8],
        start: u64,
        endian: Endian,
        context: &Context,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Self::Part<'a>>) -> Result<T>,
    ) -> Result<T>;

    /// Shows `read` the next `length` bytes, at the offsets that they have here.
    fn part<T>(
        &mut self,
        length: usize,
        endian: Endian,
        context: &Context,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Self::Part<'a>>) -> Result<T>,
    ) -> Result<T>;
}

/// What a [`Wire`](crate::Wire) type reads from. The enclosing layout sets the byte or bit order.
pub trait Source: sealed::Sealed + Sized {
    /// The bytes underneath.
    type Stream: Read + Seek + Stream;

    /// A reference to the context, which does not keep the source borrowed.
    #[doc(hidden)]
    type Context: Copy + Deref<Target = Context>;

    /// The width of a `bool` or a presence flag: 8 among bytes, 1 among bits.
    const FLAG_BITS: u32;

    /// Whether the enclosing layout is bit-packed.
    #[doc(hidden)]
    const IS_BIT_PACKED: bool = Self::FLAG_BITS == 1;

    /// Reads a number of up to 64 bits. Among bytes, `bits` must be a multiple of 8.
    fn unsigned(&mut self, bits: u32) -> Result<u64>;

    /// Skips to the next byte boundary, refusing padding that is not zero.
    fn aligned(&mut self) -> Result<&mut Self::Stream>;

    /// The place of the next bit.
    fn offset(&mut self) -> Position;

    /// The number of bits left.
    fn remaining_bits(&mut self) -> Result<u64>;

    /// The byte order. Among bits, it is the one that their order implies.
    #[doc(hidden)]
    fn endian(&self) -> Endian;

    /// The stream, whatever bits are pending.
    #[doc(hidden)]
    fn stream(&mut self) -> &mut Self::Stream;

    /// Starts a bit-packed value.
    #[doc(hidden)]
    fn open_bits(&mut self, order: BitOrder) -> Result<BitSource<'_, Self::Stream>>;

    /// Takes over what such a value has left of its last byte.
    #[doc(hidden)]
    fn close_bits(&mut self, pending: Pending) -> Result<()>;

    /// Whether the fields are being noted for an explanation.
    #[doc(hidden)]
    fn is_watched(&self) -> bool;

    /// What it shares with the readers around it.
    #[doc(hidden)]
    fn context(&self) -> Self::Context;

    /// Aligns, and goes on in whole bytes of this order.
    #[doc(hidden)]
    fn in_order(&mut self, endian: Endian) -> Result<ByteSource<'_, Self::Stream>>;

    /// The same in the order that it has.
    #[doc(hidden)]
    #[inline]
    fn whole_bytes(&mut self) -> Result<ByteSource<'_, Self::Stream>> {
        self.in_order(self.endian())
    }

    /// Reads a `bool`, refusing any byte but 0 and 1.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn flag(&mut self) -> Result<bool> {
        match self.unsigned(Self::FLAG_BITS)? {
            0 => Ok(false),
            1 => Ok(true),
            other => Err(Error::invalid(format!("{other} is neither 0 nor 1"))),
        }
    }

    /// Aligns and reads `length` bytes. Nothing is allocated unless they are there.
    #[inline]
    fn bytes(&mut self, length: usize) -> Result<Vec<u8>> {
        // Aligning fails on padding that is not zero. If the input is cut as well, the cut is the
        // better report, so among bits it is looked for first.
        if Self::IS_BIT_PACKED && length as u64 > self.remaining_bits()? / 8 {
            return Err(Error::truncated());
        }
        self.aligned()?.vector(length)
    }

    /// Aligns, and lets `read` see the next `length` bytes and no more, in the same byte order.
    ///
    /// It must take them all. If it wants more, the input is [invalid](ErrorKind::Invalid); it is
    /// [truncated](ErrorKind::Truncated) only if the frame itself is cut. Offsets in errors and
    /// explanations go on counting from the start of the whole input.
    #[inline]
    fn frame<T>(
        &mut self,
        length: usize,
        read: impl for<'a> FnOnce(&mut FrameSource<'a, Self>) -> Result<T>,
    ) -> Result<T> {
        let (endian, context) = (self.endian(), self.context());
        self.aligned()?.part(length, endian, &context, |frame| {
            let value = read(frame).map_err(in_frame)?;
            expect_end(frame)?;
            Ok(value)
        })
    }

    /// Reads a part under a name, which errors and explanations then carry.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field<T: Debug>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        read_step(self, name, read)
    }
}

/// What a [`Wire`](crate::Wire) type writes to: the mirror of [`Source`].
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
    #[inline]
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
#[inline]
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
#[inline]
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
#[inline]
pub(crate) fn put_zeros(writer: &mut impl Write, mut count: u64) -> io::Result<()> {
    const ZEROS: [u8; 256] = [0; 256];
    while count > 0 {
        let length = usize::try_from(count).unwrap_or(usize::MAX).min(ZEROS.len());
        writer.write_all(&ZEROS[..length])?;
        count -= length as u64;
    }
    Ok(())
}

/// Runs `$call` with `$variable` bound to a fresh `ByteSource` or `ByteSink` over the same stream.
///
/// It is for calls that may not be inlined. If such a call saw the caller's source, that source would
/// have to stay in memory, and its stream and byte order be loaded anew for every number. A source
/// of bits has state that the call must update, so that one is passed as it is.
macro_rules! apart {
    ($variable:ident: $ty:ty => $call:expr) => {
        if <$ty>::IS_BIT_PACKED {
            $call
        } else {
            let $variable = &mut $variable.whole_bytes()?;
            $call
        }
    };
}
pub(crate) use apart;

/// Converts an error from inside a frame. The frame is whole, so more input would not help a value
/// that runs out of bytes: it is invalid, and not truncated.
#[cold]
pub(crate) fn in_frame(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Truncated => {
            error.reworded(ErrorKind::Invalid, "the value is longer than its frame")
        }
        _ => error,
    }
}

/// Refuses whole bytes that are left in a frame.
#[inline]
pub(crate) fn expect_end(frame: &mut impl Source) -> Result<()> {
    match frame.remaining_bits()? / 8 {
        0 => Ok(()),
        left => Err(trailing(left, frame.offset())),
    }
}

/// Reads a field or an item, so that errors and explanations have `step` in their path.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_step<S: Source, T: Debug>(
    source: &mut S,
    step: impl Into<Step> + Copy,
    read: impl FnOnce(&mut S) -> Result<T>,
) -> Result<T> {
    // The condition is a constant, so a reader of slices has no code for explanations at all.
    if S::Stream::MAY_BE_WATCHED {
        return read_watchable(source, step.into(), read);
    }
    let start = source.offset();
    match read(source) {
        Ok(value) => Ok(value),
        Err(error) => Err(error.within(step, start)),
    }
}

/// It is compiled once for each field. The work that does not depend on the field's type lies in
/// [`enter_step`] and [`leave_step`], which all fields share.
#[inline(never)]
fn read_watchable<S: Source, T: Debug>(
    source: &mut S,
    step: Step,
    read: impl FnOnce(&mut S) -> Result<T>,
) -> Result<T> {
    let start = enter_step(source, step);
    match read(source) {
        Ok(value) => {
            leave_step(source, step, start, type_name::<T>(), Some(&value));
            Ok(value)
        }
        Err(error) => {
            leave_step(source, step, start, "", None);
            Err(error.within(step, start))
        }
    }
}

#[inline(never)]
fn enter_step(source: &mut impl Source, step: Step) -> Position {
    if source.is_watched() {
        notes::enter(&source.context(), step);
    } else if source.stream().is_arriving() {
        trail::enter(source.offset());
    }
    source.offset()
}

#[inline(never)]
fn leave_step(
    source: &mut impl Source,
    step: Step,
    start: Position,
    type_name: &str,
    value: Option<&dyn Debug>,
) {
    if source.is_watched() {
        notes::leave(&source.context(), start, source.offset(), type_name, value);
    } else if source.stream().is_arriving() {
        trail::leave(step, value.map(|_| source.offset()));
    }
}

/// Tells a stream the length, count or id that was just read, by which it can pass a wrong message.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn note_number(source: &mut impl Source, number: i128) {
    if source.stream().is_arriving() {
        trail::note_number(number);
    }
}

/// The index that a seek leads to, in bytes in memory that have the positions `bounds`.
///
/// A seek past the end would hide that the input is cut, so unlike a `Cursor` this refuses it.
#[inline]
fn seek_index(to: SeekFrom, position: u64, bounds: Range<u64>) -> io::Result<usize> {
    let target = match to {
        SeekFrom::Start(target) => Some(target),
        SeekFrom::Current(distance) => position.checked_add_signed(distance),
        SeekFrom::End(distance) => bounds.end.checked_add_signed(distance),
    };
    if let Some(target) = target
        && (bounds.start..=bounds.end).contains(&target)
        && let Ok(index) = usize::try_from(target - bounds.start)
    {
        return Ok(index);
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}
