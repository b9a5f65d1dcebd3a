//! The streams of explanations and arriving messages.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use binrw::Endian;
use binrw::io::{self, Read, Seek, SeekFrom};

use super::{ByteSource, Direct, Input, Stream};
use crate::context::Context;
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

impl Purpose {
    /// The purpose of a stream of type `R`. Any stream but our own is read for its value.
    ///
    /// binrw hands a nested reader only a stream of unknown type, which it cannot ask. So the context
    /// has the purpose of the innermost [`Erased`].
    pub(crate) fn of<R>() -> Self {
        if typeid::of::<R>() != typeid::of::<Erased<'_>>() {
            return Self::Value;
        }
        Context::current().counts(|counts| counts.purpose.get())
    }

    /// Makes it that of the innermost stream, and gives the earlier one.
    fn make_innermost(self) -> Self {
        Context::current().counts(|counts| counts.purpose.replace(self))
    }
}

/// Makes a purpose the innermost again when it is dropped.
struct PurposeGuard(Purpose);

impl Drop for PurposeGuard {
    fn drop(&mut self) {
        self.0.make_innermost();
    }
}

trait ReadSeek: Read + Seek {}

impl<R: Read + Seek> ReadSeek for R {}

/// A stream whose type is forgotten, so that a reader is compiled once for all of them.
pub struct Erased<'a> {
    stream: Direct<'a, dyn ReadSeek + 'a>,
    purpose: Purpose,
    _restore: PurposeGuard,
}

impl<'a> Erased<'a> {
    pub(crate) fn new<R: Read + Seek>(inner: &'a mut R) -> Self {
        Self::with_purpose(inner, Purpose::of::<R>())
    }

    pub(crate) fn with_purpose(inner: &'a mut (impl Read + Seek), purpose: Purpose) -> Self {
        // Offsets only decorate errors, so a stream that cannot tell starts at 0.
        let position = inner.stream_position().unwrap_or(0);
        let restore = PurposeGuard(purpose.make_innermost());
        Self { stream: Direct::new(inner, position), purpose, _restore: restore }
    }
}

impl Read for Erased<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

impl Seek for Erased<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = self.stream.seek(to)?;
        if self.is_arriving() {
            // A reader goes back to try another variant, which the lengths of the first must not bound.
            trail::close_rests_from(position.saturating_add(1));
        }
        Ok(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position())
    }
}

impl Stream for Erased<'_> {
    const MAY_BE_WATCHED: bool = true;

    type Part<'a> = Erased<'a>;
    type ForBinrw<'a> = Self;
    type Beyond = u64;

    fn is_watched(&self) -> bool {
        self.purpose == Purpose::Explanation
    }

    fn is_arriving(&self) -> bool {
        self.purpose == Purpose::Arrival
    }

    fn has(&mut self, length: u64) -> Result<bool> {
        let remaining = self.remaining()?;
        if self.is_arriving() {
            self.stream.touch(length.min(remaining))?;
        }
        Ok(length <= remaining)
    }

    fn position(&self) -> u64 {
        self.stream.position()
    }

    fn remaining(&mut self) -> Result<u64> {
        // The end of an arriving message moves with each `length_of_rest`.
        if self.is_arriving() {
            self.stream.forget_end();
        }
        self.stream.remaining()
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

    fn narrow(&mut self, length: u64) -> Result<u64> {
        if !self.has(length)? {
            return Err(Error::truncated());
        }
        self.stream.narrow(length)
    }

    fn widen(&mut self, beyond: u64) {
        self.stream.widen(beyond);
    }

    fn reread(&mut self, positions: Range<u64>) -> Result<Cow<'_, [u8]>> {
        self.stream.reread(positions)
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
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Erased<'a>>) -> Result<T>,
    ) -> Result<T> {
        // These bytes are all there, and a trail through them would say nothing of the message.
        let purpose = if self.is_watched() { Purpose::Explanation } else { Purpose::Value };
        let mut input = Input::at(bytes, start);
        read(&mut ByteSource::new(&mut Erased::with_purpose(&mut input, purpose), endian, context))
    }

    fn part<T>(
        &mut self,
        length: usize,
        endian: Endian,
        context: &Context,
        read: impl for<'a> FnOnce(&mut ByteSource<'a, Erased<'a>>) -> Result<T>,
    ) -> Result<T> {
        let start = self.position();
        let bytes = self.vector(length)?;
        let mut input = Input::at(&bytes, start);
        read(&mut ByteSource::new(
            &mut Erased::with_purpose(&mut input, self.purpose),
            endian,
            context,
        ))
    }
}
