//! Any stream but the plain slice: binrw's, and those of trials and explanations.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use binrw::Endian;

use super::{ByteSource, Input, Stream};
use crate::{Error, Result};

/// Why a stream is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Value,
    Explanation,
    /// To see whether what is to be written reads back.
    Trial,
}

// binrw hands a nested reader only a stream of unknown type, so its purpose has to come this way.
thread_local!(static INNERMOST: Cell<Purpose> = const { Cell::new(Purpose::Value) });

impl Purpose {
    pub(crate) fn of<R>() -> Self {
        if typeid::of::<R>() == typeid::of::<Erased<'_>>() { INNERMOST.get() } else { Self::Value }
    }
}

/// Gives [`INNERMOST`] its earlier value back.
struct Outer(Purpose);

impl Drop for Outer {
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
    end: Option<u64>,
    /// Where it is made to end, inside a frame.
    limit: Option<u64>,
    tape: Option<Tape>,
    _outer: Outer,
}

/// The bytes that were read without a gap from `start` on.
struct Tape {
    start: u64,
    bytes: Vec<u8>,
}

impl<'a> Erased<'a> {
    pub(crate) fn new<R: Read + Seek>(inner: &'a mut R) -> Self {
        Self::with_purpose(inner, Purpose::of::<R>())
    }

    pub(crate) fn with_purpose(inner: &'a mut (impl Read + Seek), purpose: Purpose) -> Self {
        // Offsets only decorate errors, so a stream that cannot tell starts at 0.
        let position = inner.stream_position().unwrap_or(0);
        let outer = Outer(INNERMOST.replace(purpose));
        Self { inner, purpose, position, end: None, limit: None, tape: None, _outer: outer }
    }

    /// Keeps what is read, for [`Erased::taped`].
    pub fn taping<R: Read + Seek>(inner: &'a mut R) -> Self {
        let mut stream = Self::new(inner);
        stream.tape = Some(Tape { start: stream.position, bytes: Vec::new() });
        stream
    }

    pub(crate) fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// The bytes from where taping began up to here. Only those that a seek has skipped are read.
    pub(crate) fn taped(&mut self) -> io::Result<Vec<u8>> {
        let Some(Tape { start, mut bytes }) = self.tape.take() else { return Ok(Vec::new()) };
        let (reached, end) = (start + bytes.len() as u64, self.position);
        if reached < end {
            self.seek(SeekFrom::Start(reached))?;
            self.take(end - reached).read_to_end(&mut bytes)?;
        }
        bytes.truncate(usize::try_from(end.saturating_sub(start)).unwrap_or(usize::MAX));
        Ok(bytes)
    }
}

impl Read for Erased<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room =
            self.limit.and_then(|limit| usize::try_from(limit.saturating_sub(self.position)).ok());
        let room = room.map_or(buffer.len(), |room| room.min(buffer.len()));
        let length = self.inner.read(&mut buffer[..room])?;
        if let Some(Tape { start, bytes }) = &mut self.tape {
            let known = (*start + bytes.len() as u64).checked_sub(self.position);
            let new = known.and_then(|known| buffer.get(known.try_into().ok()?..length));
            bytes.extend_from_slice(new.unwrap_or_default());
        }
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

    fn position(&self) -> u64 {
        self.position
    }

    fn remaining(&mut self) -> Result<u64> {
        if self.end.is_none() {
            self.end = Some(self.inner.seek(SeekFrom::End(0))?);
            self.inner.seek(SeekFrom::Start(self.position))?;
        }
        Ok(self.limit.or(self.end).unwrap_or(0).saturating_sub(self.position))
    }

    fn fill(&mut self, buffer: &mut [u8]) -> Result<()> {
        Ok(self.read_exact(buffer)?)
    }

    fn vector(&mut self, length: usize) -> Result<Vec<u8>> {
        if length as u64 > self.remaining()? {
            return Err(Error::truncated());
        }
        let mut bytes = vec![0; length];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn lend(&mut self, _: usize) -> Option<&[u8]> {
        None
    }

    fn narrow(&mut self, length: u64) -> Result<Option<u64>> {
        if length > self.remaining()? {
            return Err(Error::truncated());
        }
        Ok(self.limit.replace(self.position + length))
    }

    fn widen(&mut self, beyond: Option<u64>) {
        self.limit = beyond;
    }

    fn reread(&mut self, positions: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let (position, mut bytes) = (self.position, Vec::new());
        self.seek(SeekFrom::Start(positions.start))?;
        self.take(positions.end.saturating_sub(positions.start)).read_to_end(&mut bytes)?;
        self.seek(SeekFrom::Start(position))?;
        Ok(bytes.into())
    }

    fn part<T>(
        &mut self,
        length: usize,
        endian: Endian,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Erased<'a>>) -> Result<T>,
    ) -> Result<T> {
        let (start, bytes) = (self.position, self.vector(length)?);
        let mut input = Input::at(&bytes, start);
        read(&mut ByteSource::new(&mut Erased::with_purpose(&mut input, self.purpose), endian))
    }
}
