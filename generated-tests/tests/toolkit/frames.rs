//! Frames, buffers, and an integer form of an author's own.

use actionwire_schema::ErrorKind::{Invalid, TrailingBytes, Truncated, Unrepresentable};
use actionwire_schema::model::{Shape, Width};
use actionwire_schema::repr::{IntegerForm, Number, Repr};
use actionwire_schema::{
    Actions, Bytes, Error, Layout, Result, Sampler, Sink, Source, Wire, actions, layout,
};

use crate::{Rev, assert_fails, assert_wire, bytes};

/// One byte below 128, and otherwise two, the high bits first.
enum Varint {}

impl IntegerForm for Varint {
    const MIN: i128 = 0;
    const MAX: i128 = 0x7FFF;
    const WIDTH: Width = Width::unsigned(15).encoded_as("varint");

    fn read_number(source: &mut impl Source) -> Result<i128> {
        match source.unsigned(8)? {
            small @ ..0x80 => Ok(small.into()),
            high => match (high & 0x7F) << 8 | source.unsigned(8)? {
                ..0x80 => Err(Error::invalid("it is overlong")),
                large => Ok(large.into()),
            },
        }
    }

    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        match u16::try_from(number).unwrap() {
            small @ ..0x80 => sink.unsigned(small.into(), 8),
            large => sink.bytes(&(large | 0x8000).to_be_bytes()),
        }
    }
}

/// A length, and the value in a frame of that length.
enum Bounded {}

impl<T: Wire<Rev>> Repr<T, Rev> for Bounded {
    fn read(source: &mut impl Source, version: Rev) -> Result<T> {
        let length = source.field("length", |source| u8::read(source, version))?;
        source.frame(length.into(), |frame| T::read(frame, version))
    }

    fn write(value: &T, sink: &mut impl Sink, version: Rev) -> Result<()> {
        let body = sink.buffered(|buffer| value.write(buffer, version))?;
        let length =
            u8::try_from(body.len()).map_err(|_| Error::unrepresentable("it is too long"))?;
        length.write(sink, version)?;
        sink.bytes(&body)
    }

    fn shape(_: Rev) -> Shape {
        Shape::Opaque { description: "framed".into() }
    }

    fn sample(sampler: &mut Sampler, version: Rev) -> Option<T> {
        T::sample(sampler, version)
    }
}

#[layout(Rev)]
struct Open {
    #[wire(repr(u8))]
    kind: u16,
    #[wire(repr(Blob<ToEnd>))]
    rest: Bytes,
}

#[layout(Rev, big)]
struct Framed {
    #[wire(repr(Bounded))]
    word: u16,
    #[wire(repr(Bounded))]
    open: Open,
    after: u8,
}

#[layout(Rev)]
struct Varying {
    #[wire(length_of_rest, repr(A => Offset<u16, -2>, _ => Varint))]
    length: u16,
    #[wire(count_of = items)]
    count: Varint,
    #[wire(repr(Number<Varint>))]
    items: Vec<u32>,
    #[wire(repr(Blob<Varint>))]
    data: Bytes,
}

#[actions(Rev, id(A => u16, _ => Varint))]
enum Toy {
    #[id(1)]
    Framed(Framed),
    #[id(0x100)]
    Varying(Varying),
}

actionwire_schema::generated_tests!(Toy);

const FRAMED: &str = "02 0102 03 07aabb 09";

#[test]
fn a_frame_ends_an_open_value_and_keeps_the_byte_order() {
    let open = Open { kind: 7, rest: vec![0xAA, 0xBB].into() };
    assert_wire(&Framed { word: 0x0102, open, after: 9 }, Rev::A, FRAMED);
}

#[test]
fn only_a_cut_frame_is_truncated() {
    let read = |text| Framed::decode(&bytes(text), Rev::A);
    assert_fails(read("02 01"), Truncated, "word");
    assert_fails(read("01 01 02"), Invalid, "word");
    assert_fails(read("03 010203"), TrailingBytes, "word");
}

#[test]
fn offsets_count_from_the_whole_input() {
    let error = Framed::decode(&bytes("02 0102 00 09"), Rev::A).unwrap_err();
    assert_eq!(
        error.to_string(),
        "open.kind: the value is longer than its frame, at byte 4 (version A)"
    );
    let spans = Framed::explain(&bytes(FRAMED), Rev::A).spans;
    let places: Vec<_> = spans.iter().map(|span| (&*span.field, span.start.byte())).collect();
    assert_eq!(places[2..5], [("open.length", 3), ("open.kind", 4), ("open.rest", 5)]);
    let error =
        Framed::default().with_open(Open::default().with_kind(256)).encode(Rev::A).unwrap_err();
    assert_eq!((error.field(), error.offset().unwrap().byte()), (Some("open.kind"), 3));
}

#[test]
fn one_form_serves_as_id_length_count_and_value() {
    let value = Toy::from(Varying { items: vec![5, 0x123], data: vec![0xEE; 128].into() });
    let data = "ee".repeat(128);
    assert_wire(&value, Rev::B, &format!("8100 8086 02 05 8123 8080 {data}"));
    assert_wire(&value, Rev::A, &format!("0001 8800 02 05 8123 8080 {data}"));
    assert_fails(Varying::decode(&bytes("03 8000 00"), Rev::B), Invalid, "count");
    let large = Varying::default().with_items(vec![0x8000]);
    assert_fails(large.encode(Rev::B), Unrepresentable, "items[0]");
}

#[test]
fn the_model_names_the_encoding() {
    let changes = Toy::schema().changes(Rev::A, Rev::B);
    assert_eq!(changes[1].differences(), ["id u16 → varint u15", "`length` u16-2 → varint u15"]);
    assert_eq!(Toy::schema().actions[0].form("B").unwrap().rows()[0].offset_bits, None);
}
