//! The bytes that a reader takes, wherever they lie.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use binrw::Endian;
use binrw::io::{Read, Seek};

use super::ByteSource;
use crate::Result;
use crate::context::Context;

/// The bytes under a [`Source`](super::Source). A reader is compiled for a slice, for all watched streams behind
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
