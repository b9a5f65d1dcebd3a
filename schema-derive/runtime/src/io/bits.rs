//! The source and the sink of bit-packed layouts.
//!
//! Both keep some *pending* bits between the stream and the values. The source takes one byte at a
//! time, so its pending bits are what is left of that byte. The sink gathers bits in a word, and
//! writes the word when it is full or when the layout ends.
//!
//! A bit-packed layout inside another goes on in the middle of a byte. It takes the pending bits
//! over with `open_bits`, and hands back its own with `close_bits`.

use binrw::Endian;

use super::sealed::Sealed;
use super::{ByteSink, ByteSource, Sink, Source, Store, Stream};
use crate::context::{Context, Lent};
use crate::{Error, Position, Result};

/// How numbers are laid over bytes. Each example reads `D6 34 12` as 4, 16 and 4 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum BitOrder {
    /// Bytes are used from the high bit, and the first bit is the most significant:
    /// `0xD`, `0x6341`, `0x2`.
    MsbFirst,
    /// Bytes are used from the low bit, and the first bit is the least significant:
    /// `0x6`, `0x234D`, `0x1`.
    LsbFirst,
    /// Bytes are used from the low bit, but of a number that spans bytes the first piece is the
    /// most significant: `0x6`, `0xD342`, `0x1`.
    LsbFirstBigEndian,
}

impl BitOrder {
    /// The order that it gives the bytes of a number which starts on a byte boundary.
    pub(crate) fn endian(self) -> Endian {
        match self {
            Self::LsbFirst => Endian::Little,
            Self::MsbFirst | Self::LsbFirstBigEndian => Endian::Big,
        }
    }
}

/// A mask of the lowest `count` bits, for a count below 64.
const fn low_bits(count: u32) -> u64 {
    (1 << count) - 1
}

/// The bits between a stream and a value, on their way from one layout to the next.
#[derive(Clone, Copy)]
pub struct Pending {
    order: BitOrder,
    bits: u64,
    count: u32,
}

impl Pending {
    pub(super) fn none(order: BitOrder) -> Self {
        Self { order, bits: 0, count: 0 }
    }
}

/// Reads bits.
pub struct BitSource<'a, R> {
    stream: &'a mut R,
    order: BitOrder,
    /// The unread bits of the current byte, moved to the low end.
    pending: u64,
    pending_bits: u32,
    context: Lent<'a>,
}

impl<'a, R: Stream> BitSource<'a, R> {
    pub(super) fn resume(
        stream: &'a mut R,
        Pending { order, bits, count }: Pending,
        context: &'a Context,
    ) -> Self {
        Self { stream, order, pending: bits, pending_bits: count, context: context.lend() }
    }

    /// What is left of the current byte.
    pub fn pending(&self) -> Pending {
        Pending { order: self.order, bits: self.pending, count: self.pending_bits }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_byte(&mut self) -> Result<u64> {
        let mut byte = [0];
        self.stream.fill(&mut byte)?;
        Ok(byte[0].into())
    }

    /// Takes `count` of the pending bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn piece(&mut self, count: u32) -> u64 {
        self.pending_bits -= count;
        let pending = self.pending;
        if self.order == BitOrder::MsbFirst {
            self.pending &= low_bits(self.pending_bits);
            pending >> self.pending_bits
        } else {
            self.pending >>= count;
            pending & low_bits(count)
        }
    }

    /// Reads a number in up to three parts: the pending bits, whole bytes, and a piece of one more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, bits: u32) -> Result<u64> {
        let bits = bits.min(u64::BITS);
        if bits <= self.pending_bits {
            return Ok(self.piece(bits));
        }
        let order = self.order;
        let append = |value: u64, value_bits: u32, piece: u64, piece_bits: u32| match order {
            BitOrder::LsbFirst => value | piece << value_bits,
            BitOrder::MsbFirst | BitOrder::LsbFirstBigEndian => value << piece_bits | piece,
        };
        let mut value = self.pending;
        let mut value_bits = self.pending_bits;
        while bits - value_bits > u8::BITS {
            value = append(value, value_bits, self.next_byte()?, u8::BITS);
            value_bits += u8::BITS;
        }
        self.pending = self.next_byte()?;
        self.pending_bits = u8::BITS;
        let missing_bits = bits - value_bits;
        Ok(append(value, value_bits, self.piece(missing_bits), missing_bits))
    }

    /// [`BitSource::take`] for an erased stream. That makes a dynamic call for each byte anyway, so
    /// a copy of the code in each field would gain nothing.
    #[inline(never)]
    fn take_apart(&mut self, bits: u32) -> Result<u64> {
        self.take(bits)
    }
}

impl<R> Sealed for BitSource<'_, R> {}

impl<'a, R: Stream> Source for BitSource<'a, R> {
    type Stream = R;
    type Context = Lent<'a>;

    const FLAG_BITS: u32 = 1;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unsigned(&mut self, bits: u32) -> Result<u64> {
        if R::MAY_BE_WATCHED { self.take_apart(bits) } else { self.take(bits) }
    }

    fn aligned(&mut self) -> Result<&mut R> {
        if self.pending != 0 {
            return Err(Error::invalid("padding bits are not zero").at(self.offset()));
        }
        self.pending_bits = 0;
        Ok(self.stream)
    }

    fn offset(&mut self) -> Position {
        let bits_taken = self.stream.position().wrapping_mul(8);
        Position::from_bits(bits_taken.wrapping_sub(self.pending_bits.into()))
    }

    fn remaining_bits(&mut self) -> Result<u64> {
        Ok(self.stream.remaining()?.saturating_mul(8).saturating_add(self.pending_bits.into()))
    }

    fn endian(&self) -> Endian {
        self.order.endian()
    }

    fn stream(&mut self) -> &mut R {
        self.stream
    }

    fn context(&self) -> Lent<'a> {
        self.context
    }

    fn in_order(&mut self, endian: Endian) -> Result<ByteSource<'_, R>> {
        self.aligned()?;
        Ok(ByteSource::new(self.stream, endian, &self.context))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_bits(&mut self, order: BitOrder) -> Result<BitSource<'_, R>> {
        if order != self.order {
            // Two orders cannot share a byte.
            self.aligned()?;
        }
        let pending = Pending { order, ..self.pending() };
        Ok(BitSource::resume(self.stream, pending, &self.context))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close_bits(&mut self, pending: Pending) -> Result<()> {
        if pending.order != self.order {
            return BitSource::resume(self.stream, pending, &self.context).aligned().map(drop);
        }
        self.pending = pending.bits;
        self.pending_bits = pending.count;
        Ok(())
    }

    fn is_watched(&self) -> bool {
        self.stream.is_watched()
    }
}

/// Writes bits.
pub struct BitSink<'a, W> {
    stream: &'a mut W,
    order: BitOrder,
    /// Fewer than 64 unwritten bits. The first is the highest in `MsbFirst`, and otherwise the lowest.
    pending: u64,
    pending_bits: u32,
    context: Lent<'a>,
}

impl<'a, W> BitSink<'a, W> {
    pub(super) fn resume(
        stream: &'a mut W,
        Pending { order, bits, count }: Pending,
        context: &'a Context,
    ) -> Self {
        Self { stream, order, pending: bits, pending_bits: count, context: context.lend() }
    }

    /// What is not written yet.
    pub fn pending(&self) -> Pending {
        Pending { order: self.order, bits: self.pending, count: self.pending_bits }
    }

    /// The word of pending bits, with the first of them in the first byte.
    fn pending_bytes(&self) -> [u8; 8] {
        match self.order {
            BitOrder::MsbFirst => self.pending.to_be_bytes(),
            _ => self.pending.to_le_bytes(),
        }
    }
}

/// Rearranges a number so that writing it as `LsbFirst` gives `LsbFirstBigEndian`.
///
/// The ends of bytes cut the number into a first piece of `room` bits, some whole bytes, and a last
/// piece. `LsbFirst` writes the low piece first and here the high one must come first, so the pieces
/// are put into the opposite order. The bits within each stay as they are.
fn high_pieces_first(value: u64, bits: u32, room: u32) -> u64 {
    if bits <= room {
        return value;
    }
    let later_bits = bits - room;
    let last_bits = later_bits % u8::BITS;
    let middle_bits = later_bits - last_bits;

    let first = value >> later_bits;
    let middle = (value >> last_bits).swap_bytes().unbounded_shr(u64::BITS - middle_bits);
    let last = value & low_bits(last_bits);
    first | middle << room | last.unbounded_shl(bits - last_bits)
}

impl<W> Sealed for BitSink<'_, W> {}

impl<'a, W: Store> Sink for BitSink<'a, W> {
    type Stream = W;
    type Context = Lent<'a>;

    const FLAG_BITS: u32 = 1;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unsigned(&mut self, value: u64, bits: u32) -> Result<()> {
        let bits = bits.min(u64::BITS);
        let value = value & u64::MAX.unbounded_shr(u64::BITS - bits);

        // The value is split into what fits the free part of the word, and what starts the next.
        let used = self.pending_bits;
        let free = u64::BITS - used;
        let split_from_low_end = |value: u64| (value << used, value.unbounded_shr(free));
        let split_from_high_end = |value: u64| (value >> used, value.unbounded_shl(free));
        let (fitting, beyond) = match self.order {
            BitOrder::MsbFirst => split_from_high_end(value.unbounded_shl(u64::BITS - bits)),
            BitOrder::LsbFirst => split_from_low_end(value),
            BitOrder::LsbFirstBigEndian => {
                let room_in_byte = u8::BITS - used % u8::BITS;
                split_from_low_end(high_pieces_first(value, bits, room_in_byte))
            }
        };
        self.pending |= fitting;
        if used + bits >= u64::BITS {
            self.stream.write_all(&self.pending_bytes())?;
            self.pending = beyond;
        }
        self.pending_bits = (used + bits) % u64::BITS;
        Ok(())
    }

    fn aligned(&mut self) -> Result<&mut W> {
        let length = self.pending_bits.div_ceil(u8::BITS) as usize;
        self.stream.write_all(&self.pending_bytes()[..length])?;
        self.pending = 0;
        self.pending_bits = 0;
        Ok(self.stream)
    }

    fn offset(&mut self) -> Position {
        let bits_written = self.stream.position().wrapping_mul(8);
        Position::from_bits(bits_written.wrapping_add(self.pending_bits.into()))
    }

    fn endian(&self) -> Endian {
        self.order.endian()
    }

    fn stream(&mut self) -> &mut W {
        self.stream
    }

    fn take_partial_byte(&mut self) -> Result<u8> {
        let (bytes, whole) = (self.pending_bytes(), (self.pending_bits / u8::BITS) as usize);
        self.stream.write_all(&bytes[..whole])?;
        self.pending = 0;
        self.pending_bits = 0;
        Ok(bytes[whole])
    }

    fn context(&self) -> Lent<'a> {
        self.context
    }

    fn in_order(&mut self, endian: Endian) -> Result<ByteSink<'_, W>> {
        self.aligned()?;
        Ok(ByteSink::new(self.stream, endian, &self.context))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_bits(&mut self, order: BitOrder) -> Result<BitSink<'_, W>> {
        if order != self.order {
            // Two orders cannot share a byte.
            self.aligned()?;
        }
        let pending = Pending { order, ..self.pending() };
        Ok(BitSink::resume(self.stream, pending, &self.context))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close_bits(&mut self, pending: Pending) -> Result<()> {
        if pending.order != self.order {
            return BitSink::resume(self.stream, pending, &self.context).aligned().map(drop);
        }
        self.pending = pending.bits;
        self.pending_bits = pending.count;
        Ok(())
    }
}
