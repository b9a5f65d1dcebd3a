//! Lists, and the counts and lengths that lie apart from them.

use actionwire_schema::ErrorKind::{Invalid, Truncated, Unrepresentable};
use actionwire_schema::{Bytes, Layout, Unversioned, actions, layout, transparent};

use crate::{Rev, assert_fails, assert_wire, bytes};

#[layout(Rev)]
struct Apart {
    #[wire(count_of = items, repr(A => u8, _ => i16), unlisted(A => 255, _ => -1))]
    count: u8,
    between: u8,
    items: Option<Vec<u16>>,
}

#[layout(Rev)]
struct Paired {
    #[wire(count_of(xs, ys))]
    count: u8,
    xs: Vec<u8>,
    ys: Vec<u8>,
}

#[layout(Rev)]
struct Measured {
    #[wire(length_of_rest)]
    length: u8,
    #[wire(repr(Blob<u8>))]
    data: Bytes,
    last: u16,
}

#[layout(Rev)]
struct Open {
    #[wire(repr(List<ToEnd>))]
    items: Vec<u16>,
}

#[layout(Rev)]
struct Huge {
    #[wire(repr(List<u64>))]
    items: Vec<u64>,
    #[wire(repr(Blob<u64>))]
    data: Bytes,
}

// Sampling would fill a blob beyond what the length of `Measured` holds, so it has no id here.
#[actions(Rev, id = u8)]
enum Lists {
    #[id(1)]
    Apart(Apart),
    #[id(2)]
    Paired(Paired),
    #[id(3)]
    Open(Open),
    #[id(4)]
    Huge(Huge),
}

actionwire_schema::generated_tests!(Lists);

#[test]
fn a_count_is_derived_and_may_announce_no_list() {
    let listed = Apart::default().with_between(7).with_items(Some(vec![1, 2]));
    assert_wire(&listed, Rev::A, "02 07 0100 0200");
    assert_wire(&listed.clone().with_items(None), Rev::A, "ff 07");
    assert_wire(&listed.with_items(None), Rev::B, "ffff 07");
    assert_fails(Apart::decode(&bytes("feff 07"), Rev::B), Invalid, "items");
}

#[test]
fn a_list_is_never_mistaken_for_the_mark() {
    let of_length = |length| Apart::default().with_items(Some(vec![0; length])).encode(Rev::A);
    assert_eq!(of_length(254).unwrap()[0], 254);
    assert_fails(of_length(255), Unrepresentable, "items");
    assert_fails(of_length(256), Unrepresentable, "items");
}

#[test]
fn lists_that_share_a_count_must_agree() {
    let paired = Paired::default().with_xs(vec![1, 2]);
    assert_fails(paired.encode(Rev::A), Unrepresentable, "xs");
    assert_wire(&paired.with_ys(vec![3, 4]), Rev::A, "02 0102 0304");
}

#[test]
fn a_length_is_derived_and_checked() {
    assert_wire(&Measured::default().with_data(vec![9].into()), Rev::A, "04 01 09 0000");
    assert_fails(Measured::decode(&bytes("05 01 09 0000"), Rev::A), Invalid, "length");
    let long = Measured::default().with_data(vec![0; 253].into());
    assert_fails(long.encode(Rev::A), Unrepresentable, "length");
}

#[test]
fn a_list_to_the_end_does_not_drop_a_cut_item() {
    assert_wire(&Open::default().with_items(vec![1, 2]), Rev::A, "0100 0200");
    assert_fails(Open::decode(&bytes("0100 02"), Rev::A), Truncated, "items[1]");
}

#[test]
fn a_huge_count_allocates_nothing() {
    assert_fails(Huge::decode(&bytes("ffffffffffffff0f"), Rev::A), Truncated, "items[0]");
    let blob = bytes("0000000000000000 ffffffffffffff0f");
    assert_fails(Huge::decode(&blob, Rev::A), Truncated, "data");
}

#[layout]
struct Checked {
    #[wire(length_of_rest)]
    length: u8,
    #[wire(length_of = data)]
    size: u8,
    #[wire(repr(Blob<ToEnd>))]
    data: Bytes,
    #[wire(checksum_of(length..=data), with = |bytes| bytes.iter().sum())]
    sum: u8,
}

#[test]
fn a_length_of_the_rest_goes_with_other_runs() {
    assert_wire(&Checked { data: vec![7].into() }, Unversioned, "03 01 07 0b");
    assert_eq!(
        Checked::decode(&bytes("04 01 07 0c")).unwrap_err().to_string(),
        "length: it declares 4 bytes, and the layout takes 3, at byte 0"
    );
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Corner([i16; 2]);
transparent!(Corner([i16; 2]));

#[layout(big)]
struct Outline {
    #[wire(repr(List<u8>))]
    corners: Vec<Corner>,
}

#[test]
fn a_list_of_arrays_has_its_byte_order_and_names_the_item_that_is_cut() {
    let outline = Outline { corners: vec![Corner([1, -2]), Corner([0x0304, 5])] };
    assert_wire(&outline, Unversioned, "02 0001 fffe 0304 0005");
    let error = Outline::decode(&bytes("02 0001 fffe 0304 00")).unwrap_err();
    assert_eq!(error.kind(), Truncated);
    assert!(error.field().is_some_and(|field| field.starts_with("corners[1]")), "{error}");
}
