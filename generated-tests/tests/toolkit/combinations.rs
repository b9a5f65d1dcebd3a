//! Features that meet. Each case is the core of a random definition that once went wrong.

use actionwire_schema::{
    ActionId, Bytes, ErrorKind, Layout, Undecoded, Unrecognized, Unversioned, Wire, actions,
    choice, generated_tests, layout,
};

use crate::{Rev, assert_wire, bytes};

fn unknown(id: u32, content: &str) -> Unrecognized {
    Unrecognized { id: ActionId(id), bytes: bytes(content).into() }
}

#[choice(id = u4, bits = MsbFirst)]
enum Nibble {
    #[id(0)]
    Known,
    #[id(_)]
    Other(Unrecognized),
}

#[test]
fn an_unknown_variant_among_bits_is_written_once() {
    #[layout(bits = MsbFirst)]
    struct Flagged {
        flag: bool,
        nibble: Nibble,
    }

    let flagged = Flagged { flag: true, nibble: Nibble::Other(unknown(3, "AB")) };
    assert_wire(&flagged, Unversioned, "98 AB");
}

#[actions(id = u4, bits = MsbFirst)]
enum Packed {
    #[id(0)]
    Level(Level),
    #[raw]
    Raw(Undecoded),
}

#[test]
fn a_raw_action_among_bits_is_written_once() {
    #[layout(bits = MsbFirst)]
    struct Flagged {
        flag: bool,
        action: Packed,
    }

    let action = Packed::Raw(Undecoded::new(bytes("AB"), None));
    assert_eq!(Flagged { flag: true, action }.encode().unwrap(), bytes("80 AB"));
}

#[test]
fn an_id_apart_may_be_wider_than_that_of_its_choice() {
    #[layout]
    struct Wide {
        #[wire(id_of = nibble)]
        id: u16,
        nibble: Nibble,
    }

    assert_wire(&Wide { nibble: Nibble::Other(unknown(0x0102, "AB")) }, Unversioned, "0201 AB");
}

#[test]
fn a_tagged_field_has_its_own_byte_order() {
    #[layout]
    struct Login {
        #[wire(tag = 2)]
        #[brw(big)]
        port: Option<u16>,
        #[wire(tags(u8, u8, u16))]
        unknown: Vec<Unrecognized>,
    }

    assert_wire(&Login::default().with_port(Some(80)), Unversioned, "01 02 0200 0050");
}

#[test]
fn an_aligned_option_has_a_null_only_if_its_inner_form_has() {
    #[layout(bits = MsbFirst)]
    struct Options {
        flag: bool,
        #[wire(repr(Aligned<u4>))]
        always: Option<u8>,
        #[wire(repr(Framed<u4, Aligned<Maybe>>))]
        maybe: Option<u8>,
    }

    assert_wire(&Options { flag: true, always: Some(7), maybe: None }, Unversioned, "80 71 00");
    assert!(Options::default().encode().is_err());
}

#[test]
fn an_item_may_start_like_a_longer_number_than_the_end_mark() {
    #[layout]
    struct Ended {
        #[wire(repr(EndedBy<Shortest<u8, (u8, u32)>, 0>))]
        items: Vec<u8>,
    }

    assert_wire(&Ended { items: vec![1] }, Unversioned, "01 0000");
    assert_eq!(Ended::decode(&bytes("01 00")).unwrap_err().kind(), ErrorKind::Truncated);
}

#[test]
fn the_form_of_a_checksum_need_not_hold_zero() {
    #[layout]
    struct Checked {
        level: u8,
        #[wire(checksum_of(level), with = |bytes| u16::from(bytes[0]) + 1, repr(Offset<u8, 1>))]
        check: u16,
    }

    assert_wire(&Checked { level: 7 }, Unversioned, "07 07");
}

#[test]
fn of_two_lengths_that_count_each_other_one_may_vary_in_size() {
    #[layout]
    struct Mutual {
        #[wire(length_of(varying..))]
        fixed: u8,
        #[wire(length_of(..varying), repr(Leb128<u32>))]
        varying: u32,
        level: u8,
    }

    assert_wire(&Mutual { level: 7 }, Unversioned, "02 01 07");
}

#[test]
fn a_length_needs_a_fixed_size_only_where_it_counts_itself() {
    #[layout(Rev)]
    #[wire(order(B.. => [first, length, last]))]
    struct Moved {
        #[wire(length_of(first..=last), repr(A => Leb128<u32>, _ => u8))]
        length: u32,
        first: u8,
        last: u8,
    }

    assert_wire(&Moved { first: 7, last: 8 }, Rev::A, "02 07 08");
    assert_wire(&Moved { first: 7, last: 8 }, Rev::B, "07 03 08");
}

#[test]
fn frames_of_different_versions_may_cross() {
    #[layout(Rev)]
    struct Crossed {
        #[wire(length_of(first..=second), until = B)]
        old: u8,
        #[wire(length_of(second..=third), since = B)]
        new: u8,
        first: u8,
        second: u8,
        third: u16,
    }

    let crossed = Crossed { first: 7, second: 8, third: 9 };
    assert_wire(&crossed, Rev::A, "02 07 08 0900");
    assert_wire(&crossed, Rev::B, "03 07 08 0900");
}

#[test]
fn an_item_with_only_a_magic_takes_space() {
    #[layout]
    #[brw(magic = b"T")]
    struct Tick {}

    #[layout]
    struct Ticks {
        #[wire(repr(List<u8>))]
        ticks: Vec<Tick>,
    }

    assert_wire(&Ticks { ticks: vec![Tick {}; 2] }, Unversioned, "02 54 54");
}

#[test]
fn the_model_states_no_size_that_leaves_out_padding() {
    #[layout(bits = MsbFirst)]
    struct WithRun {
        #[wire(length_of(flag), repr(u4))]
        length: u8,
        flag: bool,
    }

    #[layout(bits = LsbFirst)]
    struct Low {
        flag: bool,
    }

    #[layout(bits = MsbFirst)]
    struct WithOtherOrder {
        flag: bool,
        low: Low,
    }

    assert_wire(&WithRun { flag: true }, Unversioned, "10 80");
    assert_eq!(WithRun::shape(Unversioned).bits(false), None);
    assert_wire(&WithOtherOrder { flag: true, low: Low { flag: true } }, Unversioned, "80 01");
    assert_eq!(WithOtherOrder::shape(Unversioned).bits(false), None);
}

#[layout(bits = MsbFirst)]
struct FrameAfterSevenBits {
    #[wire(repr(Framed<u7, Blob<ToEnd>>))]
    content: Bytes,
}

#[layout]
struct MarkLongerThanItems {
    #[wire(repr(EndedBy<u32, 0>))]
    flags: Vec<bool>,
}

#[layout]
struct TagsThatCannotBeEmpty {
    #[wire(tags(u8, u8, Offset<u8, 1>))]
    unknown: Vec<Unrecognized>,
}

#[choice(id = u32)]
enum Roomy {
    #[id(0)]
    Known,
    #[id(_)]
    Other(Unrecognized),
}

#[layout]
struct IdNarrowerThanItsChoice {
    #[wire(id_of = roomy)]
    id: u8,
    roomy: Roomy,
}

#[layout]
struct Empty {}

#[layout]
struct Level {
    level: u8,
}

#[actions(id = u8)]
enum SharedId {
    #[id(1)]
    Empty(Empty),
    #[id(1)]
    #[sub_id(0xFF)]
    Level(Level),
}

#[layout]
struct CutBeforeASubId {
    action: SharedId,
}

// These are sound, though a likely test value cannot be written, or still decodes when it is cut.
generated_tests!(layouts(
    FrameAfterSevenBits,
    MarkLongerThanItems,
    TagsThatCannotBeEmpty,
    IdNarrowerThanItsChoice,
    CutBeforeASubId
));

#[test]
fn a_negative_zero_inside_an_absent_field_is_not_dropped() {
    #[layout(Rev)]
    struct Point {
        x: f32,
    }

    #[layout(Rev)]
    struct Walk {
        #[wire(since = B, default)]
        to: Point,
    }

    assert!(Walk { to: Point { x: 0.0 } }.encode(Rev::A).is_ok());
    assert!(Walk { to: Point { x: -0.0 } }.encode(Rev::A).is_err());
}
