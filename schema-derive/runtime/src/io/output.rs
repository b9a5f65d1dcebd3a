//! Writing to memory. Unlike those of a `Cursor`, all its methods can be inlined.
//!
//! What depends on later bytes, such as a length or a checksum, is put right where it lies. So a writer
//! needs no buffer of its own.

use alloc::vec::Vec;
use core::ops::Range;

use binrw::io::{self, Seek, SeekFrom, Write};

use super::seek_index;

/// The bytes under a [`Sink`](super::Sink).
pub trait Store: Write + Seek + Sized {
    /// The position of the next byte.
    fn position(&self) -> u64;

    /// How many bytes have been written from the position `start` on.
    fn length_from(&self, start: u64) -> usize;

    /// Those bytes, unless they are only counted.
    fn bytes_from(&mut self, start: u64) -> Option<&mut [u8]>;

    /// Drops the bytes from the position `end` on, and goes there.
    fn cut_at(&mut self, end: u64);

    /// Adds `distance` to every position, wrapping round.
    fn shift(&mut self, distance: u64);

    /// Lets no seek lead before the position `start`, and gives the earlier bound.
    fn fence(&mut self, start: u64) -> u64;
}

/// Where an [`Output`] puts its bytes.
pub trait Memory {
    /// Puts `bytes` at `index`. The value that is being written began at `start`.
    fn put(&mut self, start: usize, index: usize, bytes: &[u8]) -> io::Result<()>;

    /// All that it has, unless it keeps nothing.
    fn bytes(&mut self) -> Option<&mut [u8]>;
}

/// Writes to a vector, to a slice or [`Nowhere`].
pub struct Output<M = Vec<u8>> {
    memory: M,
    /// Where the next byte goes.
    index: usize,
    /// The furthest that `index` was before a seek.
    reached: usize,
    /// The least index that a seek may lead to.
    start: usize,
    /// What is added to an index to get its position.
    shift: u64,
}

impl<M> Output<M> {
    /// Starts at the index `start`, which has the position `base`.
    #[inline]
    pub(crate) fn new(memory: M, start: usize, base: u64) -> Self {
        Self { memory, index: start, reached: start, start, shift: base.wrapping_sub(start as u64) }
    }

    /// The index after the last byte that has been written.
    #[inline]
    pub(crate) fn end(&self) -> usize {
        self.index.max(self.reached)
    }

    #[inline]
    fn position_of(&self, index: usize) -> u64 {
        self.shift.wrapping_add(index as u64)
    }

    fn index_of(&self, position: u64) -> usize {
        usize::try_from(position.wrapping_sub(self.shift)).unwrap_or(usize::MAX).min(self.end())
    }
}

impl<M: Memory> Store for Output<M> {
    #[inline]
    fn position(&self) -> u64 {
        self.position_of(self.index)
    }

    fn length_from(&self, start: u64) -> usize {
        self.end() - self.index_of(start)
    }

    fn bytes_from(&mut self, start: u64) -> Option<&mut [u8]> {
        let indices = self.index_of(start)..self.end();
        self.memory.bytes()?.get_mut(indices)
    }

    fn cut_at(&mut self, end: u64) {
        // After an error, a caller's slice is cleared only as far as the bytes then reach.
        if let Some(dropped) = self.bytes_from(end) {
            dropped.fill(0);
        }
        self.index = self.index_of(end);
        self.reached = self.index;
    }

    fn shift(&mut self, distance: u64) {
        self.shift = self.shift.wrapping_add(distance);
    }

    fn fence(&mut self, start: u64) -> u64 {
        let earlier = self.position_of(self.start);
        self.start = self.index_of(start);
        earlier
    }
}

impl<M: Memory> Write for Output<M> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.write_all(buffer)?;
        Ok(buffer.len())
    }

    #[inline]
    fn write_all(&mut self, buffer: &[u8]) -> io::Result<()> {
        // No slice is longer than `isize::MAX`, so the mask changes nothing. It shows the compiler
        // that the sum of the index and a length cannot overflow, which saves a test.
        let index = self.index & isize::MAX.cast_unsigned();
        self.memory.put(self.start, index, buffer)?;
        self.index = index + buffer.len();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<M> Seek for Output<M> {
    #[inline]
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reached = self.end();
        let bounds = self.position_of(self.start)..self.position_of(self.reached);
        self.index = self.start + seek_index(to, self.position_of(self.index), bounds)?;
        self.stream_position()
    }

    #[inline]
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position_of(self.index))
    }
}

/// The zeros that a vector gets ahead of what is written, at the least. Most actions fit them.
const AHEAD: usize = 32;

/// Lets `write` append to `bytes`, at positions that count from `base`.
///
/// To write over bytes that are there takes half the work of pushing them, since the vector's length
/// need not be updated. So zeros are appended ahead, and those that are left are cut off at the end.
#[inline]
pub(crate) fn append_to<T>(
    bytes: &mut Vec<u8>,
    base: u64,
    write: impl FnOnce(&mut Output) -> T,
) -> T {
    let start = bytes.len();
    let mut output = Output::new(core::mem::take(bytes), start, base);
    if output.memory.capacity() - start >= AHEAD {
        output.memory.extend_from_slice(&[0; AHEAD]);
    }
    let written = write(&mut output);
    output.memory.truncate(output.end());
    *bytes = output.memory;
    written
}

impl Memory for Vec<u8> {
    #[inline]
    fn put(&mut self, start: usize, index: usize, bytes: &[u8]) -> io::Result<()> {
        let end = index + bytes.len();
        match self.get_mut(index..end) {
            Some(place) => place.copy_from_slice(bytes),
            None => make_room(self, start, index..end).copy_from_slice(bytes),
        }
        Ok(())
    }

    fn bytes(&mut self) -> Option<&mut [u8]> {
        Some(self)
    }
}

/// Appends zeros until the vector has the indices of `place`, and returns those bytes.
///
/// As far as the capacity goes, it appends as many zeros again as have been written since `start`.
/// So a long value comes here only a few times, and a short one does not pay for many zeros.
#[cold]
#[inline(never)]
fn make_room(bytes: &mut Vec<u8>, start: usize, place: Range<usize>) -> &mut [u8] {
    const LEAST_AHEAD: usize = 256;
    const MOST_AHEAD: usize = 8 << 10;
    let end = place.end;
    if end > bytes.capacity() {
        bytes.reserve(end.max(AHEAD) - bytes.len());
    }
    let ahead = end.saturating_sub(start).clamp(LEAST_AHEAD, MOST_AHEAD);
    bytes.resize((end + ahead).min(bytes.capacity()), 0);
    &mut bytes[place]
}

impl Memory for &mut [u8] {
    #[inline]
    fn put(&mut self, _: usize, index: usize, bytes: &[u8]) -> io::Result<()> {
        let place = self.get_mut(index..index + bytes.len()).ok_or(io::ErrorKind::WriteZero)?;
        place.copy_from_slice(bytes);
        Ok(())
    }

    fn bytes(&mut self) -> Option<&mut [u8]> {
        Some(self)
    }
}

/// Keeps nothing, so that an [`Output`] only counts.
pub struct Nowhere;

impl Memory for Nowhere {
    fn put(&mut self, _: usize, index: usize, bytes: &[u8]) -> io::Result<()> {
        let fits = isize::try_from(index + bytes.len()).is_ok();
        if fits { Ok(()) } else { Err(io::ErrorKind::WriteZero.into()) }
    }

    fn bytes(&mut self) -> Option<&mut [u8]> {
        None
    }
}
