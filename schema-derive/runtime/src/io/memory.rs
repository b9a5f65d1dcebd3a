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
    fn lend(&mut self, length: usize) -> Option<&[u8]> {
        self.rest.split_off(..length)
    }

    #[inline]
    fn ahead(&self) -> Option<&[u8]> {
        Some(self.rest)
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
///
/// It writes over zeros that it has appended ahead, which takes half the work of a push.
pub struct Output<Mark = ()> {
    bytes: Vec<u8>,
    /// Where the next byte goes.
    index: usize,
    /// The furthest that `index` was before a seek.
    reached: usize,
    /// Where the vector ended at first.
    start: usize,
    /// The position less `index`.
    shift: u64,
    mark: PhantomData<Mark>,
}

/// The zeros that an [`Output`] appends at the least. Most actions fit them.
const AHEAD: usize = 32;

/// Lets `write` append to `bytes`, at positions that count from `base`.
#[inline]
pub(crate) fn append_to<T>(
    bytes: &mut Vec<u8>,
    base: u64,
    write: impl FnOnce(&mut Output) -> T,
) -> T {
    Output::append_to(bytes, base, write)
}

impl<Mark> Output<Mark> {
    #[inline]
    pub(crate) fn append_to<T>(
        bytes: &mut Vec<u8>,
        base: u64,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let start = bytes.len();
        let mut own = std::mem::take(bytes);
        if own.capacity() - start >= AHEAD {
            own.extend_from_slice(&[0; AHEAD]);
        }
        let shift = base.wrapping_sub(start as u64);
        let mut output =
            Self { bytes: own, index: start, reached: start, start, shift, mark: PhantomData };
        let outcome = write(&mut output);
        output.bytes.truncate(output.end());
        *bytes = output.bytes;
        outcome
    }

    #[inline]
    fn end(&self) -> usize {
        self.index.max(self.reached)
    }

    #[inline]
    fn position_of(&self, index: usize) -> u64 {
        self.shift.wrapping_add(index as u64)
    }
}

/// Appends zeros up to `end` and, as far as the capacity goes, as many again as lie after `start`.
#[cold]
#[inline(never)]
fn make_room(bytes: &mut Vec<u8>, start: usize, place: Range<usize>) -> &mut [u8] {
    const MOST_AHEAD: usize = 8 << 10;
    let end = place.end;
    if end > bytes.capacity() {
        bytes.reserve(end.max(AHEAD) - bytes.len());
    }
    let ahead = (end - start).clamp(8 * AHEAD, MOST_AHEAD);
    bytes.resize((end + ahead).min(bytes.capacity()), 0);
    &mut bytes[place]
}

impl<Mark> Write for Output<Mark> {
    #[inline]
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.write_all(buffer).map(|()| buffer.len())
    }

    // The length is a constant only at the call site.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_all(&mut self, buffer: &[u8]) -> io::Result<()> {
        // No vector is longer. Saying so saves a test for overflow.
        let index = self.index & isize::MAX.cast_unsigned();
        let end = index + buffer.len();
        match self.bytes.get_mut(index..end) {
            Some(place) => place.copy_from_slice(buffer),
            None => make_room(&mut self.bytes, self.start, index..end).copy_from_slice(buffer),
        }
        self.index = end;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<Mark> Seek for Output<Mark> {
    #[inline]
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reached = self.end();
        let [start, position, end] =
            [self.start, self.index, self.reached].map(|index| self.position_of(index));
        self.index = self.start + resolve(to, start, position, end)?;
        self.stream_position()
    }

    #[inline]
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position_of(self.index))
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
