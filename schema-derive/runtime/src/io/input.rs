//! Reading from a slice. Unlike those of a `Cursor`, all its methods can be inlined.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use binrw::Endian;
use binrw::io::{self, Read, Seek, SeekFrom};

use super::{ByteSource, Stream, seek_index};
use crate::context::Context;
use crate::{Error, Result};

/// Reads a slice.
///
/// It stores no position. That follows from the length of `rest`, so a read has only one slice to
/// update.
pub struct Input<'a> {
    all: &'a [u8],
    /// The end of `all` that has not been read.
    rest: &'a [u8],
    /// The position after the last byte.
    end: u64,
}

impl<'a> Input<'a> {
    /// Starts at the first byte.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::at(bytes, 0)
    }

    /// For bytes that lie `start` bytes into a longer stream.
    #[inline]
    pub(crate) fn at(bytes: &'a [u8], start: u64) -> Self {
        Self { all: bytes, rest: bytes, end: start.wrapping_add(bytes.len() as u64) }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The positions of the first byte, and after the last.
    fn bounds(&self) -> Range<u64> {
        self.end.wrapping_sub(self.all.len() as u64)..self.end
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_off(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(Error::truncated)
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.rest.read(buffer)
    }

    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let head = self.rest.split_off(..buffer.len()).ok_or(io::ErrorKind::UnexpectedEof)?;
        buffer.copy_from_slice(head);
        Ok(())
    }
}

impl Seek for Input<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let index = seek_index(to, self.position(), self.bounds())?;
        self.rest = &self.all[index..];
        Ok(self.position())
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position())
    }
}

impl<'s> Stream for Input<'s> {
    const MAY_BE_WATCHED: bool = false;

    type Part<'a> = Input<'a>;
    type ForBinrw<'a> = Self;
    /// `all` and `end` as they were.
    type Beyond = (&'s [u8], u64);

    #[inline]
    fn is_watched(&self) -> bool {
        false
    }

    #[inline]
    fn position(&self) -> u64 {
        self.end.wrapping_sub(self.rest.len() as u64)
    }

    #[inline]
    fn remaining(&mut self) -> Result<u64> {
        Ok(self.rest.len() as u64)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill(&mut self, buffer: &mut [u8]) -> Result<()> {
        buffer.copy_from_slice(self.split_off(buffer.len())?);
        Ok(())
    }

    #[inline]
    fn vector(&mut self, length: usize) -> Result<Vec<u8>> {
        self.split_off(length).map(<[u8]>::to_vec)
    }

    #[inline]
    fn lend(&mut self, length: usize) -> Option<&[u8]> {
        self.rest.split_off(..length)
    }

    fn ahead(&self) -> Option<&[u8]> {
        Some(self.rest)
    }

    #[inline]
    fn narrow(&mut self, length: u64) -> Result<Self::Beyond> {
        let length = usize::try_from(length).map_err(|_| Error::truncated())?;
        let hidden = self.rest.len().checked_sub(length).ok_or_else(Error::truncated)?;
        let beyond = (self.all, self.end);
        self.all = &self.all[..self.all.len() - hidden];
        self.rest = &self.rest[..self.rest.len() - hidden];
        self.end = self.end.wrapping_sub(hidden as u64);
        Ok(beyond)
    }

    #[inline]
    fn widen(&mut self, (all, end): Self::Beyond) {
        let bytes_read = self.all.len() - self.rest.len();
        *self = Self { all, rest: &all[bytes_read..], end };
    }

    fn reread(&mut self, positions: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let index = |target| seek_index(SeekFrom::Start(target), self.position(), self.bounds());
        let bytes = self.all.get(index(positions.start)?..index(positions.end)?);
        bytes.map(Cow::Borrowed).ok_or_else(Error::truncated)
    }

    fn for_binrw<T>(&mut self, read: impl for<'a> FnOnce(&mut Self::ForBinrw<'a>) -> T) -> T {
        read(self)
    }

    fn other<T>(
        &self,
        bytes: &[u8],
        start: u64,
        endian: Endian,
        context: &Context,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Input<'a>>) -> Result<T>,
    ) -> Result<T> {
        read(&mut ByteSource::new(&mut Input::at(bytes, start), endian, context))
    }

    fn part<T>(
        &mut self,
        length: usize,
        endian: Endian,
        context: &Context,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Input<'a>>) -> Result<T>,
    ) -> Result<T> {
        let start = self.position();
        read(&mut ByteSource::new(&mut Input::at(self.split_off(length)?, start), endian, context))
    }
}
