//! Writing a layout whose derived fields cannot be patched where they lie.

use super::{Offsets, Run, padding_size, stream_position};
use crate::io::{Buffer, ByteSink, append_to};
use crate::{Position, Result, Sink};

/// A layout's bytes with the fields of its runs left open: as zeros or, where their size varies,
/// as nothing.
pub struct Unfilled<const N: usize> {
    bytes: Vec<u8>,
    offsets: Offsets<N>,
}

impl<const N: usize> Unfilled<N> {
    /// Takes what `write` gives, at the offsets that it will have in `sink`.
    #[inline]
    pub fn new(
        sink: &mut impl Sink,
        write: impl FnOnce(&mut Buffer<'_>, &mut Offsets<N>) -> Result<()>,
    ) -> Result<Self> {
        let mut offsets = Offsets::default();
        let bytes = sink.buffered(|buffer| write(buffer, &mut offsets))?;
        Ok(Self { bytes, offsets })
    }

    /// The index in `bytes` of the byte in which a place lies.
    #[inline]
    fn index(&self, place: usize) -> usize {
        self.offsets.size(&(0..place))
    }

    /// The bytes of a run, as they are now.
    #[inline]
    pub fn bytes_of(&self, Run { places, .. }: &Run) -> &[u8] {
        &self.bytes[self.index(places.start)..self.index(places.end)]
    }

    /// Fills in a run's field. `write` is told how many bits of its first byte belong to earlier
    /// fields, and writes zeros for them.
    #[inline]
    pub fn fill(
        &mut self,
        run: &Run,
        write: impl FnOnce(&mut Buffer<'_>, u32) -> Result<()>,
    ) -> Result<()> {
        let start = self.offsets.0[run.at];
        let leading_bits = u32::try_from(start.bits() % u64::from(u8::BITS)).unwrap_or(0);
        let mut filling = Vec::new();
        append_to(&mut filling, stream_position(start), |output| {
            write(&mut ByteSink::little(output), leading_bits)
        })?;

        let index = self.index(run.at);
        let has_room = self.offsets.0[run.at + 1] != start;
        if has_room {
            // The room holds zeros, and may share its first and last byte with other fields.
            for (byte, filled) in self.bytes[index..].iter_mut().zip(filling) {
                *byte |= filled;
            }
        } else {
            let inserted_bits = Position::from_bytes(filling.len()).bits();
            for offset in &mut self.offsets.0[run.at + 1..] {
                *offset = Position::from_bits(offset.bits() + inserted_bits);
            }
            self.bytes.splice(index..index, filling);
        }
        Ok(())
    }

    /// Inserts the zeros that make a run's size a `multiple`.
    pub fn fill_padding(&mut self, run: &Run, multiple: usize) -> Result<()> {
        let zeros = vec![0; padding_size(self.bytes_of(run).len(), multiple)];
        self.fill(run, |sink, _| sink.bytes(&zeros))
    }

    /// Writes the bytes, once all is filled in.
    #[inline]
    pub fn finish(self, sink: &mut impl Sink) -> Result<()> {
        sink.bytes(&self.bytes)
    }
}
