//! A byte order or a version that the data gives.

use actionwire_schema::ErrorKind::Unrepresentable;
use actionwire_schema::{Bytes, Unrecognized, layout, versions};

use crate::{assert_fails, bytes, read};

#[layout(serde)]
struct Directory {
    #[wire(repr(List<u16>))]
    tags: Vec<u16>,
}

#[layout(file, serde)]
#[br(is_big = mark == *b"MM")]
struct Image {
    #[br(assert(mark == *b"MM" || mark == *b"II"))]
    mark: [u8; 2],
    #[brw(magic = 42u16)]
    #[wire(offset_of = directory)]
    offset: u32,
    #[wire(length_of = note)]
    length: u16,
    #[wire(repr(Blob<ToEnd>))]
    note: Bytes,
    directory: Directory,
}

#[layout(serde)]
#[br(is_big = is_big)]
struct Options {
    is_big: bool,
    #[wire(tags(u8, u8, u8))]
    unknown: Vec<Unrecognized>,
    #[wire(tag = 1)]
    width: Option<u16>,
}

#[layout(serde)]
#[br(import(width: u8))]
struct Row {
    #[br(count = width)]
    cells: Vec<u8>,
}

#[layout(serde)]
struct Grid {
    width: u8,
    height: u8,
    #[wire(count = *height)]
    #[br(args { inner: (width,) })]
    rows: Vec<Row>,
}

#[versions(serde)]
enum Rev {
    V1,
    V2,
}

#[layout(Rev)]
struct Body {
    #[wire(repr(V1 => u8, _ => u16))]
    level: u16,
}

#[layout(serde)]
struct Envelope {
    flags: u8,
    other: u8,
    #[wire(version = if *flags & 1 == 0 { Rev::V1 } else { Rev::V2 })]
    body: Body,
}

actionwire_schema::generated_tests!(layouts(Image, Options, Envelope));

#[test]
fn the_byte_order_holds_for_all_that_follows() {
    let big: Image = read(&bytes("4d4d 002a 0000000b 0001 07  0001 0102"));
    assert_eq!(big.directory.tags, [0x0102]);
    assert_eq!(
        big.with_mark(*b"II").encode().unwrap(),
        bytes("4949 2a00 0b000000 0100 07  0100 0201")
    );
}

#[test]
fn a_tagged_field_has_the_byte_order_of_its_section() {
    assert_eq!(read::<Options>(&bytes("01 01  01 02 0100")).width, Some(256));
    assert_eq!(read::<Options>(&bytes("00 01  01 02 0100")).width, Some(1));
}

#[test]
fn the_items_of_a_list_with_a_count_key_get_arguments() {
    assert_eq!(read::<Grid>(&bytes("02 01 0708")).rows[0].cells, [7, 8]);
}

#[test]
fn earlier_fields_give_the_version() {
    let envelope: Envelope = read(&bytes("01 09 0001"));
    assert_eq!(envelope.body.level, 256);
    assert_fails(envelope.with_flags(0).encode(), Unrepresentable, "body.level");
}
