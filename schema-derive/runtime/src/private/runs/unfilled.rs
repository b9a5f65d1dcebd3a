//! Writing a layout whose derived fields move what follows them, need its bytes, or lie among bits.

use binrw::Endian;
use binrw::io::{Seek, SeekFrom};

use super::{Offsets, Run, bit_field, has_fixed_size, padding_size, stream_position};
use crate::io::{ByteSink, Store, put_zeros};
use crate::repr::IntegerForm;
use crate::{BitOrder, Error, Position, Result, Sink};

/// A layout that has been written with the fields of its runs left open: with stand-ins or, where
/// their size varies, with nothing. Padding is there as if such lengths took no bytes.
///
/// Among bits, the layout and each of its fields may start and end inside a byte. Until
/// [`Unfilled::finish`], the stream has all of those bytes, and the sink has no pending bits.
pub struct Unfilled<const N: usize> {
    /// The position of the byte in which the layout starts.
    start: u64,
    /// The bits of that byte which come before the layout. The stream has zeros for them.
    earlier_bits: u8,
    offsets: Offsets<N>,
    endian: Endian,
    /// `None` among bytes.
    order: Option<BitOrder>,
}

/// How many bits of its byte lie before an offset.
fn leading_bits(offset: Position) -> u32 {
    u32::try_from(offset.bits() % u64::from(u8::BITS)).unwrap_or(0)
}

/// The byte at a position, if there is one and it is kept.
fn byte_at(stream: &mut impl Store, position: u64) -> Option<&mut u8> {
    stream.bytes_from(position)?.first_mut()
}

fn set_bits(stream: &mut impl Store, position: u64, bits: u8) {
    if let Some(byte) = byte_at(stream, position) {
        *byte |= bits;
    }
}

/// Takes the byte at a position out of the stream, and moves the later ones up.
fn remove(stream: &mut impl Store, position: u64) -> u8 {
    let mut removed = 0;
    if let Some(bytes @ [_, ..]) = stream.bytes_from(position) {
        removed = bytes[0];
        bytes.rotate_left(1);
    }
    stream.cut_at(stream.position().saturating_sub(1));
    removed
}

impl<const N: usize> Unfilled<N> {
    /// Runs `write`, which is told how many bits of the first byte are taken, and writes zeros for them.
    pub fn new<S: Sink>(
        sink: &mut S,
        order: Option<BitOrder>,
        write: impl FnOnce(&mut ByteSink<'_, S::Stream>, u32, &mut Offsets<N>) -> Result<()>,
    ) -> Result<Self> {
        let offset = sink.offset();
        let earlier_bits = sink.take_partial_byte()?;
        let mut offsets = Offsets::default();
        write(&mut sink.whole_bytes()?, leading_bits(offset), &mut offsets)?;
        let start = stream_position(offset);
        Ok(Self { start, earlier_bits, offsets, endian: sink.endian(), order })
    }

    /// The position of the byte in which a place lies.
    fn position(&self, place: usize) -> u64 {
        stream_position(self.offsets.0[place])
    }

    /// The number of bytes in a run, as it is now.
    pub fn size_of(&self, run: &Run) -> usize {
        self.offsets.size(&run.places)
    }

    /// Those bytes, unless they are only counted.
    pub fn bytes_of<'s>(&self, run: &Run, sink: &'s mut impl Sink) -> Option<&'s [u8]> {
        sink.stream().bytes_from(self.position(run.places.start))?.get(..self.size_of(run))
    }

    /// Makes the stand-in of a checksum zeros, which its form need not have written.
    pub fn clear(&self, run: &Run, sink: &mut impl Sink) {
        if let Some(bytes) = sink.stream().bytes_from(self.position(run.at)) {
            let bits = self.offsets.bits_of_field(run, self.offsets.0[run.at]);
            bit_field::clear(bytes, bits, self.order);
        }
    }

    /// Takes the zeros of a padding out again, since the lengths may leave it less room.
    pub fn clear_padding(&mut self, run: &Run, sink: &mut impl Sink) {
        let (stream, size) = (sink.stream(), self.offsets.size(&(run.at..run.at + 1)));
        if let Some(bytes) = stream.bytes_from(self.position(run.at)) {
            bytes.rotate_left(size);
        }
        stream.cut_at(stream.position().saturating_sub(size as u64));
        let removed = Position::from_bytes(size).bits();
        for offset in &mut self.offsets.0[run.at + 1..] {
            *offset = Position::from_bits(offset.bits().saturating_sub(removed));
        }
    }

    /// Has `write` put a run's field over the zeros that stand in for it.
    ///
    /// `write` is told how many bits of the first byte belong to earlier fields, and writes zeros for
    /// them. It notes where the field ends.
    pub fn fill<S: Sink>(
        &self,
        run: &Run,
        sink: &mut S,
        write: impl FnOnce(&mut ByteSink<'_, S::Stream>, u32, &mut Position) -> Result<()>,
    ) -> Result<()> {
        let (start, next_field) = (self.offsets.0[run.at], self.offsets.0[run.at + 1]);
        // Among bits, its first and its last byte have those of its neighbours too.
        let edges = [start, next_field].map(|edge| {
            let position = stream_position(edge);
            let is_shared = leading_bits(edge) > 0;
            (
                position,
                byte_at(sink.stream(), position).filter(|_| is_shared).map_or(0, |byte| *byte),
            )
        });

        let mut end = start;
        sink.stream().seek(SeekFrom::Start(stream_position(start)))?;
        write(&mut sink.in_order(self.endian)?, leading_bits(start), &mut end)?;
        if end != next_field && end.rounded_up() != next_field {
            let message = "the size of this field must not depend on its value";
            return Err(self.offsets.blame(run, Error::unrepresentable(message)));
        }
        for (position, bits) in edges {
            set_bits(sink.stream(), position, bits);
        }
        Ok(sink.stream().seek(SeekFrom::End(0)).map(drop)?)
    }

    /// The same for a length. One whose size varies has no stand-in, and is inserted.
    ///
    /// `pads_after` says that only padding follows it in its last byte.
    pub fn fill_length<Form: IntegerForm, S: Sink>(
        &mut self,
        run: &Run,
        pads_after: bool,
        sink: &mut S,
        write: impl FnOnce(&mut ByteSink<'_, S::Stream>, u32, &mut Position) -> Result<()>,
    ) -> Result<()> {
        if has_fixed_size::<Form>() {
            return self.fill(run, sink, write);
        }
        let start = self.offsets.0[run.at];
        let mut end = start;
        self.insert(run, sink, |sink| write(sink, leading_bits(start), &mut end))?;
        // Later fields are written already, and so can only move by whole bytes. The macros have
        // checked that, unless the form is hand-written.
        if leading_bits(end) != leading_bits(start) && !pads_after {
            let message = "a length that is not whole bytes must stand right before its run";
            return Err(self.offsets.blame(run, Error::unrepresentable(message)));
        }
        Ok(())
    }

    /// Inserts the zeros that make a run's size a `multiple`.
    pub fn fill_padding(&mut self, run: &Run, multiple: usize, sink: &mut impl Sink) -> Result<()> {
        let size = padding_size(self.size_of(run), multiple);
        self.insert(run, sink, |sink| Ok(put_zeros(sink.stream(), size as u64)?))
    }

    /// Inserts what `write` gives as a run's field, and moves the later places. It is written at the
    /// end, and then changes places with what follows the field.
    fn insert<S: Sink>(
        &mut self,
        run: &Run,
        sink: &mut S,
        write: impl FnOnce(&mut ByteSink<'_, S::Stream>) -> Result<()>,
    ) -> Result<()> {
        let (position, leading) = (self.position(run.at), leading_bits(self.offsets.0[run.at]));
        // A field that starts inside a byte splits that: the bits before it go into its first
        // byte, and those after it into its last.
        let split = if leading > 0 { remove(sink.stream(), position) } else { 0 };

        let end = sink.stream().position();
        // An error has the offset that the field would have had.
        sink.stream().shift(position.wrapping_sub(end));
        write(&mut sink.in_order(self.endian)?)?;
        let stream = sink.stream();
        stream.shift(end.wrapping_sub(position));
        let length = stream.length_from(end);
        if let Some(bytes) = stream.bytes_from(position) {
            bytes.rotate_right(length);
        }

        let mut added = length;
        if leading > 0 {
            added = length.saturating_sub(1);
            let earlier = bit_field::first_bits(leading.into(), self.order);
            set_bits(stream, position, split & earlier);
            set_bits(stream, position + added as u64, split & !earlier);
        }
        for offset in &mut self.offsets.0[run.at + 1..] {
            *offset = offset.after(Position::from_bytes(added));
        }
        Ok(())
    }

    /// Joins the layout to what lies before and after it, once all is filled in.
    pub fn finish<S: Sink>(self, sink: &mut S) -> Result<()> {
        if !S::IS_BIT_PACKED {
            return Ok(());
        }
        set_bits(sink.stream(), self.start, self.earlier_bits);
        let end_bit = leading_bits(self.offsets.0[N - 1]);
        if end_bit == 0 {
            return Ok(());
        }
        let last = remove(sink.stream(), self.position(N - 1));
        sink.unsigned(bit_field::piece(last, 0..end_bit, self.order), end_bit)
    }
}
