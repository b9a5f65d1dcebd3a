//! A caller's own reader, as `BinRead` hands it over.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use binrw::Endian;
use binrw::io::{self, Read, Seek, SeekFrom};

use super::{ByteSource, Erased, Input, Purpose, Stream};
use crate::context::Context;
use crate::{Error, Result};

/// So many bytes are allocated without asking whether the reader has them, which takes two seeks.
const MOST_UNASKED: usize = 4 << 10;
const FEW: usize = 128;

/// Reads from an `R`, whose methods are inlined if it is no `dyn`.
pub struct Direct<'a, R: ?Sized> {
    inner: &'a mut R,
    position: u64,
    /// Where `inner` ends, once that has been asked.
    end: Option<u64>,
    /// Where it is made to end inside a frame, and otherwise the greatest position.
    limit: u64,
    /// The bytes that were last lent. A few need no allocation, which would cost more than reading them.
    few_lent: [u8; FEW],
    many_lent: Vec<u8>,
}

impl<'a, R: Read + Seek + ?Sized> Direct<'a, R> {
    /// `position` is that of `inner`.
    pub(crate) fn new(inner: &'a mut R, position: u64) -> Self {
        Self {
            inner,
            position,
            end: None,
            limit: u64::MAX,
            few_lent: [0; FEW],
            many_lent: Vec::new(),
        }
    }

    /// Makes the next call of [`Stream::remaining`] ask again.
    pub(super) fn forget_end(&mut self) {
        self.end = None;
    }

    /// Goes so many bytes on and back again. A reader that is still being fed then waits for them.
    pub(super) fn touch(&mut self, length: u64) -> io::Result<()> {
        self.inner.seek(SeekFrom::Start(self.position + length))?;
        self.inner.seek(SeekFrom::Start(self.position)).map(drop)
    }
}

impl<R: Read + ?Sized> Read for Direct<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = usize::try_from(self.limit.saturating_sub(self.position)).unwrap_or(usize::MAX);
        let room = buffer.len().min(left);
        let length = self.inner.read(&mut buffer[..room])?;
        self.position += length as u64;
        Ok(length)
    }
}

impl<R: Seek + ?Sized> Seek for Direct<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let to = match to {
            SeekFrom::End(distance) if self.limit != u64::MAX => {
                SeekFrom::Start(self.limit.saturating_add_signed(distance))
            }
            SeekFrom::Current(distance) => {
                // After a read that has failed, `inner` may stand further on than this.
                let target = self.position.checked_add_signed(distance);
                SeekFrom::Start(target.ok_or(io::ErrorKind::InvalidInput)?)
            }
            _ => to,
        };
        self.position = self.inner.seek(to)?;
        Ok(self.position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position)
    }
}

impl<R: Read + Seek + ?Sized> Stream for Direct<'_, R> {
    const MAY_BE_WATCHED: bool = false;

    type Part<'a> = Input<'a>;
    type ForBinrw<'a> = Erased<'a>;
    type Beyond = u64;

    fn is_watched(&self) -> bool {
        false
    }

    fn position(&self) -> u64 {
        self.position
    }

    fn remaining(&mut self) -> Result<u64> {
        if self.end.is_none() {
            self.end = Some(self.inner.seek(SeekFrom::End(0))?);
            self.inner.seek(SeekFrom::Start(self.position))?;
        }
        Ok(self.end.unwrap_or(0).min(self.limit).saturating_sub(self.position))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill(&mut self, buffer: &mut [u8]) -> Result<()> {
        let end = self.position.wrapping_add(buffer.len() as u64);
        if end > self.limit {
            return Err(Error::truncated());
        }
        self.inner.read_exact(buffer)?;
        self.position = end;
        Ok(())
    }

    fn vector(&mut self, length: usize) -> Result<Vec<u8>> {
        if length > MOST_UNASKED && !self.has(length as u64)? {
            return Err(Error::truncated());
        }
        let mut bytes = vec![0; length];
        self.fill(&mut bytes)?;
        Ok(bytes)
    }

    #[inline]
    fn lend(&mut self, length: usize) -> Option<&[u8]> {
        if length > MOST_UNASKED && !self.has(length as u64).ok()? {
            return None;
        }
        let end = self.position.checked_add(length as u64).filter(|end| *end <= self.limit)?;
        let lent = self.few_lent.get_mut(..length).unwrap_or_else(|| {
            self.many_lent.resize(length, 0);
            &mut self.many_lent
        });
        if self.inner.read_exact(lent).is_err() {
            // The caller reads again piece by piece, and so finds the error in its place.
            self.inner.seek(SeekFrom::Start(self.position)).ok()?;
            return None;
        }
        self.position = end;
        Some(lent)
    }

    fn narrow(&mut self, length: u64) -> Result<u64> {
        if !self.has(length)? {
            return Err(Error::truncated());
        }
        Ok(core::mem::replace(&mut self.limit, self.position + length))
    }

    fn widen(&mut self, beyond: u64) {
        self.limit = beyond;
    }

    fn reread(&mut self, positions: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let position = self.position;
        let mut bytes = Vec::new();
        self.seek(SeekFrom::Start(positions.start))?;
        self.take(positions.end.saturating_sub(positions.start)).read_to_end(&mut bytes)?;
        self.seek(SeekFrom::Start(position))?;
        Ok(bytes.into())
    }

    // A layout that contains itself by way of binrw would otherwise wrap this type without end.
    fn for_binrw<T>(&mut self, read: impl for<'a> FnOnce(&mut Erased<'a>) -> T) -> T {
        read(&mut Erased::with_purpose(self, Purpose::Value))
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
        let start = self.position;
        let bytes = self.vector(length)?;
        self.other(&bytes, start, endian, context, read)
    }
}
