//! Reading numbers, bytes and frames in a layout's order.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::Deref;

use binrw::Endian;
use binrw::io::{Read, Seek};

use super::{BitOrder, BitSource, ByteSource, Pending, Stream, read_step, sealed};
use crate::context::Context;
use crate::error::trailing;
use crate::{Error, ErrorKind, Position, Result};

/// The [`Source`] inside a frame of an `S`.
pub type FrameSource<'a, S> = ByteSource<'a, <<S as Source>::Stream as Stream>::Part<'a>>;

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
