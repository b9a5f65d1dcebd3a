//! The macros and their runtime, on toy formats. Every expected byte is worked out by hand.

mod ambiguity;
mod architecture;
mod axes;
mod binrw_types;
mod bits;
mod by_hand;
mod byte_order;
mod codec;
mod combinations;
mod counts;
mod dependent;
mod directives;
mod eras;
mod expansions;
mod explanations;
mod form_names;
mod framed_tables;
mod frames;
mod json;
mod model;
mod numbers;
mod outside;
mod pages;
mod patch_day;
mod reach;
mod recursion;
mod runs;
mod runs_among_bits;
mod rustdoc;
mod saved_text;
mod scopes;
mod shapes;
mod spellings;
mod streams;
mod tags;
mod testkit;
mod text;
mod two_spellings;
mod versions;
mod witnesses;
mod wrapped_tests;
mod wrong_messages;

use actionwire_schema::{Error, ErrorKind, Layout, hex, versions};

/// The axis of the toy formats.
#[versions(eras, serde)]
pub enum Rev {
    /// The first.
    A,
    /// The second.
    B,
    /// The third.
    C,
}

fn bytes(text: &str) -> Vec<u8> {
    hex::parse(text).unwrap()
}

/// Holds a value and its bytes against each other, in both directions.
#[track_caller]
fn assert_wire<T: Layout>(value: &T, version: T::Version, text: &str) {
    assert_eq!(value.encode(version).unwrap(), bytes(text), "encoding");
    assert_eq!(&T::decode(&bytes(text), version).unwrap(), value, "decoding");
}

/// The message with which a generated test fails.
#[track_caller]
fn failure_of(test: impl FnOnce() + std::panic::UnwindSafe) -> String {
    *std::panic::catch_unwind(test).unwrap_err().downcast::<String>().unwrap()
}

/// Asserts that there is an error, of this kind and about this field.
#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, field: &str) {
    let error = result.unwrap_err();
    assert_eq!((error.kind(), error.field().unwrap_or_default()), (kind, field), "{error}");
}
