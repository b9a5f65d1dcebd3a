//! Fields, widths, flags and ids that change by version, and the era variants.

use std::io::Cursor;

use actionwire_schema::ErrorKind::{
    KeptBytes, TrailingBytes, Truncated, UnknownId, Unrepresentable,
};
use actionwire_schema::binrw::{BinRead, BinWrite};
use actionwire_schema::{ActionId, Actions, Layout, Padding, actions, flags, layout};

use crate::{Rev, assert_fails, assert_wire, bytes};

#[flags(Rev, u8)]
enum Mode {
    #[bit(0)]
    Loud,
    #[bit(..B => 1, _ => 2)]
    Fast,
    #[bit(C => 7)]
    Late,
}

#[layout(Rev)]
struct Inner {
    #[wire(repr(A => u8, _ => u16))]
    level: u16,
    #[wire(since = B, default = 9)]
    extra: u8,
}

#[layout(Rev)]
#[size(A => 5, B => 7, C => 5)]
struct Outer {
    mode: Mode,
    #[wire(until = C)]
    pad: Padding<2>,
    inner: Inner,
}

#[layout(Rev)]
#[wire(order(C => [second, first]))]
struct Swapped {
    first: u8,
    #[brw(big)]
    second: u16,
    #[wire(default)]
    third: u8,
}

#[layout(Rev)]
struct Bare;

#[actions(Rev, id = u8, nested(Inner))]
enum Toy {
    #[id(A => 1, _ => 2)]
    Outer(Outer),
    #[id(B.. => 1)]
    Swapped(Swapped),
    #[id(A => 2)]
    Retired(Bare),
}

actionwire_schema::generated_tests!(Toy);

fn outer(mode: Mode, level: u16) -> Toy {
    Outer::default().with_mode(mode).with_inner(Inner::default().with_level(level)).into()
}

#[test]
fn one_value_has_a_form_in_each_version() {
    let value = outer(Mode::LOUD | Mode::FAST, 200);
    assert_wire(&value, Rev::A, "01 03 0000 c8");
    assert_wire(&value, Rev::B, "02 05 0000 c800 09");
    assert_wire(&value, Rev::C, "02 05 c800 09");
}

#[test]
fn an_id_means_what_its_version_says() {
    assert_eq!(Toy::decode(&[2], Rev::A).unwrap().name(), "Retired");
    assert_eq!(Toy::Retired(Bare {}).id(Rev::A), Some(ActionId(2)));
    assert_eq!(Toy::Retired(Bare {}).id(Rev::B), None);
    assert_fails(Toy::Retired(Bare {}).encode(Rev::B), Unrepresentable, "");
    assert_fails(Toy::decode(&[3], Rev::A), UnknownId, "");
}

#[test]
fn a_later_version_may_reorder_and_omit_fields() {
    let value = Toy::from(Swapped::default().with_first(1).with_second(0x0203));
    assert_wire(&value, Rev::B, "01 01 0203 00");
    assert_wire(&value, Rev::C, "01 0203 01");
    assert_fails(Swapped::default().with_third(1).encode(Rev::C), Unrepresentable, "third");
}

#[test]
fn what_a_version_cannot_hold_is_refused() {
    assert_fails(outer(Mode::empty(), 256).encode(Rev::A), Unrepresentable, "inner.level");
    assert_fails(outer(Mode::LATE, 0).encode(Rev::B), Unrepresentable, "mode");
    assert_fails(Inner::default().with_extra(8).encode(Rev::A), Unrepresentable, "extra");
}

#[test]
fn a_refusal_leaves_the_buffer_alone() {
    let mut buffer = vec![7];
    assert!(outer(Mode::LOUD, 256).encode_into(&mut buffer, Rev::A).is_err());
    assert_eq!(buffer, [7]);
}

#[test]
fn kept_bytes_block_a_conversion_until_they_are_dropped() {
    let padded = Toy::decode(&bytes("01 00 abcd 05"), Rev::A).unwrap();
    assert_eq!(padded.encode(Rev::B).unwrap(), bytes("02 00 abcd 0500 09"));
    assert_fails(padded.encode(Rev::C), KeptBytes, "pad");
    assert_eq!(padded.without_kept().encode(Rev::C).unwrap(), bytes("02 00 0500 09"));
}

#[test]
fn an_unnamed_bit_never_turns_into_a_flag() {
    let unnamed = Toy::decode(&bytes("01 05 0000 00"), Rev::A).unwrap();
    assert_fails(unnamed.encode(Rev::B), KeptBytes, "mode");
    assert_eq!(unnamed.without_kept(), outer(Mode::LOUD, 0));
}

#[test]
fn an_error_is_one_line_that_gives_the_place() {
    let error = Toy::decode(&bytes("02 00 0000 c8"), Rev::B).unwrap_err();
    assert_eq!(error.kind(), Truncated);
    assert_eq!(
        error.to_string(),
        "Outer.inner.level: the input ends too early, at byte 4 (version B)"
    );
    assert_fails(Toy::decode(&[2, 0], Rev::A), TrailingBytes, "");
}

#[test]
fn an_era_variant_has_its_own_fields_and_widths() {
    let inner = a::Inner { level: 200_u8 };
    let early = a::Toy::Outer(a::Outer { mode: Mode::FAST, pad: Padding::default(), inner });
    assert_eq!(early.encode().unwrap(), bytes("01 02 0000 c8"));
    let late = c::Toy::try_from(Toy::from(early)).unwrap();
    let inner = c::Inner { level: 200_u16, extra: 9 };
    assert_eq!(late, c::Toy::Outer(c::Outer { mode: Mode::FAST, inner }));
    assert_fails(a::Toy::try_from(outer(Mode::FAST, 256)), Unrepresentable, "inner.level");
}

#[test]
fn layouts_are_binrw_types() {
    let inner = Inner::read_args(&mut Cursor::new([1, 2, 3]), (Rev::B,)).unwrap();
    assert_eq!((inner.level, inner.extra), (0x0201, 3));
    let mut written = Cursor::new(Vec::new());
    a::Inner::read(&mut Cursor::new([4])).unwrap().write(&mut written).unwrap();
    assert_eq!(written.into_inner(), [4]);
}

#[test]
fn json_names_flags_and_hides_empty_padding() {
    let json = serde_json::to_string(&outer(Mode::FAST, 3)).unwrap();
    assert_eq!(json, r#"{"Outer":{"mode":["fast"],"inner":{"level":3,"extra":9}}}"#);
}
