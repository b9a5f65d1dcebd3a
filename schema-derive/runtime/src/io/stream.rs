//! The two streams that every reader is compiled for: a slice, and all others behind one pointer.

use std::io::{Read, Seek};

use binrw::Endian;

use super::ByteSource;
use crate::Result;

/// The bytes under a [`Source`](super::Source).
pub trait Stream: Read + Seek + Sized {
    /// Whether a stream of this type can be read for an explanation.
    const MAY_BE_WATCHED: bool;

    /// The same kind of stream, over a part of this one.
    type Part<'a>: Stream;

    fn is_watched(&self) -> bool;

    fn position(&self) -> u64;

    /// The number of bytes left.
    fn remaining(&mut self) -> Result<u64>;

    fn fill(&mut self, buffer: &mut [u8]) -> Result<()>;

    /// Reads `length` bytes. Nothing is allocated unless they are there.
    fn vector(&mut self, length: usize) -> Result<Vec<u8>>;

    /// Shows `read` the next `length` bytes, at the offsets that they have here.
    fn part<T>(
        &mut self,
        length: usize,
        endian: Endian,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Self::Part<'a>>) -> Result<T>,
    ) -> Result<T>;
}
