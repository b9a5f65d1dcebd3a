//! Banks, in which maps keep values between games, and changes to the catalogues.

use alloc::vec::Vec;

use actionwire_schema::{Text, layout};

use crate::starcraft2::{Build, Link};

/// Starts a bank.
#[layout(Build)]
#[example(B15405, "070161", Self { name: "a".into() })]
#[example(B24247, "090161", Self { name: "a".into() })]
pub struct BankFile {
    /// Its name.
    #[wire(repr(Blob<u7>))]
    pub name: Text,
}

/// Starts a section of the bank.
#[layout(Build)]
#[example(B15405, "080161", Self { name: "a".into() })]
#[example(B24247, "0a0161", Self { name: "a".into() })]
pub struct BankSection {
    /// Its name.
    #[wire(repr(Blob<u6>))]
    pub name: Text,
}

/// A key of the section, with a short value.
#[layout(Build)]
#[example(B15405, "0901610000000201 63", Self { name: "a".into(), kind: 2, data: "c".into() })]
#[example(B24247, "0b01610000000201 63", Self { name: "a".into(), kind: 2, data: "c".into() })]
pub struct BankKey {
    /// The key.
    #[wire(repr(Blob<u6>))]
    pub name: Text,
    /// The type of its value.
    pub kind: u32,
    /// The value.
    #[wire(repr(Blob<u7>))]
    pub data: Text,
}

/// A further or longer value of the key.
#[layout(Build)]
#[example(B15405, "0a00000001016200 0163", Self { kind: 1, name: "b".into(), data: "c".into() })]
#[example(B24247, "0c00000001016200 0163", Self { kind: 1, name: "b".into(), data: "c".into() })]
pub struct BankValue {
    /// Its type.
    pub kind: u32,
    /// Its name.
    #[wire(repr(Blob<u6>))]
    pub name: Text,
    /// The value.
    #[wire(repr(Blob<u12>))]
    pub data: Text,
}

/// Ends a bank.
#[layout(Build)]
#[example(B17266, "0b0101", Self { signature: vec![1] })]
#[example(B24247, "0d01010162", Self { signature: vec![1], toon_handle: "b".into() })]
pub struct BankSignature {
    /// The signature of its content.
    #[wire(repr(List<u5>))]
    pub signature: Vec<u8>,
    /// The account that owns it.
    #[wire(since = B24247, default, repr(Blob<u7>))]
    pub toon_handle: Text,
}

/// Changes a value in a catalogue.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct CatalogModify {
    /// The catalogue.
    pub catalog: u8,
    /// The entry.
    pub entry: Link,
    /// The path to the field.
    #[wire(repr(Blob<u8>))]
    pub field: Text,
    /// Its new value.
    #[wire(repr(Blob<u8>))]
    pub value: Text,
}
