//! Fields that the end of the input decides on, and variants with a range of ids.

use actionwire_schema::ErrorKind::{Invalid, Truncated, UnknownId, Unrepresentable};
use actionwire_schema::{Bytes, Layout, Packed, Text, layout, versions};

use crate::transforms::xor;
use crate::{assert_fails, bytes, read};

#[layout(serde)]
struct Ack {
    #[wire(length_of(id..=properties))]
    length: u8,
    id: u8,
    #[wire(if_more)]
    reason: Option<u8>,
    #[wire(if_more, repr(List<u8>))]
    properties: Option<Vec<u8>>,
    last: u8,
}

#[layout(serde)]
struct Trailer {
    #[wire(leaves = 3)]
    body: Bytes,
    #[wire(checksum_of = body, with = |bytes| bytes.iter().fold(0, |sum, byte| sum ^ byte))]
    sum: u8,
    end: u16,
}

#[layout(serde)]
struct Uneven {
    #[wire(leaves = 2, repr(List<ToEnd>))]
    words: Vec<u16>,
    name: Text,
}

#[layout(serde)]
struct Sized {
    size: u8,
    #[wire(length = *size / 2)]
    body: Bytes,
}

#[layout(serde, bits = MsbFirst)]
struct SizedBits {
    size: u8,
    #[wire(length = *size - 40, repr(List<u3, u13>))]
    levels: Vec<u16>,
}

#[layout(serde)]
struct SizedText {
    size: u16,
    key: u8,
    #[wire(plain_length_of = text)]
    plain_size: u8,
    #[wire(length = *size / 2, decode = |stored, plain| xor(stored, *key, plain), encode = |plain, stored| xor(plain, *key, stored))]
    text: Packed<Text>,
}

#[versions]
enum Rev {
    V1,
    V2,
}

#[layout(Rev)]
struct FramedLater {
    #[wire(length_of(body..=mark), since = V2)]
    length: u8,
    #[wire(leaves = 2)]
    body: Bytes,
    #[wire(repr(V1 => u8, _ => u16))]
    mark: u16,
    end: u8,
}

#[layout(serde)]
enum Event {
    #[brw(magic = 0xF8u8)]
    Clock,
    #[wire(ids(0x80..=0x9F))]
    Note { status: u8, key: u8 },
    #[wire(ids(0xC0..=0xCF | 0xF3))]
    Program(u8, u16),
}

#[layout(serde, bits = MsbFirst)]
struct Connect {
    #[bw(calc = user.is_some())]
    has_user: bool,
    #[wire(repr(u7))]
    level: u8,
    #[br(if(has_user))]
    user: Option<Text>,
}

/// Chance would hardly give the one length that suits these bytes.
#[layout(serde)]
struct SizedExactly {
    length: u16,
    #[wire(length = *length / 2, repr(Blob<Exactly<37>>))]
    bytes: Bytes,
}

actionwire_schema::generated_tests!(layouts(
    SizedExactly,
    Ack,
    Trailer,
    Sized,
    SizedBits,
    SizedText,
    FramedLater,
    Event,
    Connect
));

#[test]
fn a_field_is_there_if_bytes_remain_in_its_frame() {
    assert_eq!(read::<Ack>(&bytes("01 07 09")).reason, None);
    assert_eq!(read::<Ack>(&bytes("02 07 80 09")).properties, None);
    let whole: Ack = read(&bytes("03 07 80 00 09"));
    assert_eq!(whole.properties, Some(Vec::new()));
    assert_fails(
        whole.with_reason(None).encode(),
        Unrepresentable,
        "properties: it would be read as `reason`",
    );
}

#[test]
fn a_field_leaves_the_last_bytes() {
    assert_eq!(read::<Trailer>(&bytes("0102 03 ffff")).body.as_slice(), [1, 2]);
    assert_fails(Trailer::decode(&[0, 0]), Truncated, "body");
    let uneven: Uneven = read(b"\x01\0a\0");
    assert_fails(uneven.with_name("ab".into()).encode(), Unrepresentable, "3 bytes follow it");
    assert_fails(Uneven::decode(b"\x01a\0"), Invalid, "words");
}

#[test]
fn the_bytes_are_left_in_the_frame_that_the_version_has() {
    let value = FramedLater { body: vec![7].into(), mark: 8, end: 9 };
    assert_eq!(value.encode(Rev::V1).unwrap(), bytes("07 08 09"));
    assert_eq!(value.encode(Rev::V2).unwrap(), bytes("03 07 0800 09"));
}

#[test]
fn an_expression_gives_a_length() {
    let sized: Sized = read(&bytes("05 0102"));
    assert_fails(
        sized.with_size(6).encode(),
        Unrepresentable,
        "it takes 2 bytes, and other fields say 3",
    );
}

#[test]
fn a_range_of_ids_picks_a_variant_that_keeps_the_id() {
    assert_eq!(read::<Event>(&[0x91, 60]), Event::Note { status: 0x91, key: 60 });
    assert_eq!(read::<Event>(&[0xF3, 1, 0]), Event::Program(0xF3, 1));
    assert_fails(Event::decode(&[0x10, 0]), UnknownId, "0x10");
    assert_fails(Event::decode(&[0x80]), Truncated, "Note.key");
    assert_fails(Event::Note { status: 0xC0, key: 0 }.encode(), Unrepresentable, "Note.status");
}

#[test]
fn a_presence_bit_follows_its_option() {
    let connect: Connect = read(b"\x85a\0");
    assert_eq!(connect.with_user(None).encode().unwrap(), [5]);
}
