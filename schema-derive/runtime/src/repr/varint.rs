//! Integers whose size depends on their value.
//!
//! Each cuts a number into *groups* of seven bits and stores one group in each byte, whose high bit
//! says whether another follows. A number could be stored with more groups than it needs, but would
//! then be written back as other bytes. So each form refuses that.

use core::marker::PhantomData;

use super::IntegerForm;
use crate::io::apart;
use crate::model::Width;
use crate::{Error, Result, Sink, Source};

const MORE_FOLLOW: u8 = 0x80;
const GROUP_BITS: u32 = 7;

/// Seven bits to a byte, the lowest first; the high bit says that more follow.
///
/// `Range` is a width such as `u32`. With a signed one, a negative number is stored as the
/// unsigned number that has the same bits.
pub struct Leb128<Range>(PhantomData<Range>);

/// [`Leb128`] of a signed number whose last group is sign-extended, as in DWARF and WebAssembly.
pub struct SignedLeb128<Range>(PhantomData<Range>);

/// [`Leb128`] of a signed number, counted 0, -1, 1, -2 and so on.
pub struct Zigzag<Range>(PhantomData<Range>);

/// Seven bits to a byte, the highest first, as in MIDI.
pub struct Vlq<Range>(PhantomData<Range>);

#[cold]
pub(super) fn overlong() -> Error {
    Error::invalid("the number is stored longer than it needs")
}

#[cold]
fn too_large(bits: u32) -> Error {
    Error::invalid(format!("the number has more than {bits} bits"))
}

/// Reads the groups of a number of up to `bits` bits, of which the caller has read `groups_read`.
/// Returns how many there are in all.
///
/// `take` is given each group, and the number of bits in the groups before it.
fn read_groups(
    source: &mut impl Source,
    groups_read: u32,
    bits: u32,
    mut take: impl FnMut(i128, u32),
) -> Result<u32> {
    for index in groups_read..bits.div_ceil(GROUP_BITS) {
        let byte = source.unsigned(u8::BITS)?;
        take(group_in(byte), index * GROUP_BITS);
        if is_last_byte(byte) {
            return Ok(index + 1);
        }
    }
    Err(too_large(bits))
}

fn group_in(byte: u64) -> i128 {
    (byte & u64::from(!MORE_FOLLOW)).into()
}

fn is_last_byte(byte: u64) -> bool {
    byte < MORE_FOLLOW.into()
}

/// Writes the low seven bits of `number`.
fn write_group(number: i128, is_last: bool, sink: &mut impl Sink) -> Result<()> {
    let low_byte = number.to_le_bytes()[0];
    let byte = if is_last { low_byte & !MORE_FOLLOW } else { low_byte | MORE_FOLLOW };
    sink.unsigned(byte.into(), u8::BITS)
}

/// The groups that an unsigned number needs.
fn groups_of(number: i128) -> u32 {
    (i128::BITS - number.leading_zeros()).div_ceil(GROUP_BITS).max(1)
}

/// The groups that a signed number needs, with one bit for its sign.
fn signed_groups_of(number: i128) -> u32 {
    let without_sign = if number < 0 { !number } else { number };
    groups_of(without_sign << 1)
}

/// Refuses a number that has more than `bits` bits, or that took more `groups` than it needs.
fn checked(number: i128, groups: u32, bits: u32) -> Result<i128> {
    if number >> bits != 0 {
        return Err(too_large(bits));
    }
    if groups != groups_of(number) {
        return Err(overlong());
    }
    Ok(number)
}

/// Reads an unsigned number whose lowest group comes first. Most numbers have only one group, so
/// that case is inlined and the others are a call.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_low_first<S: Source>(source: &mut S, bits: u32) -> Result<i128> {
    let first_byte = source.unsigned(u8::BITS)?;
    if is_last_byte(first_byte) && bits >= GROUP_BITS {
        return Ok(first_byte.into());
    }
    apart!(source: S => read_longer(source, first_byte, bits))
}

#[inline(never)]
fn read_longer(source: &mut impl Source, first_byte: u64, bits: u32) -> Result<i128> {
    let mut number = group_in(first_byte);
    let groups = if is_last_byte(first_byte) {
        1
    } else {
        read_groups(source, 1, bits, |group, shift| number |= group << shift)?
    };
    checked(number, groups, bits)
}

/// The mirror of [`read_low_first`].
#[inline]
fn write_unsigned<S: Sink>(number: i128, sink: &mut S) -> Result<()> {
    if number < MORE_FOLLOW.into() {
        return write_group(number, true, sink);
    }
    apart!(sink: S => write_low_first(number, groups_of(number), sink))
}

#[inline(never)]
fn write_low_first(number: i128, groups: u32, sink: &mut impl Sink) -> Result<()> {
    for index in 0..groups {
        write_group(number >> (index * GROUP_BITS), index + 1 == groups, sink)?;
    }
    Ok(())
}

/// The number in `Range` that has these bits.
fn from_bits<Range: IntegerForm>(stored: i128) -> i128 {
    if Range::WIDTH.signed && stored > Range::MAX {
        stored - (1 << Range::WIDTH.bits)
    } else {
        stored
    }
}

/// The unsigned number that has the same bits in `Range`.
fn to_bits<Range: IntegerForm>(number: i128) -> i128 {
    number & ((1 << Range::WIDTH.bits) - 1)
}

/// The width of a varint over `Range`. A range that does not suit it is a compile error.
const fn width<Range: IntegerForm>(encoding: &'static str, needs_sign: bool) -> Width {
    let width = Range::WIDTH;
    assert!(
        width.offset == 0 && width.encoding.is_none(),
        "a varint's range is a plain width such as `u32`; put `Offset<.., K>` around the varint"
    );
    assert!(width.signed || !needs_sign, "this varint is signed; give it a width such as `i32`");
    width.encoded_as(encoding)
}

impl<Range: IntegerForm> IntegerForm for Leb128<Range> {
    const MIN: i128 = Range::MIN;
    const MAX: i128 = Range::MAX;
    const WIDTH: Width = width::<Range>("leb128", false);

    #[inline]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        read_low_first(source, Self::WIDTH.bits).map(from_bits::<Range>)
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        write_unsigned(to_bits::<Range>(number), sink)
    }
}

impl<Range: IntegerForm> IntegerForm for SignedLeb128<Range> {
    const MIN: i128 = Range::MIN;
    const MAX: i128 = Range::MAX;
    const WIDTH: Width = width::<Range>("sleb128", true);

    fn read_number(source: &mut impl Source) -> Result<i128> {
        let mut stored = 0;
        let groups =
            read_groups(source, 0, Self::WIDTH.bits, |group, shift| stored |= group << shift)?;
        // Shifting up and down again copies the highest stored bit into all those above it.
        let unused_bits = i128::BITS - groups * GROUP_BITS;
        let number = stored << unused_bits >> unused_bits;
        if !(Self::MIN..=Self::MAX).contains(&number) {
            return Err(too_large(Self::WIDTH.bits));
        }
        if groups != signed_groups_of(number) {
            return Err(overlong());
        }
        Ok(number)
    }

    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        write_low_first(number, signed_groups_of(number), sink)
    }
}

impl<Range: IntegerForm> IntegerForm for Zigzag<Range> {
    const MIN: i128 = Range::MIN;
    const MAX: i128 = Range::MAX;
    const WIDTH: Width = width::<Range>("zigzag", true);

    fn read_number(source: &mut impl Source) -> Result<i128> {
        // The lowest bit is the sign, and the other bits of a negative number are flipped.
        let stored = read_low_first(source, Self::WIDTH.bits)?;
        let ones_if_negative = -(stored & 1);
        Ok((stored >> 1) ^ ones_if_negative)
    }

    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        let ones_if_negative = number >> (i128::BITS - 1);
        write_unsigned((number << 1) ^ ones_if_negative, sink)
    }
}

impl<Range: IntegerForm> IntegerForm for Vlq<Range> {
    const MIN: i128 = Range::MIN;
    const MAX: i128 = Range::MAX;
    const WIDTH: Width = width::<Range>("vlq", false);

    fn read_number(source: &mut impl Source) -> Result<i128> {
        let mut stored = 0;
        let groups = read_groups(source, 0, Self::WIDTH.bits, |group, _| {
            stored = stored << GROUP_BITS | group;
        })?;
        checked(stored, groups, Self::WIDTH.bits).map(from_bits::<Range>)
    }

    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        let stored = to_bits::<Range>(number);
        for index in (0..groups_of(stored)).rev() {
            write_group(stored >> (index * GROUP_BITS), index == 0, sink)?;
        }
        Ok(())
    }
}
