//! `pad_*` and `align_*` keep the bytes that they pass over.

use actionwire_schema::ErrorKind::{KeptBytes, Truncated};
use actionwire_schema::Layout;

crate::twice! {
    [Spaced, Name, Aligned, Varying, Small, Long, InTuple]

    const WORD: u32 = 4;

    #[item]
    #[derive(Debug)]
    pub struct Spaced {
        #[brw(pad_after = 3)]
        pub kind: u8,
        #[brw(if(kind.clone() == 1), pad_before = 1, pad_after = WORD)]
        pub size: Option<u16>,
        #[bw(calc = items.len() as u8)]
        #[brw(pad_after = 1)]
        count: u8,
        #[br(count = count)]
        pub items: Vec<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Name {
        #[brw(pad_size_to = 8)]
        pub name: NullString,
        pub level: u8,
    }

    #[item]
    #[derive(Debug)]
    pub struct Aligned {
        #[brw(align_after = 4)]
        pub name: NullString,
        pub kind: u8,
        #[brw(align_before = 2)]
        pub inner: Name,
    }

    #[item]
    #[derive(Debug)]
    pub struct Varying {
        pub skip: u8,
        #[br(pad_before = skip)]
        #[bw(pad_before = *skip)]
        pub value: u8,
    }

    #[item]
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
    pub struct Small {
        #[brw(pad_size_to = WORD, align_after = 8)]
        pub value: u8,
    }

    #[item]
    #[derive(Debug)]
    pub struct Long {
        #[brw(pad_after = 300)]
        pub value: u8,
    }

    #[item]
    #[derive(Debug)]
    pub struct InTuple(#[brw(pad_before = 2)] pub u8, pub u16);
}

#[test]
fn stale_bytes_stay_in_place_until_the_name_needs_their_room() {
    let read = ours::Name::decode(b"abc\0\0old\x07").unwrap();
    assert_eq!(read.clone().with_name("a".into()).encode().unwrap(), b"a\0\0\0\0old\x07");

    let longer = read.with_name("abcde".into());
    let error = longer.encode().unwrap_err();
    assert_eq!((error.kind(), error.field()), (KeptBytes, Some("name_pad_size_to")));
    assert_eq!(longer.without_kept().encode().unwrap(), b"abcde\0\0\0\x07");
}

#[test]
fn a_cut_inside_the_padding_is_an_error() {
    assert_eq!(ours::Name::decode(b"a\0\0").unwrap_err().kind(), Truncated);
    assert_eq!(ours::Long::decode(&[1; 300]).unwrap_err().kind(), Truncated);
}

#[test]
fn the_fields_of_a_tuple_keep_their_places() {
    let ours::InTuple(first, second, padding) = ours::InTuple::decode(&[8, 9, 1, 2, 0]).unwrap();
    assert_eq!((first, second, padding.0), (1, 2, [8, 9]));
}
