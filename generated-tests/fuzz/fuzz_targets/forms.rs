//! The forms and framing keys that no game uses, alone and as Kafka and PNG combine them.

#![no_main]

use actionwire_generated_tests::properties::layout as holds;
use actionwire_schema::repr::{
    EndedBy, Framed, Leb128, Nullable, Padded, Shortest, SignedLeb128, UntilLast, Utf8, Utf16, Vlq,
    Zigzag,
};
use actionwire_schema::{Bytes, Text, Unrecognized, choice, layout};
use kafka::metadata::{Cluster, Response};

#[choice(id = u8)]
enum Form {
    #[id(0)]
    #[wire(last)]
    Last,
    #[id(1)]
    #[wire(repr(Leb128<u64>))]
    Leb128(u64),
    #[id(2)]
    #[wire(repr(Leb128<i32>))]
    Negative(i32),
    #[id(3)]
    #[wire(repr(Zigzag<i64>))]
    Zigzag(i64),
    #[id(4)]
    #[wire(repr(SignedLeb128<i64>))]
    Signed(i64),
    #[id(5)]
    #[wire(repr(Vlq<u28>))]
    Vlq(u32),
    #[id(6)]
    #[wire(repr(Nullable<Utf8<Blob<Offset<Leb128<u32>, -1>>>>))]
    Compact(Option<String>),
    #[id(7)]
    #[wire(repr(Padded<5, b' '>))]
    Padded(Text),
    #[id(8)]
    #[wire(repr(Utf16<EndedBy<u16, 0>>))]
    Wide(String),
    #[id(9)]
    #[wire(repr(EndedBy<u8, 255>))]
    Ended(Vec<Form>),
    #[id(10)]
    #[wire(repr(UntilLast))]
    UntilLast(Vec<Form>),
    #[id(11)]
    #[wire(repr(Framed<Zigzag<i32>, List<ToEnd>>))]
    Framed(Vec<Form>),
    #[id(12)]
    #[wire(repr(Nullable<List<i64>>))]
    Listed(Option<Vec<Form>>),
    #[id(13)]
    Bits(Bits),
    #[id(14)]
    Packet(Packet),
    #[id(15)]
    Tagged(Tagged),
}

#[layout(bits = MsbFirst)]
struct Bits {
    #[wire(repr(Shortest<u2, (u6, u14, u30)>))]
    shortest: u32,
    #[wire(repr(u3))]
    odd: u8,
    #[wire(repr(List<Vlq<u28>, u5>))]
    packed: Vec<u8>,
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
}

#[layout]
struct Packet {
    #[wire(constant = b"P")]
    magic: [u8; 1],
    #[wire(length_of(length..=rest))]
    length: u8,
    width: u8,
    #[wire(count = usize::from(*width) * 2)]
    cells: Vec<u8>,
    #[wire(kept, repr(Blob<ToEnd>))]
    rest: Bytes,
    #[wire(padding_of(..=rest), to = 4)]
    pad: (),
    #[wire(checksum_of(length..check), with = sum)]
    check: u8,
}

#[layout]
struct Tagged {
    #[wire(tag = 2)]
    inner: Option<Box<Form>>,
    #[wire(tags(Leb128<u32>, Leb128<u32>, Leb128<u32>))]
    unknown: Vec<Unrecognized>,
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    holds::<Form>(input);
    holds::<kafka::Request>(input);
    holds::<Response<Cluster>>(input);
    holds::<kafka::records::Batch>(input);
    holds::<png_chunks::Chunk>(input);
});
