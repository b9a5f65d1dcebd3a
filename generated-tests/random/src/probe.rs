//! What the tests of each definition call. It is no part of this crate, and is compiled with each batch.

use std::fmt::Debug;

use actionwire_schema::repr::SelfDescribing;
use actionwire_schema::{ActionId, Layout, Result, Sampler, Source, Unrecognized, versions};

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

#[track_caller]
pub fn assert_refused<T: Layout>(value: &T, version: T::Version, reason: &str) {
    let encoded = value.encode(version);
    assert!(encoded.is_err(), "`encode` gives {encoded:x?}, though {reason}");
}
