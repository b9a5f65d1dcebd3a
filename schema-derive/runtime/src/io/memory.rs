//! In-memory streams whose every method inlines, which `Cursor`'s do not.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;

/// Reads a slice. `Mark` lets generic code recognise a stream that has a special purpose.
pub(crate) struct Input<'a, Mark = ()> {
    all: &'a [u8],
    rest: &'a [u8],
    mark: PhantomData<Mark>,
}

impl<'a> Input<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self::marked(bytes)
    }
}

impl<'a, Mark> Input<'a, Mark> {
    #[inline]
    pub(crate) fn marked(bytes: &'a [u8]) -> Self {
        Self { all: bytes, rest: bytes, mark: PhantomData }
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

impl<Mark> Read for Input<'_, Mark> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.rest.read(buffer)
    }

    #[inline]
    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let Some((head, rest)) = self.rest.split_at_checked(buffer.len()) else {
            return Err(io::ErrorKind::UnexpectedEof.into());
        };
        buffer.copy_from_slice(head);
        self.rest = rest;
        Ok(())
    }
}

impl<Mark> Seek for Input<'_, Mark> {
    #[inline]
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = resolve(to, self.all.len() - self.rest.len(), self.all.len())?;
        self.rest = &self.all[position..];
        Ok(position as u64)
    }

    #[inline]
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok((self.all.len() - self.rest.len()) as u64)
    }
}

/// Appends to a vector. Positions count from where the vector ended at first.
pub(crate) struct Output<'a, Mark = ()> {
    bytes: &'a mut Vec<u8>,
    start: usize,
    /// How far the position lies before the end; not zero only while a length is patched.
    back: usize,
    mark: PhantomData<Mark>,
}

impl<'a> Output<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self::marked(bytes)
    }
}

impl<'a, Mark> Output<'a, Mark> {
    #[inline]
    pub(crate) fn marked(bytes: &'a mut Vec<u8>) -> Self {
        Self { start: bytes.len(), bytes, back: 0, mark: PhantomData }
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

    #[allow(clippy::inline_always, reason = "the length is a constant only at the call site")]
    #[inline(always)]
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
        let position = resolve(to, length - self.back, length)?;
        self.back = length - position;
        Ok(position as u64)
    }

    #[inline]
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok((self.bytes.len() - self.start - self.back) as u64)
    }
}

/// Unlike a `Cursor`, refuses to seek past the end: that would hide a cut.
#[inline]
fn resolve(to: SeekFrom, position: usize, length: usize) -> io::Result<usize> {
    let target = match to {
        SeekFrom::Start(target) => Some(target),
        SeekFrom::Current(distance) => (position as u64).checked_add_signed(distance),
        SeekFrom::End(distance) => (length as u64).checked_add_signed(distance),
    };
    let target = target.and_then(|target| usize::try_from(target).ok());
    target.filter(|target| *target <= length).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
}
