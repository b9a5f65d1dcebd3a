//! Lengths, checksums, padding and ids that lie apart, in the shapes that real formats give them.

use std::io::Cursor;

use actionwire_formats::tools::{self, Encoder, json};
use actionwire_schema::binrw::BinRead;
use actionwire_schema::repr::{EndedBy, Leb128};
use actionwire_schema::{
    ActionId, Bytes, ErrorKind, Layout, Text, Unrecognized, Unversioned, actions, choice, layout,
};

use crate::{Rev, assert_fails, assert_wire, bytes};

/// `PostgreSQL`: a letter, and a length that counts itself.
#[layout(big, serde)]
struct Postgres {
    #[wire(id_of = body)]
    tag: u8,
    #[wire(length_of(length..))]
    length: i32,
    body: Statement,
}

#[choice(big, serde, id = u8)]
enum Statement {
    #[id(b'Q')]
    Query(Text),
    #[id(b'E')]
    #[wire(repr(EndedBy<u8, 0>))]
    Error(Vec<Text>),
    #[id(_)]
    Other(Unrecognized),
}

/// RIFF: chunks inside chunks, each filled up to an even size.
#[layout(serde)]
struct Riff {
    #[wire(id_of = body)]
    id: [u8; 4],
    #[wire(length_of = body)]
    size: u32,
    body: Chunk,
    #[wire(padding_of = body, to = 2)]
    pad: (),
}

#[choice(serde, id = [u8; 4])]
enum Chunk {
    #[id(b"LIST")]
    #[wire(repr(List<ToEnd>))]
    List(Vec<Riff>),
    #[id(_)]
    Other(Unrecognized),
}

/// MQTT: half a byte of id, and a varint length.
#[layout(serde, bits = MsbFirst)]
struct Mqtt {
    #[wire(id_of = body)]
    kind: u4,
    #[wire(repr(u4))]
    flags: u8,
    #[wire(length_of = body)]
    length: Leb128<u28>,
    body: Control,
}

#[choice(serde, bits = MsbFirst, id = u4)]
enum Control {
    #[id(12)]
    Ping,
    #[id(3)]
    #[wire(repr(Blob<ToEnd>))]
    Publish(Bytes),
}

/// An MPEG section: a length of 12 bits that starts inside a byte.
#[layout(serde, bits = MsbFirst)]
struct Section {
    #[wire(constant = 11, repr(u4))]
    reserved: u8,
    #[wire(length_of(data..))]
    length: u12,
    #[wire(repr(Blob<ToEnd>))]
    data: Bytes,
}

fn internet_checksum(bytes: &[u8]) -> u16 {
    let sum: u32 =
        bytes.as_chunks().0.iter().map(|pair| u32::from(u16::from_be_bytes(*pair))).sum();
    !u16::try_from((sum + (sum >> 16)) & 0xFFFF).unwrap()
}

/// IPv4: a checksum inside its own run.
#[layout(big, serde)]
struct Ip {
    start: [u16; 5],
    #[wire(checksum_of(..), with = internet_checksum)]
    checksum: u16,
    addresses: [u32; 2],
}

/// pcapng: the whole length twice, with padding inside it.
#[layout(serde)]
struct Block {
    #[wire(length_of(..))]
    length: u8,
    #[wire(repr(Blob<u8>))]
    data: Bytes,
    #[wire(padding_of = data, to = 4)]
    pad: (),
    #[wire(length_of(..))]
    again: u8,
}

fn check(bytes: &[u8], id: u32) -> u8 {
    bytes.iter().fold(id.to_le_bytes()[0], |sum, byte| sum ^ byte)
}

/// As in `MAVLink`: a header before the id, and a checksum that sees the id. Only B has a length.
#[layout(Rev, actions = body)]
pub struct Link {
    #[wire(only(B), length_of = body)]
    length: u8,
    sequence: u8,
    #[wire(id_of = body)]
    id: u8,
    body: Telemetry,
    #[wire(since = B, checksum_of = body, with = |bytes| check(bytes, *id))]
    check: u8,
}

#[layout(Rev)]
pub struct Altitude {
    metres: u16,
}

#[actions(Rev, id = u8)]
pub enum Telemetry {
    #[id(A => 1, _ => 0x10)]
    Altitude(Altitude),
}

#[layout(serde)]
struct Grid {
    width: u16,
    height: u16,
    #[wire(count = u32::from(*width) * u32::from(*height))]
    cells: Bytes,
}

/// Its lists can outgrow its length, which its test values must not.
#[layout(serde)]
struct Tight {
    #[wire(length_of_rest)]
    length: u8,
    #[wire(repr(List<u8, List<u8>>))]
    rows: Vec<Vec<[u64; 4]>>,
}

actionwire_schema::generated_tests!(layouts(
    Postgres, Riff, Mqtt, Section, Ip, Block, Link, Grid, Tight
));

fn other(id: u32, text: &str) -> Unrecognized {
    Unrecognized { id: ActionId(id), bytes: bytes(text).into() }
}

#[test]
fn a_length_may_count_itself() {
    let message = |body| Postgres { body };
    assert_wire(&message(Statement::Query("go".into())), Unversioned, "51 00000007 676f00");
    assert_wire(&message(Statement::Error(vec!["a".into()])), Unversioned, "45 00000007 6100 00");
    assert_wire(&message(Statement::Other(other(0x58, ""))), Unversioned, "58 00000004");
    assert_fails(Postgres::decode(&bytes("58 00000003")), ErrorKind::Invalid, "length");
}

/// Lengths of a fixed size alone, which are filled in where they lie.
#[layout(big)]
struct Record {
    #[wire(length_of = words)]
    #[brw(little)]
    before: u16,
    #[wire(repr(List<ToEnd>))]
    words: Vec<u16>,
    #[wire(length_of(..))]
    whole: u8,
}

#[test]
fn lengths_are_filled_in_behind_what_a_buffer_holds() {
    let record = Record { words: vec![0x0102; 40] };
    let expected = bytes(&format!("ee 5000 {} 53", "0102".repeat(40)));
    for capacity in [1, 2, 33, expected.len(), 1000] {
        let mut buffer = Vec::with_capacity(capacity);
        buffer.push(0xEE);
        record.encode_into(&mut buffer).unwrap();
        assert_eq!(buffer, expected);
        assert!(capacity < expected.len() || buffer.capacity() == capacity, "it had room");

        let too_long = Record { words: vec![7; 127] }.encode_into(&mut buffer);
        assert_fails(too_long, ErrorKind::Unrepresentable, "whole");
        assert_eq!(buffer, expected);
    }
}

#[test]
fn a_cut_frame_differs_from_a_value_that_overruns_or_underfills_it() {
    assert_fails(Postgres::decode(&bytes("51 00000007 676f")), ErrorKind::Truncated, "length");
    assert_fails(Postgres::decode(&bytes("51 00000006 676f00")), ErrorKind::Invalid, "body.Query");
    assert_fails(
        Postgres::decode(&bytes("51 00000008 676f0000")),
        ErrorKind::TrailingBytes,
        "length",
    );
}

#[test]
fn what_would_be_read_as_something_else_is_refused() {
    let encode = |body| Postgres { body }.encode();
    assert_fails(
        encode(Statement::Other(other(0x51, "00"))),
        ErrorKind::Unrepresentable,
        "body.id",
    );
    assert_fails(encode(Statement::Other(other(0x100, ""))), ErrorKind::Unrepresentable, "body");
    assert_fails(
        encode(Statement::Error(vec!["".into()])),
        ErrorKind::Unrepresentable,
        "body.Error[0]",
    );
}

#[test]
fn frames_nest_and_are_padded() {
    let leaf = Riff { body: Chunk::Other(other(u32::from_be_bytes(*b"data"), "07")) };
    let text = "4c495354 0a000000 64617461 01000000 07 00";
    let list = Riff { body: Chunk::List(vec![leaf]) };
    assert_wire(&list, Unversioned, text);
    assert_eq!(Riff::read_args(&mut Cursor::new(bytes(text)), ()).unwrap(), list);
    assert_fails(Riff::decode(&bytes("64617461 01000000 07 01")), ErrorKind::Invalid, "pad");
    assert_wire(&Block { data: bytes("aabb").into() }, Unversioned, "06 02aabb 00 06");
    assert_fails(Block::decode(&bytes("06 02aabb 00 07")), ErrorKind::Invalid, "again");
}

#[test]
fn runs_work_among_bits() {
    assert_wire(&Mqtt { flags: 0, body: Control::Ping }, Unversioned, "c0 00");
    let publish = Mqtt { flags: 1, body: Control::Publish(vec![9; 321].into()) };
    assert_wire(&publish, Unversioned, &format!("31 c102 {}", "09".repeat(321)));
    assert_wire(
        &Section { data: vec![9; 0x123].into() },
        Unversioned,
        &format!("b123 {}", "09".repeat(0x123)),
    );
    assert_fails(Section::decode(&bytes("a000")), ErrorKind::Invalid, "reserved");
}

#[test]
fn a_checksum_inside_its_run_counts_as_zeros() {
    let header =
        Ip { start: [0x4500, 0x73, 0, 0x4000, 0x4011], addresses: [0xC0A8_0001, 0xC0A8_00C7] };
    assert_wire(&header, Unversioned, "4500 0073 0000 4000 4011 b861 c0a80001 c0a800c7");
}

#[test]
fn a_checksum_sees_the_id_and_follows_the_version() {
    let link = Link { sequence: 7, body: Altitude { metres: 0x0201 }.into() };
    assert_wire(&link, Rev::A, "07 01 0102");
    assert_wire(&link, Rev::B, "02 07 10 0102 13");
    assert_wire(&link, Rev::C, "07 10 0102 13");
    assert_eq!(Link::decode(&bytes("07 02 0102"), Rev::A).unwrap_err().offset().unwrap().byte(), 1);

    let explanation = Link::explain(&bytes("02 07 10 0102 14"), Rev::B);
    let fields: Vec<_> = explanation.spans.iter().map(|span| span.field.as_str()).collect();
    assert_eq!(fields, ["length", "sequence", "id", "body.metres", "check"]);
    assert_fails(explanation.outcome, ErrorKind::Checksum, "check");
}

#[test]
fn shared_fields_are_a_lines_header() {
    let frame = bytes("07 01 0102");
    let mut text = Vec::new();
    let link = tools::decode::<Link>(&frame, Rev::A).next().unwrap().unwrap().action;
    json::write_line::<Link>(&mut text, (), &link, Rev::A).unwrap();
    let expected =
        r#"{"id":1,"action":"Altitude","header":{"sequence":7},"fields":{"metres":513}}"#;
    assert_eq!(text.trim_ascii_end(), expected.as_bytes());
    let object = json::Reader::new(&text[..], tools::Limits::default()).next().unwrap().unwrap();
    assert_eq!(
        Encoder::<Link>::new(Rev::A)
            .encode(&object.into_line::<Link>(Rev::A).unwrap())
            .unwrap()
            .bytes,
        frame
    );
}

#[test]
fn a_count_may_follow_from_other_fields() {
    let grid = Grid { width: 2, height: 1, cells: bytes("0708").into() };
    assert_wire(&grid, Unversioned, "0200 0100 0708");
    assert_fails(grid.with_height(2).encode(), ErrorKind::Unrepresentable, "cells");
    assert_fails(Grid::decode(&bytes("ffff ffff 00")), ErrorKind::Truncated, "cells[1]");
}
