//! Any stream but the plain slice: binrw's, and those of explanations and arriving messages.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use binrw::Endian;

use super::{ByteSource, Input, Stream};
use crate::{Error, Result, trail};

/// Why a stream is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To get the value.
    Value,
    /// To note which bits each field takes.
    Explanation,
    /// To get a message whose bytes may still be arriving, and to leave a trail.
    Arrival,
}

// binrw hands a nested reader only a stream of unknown type, which it cannot ask for its purpose. So
// the purpose of the innermost `Erased` stream is kept here.
thread_local!(static INNERMOST: Cell<Purpose> = const { Cell::new(Purpose::Value) });

impl Purpose {
    /// The purpose of a stream of type `R`. Any stream but our own is read for its value.
    pub(crate) fn of<R>() -> Self {
        if typeid::of::<R>() == typeid::of::<Erased<'_>>() { INNERMOST.get() } else { Self::Value }
    }
}

/// Gives [`INNERMOST`] its earlier value back when it is dropped.
struct PurposeGuard(Purpose);

impl Drop for PurposeGuard {
    fn drop(&mut self) {
        INNERMOST.set(self.0);
    }
}

trait ReadSeek: Read + Seek {}

impl<R: Read + Seek> ReadSeek for R {}

/// A stream whose type is forgotten, so that a reader is compiled once for all of them.
pub struct Erased<'a> {
    inner: &'a mut dyn ReadSeek,
    purpose: Purpose,
    position: u64,
    /// Where `inner` ends, once that has been asked.
    end: Option<u64>,
    /// Where it is made to end, inside a frame.
    limit: Option<u64>,
    _restore: PurposeGuard,
}

impl<'a> Erased<'a> {
    pub(crate) fn new<R: Read + Seek>(inner: &'a mut R) -> Self {
        Self::with_purpose(inner, Purpose::of::<R>())
    }

    pub(crate) fn with_purpose(inner: &'a mut (impl Read + Seek), purpose: Purpose) -> Self {
        // Offsets only decorate errors, so a stream that cannot tell starts at 0.
        let position = inner.stream_position().unwrap_or(0);
        let restore = PurposeGuard(INNERMOST.replace(purpose));
        Self { inner, purpose, position, end: None, limit: None, _restore: restore }
    }
}

impl Read for Erased<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut room = buffer.len();
        if let Some(limit) = self.limit {
            let left = limit.saturating_sub(self.position);
            room = room.min(usize::try_from(left).unwrap_or(usize::MAX));
        }
        let length = self.inner.read(&mut buffer[..room])?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Erased<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let to = match (to, self.limit) {
            (SeekFrom::End(distance), Some(limit)) => {
                SeekFrom::Start(limit.saturating_add_signed(distance))
            }
            _ => to,
        };
        self.position = self.inner.seek(to)?;
        if self.is_arriving() {
            // binrw goes back to try another variant, which the lengths of the first must not bound.
            trail::close_rests_from(self.position.saturating_add(1));
        }
        Ok(self.position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position)
    }
}

impl Stream for Erased<'_> {
    const MAY_BE_WATCHED: bool = true;

    type Part<'a> = Erased<'a>;
    type Beyond = Option<u64>;

    fn is_watched(&self) -> bool {
        self.purpose == Purpose::Explanation
    }

    fn is_arriving(&self) -> bool {
        self.purpose == Purpose::Arrival
    }

    fn has(&mut self, length: u64) -> Result<bool> {
        let remaining = self.remaining()?;
        if self.is_arriving() {
            // A seek waits for the bytes that it passes.
            self.inner.seek(SeekFrom::Start(self.position + length.min(remaining)))?;
            self.inner.seek(SeekFrom::Start(self.position))?;
        }
        Ok(length <= remaining)
    }

    fn position(&self) -> u64 {
        self.position
    }

    fn remaining(&mut self) -> Result<u64> {
        // The end of an arriving message moves with each `length_of_rest`.
        if self.end.is_none() || self.is_arriving() {
            self.end = Some(self.inner.seek(SeekFrom::End(0))?);
            self.inner.seek(SeekFrom::Start(self.position))?;
        }
        let end = self.end.unwrap_or(0).min(self.limit.unwrap_or(u64::MAX));
        Ok(end.saturating_sub(self.position))
    }

    fn fill(&mut self, buffer: &mut [u8]) -> Result<()> {
        Ok(self.read_exact(buffer)?)
    }

    fn vector(&mut self, length: usize) -> Result<Vec<u8>> {
        if !self.has(length as u64)? {
            return Err(Error::truncated());
        }
        let mut bytes = vec![0; length];
        self.fill(&mut bytes)?;
        Ok(bytes)
    }

    fn lend(&mut self, length: usize) -> Option<&[u8]> {
        // Nothing is lent, but a list of numbers is so waited for as a whole, like a frame.
        if self.is_arriving() {
            self.has(length as u64).ok()?;
        }
        None
    }

    fn narrow(&mut self, length: u64) -> Result<Option<u64>> {
        if !self.has(length)? {
            return Err(Error::truncated());
        }
        Ok(self.limit.replace(self.position + length))
    }

    fn widen(&mut self, beyond: Option<u64>) {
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

    fn other<T>(
        &self,
        bytes: &[u8],
        start: u64,
        endian: Endian,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Erased<'a>>) -> Result<T>,
    ) -> Result<T> {
        // These bytes are all there, and a trail through them would say nothing of the message.
        let purpose = if self.is_watched() { Purpose::Explanation } else { Purpose::Value };
        let mut input = Input::at(bytes, start);
        read(&mut ByteSource::new(&mut Erased::with_purpose(&mut input, purpose), endian))
    }

    fn part<T>(
        &mut self,
        length: usize,
        endian: Endian,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Erased<'a>>) -> Result<T>,
    ) -> Result<T> {
        let start = self.position;
        let bytes = self.vector(length)?;
        let mut input = Input::at(&bytes, start);
        read(&mut ByteSource::new(&mut Erased::with_purpose(&mut input, self.purpose), endian))
    }
}
