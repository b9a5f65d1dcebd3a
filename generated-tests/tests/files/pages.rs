//! Rows, sizes and differences between versions.

use actionwire_schema::model::Schema;
use actionwire_schema::{Bytes, Shared, Text, layout, versions};

#[versions]
enum Rev {
    V1,
    V2,
}

#[layout(Rev)]
struct Body {
    #[wire(repr(V1 => u8, _ => u16))]
    level: u16,
}

#[layout]
enum Event {
    #[wire(ids(0x80..=0x9F | 3))]
    Note { status: u8 },
    #[brw(magic = 0xF0u8)]
    Dump { key: u8 },
}

#[layout]
struct Footer {
    #[wire(at_end)]
    last: u32,
}

#[layout]
struct Entry {
    #[wire(offset_of = text, from = origin, unit = 2, null = 0)]
    offset: u16,
    text: Option<Text>,
}

#[layout(file)]
struct Book {
    flags: u8,
    #[wire(offset_of = note)]
    offset: u8,
    #[br(if(flags > 1))]
    note: Option<u16>,
    footer: Footer,
    #[wire(origin)]
    entry: Entry,
    #[wire(length = 4)]
    mark: Bytes,
    #[wire(version = if *flags == 0 { Rev::V1 } else { Rev::V2 })]
    body: Body,
    event: Event,
}

#[test]
fn the_page_says_where_each_field_lies() {
    insta::assert_snapshot!(Schema::of::<Book>().to_markdown("Book"));
}

#[test]
fn the_gaps_have_no_offset() {
    #[layout(file)]
    struct Short {
        level: u8,
    }

    let rows = Schema::of::<Short>().layouts[0].forms[0].rows();
    assert_eq!(rows.iter().map(|row| row.offset_bits).collect::<Vec<_>>(), [Some(0), None]);
}

#[test]
fn differences_reach_into_what_lies_elsewhere() {
    #[layout(Rev, file)]
    struct Shelf {
        #[wire(offset_of = body)]
        offset: u8,
        body: Body,
        #[wire(repr(V1 => OrOffset<u16, 0xC0>, _ => OrOffset<u16, 0xE0>))]
        word: Shared<u8>,
    }

    let changes = Schema::of::<Shelf>().changes(Rev::V1, Rev::V2);
    assert_eq!(
        changes[0].differences(),
        [
            "`body.level` u8 → u16",
            "`word` u8, or a u16 offset marked 0xc0 → u8, or a u16 offset marked 0xe0"
        ]
    );
}
