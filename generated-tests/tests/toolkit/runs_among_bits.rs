//! Lengths and checksums in layouts that start or end inside a byte.

use actionwire_schema::{Bytes, Unversioned, actions, layout};

use crate::assert_wire;

#[layout(bits = MsbFirst)]
struct Ack {
    #[wire(repr(u4))]
    flags: u8,
    #[wire(length_of = token)]
    length: u8,
    token: u16,
}

#[layout(bits = MsbFirst)]
struct Publish {
    #[wire(repr(u4))]
    flags: u8,
    #[wire(length_of = payload)]
    length: Leb128<u28>,
    #[wire(repr(Blob<ToEnd>))]
    payload: Bytes,
}

#[layout(bits = MsbFirst)]
struct Short {
    #[wire(length_of = payload)]
    length: u4,
    #[wire(repr(Blob<ToEnd>))]
    payload: Bytes,
    #[wire(repr(u3))]
    tail: u8,
}

#[actions(id = u4, bits = MsbFirst)]
enum Packet {
    #[id(3)]
    Publish(Publish),
    #[id(4)]
    Ack(Ack),
    #[id(5)]
    Short(Short),
}

#[test]
fn a_run_adds_no_padding_where_its_layout_starts() {
    assert_wire(&Packet::Ack(Ack { flags: 2, token: 7 }), Unversioned, "42 02 0007");
    let publish = Publish { flags: 1, payload: vec![0xAB; 128].into() };
    assert_wire(&Packet::Publish(publish), Unversioned, &format!("31 8001 {}", "ab".repeat(128)));
}

#[test]
fn a_length_shares_its_byte_with_the_id() {
    let short = Short { payload: vec![0xAB, 0xCD].into(), tail: 5 };
    assert_wire(&Packet::Short(short), Unversioned, "52 abcd a0");
}

#[test]
fn what_follows_a_layout_with_a_run_goes_on_in_its_last_byte() {
    #[layout(bits = MsbFirst)]
    struct Outer {
        on: bool,
        short: Short,
        #[wire(repr(u5))]
        last: u8,
    }

    let outer = Outer { on: true, short: Short { payload: vec![0xAB].into(), tail: 5 }, last: 1 };
    assert_wire(&outer, Unversioned, "88 ab a1");
}

mod generated {
    actionwire_schema::generated_tests!(crate::runs_among_bits::Packet);
}
