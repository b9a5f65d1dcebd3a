//! Bytes that are written bit by bit.

use std::ops::Range;

use crate::model::{BitOrder, Endian, Packing};

const BYTE: usize = u8::BITS as usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Bytes(Endian),
    Bits(BitOrder),
}

impl Mode {
    /// Whole bytes, in the order that goes with this mode.
    pub fn in_bytes(self) -> Self {
        match self {
            Self::Bytes(_) => self,
            Self::Bits(BitOrder::LsbFirst) => Self::Bytes(Endian::Little),
            Self::Bits(_) => Self::Bytes(Endian::Big),
        }
    }
}

#[derive(Clone)]
pub(super) struct Tape {
    bytes: Vec<u8>,
    /// The number of bits that are written.
    length: usize,
    mode: Mode,
    /// The offset of its first byte in the file.
    start: usize,
}

impl Tape {
    pub fn new(mode: Mode) -> Self {
        Self { bytes: Vec::new(), length: 0, mode, start: 0 }
    }

    /// An empty tape for a value that lies in whole bytes of its own, inside this one.
    pub fn for_frame(&self) -> Self {
        self.starting_at(self.offset())
    }

    /// The same, for a value that lies at this offset of a file.
    pub fn starting_at(&self, start: usize) -> Self {
        Self { start, ..Self::new(self.mode.in_bytes()) }
    }

    /// The offset of the next whole byte in the file.
    pub fn offset(&self) -> usize {
        self.start + self.bytes.len()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn position(&self) -> usize {
        self.length
    }

    /// The bytes between two positions, with zeros for the bits at the positions `blank`.
    pub fn bytes_between(&self, positions: Range<usize>, blank: Range<usize>) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for position in blank {
            bytes[position / BYTE] &= !(1 << self.shift(position % BYTE, 1));
        }
        bytes[positions.start / BYTE..positions.end / BYTE].to_vec()
    }

    /// Runs `write` in an item's packing. Only bits of one order can share a byte.
    pub fn packed<T>(&mut self, packing: Packing, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.mode;
        self.switch(match packing {
            Packing::Inherited => outer.in_bytes(),
            Packing::Bytes(endian) => Mode::Bytes(endian),
            Packing::Bits(order) => Mode::Bits(order),
        });
        let result = write(self);
        self.switch(outer);
        result
    }

    fn switch(&mut self, mode: Mode) {
        if mode != self.mode {
            self.align();
        }
        self.mode = mode;
    }

    pub fn align(&mut self) {
        self.length = self.bytes.len() * BYTE;
    }

    /// Writes bytes as they are, from the next byte boundary.
    pub fn put_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.align();
    }

    pub fn put_flag(&mut self, flag: bool) {
        self.put(flag.into(), if matches!(self.mode, Mode::Bits(_)) { 1 } else { u8::BITS });
    }

    /// Writes the low `bits` of a number, as one piece for each byte that it touches.
    pub fn put(&mut self, number: i128, bits: u32) {
        let is_high_first = self.mode.in_bytes() == Mode::Bytes(Endian::Big);
        let bits = bits as usize;
        let mut done = 0;
        while done < bits {
            let used = self.length % BYTE;
            if used == 0 {
                self.bytes.push(0);
            }
            let size = (BYTE - used).min(bits - done);
            let lower_bits = if is_high_first { bits - done - size } else { done };
            let piece = (number >> lower_bits).rem_euclid(1 << size) << self.shift(used, size);
            self.bytes[self.length / BYTE] |= u8::try_from(piece).expect("a piece fits its byte");
            self.length += size;
            done += size;
        }
    }

    /// How far from the low end of a byte a piece lies, if `used` bits come before it.
    fn shift(&self, used: usize, size: usize) -> usize {
        if self.mode == Mode::Bits(BitOrder::MsbFirst) { BYTE - used - size } else { used }
    }
}
