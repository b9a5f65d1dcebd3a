//! Writing a layout whose derived fields cannot be patched where they lie.

use std::ops::Range;

use binrw::Endian;

use super::{Offsets, Run, bit_field, has_fixed_size, padding_size, stream_position};
use crate::io::{Buffer, ByteSink, append_to};
use crate::repr::IntegerForm;
use crate::{BitOrder, Error, Position, Result, Sink};

/// A layout's bytes with the fields of its runs left open: with stand-ins or, where their size
/// varies, with nothing. Padding is there as if such lengths took no bytes.
///
/// Among bits, the layout and each of its fields may start and end inside a byte. The bits of such
/// a byte that belong to something else are zeros here.
pub struct Unfilled<const N: usize> {
    bytes: Vec<u8>,
    /// Where the layout starts, before any padding.
    start: Position,
    offsets: Offsets<N>,
    endian: Endian,
    /// `None` among bytes.
    order: Option<BitOrder>,
}

/// A run's field as it is to be written.
pub struct Filling {
    /// The bytes that it touches.
    bytes: Vec<u8>,
    end: Position,
}

/// How many bits of its byte lie before an offset.
#[inline]
fn leading_bits(offset: Position) -> u32 {
    u32::try_from(offset.bits() % u64::from(u8::BITS)).unwrap_or(0)
}

impl<const N: usize> Unfilled<N> {
    /// Takes what `write` gives, at the offsets that it will have in `sink`. `write` is told how
    /// many bits of the first byte are taken, and writes zeros for them.
    #[inline]
    pub fn new(
        sink: &mut impl Sink,
        order: Option<BitOrder>,
        write: impl FnOnce(&mut Buffer<'_>, u32, &mut Offsets<N>) -> Result<()>,
    ) -> Result<Self> {
        let start = sink.offset();
        let endian = sink.endian();
        let mut offsets = Offsets::default();
        let mut bytes = Vec::new();
        append_to(&mut bytes, stream_position(start), |output| {
            write(&mut ByteSink::new(output, endian), leading_bits(start), &mut offsets)
        })?;
        Ok(Self { bytes, start, offsets, endian, order })
    }

    /// The index in `bytes` of the byte in which a place lies.
    #[inline]
    fn index(&self, place: usize) -> usize {
        self.offsets.0[place].byte().saturating_sub(self.start.byte())
    }

    /// The bytes of a run, as they are now.
    #[inline]
    pub fn bytes_of(&self, Run { places, .. }: &Run) -> &[u8] {
        &self.bytes[self.index(places.start)..self.index(places.end)]
    }

    /// Makes the stand-in of a checksum zeros, which its form need not have written.
    pub fn clear(&mut self, run: &Run) {
        bit_field::clear(&mut self.bytes, self.offsets.bits_of_field(run, self.start), self.order);
    }

    /// Runs `write` for a run's field. It is told how many bits of the first byte belong to earlier
    /// fields, and writes zeros for them. It notes where the field ends.
    #[inline]
    pub fn filling(
        &self,
        run: &Run,
        write: impl FnOnce(&mut Buffer<'_>, u32, &mut Position) -> Result<()>,
    ) -> Result<Filling> {
        let start = self.offsets.0[run.at];
        let mut bytes = Vec::new();
        let mut end = start;
        append_to(&mut bytes, stream_position(start), |output| {
            write(&mut ByteSink::new(output, self.endian), leading_bits(start), &mut end)
        })?;
        Ok(Filling { bytes, end })
    }

    /// Writes a run's field over the zeros that stand in for it.
    #[inline]
    pub fn fill(&mut self, run: &Run, filling: Filling) -> Result<()> {
        let next_field = self.offsets.0[run.at + 1];
        if filling.end != next_field && filling.end.rounded_up() != next_field {
            let message = "the size of this field must not depend on its value";
            return Err(self.offsets.blame(run, Error::unrepresentable(message)));
        }
        let index = self.index(run.at);
        for (byte, filled) in self.bytes[index..].iter_mut().zip(filling.bytes) {
            *byte |= filled;
        }
        Ok(())
    }

    /// Fills in a length. One whose size varies has no stand-in, and is inserted.
    ///
    /// `pads_after` says that only padding follows it in its last byte.
    #[inline]
    pub fn fill_length<Form: IntegerForm>(
        &mut self,
        run: &Run,
        pads_after: bool,
        filling: Filling,
    ) -> Result<()> {
        if has_fixed_size::<Form>() {
            return self.fill(run, filling);
        }
        // Later fields are written already, and so can only move by whole bytes. The macros have
        // checked that, unless the form is hand-written.
        if leading_bits(filling.end) != leading_bits(self.offsets.0[run.at]) && !pads_after {
            let message = "a length that is not whole bytes must stand right before its run";
            return Err(self.offsets.blame(run, Error::unrepresentable(message)));
        }
        self.insert(run, filling.bytes);
        Ok(())
    }

    /// Puts right the number of the zeros that make a run's size a `multiple`.
    pub fn fill_padding(&mut self, run: &Run, multiple: usize) {
        let guess = self.index(run.at)..self.index(run.at + 1);
        let removed = Position::from_bytes(self.bytes.drain(guess).len());
        for offset in &mut self.offsets.0[run.at + 1..] {
            *offset = Position::from_bits(offset.bits().saturating_sub(removed.bits()));
        }
        self.insert(run, vec![0; padding_size(self.bytes_of(run).len(), multiple)]);
    }

    /// Inserts the bytes of a run's field, and moves the later places.
    #[inline]
    fn insert(&mut self, run: &Run, mut filling: Vec<u8>) {
        let index = self.index(run.at);
        let leading = leading_bits(self.offsets.0[run.at]);
        let mut replaced = index..index;
        // A field that starts inside a byte splits that: the bits before it go into its first
        // byte, and those after it into its last.
        if leading > 0 {
            let shared = self.bytes[index];
            let earlier = bit_field::first_bits(leading.into(), self.order);
            if let Some(first) = filling.first_mut() {
                *first |= shared & earlier;
            }
            if let Some(last) = filling.last_mut() {
                *last |= shared & !earlier;
            }
            replaced.end += 1;
        }
        let added = Position::from_bytes(filling.len() - replaced.len());
        for offset in &mut self.offsets.0[run.at + 1..] {
            *offset = offset.after(added);
        }
        self.bytes.splice(replaced, filling);
    }

    /// Writes the layout, once all is filled in.
    #[inline]
    pub fn finish(self, sink: &mut impl Sink) -> Result<()> {
        let first_bit = leading_bits(self.start);
        let end_bit = leading_bits(self.offsets.0[N - 1]);
        let mut write_piece = |byte: u8, bits: Range<u32>| {
            sink.unsigned(bit_field::piece(byte, bits.clone(), self.order), bits.end - bits.start)
        };
        let mut whole = self.bytes.as_slice();
        if first_bit > 0
            && let Some(&first) = whole.split_off_first()
        {
            if whole.is_empty() && end_bit > 0 {
                return write_piece(first, first_bit..end_bit);
            }
            write_piece(first, first_bit..u8::BITS)?;
        }
        let last = if end_bit > 0 { whole.split_off_last() } else { None };
        sink.bytes(whole)?;
        match last {
            Some(&last) => sink.unsigned(bit_field::piece(last, 0..end_bit, self.order), end_bit),
            None => Ok(()),
        }
    }
}
