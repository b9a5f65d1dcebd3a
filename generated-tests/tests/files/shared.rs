//! Values that refer to earlier ones.

use actionwire_schema::ErrorKind::{Invalid, Limit};
use actionwire_schema::{Bytes, Shared, Text, layout};

use crate::{assert_fails, read};

#[layout(serde)]
enum Name {
    #[brw(magic = 0u8)]
    Root,
    #[wire(ids(1..=63))]
    Label {
        #[bw(try_calc = u8::try_from(text.len()))]
        length: u8,
        #[wire(length = length, repr(Blob<ToEnd>))]
        text: Text,
        #[wire(repr(OrOffset<u16, 0xC0>))]
        rest: Shared<Name>,
    },
}

#[layout(file, serde)]
struct Message {
    #[wire(repr(List<u8, OrOffset<u16, 0xC0>>))]
    names: Vec<Shared<Name>>,
}

#[layout(file, serde)]
struct Noted {
    #[wire(repr(Blob<u8>))]
    note: Bytes,
    #[wire(repr(OrOffset<u16, 0xC0>))]
    name: Shared<Name>,
}

actionwire_schema::generated_tests!(layouts(Message, Noted));

const COMPRESSED: &[u8] = b"\x03\x01a\x01b\0\x01c\xC0\x03\xC0\x06";

fn dotted(name: &Name) -> String {
    match name {
        Name::Root => String::new(),
        Name::Label { text, rest } => format!("{text}.{}", dotted(rest)),
    }
}

#[test]
fn references_are_followed_and_kept() {
    let message: Message = read(COMPRESSED);
    assert_eq!(
        message.names.iter().map(|name| dotted(name)).collect::<Vec<_>>(),
        ["a.b.", "c.b.", "c.b."]
    );
}

#[test]
fn a_reference_follows_its_value() {
    let mut message: Message = read(COMPRESSED);
    let Name::Label { text, .. } = &mut *message.names[0] else { panic!() };
    *text = "long".into();
    assert_eq!(message.encode().unwrap(), b"\x03\x04long\x01b\0\x01c\xC0\x06\xC0\x09");
}

#[test]
fn a_value_that_has_lost_its_twin_is_written_in_full() {
    let mut message: Message = read(COMPRESSED);
    *message.names[0] = Name::Root;
    assert_eq!(message.encode().unwrap(), b"\x03\0\x01c\x01b\0\xC0\x02");
}

#[test]
fn a_reference_into_unread_bytes_lasts_while_those_stay() {
    let noted: Noted = read(b"\x04?\x01a\0\xC0\x02");
    assert_eq!(dotted(&noted.name), "a.");
    let with_note = |note: &[u8]| noted.clone().with_note(note.into()).encode().unwrap();
    assert_eq!(with_note(b"!\x01a\0!"), b"\x05!\x01a\0!\xC0\x02");
    assert_eq!(with_note(b"?\x01b\0"), b"\x04?\x01b\0\x01a\0");
    assert_eq!(with_note(b""), b"\0\x01a\0");
}

#[test]
fn a_reference_leads_only_to_an_earlier_value() {
    for hostile in [&b"\x01\xC0\x01"[..], b"\x02\xC0\x03\0"] {
        assert_fails(Message::decode(hostile), Invalid, "no earlier value");
    }
    assert_fails(Message::decode(b"\x01\x01a\xC0\x01"), Invalid, "loop");
    // The label would take in the reference itself.
    assert_fails(Noted::decode(b"\x01\x02\xC0\x01\0"), Invalid, "no earlier value");
}

/// The root, and then names that each have `label` before a reference to the previous one.
fn chain(count: u8, label: &[u8]) -> Vec<u8> {
    let mut bytes = vec![count, 0];
    let mut previous = 1u16;
    for _ in 1..count {
        let start = bytes.len().try_into().unwrap();
        bytes.extend(label);
        bytes.extend((0xC000 | previous).to_be_bytes());
        previous = start;
    }
    bytes
}

#[test]
fn a_reference_adds_no_depth_unless_it_leads_to_another() {
    let bytes = chain(100, b"\x01a");
    assert_eq!(Message::decode(&bytes).unwrap().encode().unwrap(), bytes);
    assert_fails(Message::decode(&chain(200, b"\x01a")), Limit, "nested too deeply");
    assert_fails(Message::decode(&chain(200, b"")), Limit, "nested too deeply");
}

#[test]
fn a_shared_value_has_the_text_of_its_value() {
    assert_eq!("007".parse::<Shared<u8>>().unwrap().to_string(), "7");
}
