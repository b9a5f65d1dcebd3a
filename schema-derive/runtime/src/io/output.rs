//! Writing to a vector. Unlike those of a `Cursor`, all its methods can be inlined.
//!
//! To write over bytes that are there takes half the work of pushing them, since the vector's length
//! need not be updated. So an [`Output`] appends zeros ahead of what it writes, and cuts off those
//! that are left when it is done.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

use super::seek_index;

/// Appends to a vector.
pub struct Output {
    bytes: Vec<u8>,
    /// Where the next byte goes.
    index: usize,
    /// The furthest that `index` was before a seek.
    reached: usize,
    /// Where the vector ended at first.
    start: usize,
    /// What is added to an index to get its position.
    shift: u64,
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
    let start = bytes.len();
    let mut output = Output {
        bytes: std::mem::take(bytes),
        index: start,
        reached: start,
        start,
        shift: base.wrapping_sub(start as u64),
    };
    if output.bytes.capacity() - start >= AHEAD {
        output.bytes.extend_from_slice(&[0; AHEAD]);
    }
    let written = write(&mut output);
    output.bytes.truncate(output.end());
    *bytes = output.bytes;
    written
}

impl Output {
    /// The index after the last byte that has been written.
    #[inline]
    fn end(&self) -> usize {
        self.index.max(self.reached)
    }

    #[inline]
    fn position_of(&self, index: usize) -> u64 {
        self.shift.wrapping_add(index as u64)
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
    let ahead = (end - start).clamp(LEAST_AHEAD, MOST_AHEAD);
    bytes.resize((end + ahead).min(bytes.capacity()), 0);
    &mut bytes[place]
}

impl Write for Output {
    #[inline]
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.write_all(buffer)?;
        Ok(buffer.len())
    }

    // The length is a constant only at the call site.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_all(&mut self, buffer: &[u8]) -> io::Result<()> {
        // No vector is longer than `isize::MAX`, so the mask changes nothing. It shows the compiler
        // that the sum below cannot overflow, which saves a test.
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

impl Seek for Output {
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
