//! The self-describing encoding of the file's header, the details and the tracker.
//!
//! Each value starts with a byte that names its kind. Numbers, counts and tags are varints. A struct
//! is a count of fields, and then each field as a tag and a value, so a reader can pass over the
//! fields that it does not know, and any field may be missing.
//!
//! This file has the wire forms with which a layout says that. A field of a struct is an `Option`,
//! which is `None` where its tag is missing.

use std::fmt::Debug;
use std::marker::PhantomData;

use actionwire_schema::model::{Shape, Width};
use actionwire_schema::repr::{Blob, Delimited, IntegerForm, List, Maybe, Number, Repr};
use actionwire_schema::{Error, Result, Sampler, Sink, Source, Version};
use serde::{Deserialize, Deserializer};

use super::any_value::AnyValue;

// The byte with which each kind of value starts.
pub(super) const ARRAY: u8 = 0;
pub(super) const BIT_ARRAY: u8 = 1;
pub(super) const BLOB: u8 = 2;
pub(super) const CHOICE: u8 = 3;
pub(super) const OPTIONAL: u8 = 4;
pub(super) const STRUCT: u8 = 5;
pub(super) const ONE_BYTE: u8 = 6;
pub(super) const FOUR_BYTES: u8 = 7;
pub(super) const EIGHT_BYTES: u8 = 8;
pub(super) const INTEGER: u8 = 9;

/// The form of an `i64`.
pub(super) type Integer = Number<Marked<INTEGER, Varint<true>>>;
/// The form of a `u32`.
pub(crate) type Unsigned = Number<Marked<INTEGER, Natural>>;
/// The form of a `u8` that the game uses as a truth value.
pub(super) type Flag = Number<Marked<ONE_BYTE, u8>>;
/// The form of a `Text`.
pub(super) type Str = Blob<Marked<BLOB, Natural>>;
/// The form of a `Vec` whose items have the form `Item`.
pub(super) type Array<Item> = List<Marked<ARRAY, Natural>, Item>;

/// The start of a struct, with its number of fields.
pub(crate) type Fields = Marked<STRUCT, Natural>;
/// A count, a tag or an id.
pub(crate) type Natural = Varint<false>;
/// The values of a struct's unknown fields.
pub(crate) type Values = Delimited<AnyValue>;

/// The bits of a varint that each of its bytes holds. The lowest come first.
pub(super) const GROUP_BITS: usize = 7;
/// The bit that is set in each byte of a varint but the last.
pub(super) const GOES_ON: u8 = 0x80;

/// A number of any length. Its lowest bit is the sign, and the others are the magnitude.
pub(crate) enum Varint<const SIGNED: bool> {}

impl<const SIGNED: bool> IntegerForm for Varint<SIGNED> {
    const MIN: i128 = if SIGNED { -Self::MAX } else { 0 };
    const MAX: i128 = if SIGNED { i64::MAX as i128 } else { u32::MAX as i128 };
    const WIDTH: Width =
        if SIGNED { Width::signed(64) } else { Width::unsigned(32) }.encoded_as("varint");

    // About a hundred fields have these forms, and a copy in each would slow the build.
    #[inline(never)]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        // Every tag and most values are one byte without a sign, and need none of the checks below.
        let first = read_byte(source)?;
        if first & (GOES_ON | 1) == 0 {
            return Ok((first >> 1).into());
        }
        let mut stored = 0;
        for shift in (0..u64::BITS).step_by(GROUP_BITS) {
            let byte = if shift == 0 { first } else { read_byte(source)? };
            stored |= i128::from(byte & !GOES_ON) << shift;
            if byte & GOES_ON != 0 {
                continue;
            }
            let is_negative = stored & 1 == 1;
            let magnitude = stored >> 1;
            let number = if is_negative { -magnitude } else { magnitude };
            // Neither of these would be written back as the same bytes.
            let is_minus_zero = is_negative && magnitude == 0;
            let ends_in_needless_byte = byte == 0 && shift > 0;
            if is_minus_zero || ends_in_needless_byte || !(Self::MIN..=Self::MAX).contains(&number)
            {
                break;
            }
            return Ok(number);
        }
        Err(Error::invalid("a number is out of range, or stored longer than it needs"))
    }

    #[inline(never)]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        let mut unwritten = (number.abs() << 1) | i128::from(number < 0);
        loop {
            let group = unwritten.to_le_bytes()[0] & !GOES_ON;
            unwritten >>= GROUP_BITS;
            if unwritten == 0 {
                return write_byte(group, sink);
            }
            write_byte(group | GOES_ON, sink)?;
        }
    }
}

/// A number after the byte that names the kind of its value.
pub(crate) struct Marked<const KIND: u8, Form>(PhantomData<Form>);

impl<const KIND: u8, Form: IntegerForm> IntegerForm for Marked<KIND, Form> {
    const MIN: i128 = Form::MIN;
    const MAX: i128 = Form::MAX;
    const WIDTH: Width = Form::WIDTH.encoded_as(match KIND {
        ARRAY => "00, varint",
        BLOB => "02, varint",
        CHOICE => "03, varint",
        OPTIONAL => "04, 0 or 1 as",
        STRUCT => "05, varint",
        ONE_BYTE => "06,",
        _ => "09, varint",
    });

    #[inline(never)]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        expect_kind(source, KIND)?;
        Form::read_number(source)
    }

    #[inline(never)]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        write_byte(KIND, sink)?;
        Form::write_number(number, sink)
    }
}

/// The form of an `Option` that the game may leave empty. A value in it has the form `Inner`.
///
/// As a field of a struct it makes an `Option<Option<T>>`: a missing tag and an empty value are
/// different bytes, and both have to be written back.
pub(super) struct Optional<Inner>(PhantomData<Inner>);

impl<T: Debug, V: Version, Inner: Repr<T, V>> Repr<Option<T>, V> for Optional<Inner> {
    const FITS: bool = Inner::FITS;

    fn read(source: &mut impl Source, version: V) -> Result<Option<T>> {
        expect_kind(source, OPTIONAL)?;
        Maybe::<Inner>::read(source, version)
    }

    fn write(value: &Option<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        write_byte(OPTIONAL, sink)?;
        Maybe::<Inner>::write(value, sink, version)
    }

    /// The model's optional has no place for the byte of the kind. Its list has, and a list of no
    /// item or one is the same bytes.
    fn shape(version: V) -> Shape {
        <List<Marked<OPTIONAL, u8>, Inner> as Repr<Vec<T>, V>>::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Option<T>> {
        Maybe::<Inner>::sample(sampler, version)
    }

    fn drop_kept(value: &mut Option<T>) {
        Maybe::<Inner>::drop_kept(value);
    }
}

/// Reads an [`Optional`] field from JSON, where an empty value is `null` and a missing tag has no
/// key. Serde by itself would take both for a missing tag.
pub(super) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

fn expect_kind(source: &mut impl Source, expected: u8) -> Result<()> {
    let kind = read_byte(source)?;
    if kind != expected {
        return Err(Error::invalid(format!("the value has type {kind}, not {expected}")));
    }
    Ok(())
}

pub(super) fn read_byte(source: &mut impl Source) -> Result<u8> {
    Ok(source.unsigned(u8::BITS)?.to_le_bytes()[0])
}

fn write_byte(byte: u8, sink: &mut impl Sink) -> Result<()> {
    sink.unsigned(byte.into(), u8::BITS)
}
