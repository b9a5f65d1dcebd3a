//! What the tests of each definition call. It is no part of this crate, and is compiled with each batch.

use std::fmt::Debug;
use std::io::{self, Write};

use actionwire_schema::repr::SelfDescribing;
use actionwire_schema::{ActionId, Layout, Plain, Result, Sampler, Source, Unrecognized, versions};

#[versions(1..=3)]
pub enum Rev {}

/// Values that end with their first zero.
pub enum Words {}

impl SelfDescribing for Words {
    fn read_any(source: &mut impl Source) -> Result<Vec<u8>> {
        let mut word = Vec::new();
        while !word.ends_with(&[0]) {
            word.extend(source.bytes(1)?);
        }
        Ok(word)
    }

    fn sample_any(_: &mut Sampler) -> Vec<u8> {
        vec![b'w', 0]
    }
}

pub fn checksum(bytes: &[u8]) -> i64 {
    bytes.iter().fold(7_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add((*byte).into())).into()
}

/// Stores a mark, and then each run of zeros as a zero and its length.
pub fn shrink(plain: &[u8], stored: &mut Vec<u8>) -> io::Result<()> {
    stored.push(b'Z');
    let mut rest = plain;
    while let [first, others @ ..] = rest {
        let zeros = rest.iter().take(u8::MAX.into()).take_while(|byte| **byte == 0).count();
        stored.push(*first);
        stored.extend((zeros > 0).then_some(zeros as u8));
        rest = &others[zeros.saturating_sub(1)..];
    }
    Ok(())
}

pub fn expand(stored: &[u8], plain: &mut Plain) -> io::Result<()> {
    let mut bytes = stored.strip_prefix(b"Z").ok_or(io::ErrorKind::InvalidData)?.iter();
    while let Some(byte) = bytes.next() {
        let count = if *byte == 0 { *bytes.next().ok_or(io::ErrorKind::InvalidData)? } else { 1 };
        plain.write_all(&vec![*byte; count.into()])?;
    }
    Ok(())
}

pub fn unrecognized(id: u32, bytes: &[u8]) -> Unrecognized {
    Unrecognized { id: ActionId(id), bytes: bytes.into() }
}

#[track_caller]
pub fn assert_bytes<T: Layout + Debug>(value: &T, version: T::Version, bytes: &[u8]) {
    let encoded = value.encode(version);
    assert!(encoded.as_deref() == Ok(bytes), "`encode` gives {encoded:x?}, not {bytes:x?}");
    let decoded = T::decode(bytes, version);
    assert!(decoded.as_ref() == Ok(value), "`decode` gives {decoded:?}, not {value:?}");
}

#[track_caller]
pub fn assert_explained<T: Layout + Debug>(value: &T, version: T::Version, bytes: &[u8]) {
    assert_bytes(value, version, bytes);
    let explained = T::explain(bytes, version).outcome;
    assert!(explained.as_ref() == Ok(value), "`explain` gives {explained:?}, not {value:?}");
}

/// `bytes` are not what `encode` gives for a new value, so only what a reader keeps can give them again.
#[track_caller]
pub fn assert_kept<T: Layout + Debug>(value: &T, version: T::Version, bytes: &[u8]) {
    let decoded = T::decode(bytes, version);
    assert!(decoded.as_ref() == Ok(value), "`decode` gives {decoded:?}, not {value:?}");
    let encoded = decoded.and_then(|decoded| decoded.encode(version));
    assert!(encoded.as_deref() == Ok(bytes), "`encode` gives {encoded:x?}, not {bytes:x?} again");
}

#[track_caller]
pub fn assert_refused<T: Layout>(value: &T, version: T::Version, reason: &str) {
    let encoded = value.encode(version);
    assert!(encoded.is_err(), "`encode` gives {encoded:x?}, though {reason}");
}
