use std::io::{Seek, Write};

use binrw::Endian;

use super::sealed::Sealed;
use super::{Sink, Source, Stream, position_bits};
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

#[inline]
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
    #[inline]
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
}

impl<'a, R: Stream> BitSource<'a, R> {
    #[inline]
    pub(super) fn resume(stream: &'a mut R, Pending { order, bits, count }: Pending) -> Self {
        Self { stream, order, pending: bits, pending_bits: count }
    }

    /// What is left of the current byte.
    #[inline]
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, bits: u32) -> Result<u64> {
        let bits = bits.min(64);
        if bits <= self.pending_bits {
            return Ok(self.piece(bits));
        }
        let order = self.order;
        let append = |value: u64, length: u32, piece: u64, count: u32| match order {
            BitOrder::LsbFirst => value | piece << length,
            _ => value << count | piece,
        };
        let (mut value, mut length) = (self.pending, self.pending_bits);
        while bits - length > 8 {
            value = append(value, length, self.next_byte()?, 8);
            length += 8;
        }
        (self.pending, self.pending_bits) = (self.next_byte()?, 8);
        Ok(append(value, length, self.piece(bits - length), bits - length))
    }

    /// Behind a dynamic call for each byte, a copy for each field would gain nothing.
    #[inline(never)]
    fn take_apart(&mut self, bits: u32) -> Result<u64> {
        self.take(bits)
    }
}

impl<R> Sealed for BitSource<'_, R> {}

impl<R: Stream> Source for BitSource<'_, R> {
    type Stream = R;

    const FLAG_BITS: u32 = 1;

    // The width is a constant only at the call site.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unsigned(&mut self, bits: u32) -> Result<u64> {
        if R::MAY_BE_WATCHED { self.take_apart(bits) } else { self.take(bits) }
    }

    #[inline]
    fn aligned(&mut self) -> Result<&mut R> {
        if self.pending != 0 {
            return Err(Error::invalid("padding bits are not zero").at(self.offset()));
        }
        self.pending_bits = 0;
        Ok(self.stream)
    }

    #[inline]
    fn offset(&mut self) -> Position {
        Position::from_bits(
            self.stream.position().wrapping_mul(8).wrapping_sub(self.pending_bits.into()),
        )
    }

    #[inline]
    fn remaining_bits(&mut self) -> Result<u64> {
        Ok(self.stream.remaining()?.saturating_mul(8).saturating_add(self.pending_bits.into()))
    }

    #[inline]
    fn endian(&self) -> Endian {
        Endian::Little
    }

    #[inline]
    fn stream(&mut self) -> &mut R {
        self.stream
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_bits(&mut self, order: BitOrder) -> Result<BitSource<'_, R>> {
        if order != self.order {
            // Two orders cannot share a byte.
            self.aligned()?;
        }
        let pending = Pending { order, ..self.pending() };
        Ok(BitSource::resume(self.stream, pending))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close_bits(&mut self, pending: Pending) -> Result<()> {
        if pending.order != self.order {
            return BitSource::resume(self.stream, pending).aligned().map(drop);
        }
        (self.pending, self.pending_bits) = (pending.bits, pending.count);
        Ok(())
    }

    #[inline]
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
}

impl<'a, W> BitSink<'a, W> {
    #[inline]
    pub(super) fn resume(stream: &'a mut W, Pending { order, bits, count }: Pending) -> Self {
        Self { stream, order, pending: bits, pending_bits: count }
    }

    /// What is not written yet.
    #[inline]
    pub fn pending(&self) -> Pending {
        Pending { order: self.order, bits: self.pending, count: self.pending_bits }
    }

    #[inline]
    fn pending_bytes(&self) -> [u8; 8] {
        match self.order {
            BitOrder::MsbFirst => self.pending.to_be_bytes(),
            _ => self.pending.to_le_bytes(),
        }
    }
}

/// Puts the pieces of a number, cut where bytes end, into the opposite order. The first byte has
/// room for `room` bits.
#[inline]
fn high_pieces_first(value: u64, bits: u32, room: u32) -> u64 {
    let Some(later @ 1..) = bits.checked_sub(room) else { return value };
    let (whole, last) = (later / 8 * 8, later % 8);
    let middle = (value >> last).swap_bytes().unbounded_shr(64 - whole);
    value >> later | middle << room | (value & low_bits(last)).unbounded_shl(bits - last)
}

impl<W> Sealed for BitSink<'_, W> {}

impl<W: Write + Seek> Sink for BitSink<'_, W> {
    type Stream = W;

    const FLAG_BITS: u32 = 1;

    // The width is a constant only at the call site.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unsigned(&mut self, value: u64, bits: u32) -> Result<()> {
        let (bits, used) = (bits.min(64), self.pending_bits);
        let value = value & u64::MAX.unbounded_shr(64 - bits);
        let split_low = |value: u64| (value << used, value.unbounded_shr(64 - used));
        let split_high = |value: u64| (value >> used, value.unbounded_shl(64 - used));
        let (fitting, beyond) = match self.order {
            BitOrder::MsbFirst => split_high(value.unbounded_shl(64 - bits)),
            BitOrder::LsbFirst => split_low(value),
            BitOrder::LsbFirstBigEndian => split_low(high_pieces_first(value, bits, 8 - used % 8)),
        };
        self.pending |= fitting;
        if used + bits >= 64 {
            self.stream.write_all(&self.pending_bytes())?;
            self.pending = beyond;
        }
        self.pending_bits = (used + bits) % 64;
        Ok(())
    }

    #[inline]
    fn aligned(&mut self) -> Result<&mut W> {
        self.stream.write_all(&self.pending_bytes()[..self.pending_bits.div_ceil(8) as usize])?;
        (self.pending, self.pending_bits) = (0, 0);
        Ok(self.stream)
    }

    #[inline]
    fn offset(&mut self) -> Position {
        Position::from_bits(position_bits(self.stream).wrapping_add(self.pending_bits.into()))
    }

    #[inline]
    fn endian(&self) -> Endian {
        Endian::Little
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_bits(&mut self, order: BitOrder) -> Result<BitSink<'_, W>> {
        if order != self.order {
            // Two orders cannot share a byte.
            self.aligned()?;
        }
        let pending = Pending { order, ..self.pending() };
        Ok(BitSink::resume(self.stream, pending))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close_bits(&mut self, pending: Pending) -> Result<()> {
        if pending.order != self.order {
            return BitSink::resume(self.stream, pending).aligned().map(drop);
        }
        (self.pending, self.pending_bits) = (pending.bits, pending.count);
        Ok(())
    }
}
