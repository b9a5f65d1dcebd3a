//! Integers whose size depends on their value. Each refuses a longer form than its number needs.

use std::marker::PhantomData;

use super::IntegerForm;
use crate::io::apart;
use crate::model::Width;
use crate::{Error, Result, Sink, Source};

const MORE: u8 = 0x80;
const GROUP: u32 = 7;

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
fn overlong() -> Error {
    Error::invalid("the number is stored longer than it needs")
}

#[cold]
fn too_large(bits: u32) -> Error {
    Error::invalid(format!("the number has more than {bits} bits"))
}

/// Reads the groups of a number of up to `bits` bits, after the first `skipped`, and shows each with
/// its place.
#[inline]
fn read_groups(
    source: &mut impl Source,
    skipped: u32,
    bits: u32,
    mut see: impl FnMut(i128, u32),
) -> Result<u32> {
    for count in skipped..bits.div_ceil(GROUP) {
        let byte = source.unsigned(8)?;
        see((byte & u64::from(!MORE)).into(), count * GROUP);
        if byte < MORE.into() {
            return Ok(count + 1);
        }
    }
    Err(too_large(bits))
}

#[inline]
fn write_group(group: i128, is_last: bool, sink: &mut impl Sink) -> Result<()> {
    let byte = group.to_le_bytes()[0];
    sink.unsigned(if is_last { byte & !MORE } else { byte | MORE }.into(), 8)
}

/// The groups that an unsigned number needs.
#[inline]
fn groups_of(number: i128) -> u32 {
    (i128::BITS - number.leading_zeros()).div_ceil(GROUP).max(1)
}

/// The same with room for a sign.
#[inline]
fn signed_groups_of(number: i128) -> u32 {
    groups_of((if number < 0 { !number } else { number }) << 1)
}

#[inline]
fn checked(number: i128, groups: u32, bits: u32) -> Result<i128> {
    match number >> bits {
        0 if groups == groups_of(number) => Ok(number),
        0 => Err(overlong()),
        _ => Err(too_large(bits)),
    }
}

/// Most numbers have one group, and only those are read in line.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_low_first<S: Source>(source: &mut S, bits: u32) -> Result<i128> {
    match source.unsigned(8)? {
        only if only < MORE.into() && bits >= GROUP => Ok(only.into()),
        first => apart!(ByteSource, source: S => read_longer(source, first, bits)),
    }
}

#[inline(never)]
fn read_longer(source: &mut impl Source, first: u64, bits: u32) -> Result<i128> {
    let mut number = i128::from(first & u64::from(!MORE));
    let groups = if first < MORE.into() {
        1
    } else {
        read_groups(source, 1, bits, |group, place| number |= group << place)?
    };
    checked(number, groups, bits)
}

#[inline]
fn write_unsigned<S: Sink>(number: i128, sink: &mut S) -> Result<()> {
    if number < MORE.into() {
        return write_group(number, true, sink);
    }
    apart!(ByteSink, sink: S => write_low_first(number, groups_of(number), sink))
}

#[inline(never)]
fn write_low_first(number: i128, groups: u32, sink: &mut impl Sink) -> Result<()> {
    (0..groups)
        .try_for_each(|count| write_group(number >> (count * GROUP), count + 1 == groups, sink))
}

/// The number in `Range` that has these bits.
#[inline]
fn from_bits<Range: IntegerForm>(stored: i128) -> i128 {
    if stored > Range::MAX { stored - (1 << Range::WIDTH.bits) } else { stored }
}

#[inline]
fn to_bits<Range: IntegerForm>(number: i128) -> i128 {
    number & ((1 << Range::WIDTH.bits) - 1)
}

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

    #[inline]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        let mut stored = 0;
        let groups =
            read_groups(source, 0, Self::WIDTH.bits, |group, place| stored |= group << place)?;
        let unused = i128::BITS - groups * GROUP;
        match stored << unused >> unused {
            number if !(Self::MIN..=Self::MAX).contains(&number) => {
                Err(too_large(Self::WIDTH.bits))
            }
            number if signed_groups_of(number) == groups => Ok(number),
            _ => Err(overlong()),
        }
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        write_low_first(number, signed_groups_of(number), sink)
    }
}

impl<Range: IntegerForm> IntegerForm for Zigzag<Range> {
    const MIN: i128 = Range::MIN;
    const MAX: i128 = Range::MAX;
    const WIDTH: Width = width::<Range>("zigzag", true);

    #[inline]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        read_low_first(source, Self::WIDTH.bits).map(|stored| stored >> 1 ^ -(stored & 1))
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        write_unsigned(number << 1 ^ number >> (i128::BITS - 1), sink)
    }
}

impl<Range: IntegerForm> IntegerForm for Vlq<Range> {
    const MIN: i128 = Range::MIN;
    const MAX: i128 = Range::MAX;
    const WIDTH: Width = width::<Range>("vlq", false);

    #[inline]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        let mut stored = 0;
        let groups =
            read_groups(source, 0, Self::WIDTH.bits, |group, _| stored = stored << GROUP | group)?;
        checked(stored, groups, Self::WIDTH.bits).map(from_bits::<Range>)
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        let stored = to_bits::<Range>(number);
        let mut groups = (0..groups_of(stored)).rev();
        groups.try_for_each(|count| write_group(stored >> (count * GROUP), count == 0, sink))
    }
}

/// An `Index` that picks one of the `Forms`, and then the number in that form. The first form that
/// holds a number is its only one.
///
/// Among bits, QUIC's integers are `Shortest<u2, (u6, u14, u30, u62)>`.
pub struct Shortest<Index, Forms>(PhantomData<(Index, Forms)>);

/// The forms of a [`Shortest`]: a tuple of two to four, each of which holds all that the one before
/// does.
pub trait Tiers {
    #[doc(hidden)]
    type Widest: IntegerForm;

    #[doc(hidden)]
    fn index_of(number: i128) -> i128;

    #[doc(hidden)]
    fn read_tier(index: i128, source: &mut impl Source) -> Result<i128>;

    #[doc(hidden)]
    fn write_tier(index: i128, number: i128, sink: &mut impl Sink) -> Result<()>;

    #[doc(hidden)]
    const WIDTHS: &'static [Width];
}

macro_rules! tiers {
    ($($index:literal: $form:ident),+; $last:literal: $widest:ident) => {
        impl<$($form: IntegerForm,)+ $widest: IntegerForm> Tiers for ($($form,)+ $widest) {
            type Widest = $widest;

            const WIDTHS: &'static [Width] = &[$($form::WIDTH,)+ $widest::WIDTH];

            #[inline]
            fn index_of(number: i128) -> i128 {
                $(if ($form::MIN..=$form::MAX).contains(&number) { $index } else)+ { $last }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read_tier(index: i128, source: &mut impl Source) -> Result<i128> {
                match index {
                    $($index => $form::read_number(source),)+
                    $last => $widest::read_number(source),
                    _ => Err(Error::invalid(format!("the number has no form {index}"))),
                }
            }

            #[inline]
            fn write_tier(index: i128, number: i128, sink: &mut impl Sink) -> Result<()> {
                match index {
                    $($index => $form::write_number(number, sink),)+
                    _ => $widest::write_number(number, sink),
                }
            }
        }
    };
}

tiers!(0: A; 1: B);
tiers!(0: A, 1: B; 2: C);
tiers!(0: A, 1: B, 2: C; 3: D);

impl<Index: IntegerForm, Forms: Tiers> IntegerForm for Shortest<Index, Forms> {
    const MIN: i128 = Forms::Widest::MIN;
    const MAX: i128 = Forms::Widest::MAX;
    const WIDTH: Width = {
        assert!(
            Index::MAX + 1 >= Forms::WIDTHS.len() as i128,
            "the index is too narrow for so many forms"
        );
        let tiers = Some((&Index::WIDTH, Forms::WIDTHS));
        Width { tiers, offset: 0, ..Forms::Widest::WIDTH.encoded_as("shortest") }
    };

    #[inline]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        let index = Index::read_number(source)?;
        let number = Forms::read_tier(index, source)?;
        if Forms::index_of(number) == index { Ok(number) } else { Err(overlong()) }
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        let index = Forms::index_of(number);
        Index::write_number(index, sink)?;
        Forms::write_tier(index, number, sink)
    }
}
