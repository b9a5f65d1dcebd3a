//! Text forms, lists with an end mark, depth, type parameters, and layouts of no axis.

use actionwire_schema::repr::{EndedBy, Framed, Nullable, Padded, UntilLast, Utf8, Utf16};
use actionwire_schema::{
    ErrorKind, Layout, Text, Unversioned, choice, flags, layout, with_depth_limit,
};

use crate::{Rev, assert_fails, assert_wire, bytes};

#[layout(serde)]
struct Names {
    #[wire(repr(Padded<4>))]
    short: Text,
    #[wire(repr(Utf16<List<u8>>))]
    counted: String,
    #[wire(repr(Utf16<Padded<3>>))]
    fixed: String,
    #[wire(repr(Utf8<EndedBy<u8, 10>>))]
    line: String,
    #[wire(repr(Nullable<Framed<i8, Utf16<List<ToEnd>>>>))]
    in_bytes: Option<String>,
}

/// As in NBT: a compound holds tags up to its end.
#[choice(big, serde, id = u8)]
enum Tag {
    #[id(0)]
    #[wire(last)]
    End,
    #[id(1)]
    Byte(i8),
    #[id(10)]
    #[wire(repr(UntilLast))]
    Compound(Vec<Tag>),
}

#[flags(serde, u8)]
enum Mode {
    #[bit(1)]
    Loud,
}

#[layout(Rev)]
struct Pair<Left, const N: usize> {
    left: Left,
    #[wire(since = B, default, repr(List<Exactly<N>, u8>))]
    right: Vec<u16>,
}

#[layout(Rev)]
struct Mixed {
    pair: Pair<Mode, 1>,
    tag: Tag,
}

actionwire_schema::generated_tests!(layouts(Names, Tag, Pair<i32, 2>, Mixed));

#[test]
fn text_has_its_width_and_encoding() {
    let names = Names {
        short: "a\0b".into(),
        counted: "𝄞".into(),
        fixed: "é".into(),
        line: "é".into(),
        in_bytes: Some("a".into()),
    };
    assert_wire(&names, Unversioned, "61006200 02 34d81edd e900 0000 0000 c3a90a 02 6100");
    let refused = ErrorKind::Unrepresentable;
    assert_fails(names.clone().with_short("abcde".into()).encode(), refused, "short");
    assert_fails(names.clone().with_short("a\0".into()).encode(), refused, "short");
    assert_fails(names.with_line("a\nb".into()).encode(), refused, "line[1]");
    assert_fails(Names::decode(&bytes("00000000 01 34d8")), ErrorKind::Invalid, "counted");
}

#[test]
fn a_last_variant_ends_its_list() {
    assert_wire(&Tag::Compound(vec![Tag::Byte(-1), Tag::End]), Unversioned, "0a 01ff 00");
    for items in [vec![], vec![Tag::End, Tag::End]] {
        assert_fails(Tag::Compound(items).encode(), ErrorKind::Unrepresentable, "Compound");
    }
}

#[test]
fn depth_is_limited_in_both_directions() {
    let nested = |depth| [vec![10; depth], vec![0; depth]].concat();
    let deepest = Tag::decode(&nested(128)).unwrap();
    assert_eq!(Tag::decode(&nested(1_000_000)).unwrap_err().kind(), ErrorKind::Limit);
    let deeper = Tag::Compound(vec![deepest, Tag::End]);
    assert_eq!(deeper.encode().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(with_depth_limit(129, || deeper.encode()), Ok(nested(129)));
    assert_eq!(Tag::decode(&nested(129)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn generic_layouts_and_those_of_no_axis_nest_anywhere() {
    let mixed = Mixed { pair: Pair { left: Mode::LOUD, right: vec![7] }, tag: Tag::Byte(5) };
    assert_wire(&mixed, Rev::B, "02 07 0105");
    assert_fails(mixed.encode(Rev::A), ErrorKind::Unrepresentable, "pair.right");
    assert_eq!(Tag::decode(&[7]).unwrap_err().to_string(), "unknown id 0x07 (7), at byte 0");
}
