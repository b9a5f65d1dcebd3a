//! A position among the bits of a stream.

use actionwire_schema::BitOrder;
use actionwire_schema::model::Packing;

use super::table::{LEB128_BITS, LEB128_MORE};

/// The stream cannot be read any further. The search makes thousands of wrong guesses and never asks
/// why one fails, so this holds no reason.
pub(super) struct Stuck;

pub(super) struct BitCursor<'a> {
    bytes: &'a [u8],
    /// The number of bits that have been passed.
    position: usize,
}

impl<'a> BitCursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// The number of whole bytes that have been passed.
    pub(super) fn bytes_passed(&self) -> usize {
        self.position / 8
    }

    pub(super) fn total_bits(&self) -> usize {
        self.bytes.len() * 8
    }

    fn current_byte(&self) -> Result<u8, Stuck> {
        self.bytes.get(self.bytes_passed()).copied().ok_or(Stuck)
    }

    /// The length of the text that starts here, with the zero byte that ends it.
    pub(super) fn terminated_length(&self) -> Result<usize, Stuck> {
        let rest = self.bytes.get(self.bytes_passed()..).ok_or(Stuck)?;
        Ok(rest.iter().position(|byte| *byte == 0).ok_or(Stuck)? + 1)
    }

    /// Skips the padding up to the next byte. It must be zeros, at either end of the current byte.
    pub(super) fn align(&mut self) -> Result<(), Stuck> {
        let padding = self.position.next_multiple_of(8) - self.position;
        if padding > 0 {
            let byte = self.current_byte()?;
            if (byte.leading_zeros().max(byte.trailing_zeros()) as usize) < padding {
                return Err(Stuck);
            }
            self.position += padding;
        }
        Ok(())
    }

    /// Skips `count` items of `bits_each` bits.
    pub(super) fn skip(&mut self, count: usize, bits_each: usize) -> Result<(), Stuck> {
        let bits = count.saturating_mul(bits_each);
        if bits > self.total_bits() - self.position {
            return Err(Stuck);
        }
        self.position += bits;
        Ok(())
    }

    pub(super) fn unsigned(&mut self, bits: u32, packing: Packing) -> Result<i128, Stuck> {
        /// One more byte after so many bits still fits the result. Any further bits are skipped.
        const MOST_BITS_READ: u32 = 120;

        let mut number = 0;
        let mut bits_read = 0;
        while bits_read < bits.min(MOST_BITS_READ) {
            let used = u32::try_from(self.position % 8).map_err(|_| Stuck)?;
            let taken = (u8::BITS - used).min(bits - bits_read);
            let shift = if packing == Packing::Bits(BitOrder::MsbFirst) {
                u8::BITS - used - taken
            } else {
                used
            };
            let piece = i128::from(self.current_byte()? >> shift) & ((1 << taken) - 1);
            number = match packing {
                Packing::Little | Packing::Bits(BitOrder::LsbFirst) => number | piece << bits_read,
                _ => number << taken | piece,
            };
            bits_read += taken;
            self.position += taken as usize;
        }
        self.skip((bits - bits_read) as usize, 1)?;
        Ok(number)
    }

    pub(super) fn leb128(&mut self, packing: Packing) -> Result<i128, Stuck> {
        const MOST_BYTES: u32 = u64::BITS.div_ceil(LEB128_BITS);
        let mut number = 0;
        for index in 0..MOST_BYTES {
            let byte = self.unsigned(u8::BITS, packing)?;
            number |= (byte & i128::from(!LEB128_MORE)) << (LEB128_BITS * index);
            if byte < i128::from(LEB128_MORE) {
                return Ok(number);
            }
        }
        Err(Stuck)
    }
}
