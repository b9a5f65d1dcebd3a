//! Input on which binrw's derive would panic, or allocate gigabytes.

use actionwire_schema::ErrorKind::{Invalid, Limit, Truncated, Unrepresentable};
use actionwire_schema::binrw::helpers::count;
use actionwire_schema::layout;

#[layout]
struct ByHelper {
    length: u64,
    #[br(parse_with = count(length as usize))]
    bytes: Vec<u8>,
}

#[layout]
struct ByName {
    length: u64,
    #[br(args { count: length as usize }, try_map = String::from_utf8)]
    #[bw(map = String::as_bytes)]
    text: String,
}

#[layout]
struct Rows {
    width: u64,
    height: u8,
    #[br(count = height, args { inner: actionwire_schema::binrw::args! { count: width as usize } })]
    rows: Vec<Vec<u8>>,
}

#[layout]
struct Skipping {
    gap: u64,
    #[br(pad_before = gap)]
    value: u8,
}

#[layout]
struct Shifted {
    #[br(map = |number: u8| number - 1)]
    #[bw(map = |index| index + 1)]
    index: u8,
    #[br(count = 1usize << index)]
    items: Vec<u8>,
}

#[layout]
struct Measured {
    shifted: Shifted,
    #[br(count = (shifted.index - 1).min(9))]
    items: Vec<u8>,
}

#[layout]
struct Branching {
    kind: u8,
    length: u8,
    #[br(count = match kind { 0 => length - 1, _ => { let pairs = length * 2; pairs - 1 } })]
    items: Vec<u8>,
}

/// Only the byte after the inner value tells the first two variants apart.
#[layout]
enum Nest {
    #[brw(magic = b'(')]
    Round(Box<Nest>, #[br(assert(self_1 == b')'))] u8),
    #[brw(magic = b'(')]
    Square(Box<Nest>, #[br(assert(self_1 == b']'))] u8),
    #[brw(magic = b'.')]
    Dot,
}

mod generated {
    use super::*;
    actionwire_schema::generated_tests!(layouts(ByHelper, ByName, Rows, Skipping, Measured));
}

#[test]
fn a_forged_count_is_a_cut() {
    let forged = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1];
    assert_eq!(ByHelper::decode(&forged).unwrap_err().kind(), Truncated);
    assert_eq!(ByName::decode(&forged).unwrap_err().kind(), Truncated);
    assert_eq!(Rows::decode(&forged).unwrap_err().kind(), Truncated);
    assert_eq!(Skipping::decode(&forged).unwrap_err().kind(), Truncated);
}

#[test]
fn the_count_of_rows_that_are_not_there_is_free() {
    assert_eq!(Rows::decode(&[0, 0, 0, 0, 0, 0, 0, 1, 0]).unwrap().width, 1 << 56);
}

#[test]
fn a_row_is_held_against_its_count_before_it_is_read_back() {
    let rows = Rows { width: 1 << 56, height: 1, rows: vec![Vec::new()] };
    assert_eq!(rows.encode().unwrap_err().kind(), Unrepresentable);
}

#[test]
fn an_overflow_is_an_error_of_its_field() {
    for (bytes, field) in
        [([0, 0], "shifted.index"), ([200, 0], "shifted.items"), ([1, 0], "items")]
    {
        let error = Measured::decode(&bytes).unwrap_err();
        assert_eq!((error.kind(), error.field()), (Invalid, Some(field)));
    }
    let error = Shifted::default().with_index(255).encode().unwrap_err();
    assert_eq!((error.kind(), error.field()), (Unrepresentable, Some("index")));
}

#[test]
fn an_overflow_in_a_match_or_a_block_is_an_error_too() {
    assert_eq!(Branching::decode(&[1, 1, 7]).unwrap().items, [7]);
    for bytes in [[0, 0], [1, 0], [1, 200]] {
        assert_eq!(Branching::decode(&bytes).unwrap_err().kind(), Invalid);
    }
}

#[test]
fn variants_that_double_the_work_at_each_level_meet_a_limit() {
    let nest = |levels, end: &str| format!("{}.{}", "(".repeat(levels), end.repeat(levels));
    assert!(matches!(Nest::decode(nest(8, "]").as_bytes()), Ok(Nest::Square(..))));
    assert!(matches!(Nest::decode(nest(60, ")").as_bytes()), Ok(Nest::Round(..))));
    assert_eq!(Nest::decode(nest(60, "]").as_bytes()).unwrap_err().kind(), Limit);
}
