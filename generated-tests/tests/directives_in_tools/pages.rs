//! The reference page, and the differences between versions.

use actionwire_schema::binrw::NullString;
use actionwire_schema::model::Schema;
use actionwire_schema::{layout, versions};

#[versions]
enum Rev {
    A,
    B,
}

#[layout(Rev)]
#[brw(repr = u16)]
enum Level {
    Low = 1,
    #[wire(since = B)]
    High = 0x100,
}

/// How a unit moves.
#[layout(Rev)]
enum Step {
    #[brw(magic = 0x10u8)]
    Stop,
    /// On foot.
    #[brw(magic = 0x11u8)]
    Walk { x: i16, y: i16 },
    #[wire(since = B)]
    #[brw(magic = 0x12u8)]
    Wait(u32),
}

/// A part of a file.
#[layout(Rev)]
#[br(import(kind: u8))]
enum Chunk {
    /// There is nothing.
    #[br(pre_assert(kind == 0 || kind == 9))]
    Empty,
    #[wire(until = B)]
    #[brw(magic = b"old")]
    Old(u8, Step),
    #[wire(since = B)]
    #[brw(magic = b"data")]
    Data {
        #[br(assert(size != 0))]
        size: u32,
    },
    Unknown([u8; 4]),
}

#[layout(Rev, little)]
#[brw(magic = b"HD")]
struct Header {
    #[brw(pad_size_to = 4)]
    #[br(assert(kind < 9 || kind == 20))]
    kind: u8,
    #[brw(pad_after = 2)]
    level: Level,
    #[bw(calc = !kind)]
    _check: u8,
}

#[layout(Rev, little)]
struct File {
    header: Header,
    #[br(is_big = header.kind == 2)]
    #[bw(is_big = header.kind == 2)]
    word: u16,
    #[brw(align_after = 4)]
    name: NullString,
    #[br(args(header.kind))]
    chunk: Chunk,
    #[br(if(word == 1))]
    step: Option<Step>,
}

#[test]
fn the_page_has_each_variant_and_assertion() {
    insta::assert_snapshot!(Schema::of::<File>().to_markdown("File"));
}

#[test]
fn plain_text_has_code_as_it_is_written() {
    assert!(Schema::of::<File>().to_string().contains("Must hold: `kind < 9 || kind == 20`."));
}

#[test]
fn a_field_that_is_filled_up_has_a_fixed_size() {
    let schema = Schema::of::<Header>();
    let form = &schema.layouts[0].forms[0];
    let offsets: Vec<_> = form.rows().iter().map(|row| row.offset_bits.unwrap() / 8).collect();
    assert_eq!((offsets, form.bits), (vec![0, 2, 3, 6, 8, 10], Some(88)));
}
