use std::io::{Read, Seek, Write};

use binrw::Endian;

use super::sealed::Sealed;
use super::{BitOrder, BitSink, BitSource, Sink, Source, position_bits, remaining_bits};
use crate::{Error, Offset, Result, explain};

/// Reads whole bytes in one byte order.
pub struct ByteSource<'a, R> {
    stream: &'a mut R,
    endian: Endian,
}

/// Writes whole bytes in one byte order.
pub struct ByteSink<'a, W> {
    stream: &'a mut W,
    endian: Endian,
}

impl<'a, R> ByteSource<'a, R> {
    /// Reads from `stream`.
    #[inline]
    pub fn new(stream: &'a mut R, endian: Endian) -> Self {
        Self { stream, endian }
    }

    /// For a whole layout, which sets its own order.
    #[inline]
    pub fn little(stream: &'a mut R) -> Self {
        Self::new(stream, Endian::Little)
    }
}

impl<'a, W> ByteSink<'a, W> {
    /// Writes to `stream`.
    #[inline]
    pub fn new(stream: &'a mut W, endian: Endian) -> Self {
        Self { stream, endian }
    }

    /// For a whole layout, which sets its own order.
    #[inline]
    pub fn little(stream: &'a mut W) -> Self {
        Self::new(stream, Endian::Little)
    }
}

#[inline]
fn whole_bytes(bits: u32) -> Result<usize> {
    if bits.is_multiple_of(8) && bits <= 64 {
        Ok(bits as usize / 8)
    } else {
        Err(Error::invalid("this width needs a bit-packed layout"))
    }
}

impl<R> Sealed for ByteSource<'_, R> {}

impl<R: Read + Seek> Source for ByteSource<'_, R> {
    type Stream = R;

    const FLAG_BITS: u32 = 8;

    #[allow(clippy::inline_always, reason = "the width is a constant only at the call site")]
    #[inline(always)]
    fn unsigned(&mut self, bits: u32) -> Result<u64> {
        let length = whole_bytes(bits)?;
        let mut buffer = [0; 8];
        Ok(match self.endian {
            Endian::Little => {
                self.stream.read_exact(&mut buffer[..length])?;
                u64::from_le_bytes(buffer)
            }
            Endian::Big => {
                self.stream.read_exact(&mut buffer[8 - length..])?;
                u64::from_be_bytes(buffer)
            }
        })
    }

    #[inline]
    fn aligned(&mut self) -> Result<&mut R> {
        Ok(self.stream)
    }

    #[inline]
    fn offset(&mut self) -> Offset {
        Offset::from_bits(position_bits(self.stream))
    }

    #[inline]
    fn remaining_bits(&mut self) -> Result<u64> {
        remaining_bits(self.stream)
    }

    #[inline]
    fn unwatched_bytes(&mut self) -> Option<(&mut R, Endian)> {
        (!explain::is_watched::<R>()).then_some((self.stream, self.endian))
    }

    #[inline]
    fn packed<T>(
        &mut self,
        order: BitOrder,
        read: impl FnOnce(&mut BitSource<'_, R>) -> Result<T>,
    ) -> Result<T> {
        let mut bits = BitSource::new(self.stream, order);
        let value = read(&mut bits)?;
        bits.aligned()?;
        Ok(value)
    }
}

impl<W> Sealed for ByteSink<'_, W> {}

impl<W: Write + Seek> Sink for ByteSink<'_, W> {
    type Stream = W;

    const FLAG_BITS: u32 = 8;

    #[allow(clippy::inline_always, reason = "the width is a constant only at the call site")]
    #[inline(always)]
    fn unsigned(&mut self, value: u64, bits: u32) -> Result<()> {
        let length = whole_bytes(bits)?;
        Ok(match self.endian {
            Endian::Little => self.stream.write_all(&value.to_le_bytes()[..length]),
            Endian::Big => self.stream.write_all(&value.to_be_bytes()[8 - length..]),
        }?)
    }

    #[inline]
    fn aligned(&mut self) -> Result<&mut W> {
        Ok(self.stream)
    }

    #[inline]
    fn offset(&mut self) -> Offset {
        Offset::from_bits(position_bits(self.stream))
    }

    #[inline]
    fn packed(
        &mut self,
        order: BitOrder,
        write: impl FnOnce(&mut BitSink<'_, W>) -> Result<()>,
    ) -> Result<()> {
        let mut bits = BitSink::new(self.stream, order);
        write(&mut bits)?;
        bits.aligned().map(drop)
    }
}
