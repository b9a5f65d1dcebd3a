//! Where fields come from and go to: whole bytes, or bits in some order.

mod bits;
mod bytes;
mod memory;

use std::fmt::Debug;
use std::io::{Read, Seek, SeekFrom, Write};

pub use bits::{BitOrder, BitSink, BitSource};
pub use bytes::{ByteSink, ByteSource};
pub(crate) use memory::{Input, Output};

use crate::error::Step;
use crate::{Error, Offset, Result, explain};

mod sealed {
    pub trait Sealed {}
}

/// What a [`Wire`](crate::Wire) type reads from. The enclosing layout sets the byte or bit order.
pub trait Source: sealed::Sealed + Sized {
    /// The bytes underneath.
    type Stream: Read + Seek;

    /// The width of a `bool` or a presence flag: 8 among bytes, 1 among bits.
    const FLAG_BITS: u32;

    /// Reads a number of up to 64 bits. Among bytes, `bits` must be a multiple of 8.
    fn unsigned(&mut self, bits: u32) -> Result<u64>;

    /// Skips to the next byte boundary, refusing padding that is not zero.
    fn aligned(&mut self) -> Result<&mut Self::Stream>;

    /// The place of the next bit.
    fn offset(&mut self) -> Offset;

    /// The number of bits left.
    fn remaining_bits(&mut self) -> Result<u64>;

    #[doc(hidden)]
    fn packed<T>(
        &mut self,
        order: BitOrder,
        read: impl FnOnce(&mut BitSource<'_, Self::Stream>) -> Result<T>,
    ) -> Result<T>;

    /// The stream and its byte order, unless it is read in bits or for an explanation.
    #[doc(hidden)]
    #[inline]
    fn unwatched_bytes(&mut self) -> Option<(&mut Self::Stream, binrw::Endian)> {
        None
    }

    /// Reads a `bool`, refusing any byte but 0 and 1.
    #[inline]
    fn flag(&mut self) -> Result<bool> {
        match self.unsigned(Self::FLAG_BITS)? {
            0 => Ok(false),
            1 => Ok(true),
            other => Err(Error::invalid(format!("{other} is neither 0 nor 1"))),
        }
    }

    /// Aligns and reads `length` bytes. Nothing is allocated unless they are there.
    #[inline]
    fn bytes(&mut self, length: usize) -> Result<Vec<u8>> {
        if length as u64 > self.remaining_bits()? / 8 {
            return Err(Error::truncated());
        }
        let mut bytes = vec![0; length];
        self.aligned()?.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Reads a part under a name, which errors and explanations then carry.
    #[inline]
    fn field<T: Debug>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        read_step(self, name, read)
    }
}

/// What a [`Wire`](crate::Wire) type writes to: the mirror of [`Source`].
pub trait Sink: sealed::Sealed + Sized {
    /// The bytes underneath.
    type Stream: Write + Seek;

    /// The width of a `bool` or a presence flag.
    const FLAG_BITS: u32;

    /// Writes the low `bits` bits of `value`; the caller has checked that it fits.
    fn unsigned(&mut self, value: u64, bits: u32) -> Result<()>;

    /// Pads with zeros to the next byte boundary.
    fn aligned(&mut self) -> Result<&mut Self::Stream>;

    /// The place of the next bit.
    fn offset(&mut self) -> Offset;

    #[doc(hidden)]
    fn packed(
        &mut self,
        order: BitOrder,
        write: impl FnOnce(&mut BitSink<'_, Self::Stream>) -> Result<()>,
    ) -> Result<()>;

    /// Writes a `bool`.
    #[inline]
    fn flag(&mut self, value: bool) -> Result<()> {
        self.unsigned(value.into(), Self::FLAG_BITS)
    }

    /// Aligns and writes `bytes`.
    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.aligned()?.write_all(bytes)?)
    }

    /// Writes a part under a name, which errors then carry.
    #[inline]
    fn field(
        &mut self,
        name: &'static str,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let start = self.offset();
        write(self).map_err(|error| error.within(name, start))
    }
}

#[inline]
pub(crate) fn read_step<S: Source, T: Debug>(
    source: &mut S,
    step: impl Into<Step> + Copy,
    read: impl FnOnce(&mut S) -> Result<T>,
) -> Result<T> {
    let start = source.offset();
    let outcome = if explain::is_watched::<S::Stream>() {
        explain::watch(source, step.into(), read)
    } else {
        read(source)
    };
    outcome.map_err(|error| error.within(step, start))
}

/// The position in bits. Offsets only decorate errors, so a stream that cannot tell gives 0.
#[inline]
fn position_bits(stream: &mut impl Seek) -> u64 {
    stream.stream_position().unwrap_or(0).wrapping_mul(8)
}

#[inline]
fn remaining_bits(stream: &mut impl Seek) -> Result<u64> {
    let position = stream.stream_position()?;
    let end = stream.seek(SeekFrom::End(0))?;
    stream.seek(SeekFrom::Start(position))?;
    Ok(end.saturating_sub(position).saturating_mul(8))
}
