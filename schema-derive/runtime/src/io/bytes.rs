//! The source and the sink of layouts that are made of whole bytes.

use binrw::Endian;

use super::sealed::Sealed;
use super::{BitOrder, BitSink, BitSource, Pending, Sink, Source, Store, Stream};
use crate::context::{Context, Lent};
use crate::{Error, Position, Result};

/// Reads whole bytes in one byte order.
pub struct ByteSource<'a, R> {
    stream: &'a mut R,
    endian: Endian,
    context: Lent<'a>,
}

/// Writes whole bytes in one byte order.
pub struct ByteSink<'a, W> {
    stream: &'a mut W,
    endian: Endian,
    context: Lent<'a>,
}

impl<'a, R> ByteSource<'a, R> {
    /// Reads from `stream`.
    #[inline]
    pub fn new(stream: &'a mut R, endian: Endian, context: &'a Context) -> Self {
        Self { stream, endian, context: context.lend() }
    }

    /// Starts an outermost layout, which is little-endian unless it names another order.
    #[inline]
    pub fn little(stream: &'a mut R, context: &'a Context) -> Self {
        Self::new(stream, Endian::Little, context)
    }
}

impl<'a, W> ByteSink<'a, W> {
    /// Writes to `stream`.
    #[inline]
    pub fn new(stream: &'a mut W, endian: Endian, context: &'a Context) -> Self {
        Self { stream, endian, context: context.lend() }
    }

    /// Starts an outermost layout, which is little-endian unless it names another order.
    #[inline]
    pub fn little(stream: &'a mut W, context: &'a Context) -> Self {
        Self::new(stream, Endian::Little, context)
    }
}

/// The bytes that a number of this width takes.
#[inline]
fn whole_bytes(bits: u32) -> Result<usize> {
    if bits.is_multiple_of(u8::BITS) && bits <= u64::BITS {
        Ok(bits as usize / 8)
    } else {
        Err(Error::invalid("this width needs a bit-packed layout"))
    }
}

impl<R> Sealed for ByteSource<'_, R> {}

impl<'a, R: Stream> Source for ByteSource<'a, R> {
    type Stream = R;
    type Context = Lent<'a>;

    const FLAG_BITS: u32 = 8;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unsigned(&mut self, bits: u32) -> Result<u64> {
        let length = whole_bytes(bits)?;
        let mut buffer = [0; size_of::<u64>()];
        Ok(match self.endian {
            Endian::Little => {
                self.stream.fill(&mut buffer[..length])?;
                u64::from_le_bytes(buffer)
            }
            Endian::Big => {
                self.stream.fill(&mut buffer[size_of::<u64>() - length..])?;
                u64::from_be_bytes(buffer)
            }
        })
    }

    #[inline]
    fn aligned(&mut self) -> Result<&mut R> {
        Ok(self.stream)
    }

    #[inline]
    fn offset(&mut self) -> Position {
        Position::from_bits(self.stream.position().wrapping_mul(8))
    }

    #[inline]
    fn remaining_bits(&mut self) -> Result<u64> {
        Ok(self.stream.remaining()?.saturating_mul(8))
    }

    #[inline]
    fn endian(&self) -> Endian {
        self.endian
    }

    #[inline]
    fn stream(&mut self) -> &mut R {
        self.stream
    }

    #[inline]
    fn context(&self) -> Lent<'a> {
        self.context
    }

    #[inline]
    fn in_order(&mut self, endian: Endian) -> Result<ByteSource<'_, R>> {
        Ok(ByteSource::new(self.stream, endian, &self.context))
    }

    fn open_bits(&mut self, order: BitOrder) -> Result<BitSource<'_, R>> {
        Ok(BitSource::resume(self.stream, Pending::none(order), &self.context))
    }

    fn close_bits(&mut self, pending: Pending) -> Result<()> {
        BitSource::resume(self.stream, pending, &self.context).aligned().map(drop)
    }

    #[inline]
    fn is_watched(&self) -> bool {
        self.stream.is_watched()
    }
}

impl<W> Sealed for ByteSink<'_, W> {}

impl<'a, W: Store> Sink for ByteSink<'a, W> {
    type Stream = W;
    type Context = Lent<'a>;

    const FLAG_BITS: u32 = 8;

    #[inline]
    fn unsigned(&mut self, value: u64, bits: u32) -> Result<()> {
        let length = whole_bytes(bits)?;
        let ordered = match self.endian {
            Endian::Little => value,
            Endian::Big => value.swap_bytes().unbounded_shr(u64::BITS - bits),
        };
        Ok(self.stream.write_all(&ordered.to_le_bytes()[..length])?)
    }

    #[inline]
    fn aligned(&mut self) -> Result<&mut W> {
        Ok(self.stream)
    }

    #[inline]
    fn offset(&mut self) -> Position {
        Position::from_bits(self.stream.position().wrapping_mul(8))
    }

    #[inline]
    fn endian(&self) -> Endian {
        self.endian
    }

    #[inline]
    fn stream(&mut self) -> &mut W {
        self.stream
    }

    fn take_partial_byte(&mut self) -> Result<u8> {
        Ok(0)
    }

    #[inline]
    fn context(&self) -> Lent<'a> {
        self.context
    }

    #[inline]
    fn in_order(&mut self, endian: Endian) -> Result<ByteSink<'_, W>> {
        Ok(ByteSink::new(self.stream, endian, &self.context))
    }

    fn open_bits(&mut self, order: BitOrder) -> Result<BitSink<'_, W>> {
        Ok(BitSink::resume(self.stream, Pending::none(order), &self.context))
    }

    fn close_bits(&mut self, pending: Pending) -> Result<()> {
        BitSink::resume(self.stream, pending, &self.context).aligned().map(drop)
    }
}
