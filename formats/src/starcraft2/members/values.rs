//! The values of the self-describing encoding. Each starts with a byte that names its kind.

use actionwire_schema::repr::Number;
use actionwire_schema::{ByteArray, Text, layout};

use super::MemberBuild;
use super::encoding::{
    ARRAY, BLOB, FOUR_BYTES, INTEGER, Marked, Natural, ONE_BYTE, OPTIONAL, Varint,
};

type Stored = Number<Marked<INTEGER, Varint<true>>>;
type Letters = Marked<BLOB, Natural>;
type Items = Marked<ARRAY, Natural>;

/// A whole number.
#[layout(MemberBuild, little)]
#[derive(Copy, Eq)]
#[serde(transparent)]
#[example(B15405, "09 03", Self { value: -1 })]
#[example(B15405, "09 8001", Self { value: 64 })]
pub struct Whole {
    /// The number.
    #[wire(repr(Stored))]
    pub value: i64,
}

/// Text, or other bytes.
#[layout(MemberBuild, little)]
#[serde(transparent)]
#[example(B15405, "02 04 6869", Self { text: "hi".into() })]
pub struct Words {
    /// The bytes.
    #[wire(repr(Blob<Letters>))]
    pub text: Text,
}

/// A byte that is 0 or 1.
#[layout(MemberBuild, little)]
#[serde(transparent)]
#[example(B15405, "06 01", Self { value: 1 })]
pub struct Flag {
    #[wire(constant = ONE_BYTE)]
    kind: u8,
    /// The byte.
    pub value: u8,
}

/// A code of four letters.
#[layout(MemberBuild, little)]
#[serde(transparent)]
pub struct Code {
    #[wire(constant = FOUR_BYTES)]
    kind: u8,
    /// The letters.
    pub letters: ByteArray<4>,
}

/// A value that the game may leave empty.
#[layout(MemberBuild, little)]
pub struct Optional<T> {
    #[wire(constant = OPTIONAL)]
    kind: u8,
    /// The value.
    #[wire(repr(Maybe))]
    pub value: Option<T>,
}

/// Values of one kind.
#[layout(MemberBuild, little)]
#[serde(transparent)]
pub struct Array<T> {
    /// The values.
    #[wire(repr(List<Items>))]
    pub items: Vec<T>,
}
