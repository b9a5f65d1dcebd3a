//! What it takes to describe a whole file: offsets, transforms, context and conditions.

mod conditions;
mod context;
mod locks;
mod offsets;
mod pages;
mod shared;
mod streams;
mod transforms;

use std::fmt::Debug;

use actionwire_schema::{ErrorKind, Layout, Result, Unversioned};

/// The bytes that some hex spells.
fn bytes(hex: &str) -> Vec<u8> {
    let digits: String = hex.split_whitespace().collect();
    let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap();
    digits.as_bytes().chunks(2).map(byte).collect()
}

/// The value of these bytes, which has to give them back, also by way of JSON.
#[track_caller]
fn read<T>(bytes: &[u8]) -> T
where
    T: Layout<Version = Unversioned> + serde::Serialize + serde::de::DeserializeOwned,
{
    let value = T::decode(bytes, Unversioned).unwrap();
    assert_eq!(value.encode(Unversioned).unwrap(), bytes);
    let json = serde_json::to_string(&value).unwrap();
    let back: T = serde_json::from_str(&json).unwrap();
    assert_eq!(back.encode(Unversioned).unwrap(), bytes, "{json}");
    value
}

#[track_caller]
fn assert_fails(result: Result<impl Debug>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(
        error.kind() == kind && error.to_string().contains(words),
        "{:?}: {error}",
        error.kind()
    );
}
