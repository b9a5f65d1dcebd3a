//! What is ambiguous only for some values is refused when they are written, and what only looks
//! ambiguous compiles. The compile errors are in `generated-tests/mistakes`.

use actionwire_schema::{Bytes, ErrorKind, Unversioned, layout};

use crate::{Rev, assert_fails, assert_wire};

#[layout]
struct Rest {
    #[wire(repr(Blob<ToEnd>))]
    bytes: Bytes,
}

fn rest(byte: u8) -> Rest {
    Rest { bytes: vec![byte].into() }
}

#[test]
fn a_frame_closes_an_open_end() {
    #[layout]
    struct Closed {
        #[wire(repr(List<u8, Framed<u8>>))]
        items: Vec<Rest>,
        #[wire(length_of = middle)]
        length: u8,
        middle: Rest,
        last: Rest,
    }

    let closed = Closed { items: vec![rest(7)], middle: rest(8), last: rest(9) };
    assert_wire(&closed, Unversioned, "01 0107 0108 09");
}

#[test]
fn an_open_end_may_come_before_a_field_of_other_versions() {
    #[layout(Rev)]
    struct Moved {
        #[wire(repr(A => Blob<ToEnd>, _ => Blob<u8>))]
        name: Bytes,
        #[wire(since = B, default)]
        level: u8,
    }

    let moved = Moved { name: vec![7].into(), level: 0 };
    assert_wire(&moved, Rev::A, "07");
    assert_wire(&moved, Rev::B, "01 07 00");
}

#[test]
fn two_conditional_fields_are_refused_only_together() {
    #[layout]
    struct Either {
        kind: u8,
        #[wire(when = *kind & 1 != 0)]
        text: Option<Rest>,
        #[wire(when = *kind & 2 != 0)]
        level: Option<u8>,
    }

    assert_wire(&Either { kind: 1, text: Some(rest(7)), level: None }, Unversioned, "01 07");
    assert_wire(&Either { kind: 2, text: None, level: Some(8) }, Unversioned, "02 08");
    let both = Either { kind: 3, text: Some(rest(7)), level: Some(8) };
    assert_fails(both.encode(), ErrorKind::Unrepresentable, "level");

    let unmet = Either { kind: 0, text: None, level: Some(8) }.encode().unwrap_err();
    assert!(unmet.to_string().contains("`*kind & 2 != 0` does not hold"), "{unmet}");
}

#[test]
fn an_empty_list_that_would_read_as_none_is_refused() {
    #[layout]
    struct Units {
        #[wire(count_of = units, unlisted_at_end = 0)]
        count: u8,
        units: Option<Vec<u8>>,
    }

    assert_wire(&Units { units: None }, Unversioned, "00");
    assert_fails(Units { units: Some(Vec::new()) }.encode(), ErrorKind::Unrepresentable, "units");
}

#[test]
fn a_layout_that_holds_itself_may_end_openly() {
    #[layout]
    struct Chain {
        #[wire(repr(Maybe<Framed<u8>>))]
        inner: Option<Box<Chain>>,
        rest: Rest,
    }

    let inner = Chain { inner: None, rest: rest(7) };
    let chain = Chain { inner: Some(Box::new(inner)), rest: rest(8) };
    assert_wire(&chain, Unversioned, "01 02 0007 08");
}
