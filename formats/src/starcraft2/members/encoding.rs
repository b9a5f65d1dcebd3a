//! The numbers of the self-describing encoding, and how to find the end of any of its values.

use std::marker::PhantomData;

use actionwire_schema::model::Width;
use actionwire_schema::repr::{Delimited, IntegerForm, SelfDescribing};
use actionwire_schema::{Error, Result, Sampler, Sink, Source};

// The byte with which each kind of value starts.
pub(super) const ARRAY: u8 = 0;
const BIT_ARRAY: u8 = 1;
pub(super) const BLOB: u8 = 2;
pub(super) const CHOICE: u8 = 3;
pub(super) const OPTIONAL: u8 = 4;
const STRUCT: u8 = 5;
pub(super) const ONE_BYTE: u8 = 6;
pub(super) const FOUR_BYTES: u8 = 7;
const EIGHT_BYTES: u8 = 8;
pub(super) const INTEGER: u8 = 9;

const DEEPEST: usize = 64;

/// Seven bits to a byte, low ones first; the lowest bit of all is the sign.
pub(super) enum Varint<const SIGNED: bool> {}

/// A count, a tag or an id.
pub(super) type Natural = Varint<false>;
/// The start of a struct, with its number of fields.
pub(super) type Fields = Marked<STRUCT, Natural>;
pub(super) type Values = Delimited<AnyValue>;

impl<const SIGNED: bool> IntegerForm for Varint<SIGNED> {
    const MIN: i128 = if SIGNED { -Self::MAX } else { 0 };
    const MAX: i128 = if SIGNED { i64::MAX as i128 } else { u32::MAX as i128 };
    const WIDTH: Width =
        if SIGNED { Width::signed(64) } else { Width::unsigned(32) }.encoded_as("varint");

    #[inline(never)]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        let mut stored = 0;
        for shift in (0..70).step_by(7) {
            let byte = source.unsigned(8)?;
            stored |= i128::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                let number = if stored & 1 == 1 { -(stored >> 1) } else { stored >> 1 };
                let is_shortest = stored != 1 && (byte != 0 || shift == 0);
                if is_shortest && (Self::MIN..=Self::MAX).contains(&number) {
                    return Ok(number);
                }
                break;
            }
        }
        Err(Error::invalid("a number is out of range, or stored longer than it needs"))
    }

    #[inline(never)]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        let mut rest = number.abs() << 1 | i128::from(number < 0);
        while rest >= 0x80 {
            sink.unsigned((rest.to_le_bytes()[0] | 0x80).into(), 8)?;
            rest >>= 7;
        }
        sink.unsigned(rest.to_le_bytes()[0].into(), 8)
    }
}

/// A number after the byte that names the kind of its value.
pub(super) struct Marked<const KIND: u8, Form>(PhantomData<Form>);

impl<const KIND: u8, Form: IntegerForm> IntegerForm for Marked<KIND, Form> {
    const MIN: i128 = Form::MIN;
    const MAX: i128 = Form::MAX;
    const WIDTH: Width = Form::WIDTH.encoded_as(match KIND {
        ARRAY => "00, varint",
        BLOB => "02, varint",
        CHOICE => "03, varint",
        STRUCT => "05, varint",
        _ => "09, varint",
    });

    #[inline(never)]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        match source.unsigned(8)? {
            kind if kind == u64::from(KIND) => Form::read_number(source),
            kind => Err(Error::invalid(format!("the value has type {kind}, not {KIND}"))),
        }
    }

    #[inline(never)]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        sink.unsigned(KIND.into(), 8).and_then(|()| Form::write_number(number, sink))
    }
}

pub(super) enum AnyValue {}

impl SelfDescribing for AnyValue {
    fn read_any(source: &mut impl Source) -> Result<Vec<u8>> {
        let mut copier = Copier { source, bytes: Vec::new() };
        copier.value(0).map(|()| copier.bytes)
    }

    fn sample_any(sampler: &mut Sampler) -> Vec<u8> {
        let values: [&[u8]; 3] =
            [&[INTEGER, 0x80, 1], &[BLOB, 2, b'x'], &[STRUCT, 2, 0, OPTIONAL, 0]];
        values[sampler.below(values.len())].to_vec()
    }
}

struct Copier<'a, S> {
    source: &'a mut S,
    bytes: Vec<u8>,
}

impl<S: Source> Copier<'_, S> {
    fn byte(&mut self) -> Result<u8> {
        let byte = self.source.unsigned(8)?.to_le_bytes()[0];
        self.bytes.push(byte);
        Ok(byte)
    }

    /// A varint, without its sign.
    fn magnitude(&mut self) -> Result<u64> {
        let mut stored = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            stored |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(stored >> 1);
            }
        }
        Err(Error::invalid("a number is longer than 64 bits"))
    }

    fn value(&mut self, depth: usize) -> Result<()> {
        if depth > DEEPEST {
            return Err(Error::invalid(format!("a value has more than {DEEPEST} levels")));
        }
        let tagged = |this: &mut Self| this.magnitude().and_then(|_| this.value(depth + 1));
        let length = match self.byte()? {
            ARRAY => return (0..self.magnitude()?).try_for_each(|_| self.value(depth + 1)),
            STRUCT => return (0..self.magnitude()?).try_for_each(|_| tagged(self)),
            CHOICE => return tagged(self),
            OPTIONAL => return if self.byte()? == 0 { Ok(()) } else { self.value(depth + 1) },
            INTEGER => return self.magnitude().map(drop),
            BIT_ARRAY => self.magnitude()?.div_ceil(8),
            BLOB => self.magnitude()?,
            ONE_BYTE => 1,
            FOUR_BYTES => 4,
            EIGHT_BYTES => 8,
            other => return Err(Error::invalid(format!("there is no type {other}"))),
        };
        (0..length).try_for_each(|_| self.byte().map(drop))
    }
}
