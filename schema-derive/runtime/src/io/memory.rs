//! In-memory streams whose every method inlines, which `Cursor`'s do not.

use std::borrow::Cow;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::ops::Range;

use binrw::Endian;

use super::{ByteSource, Stream};
use crate::{Error, Result};

/// Reads a slice.
pub struct Input<'a> {
    all: &'a [u8],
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
    pub(super) fn at(bytes: &'a [u8], start: u64) -> Self {
        Self { all: bytes, rest: bytes, end: start.wrapping_add(bytes.len() as u64) }
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_off(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(Error::truncated)
    }
}

impl Read for Input<'_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.rest.read(buffer)
    }

    #[inline]
    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let head = self.rest.split_off(..buffer.len()).ok_or(io::ErrorKind::UnexpectedEof)?;
        buffer.copy_from_slice(head);
        Ok(())
    }
}

impl Seek for Input<'_> {
    #[inline]
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let start = self.end.wrapping_sub(self.all.len() as u64);
        self.rest = &self.all[resolve(to, start, self.position(), self.end)?..];
        Ok(self.position())
    }

    #[inline]
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position())
    }
}

impl<'s> Stream for Input<'s> {
    const MAY_BE_WATCHED: bool = false;

    type Part<'a> = Input<'a>;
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
    fn narrow(&mut self, length: u64) -> Result<Self::Beyond> {
        let hidden =
            usize::try_from(length).ok().and_then(|length| self.rest.len().checked_sub(length));
        let (hidden, beyond) = (hidden.ok_or_else(Error::truncated)?, (self.all, self.end));
        self.all = &self.all[..self.all.len() - hidden];
        self.rest = &self.rest[..self.rest.len() - hidden];
        self.end = self.end.wrapping_sub(hidden as u64);
        Ok(beyond)
    }

    #[inline]
    fn widen(&mut self, (all, end): Self::Beyond) {
        *self = Self { all, rest: &all[self.all.len() - self.rest.len()..], end };
    }

    #[inline]
    fn reread(&mut self, positions: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let start = self.end.wrapping_sub(self.all.len() as u64);
        let index = |position| resolve(SeekFrom::Start(position), start, start, self.end);
        let bytes = self.all.get(index(positions.start)?..index(positions.end)?);
        bytes.map(Cow::Borrowed).ok_or_else(Error::truncated)
    }

    #[inline]
    fn part<T>(
        &mut self,
        length: usize,
        endian: Endian,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Input<'a>>) -> Result<T>,
    ) -> Result<T> {
        let start = self.position();
        read(&mut ByteSource::new(&mut Input::at(self.split_off(length)?, start), endian))
    }
}

/// Appends to a vector. `Mark` lets generic code recognise a stream that has a special purpose.
pub struct Output<'a, Mark = ()> {
    bytes: &'a mut Vec<u8>,
    /// Where the vector ended at first, and the position of that place.
    start: usize,
    base: u64,
    /// How far the position lies before the end; not zero only while a length is patched.
    back: usize,
    mark: PhantomData<Mark>,
}

impl<'a> Output<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self::marked(bytes)
    }

    /// For bytes that will lie `base` bytes into a longer stream.
    #[inline]
    pub(crate) fn at(bytes: &'a mut Vec<u8>, base: u64) -> Self {
        Self { base, ..Self::new(bytes) }
    }
}

impl<'a, Mark> Output<'a, Mark> {
    #[inline]
    pub(crate) fn marked(bytes: &'a mut Vec<u8>) -> Self {
        Self { start: bytes.len(), bytes, base: 0, back: 0, mark: PhantomData }
    }

    fn overwrite(&mut self, buffer: &[u8]) {
        let (over, beyond) = buffer.split_at(buffer.len().min(self.back));
        let position = self.bytes.len() - self.back;
        self.bytes[position..][..over.len()].copy_from_slice(over);
        self.bytes.extend_from_slice(beyond);
        self.back -= over.len();
    }
}

impl<Mark> Write for Output<'_, Mark> {
    #[inline]
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.write_all(buffer).map(|()| buffer.len())
    }

    // The length is a constant only at the call site.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_all(&mut self, buffer: &[u8]) -> io::Result<()> {
        if self.back == 0 {
            self.bytes.extend_from_slice(buffer);
        } else {
            self.overwrite(buffer);
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<Mark> Seek for Output<'_, Mark> {
    #[inline]
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let length = self.bytes.len() - self.start;
        let position = self.stream_position()?;
        self.back = length - resolve(to, self.base, position, position + self.back as u64)?;
        self.stream_position()
    }

    #[inline]
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.base + (self.bytes.len() - self.start - self.back) as u64)
    }
}

/// The distance from `start`. Unlike a `Cursor`, it refuses to seek past the end: that would hide a cut.
#[inline]
fn resolve(to: SeekFrom, start: u64, position: u64, end: u64) -> io::Result<usize> {
    let target = match to {
        SeekFrom::Start(target) => Some(target),
        SeekFrom::Current(distance) => position.checked_add_signed(distance),
        SeekFrom::End(distance) => end.checked_add_signed(distance),
    };
    let distance =
        target.filter(|target| *target <= end).and_then(|target| target.checked_sub(start));
    let distance = distance.and_then(|distance| usize::try_from(distance).ok());
    distance.ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
}
