//! Looks up values in the header, which is self-describing and tells the version of all layouts.
//! They are found in place, so that a new length changes no other byte.

use crate::{Error, Limits, Result};

const ARRAY: u8 = 0;
const BIT_ARRAY: u8 = 1;
const BLOB: u8 = 2;
const CHOICE: u8 = 3;
const OPTIONAL: u8 = 4;
const STRUCT: u8 = 5;
const INTEGER: u8 = 9;

/// The bytes of one well-formed value, and whatever follows it.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a>(&'a [u8]);

impl<'a> Value<'a> {
    pub(crate) fn new(bytes: &'a [u8], limits: &Limits) -> Result<Self> {
        skip(&mut { bytes }, 1, &|depth| limits.check_nesting(depth)).map(|()| Self(bytes))
    }

    /// The number of bytes from its start to the end of the input.
    pub(crate) fn distance_to_end(self) -> usize {
        self.0.len()
    }

    /// The number of bytes that it takes.
    pub(crate) fn size(self) -> usize {
        self.0.len() - self.next().0.len()
    }

    fn next(mut self) -> Self {
        skip(&mut self.0, 1, &|_| Ok(())).map_or(Self(&[]), |()| self)
    }

    /// The varint after the type byte and what follows it.
    fn open(self, kind: u8) -> Option<(i64, &'a [u8])> {
        let mut rest = self.0.strip_prefix(&[kind])?;
        Some((varint(&mut rest).ok()?, rest))
    }

    pub(crate) fn field(self, tag: i64) -> Option<Self> {
        let (count, mut rest) = self.open(STRUCT)?;
        for _ in 0..count {
            if varint(&mut rest).ok()? == tag {
                return Some(Self(rest));
            }
            rest = Self(rest).next().0;
        }
        None
    }

    /// The tags of a struct's fields.
    pub(crate) fn tags(self) -> impl Iterator<Item = i64> {
        let (count, mut rest) = self.open(STRUCT).unwrap_or_default();
        (0..count).map_while(move |_| {
            let tag = varint(&mut rest).ok()?;
            rest = Self(rest).next().0;
            Some(tag)
        })
    }

    pub(crate) fn number(self) -> Option<u32> {
        self.open(INTEGER)?.0.try_into().ok()
    }
}

pub(crate) fn encode_number(number: u32) -> Vec<u8> {
    let (mut bytes, mut rest) = (vec![INTEGER], u64::from(number) << 1);
    while rest >= 0x80 {
        bytes.push(rest.to_le_bytes()[0] | 0x80);
        rest >>= 7;
    }
    bytes.push(rest.to_le_bytes()[0]);
    bytes
}

fn take<'a>(bytes: &mut &'a [u8], length: i64) -> Result<&'a [u8]> {
    usize::try_from(length)
        .ok()
        .and_then(|length| bytes.split_off(..length))
        .ok_or_else(Error::truncated)
}

/// Seven bits to a byte, low ones first; the lowest bit of all is the sign.
fn varint(bytes: &mut &[u8]) -> Result<i64> {
    let mut number = 0_u64;
    for shift in (0..64).step_by(7) {
        let byte = take(bytes, 1)?[0];
        number |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            let magnitude = (number >> 1).cast_signed();
            return Ok(if number & 1 == 1 { -magnitude } else { magnitude });
        }
    }
    Err(Error::invalid("a number is longer than 64 bits"))
}

fn skip(bytes: &mut &[u8], depth: usize, check_depth: &impl Fn(usize) -> Result<()>) -> Result<()> {
    check_depth(depth)?;
    let inner = |bytes: &mut &[u8]| skip(bytes, depth + 1, check_depth);
    let tagged = |bytes: &mut &[u8]| varint(bytes).and_then(|_| inner(bytes));
    let length = match take(bytes, 1)?[0] {
        ARRAY => return (0..varint(bytes)?).try_for_each(|_| inner(bytes)),
        STRUCT => return (0..varint(bytes)?).try_for_each(|_| tagged(bytes)),
        CHOICE => return tagged(bytes),
        OPTIONAL => return if take(bytes, 1)? == [0] { Ok(()) } else { inner(bytes) },
        INTEGER => return varint(bytes).map(drop),
        BIT_ARRAY => varint(bytes)?.saturating_add(7) / 8,
        BLOB => varint(bytes)?,
        6 => 1,
        7 => 4,
        8 => 8,
        other => return Err(Error::invalid(format!("there is no type {other}"))),
    };
    take(bytes, length).map(drop)
}
