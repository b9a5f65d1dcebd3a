//! The bits of a derived field, in bytes that it may share with its neighbours.

use core::ops::Range;

use crate::BitOrder;

const BYTE: u64 = u8::BITS as u64;

/// The part of a byte that holds its `first` bits, in the order in which they are used.
pub(super) fn first_bits(first: u64, order: Option<BitOrder>) -> u8 {
    let count = u32::try_from(first).unwrap_or(u32::MAX);
    match order {
        Some(BitOrder::MsbFirst) => !u8::MAX.unbounded_shr(count),
        _ => !u8::MAX.unbounded_shl(count),
    }
}

/// Sets the `bits` to zero, which count from the start of `bytes`.
pub(super) fn clear(bytes: &mut [u8], bits: Range<u64>, order: Option<BitOrder>) {
    for index in bits.start / BYTE..bits.end.div_ceil(BYTE) {
        let before = first_bits(bits.start.saturating_sub(index * BYTE), order);
        let through = first_bits(bits.end - index * BYTE, order);
        if let Some(byte) = usize::try_from(index).ok().and_then(|index| bytes.get_mut(index)) {
            *byte &= before | !through;
        }
    }
}

/// The `bits` of one byte, as a number that a sink of this order would put there.
pub(super) fn piece(byte: u8, bits: Range<u32>, order: Option<BitOrder>) -> u64 {
    let shift = if order == Some(BitOrder::MsbFirst) { u8::BITS - bits.end } else { bits.start };
    u64::from(byte) >> shift & ((1 << (bits.end - bits.start)) - 1)
}
